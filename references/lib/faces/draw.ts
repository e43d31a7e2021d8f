/** Every face, behind one call. A run loads only the face that it draws. */
import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import type { Remote } from "../git/repository.ts";
import type { Fact, Recap } from "../recap/types.ts";
import { adviceOf, cardOf, documentOf, screenDocumentOf, subjectsOf } from "../view/document.ts";
import { fittedLayout, type Layout, wholeLayout } from "../view/table.ts";
import { jsonText, recapData } from "./json.ts";
import { measureFor } from "./measure.ts";
import type { Terminal } from "./terminal.ts";
import { drawTwin } from "./twin.ts";

export const FORMATS = ["text", "markdown", "yon", "svg", "picture", "json", "patch"] as const;

/** A face that can be asked for outright. */
export type OutputFormat = typeof FORMATS[number];

/** One format, the widget and then the twin, or the twin dressed for a terminal. */
export type Face = OutputFormat | "svg+text" | Terminal;

/** A face's text, and what whoever ran the command might do next. */
export interface Drawn {
  readonly output: string;
  readonly advice: readonly string[];
}

/** GitHub refuses a description of over 65,536 characters. This leaves room for the author's. */
export const MARKDOWN_BYTES = 60_000;
/** A model has to retype the widget. */
const WIDGET_BYTES = 12_000;

/** What a page is drawn for. */
export interface Audience {
  /** The most bytes for each part of a face for people. Those for programs hold every row. */
  readonly budget?: number;
  /** Where Markdown links to. */
  readonly remote?: Remote;
  /** Under somebody's prose, the facts that it mentions. */
  readonly told?: ReadonlySet<Fact>;
}

/** @param record The recap's record, as the gate accepted it. */
export async function draw(
  face: Exclude<Face, "patch">,
  recap: Recap,
  record: string,
  audience: Audience = {},
): Promise<Drawn> {
  if (face === "yon") return { output: record, advice: [] };
  if (face === "json") return { output: jsonText(recapData(recap)), advice: [] };
  if (face === "svg+text") {
    const widget = await draw("svg", recap, record, audience);
    const { output, advice } = await draw("text", recap, record, audience);
    return { output: `${widget.output}\n${output}`, advice };
  }

  const page = await pagesOf(face, recap, record, audience);
  const { budget } = audience;
  if (typeof face !== "string") {
    return { ...within(budget ?? Infinity, recap, page, face.height), advice: [] };
  }
  if (face === "svg") return within(Math.min(budget ?? Infinity, WIDGET_BYTES - 1), recap, page);
  if (face === "picture") return within(budget ?? 2 * WIDGET_BYTES, recap, page);
  if (face === "markdown" && !recap.noDiff) {
    const { withMemo } = await import("./memo.ts");
    return within(budget ?? MARKDOWN_BYTES - 1, recap, (layout) => withMemo(page(layout)));
  }
  if (budget !== undefined) return within(budget, recap, page);
  const layout = wholeLayout(recap, false);
  return { output: page(layout), advice: adviceOf(recap, layout) };
}

/** A face's page for each layout that is tried. */
type Pages = (layout: Layout) => string;

export async function pagesOf(
  face: "text" | "markdown" | "svg" | "picture" | Terminal,
  recap: Recap,
  record: string,
  { remote, told }: Audience,
): Promise<Pages> {
  // The card is a box, which only a fence keeps in shape.
  if (face === "markdown" && !recap.noDiff) {
    const { drawMarkdown } = await import("./markdown.ts");
    const { linkerFor, rendersHtml } = await import("../view/permalinks.ts");
    const [hasHtml, link] = [rendersHtml(remote), linkerFor(recap, remote)];
    // Only a host that can collapse a recap lets it step back.
    const known = hasHtml ? told : undefined;
    return (layout) => drawMarkdown(documentOf(recap, layout, known), hasHtml, link);
  }

  // The record and the commits' subjects hold every text that a face can show.
  const measure = await measureFor([record, ...subjectsOf(recap.derived)]);
  const card = recap.noDiff && cardOf(recap, recap.noDiff);
  if (typeof face !== "string") {
    const { drawTerminal } = await import("./terminal.ts");
    return (layout) => drawTerminal(card ?? screenDocumentOf(recap, layout), face, measure);
  }
  if (face !== "svg" && face !== "picture") {
    return (layout) => drawTwin(card ?? documentOf(recap, layout), measure);
  }
  const { drawWidget } = await import("./widget.ts");
  return (layout) => drawWidget(card ?? documentOf(recap, layout), measure, face === "picture");
}

/** Too many bytes are an error. Too many lines only scroll, so no fact is given up for them. */
function within(bytes: number, recap: Recap, page: Pages, height = 0): Drawn {
  const isSmall = (text: string): boolean => Buffer.byteLength(text) <= bytes;
  const isShort = (text: string): boolean => isSmall(text) && text.split("\n").length - 1 <= height;
  const fitsScreen = height ? (layout: Layout) => isShort(page(layout)) : undefined;
  const layout = fittedLayout(recap, (layout) => isSmall(page(layout)), fitsScreen);
  const output = page(layout);
  if (isSmall(output)) return { output, advice: adviceOf(recap, layout) };
  throw new RecapError(
    `folded as far as it goes, this recap takes ${Buffer.byteLength(output)} bytes, which ` +
      "is too many; raise --budget, or shorten the intent and the summary",
  );
}
