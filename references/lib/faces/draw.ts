/** Every face, behind one call. */
import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import type { Remote } from "../git/remote.ts";
import type { Fact, Kept, Recap } from "../recap/types.ts";
import { hiddenWords } from "../view/hidden_words.ts";
import { fittedLayout, fullLayout, type Layout } from "../view/layout.ts";
import { linkerFor, rendersHtml } from "../view/permalinks.ts";
import { adviceOf } from "../view/phrases.ts";
import { MOST_SUBJECTS, recapDocument } from "../view/recap_document.ts";
import type { Format } from "./formats.ts";
import { jsonText, recapData } from "./json.ts";
import { drawMarkdown, MARKDOWN_BYTES } from "./markdown.ts";
import { type Measure, measureFor } from "./measure.ts";
import { withMemo } from "./memo.ts";
import { drawTerminal, type Terminal } from "./terminal.ts";
import { drawTwin } from "./twin.ts";
import { drawPicture, drawWidget, WIDGET_BYTES } from "./widget.ts";

/** One format, the widget and then the twin, or the twin dressed for a terminal. */
export type Face = Format | "svg+text" | Terminal;

/** A face's text, and what whoever ran the command might do next. */
export interface Drawn {
  readonly output: string;
  readonly advice: readonly string[];
}

type Draw = (layout: Layout) => string;

interface Setting {
  /** The most bytes for each part of a face for people. Those for programs hold every row. */
  readonly budget?: number;
  /** Where Markdown links to. */
  readonly remote?: Remote;
}

/** @param record The recap's record, as the gate accepted it. */
export async function draw(
  face: Exclude<Face, "patch">,
  recap: Recap,
  record: string,
  { budget, remote }: Setting = {},
): Promise<Drawn> {
  if (face === "yon") return { output: record, advice: [] };
  if (face === "json") return { output: jsonText(recapData(recap)), advice: [] };
  // The card is a box, which only a fence keeps in shape.
  if (face === "markdown" && !recap.noDiff) {
    const page = markdownOf(recap, remote);
    return within(budget ?? MARKDOWN_BYTES - 1, recap, (layout) => withMemo(page(layout)));
  }

  const measure = await measureOf(recap, record);
  const by = (drawer: typeof drawTwin): Draw => (layout) =>
    drawer(recapDocument(recap, layout), measure);
  const text = (): Drawn =>
    budget === undefined
      ? drawnWith(by(drawTwin), recap, fullLayout(recap))
      : within(budget, recap, by(drawTwin));
  const widget = (): Drawn =>
    within(Math.min(budget ?? Infinity, WIDGET_BYTES - 1), recap, by(drawWidget));

  switch (face) {
    case "text":
    case "markdown":
      return text();
    case "svg":
      return widget();
    case "picture":
      return within(budget ?? 2 * WIDGET_BYTES, recap, by(drawPicture));
    case "svg+text": {
      const { output, advice } = text();
      return { output: `${widget().output}\n${output}`, advice };
    }
    default: {
      const screen: Draw = (layout) =>
        drawTerminal(
          recapDocument(recap, layout, { isScreen: true }),
          face,
          measure,
          layout.isTight,
        );
      return { ...within(budget ?? Infinity, recap, screen, face.height), advice: [] };
    }
  }
}

/** The place that a description has for a recap. */
export interface Gap {
  readonly face: "markdown" | "text";
  readonly remote?: Remote;
  /** Where the description has prose, the facts that it mentions. */
  readonly told?: ReadonlySet<Fact>;
  /** Words that have no place in the recap. With none, those of folded rows are given up. */
  readonly kept?: readonly Kept[];
  fits(page: string): boolean;
}

/** The fullest page that fits, or else the smallest, with what a later refresh needs. */
export async function drawInto(gap: Gap, recap: Recap, record: string): Promise<Drawn> {
  const { face, remote, told, kept, fits } = gap;
  const measure = face === "text" || recap.noDiff ? await measureOf(recap, record) : undefined;
  const bare: Draw = measure
    ? (layout) => drawTwin(recapDocument(recap, layout), measure)
    : markdownOf(recap, remote, told);
  const page: Draw = (layout) => withMemo(bare(layout), kept && hiddenWords(recap, layout, kept));
  return drawnWith(page, recap, fittedLayout(recap, { fits: (layout) => fits(page(layout)) }));
}

/** Only a host that can collapse a recap lets it step back. */
function markdownOf(recap: Recap, remote?: Remote, told?: Gap["told"]): Draw {
  const hasHtml = rendersHtml(remote);
  const setting = { link: linkerFor(recap, remote), told: hasHtml ? told : undefined };
  return (layout) => drawMarkdown(recapDocument(recap, layout, setting), hasHtml);
}

/** The record and the commits' subjects hold every text that a face can show. */
function measureOf({ derived }: Recap, record: string): Promise<Measure> {
  const subjects = derived?.commits.slice(0, MOST_SUBJECTS).map(({ subject }) => subject) ?? [];
  return measureFor([record, ...subjects]);
}

/** Too many bytes are an error. Too many lines only scroll, so no fact is given up for them. */
function within(bytes: number, recap: Recap, page: Draw, height?: number): Drawn {
  const isSmall = (text: string): boolean => Buffer.byteLength(text) <= bytes;
  const isShort = (text: string): boolean => !height || text.split("\n").length - 1 <= height;
  const layout = fittedLayout(recap, {
    fits(layout) {
      const text = page(layout);
      return isSmall(text) && isShort(text);
    },
    mustFit: (layout) => isSmall(page(layout)),
    isScreen: height !== undefined,
  });
  const drawn = drawnWith(page, recap, layout);
  if (isSmall(drawn.output)) return drawn;
  throw new RecapError(
    `folded as far as it goes, this recap takes ${Buffer.byteLength(drawn.output)} bytes, which ` +
      "is too many; raise --budget, or shorten the intent and the summary",
  );
}

function drawnWith(page: Draw, recap: Recap, layout: Layout): Drawn {
  return { output: page(layout), advice: adviceOf(recap, layout) };
}
