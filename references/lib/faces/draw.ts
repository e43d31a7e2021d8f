/** Every face, behind one call. */
import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import type { Recap } from "../recap/types.ts";
import type { Document } from "../view/document.ts";
import { fittedView, fullView } from "../view/fold/fit.ts";
import { recapDocument } from "../view/recap_document.ts";
import type { View } from "../view/view.ts";
import type { Format } from "./formats.ts";
import { jsonText, recapData } from "./json.ts";
import { drawMarkdown, MARKDOWN_BYTES } from "./markdown.ts";
import { type Measure, measureFor } from "./measure.ts";
import { drawTwin } from "./twin.ts";
import { drawWidget, WIDGET_BYTES } from "./widget.ts";

/** One format, or the widget and then the twin. */
export type Face = Format | "svg+text";

/** One drawing of a document, and the most bytes that it may take under a caller's budget. */
interface Part {
  readonly draw: (document: Document, measure: Measure) => string;
  readonly limit: (budget?: number) => number;
}

const TWIN: Part = { draw: drawTwin, limit: (budget = Infinity) => budget };
const MARKDOWN: Part = { draw: drawMarkdown, limit: (budget = MARKDOWN_BYTES - 1) => budget };
const WIDGET: Part = { draw: drawWidget, limit: () => WIDGET_BYTES - 1 };

const FACES_FOR_PEOPLE: Readonly<Record<Exclude<Face, "yon" | "json" | "patch">, readonly Part[]>> =
  {
    "text": [TWIN],
    "markdown": [MARKDOWN],
    "svg": [WIDGET],
    "svg+text": [WIDGET, TWIN],
  };

/**
 * @param record The recap's record, as the gate accepted it.
 * @param budget The most bytes for a face for people. Those for programs hold every row.
 */
export async function draw(
  face: Exclude<Face, "patch">,
  recap: Recap,
  record: string,
  budget?: number,
): Promise<string> {
  if (face === "yon") return record;
  if (face === "json") return jsonText(recapData(recap));

  // The card is a box, which only a fence keeps in shape.
  const parts = FACES_FOR_PEOPLE[recap.noDiff && face === "markdown" ? "text" : face];
  // The record holds every text that a face can show.
  const measure = await measureFor([record]);
  const drawn = (view: View): string[] =>
    parts.map(({ draw }) => draw(recapDocument(view), measure));
  if (parts.every(({ limit }) => limit(budget) === Infinity)) {
    return drawn(fullView(recap)).join("\n");
  }

  const fit = (texts: readonly string[]): boolean =>
    Buffer.byteLength(texts.join("\n")) <= (budget ?? Infinity) &&
    parts.every(({ limit }, at) => Buffer.byteLength(texts[at] ?? "") <= limit(budget));
  const texts = drawn(fittedView(recap, (view) => fit(drawn(view))));
  const output = texts.join("\n");
  if (fit(texts)) return output;
  throw new RecapError(
    `folded as far as it goes, this recap takes ${Buffer.byteLength(output)} bytes, which is too ` +
      "many; raise --budget, or shorten the intent and the summary",
  );
}
