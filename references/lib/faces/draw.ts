/** Every face, behind one call. */
import { Buffer } from "node:buffer";
import { RecapError } from "../recap/errors.ts";
import { fittedView, fullView } from "../recap/fold/fit.ts";
import type { Recap } from "../recap/types.ts";
import type { View } from "../recap/view.ts";
import { jsonText, recapData } from "./json.ts";
import { type Measure, measureFor } from "./measure.ts";
import { drawTwin } from "./twin.ts";
import { drawWidget, WIDGET_BYTES } from "./widget.ts";

/** A face that can be asked for outright. */
export type Format = "text" | "yon" | "svg" | "json";

export const FORMATS: readonly Format[] = ["text", "yon", "svg", "json"];

/** One format, or the widget and then the twin. */
export type Face = Format | "svg+text";

/** One drawing of a view, and the most bytes that it may take. */
interface Part {
  readonly draw: (view: View, measure: Measure) => string;
  readonly limit: number;
}

const TWIN: Part = { draw: drawTwin, limit: Infinity };
const WIDGET: Part = { draw: drawWidget, limit: WIDGET_BYTES - 1 };

const FACES_FOR_PEOPLE = {
  "text": [TWIN],
  "svg": [WIDGET],
  "svg+text": [WIDGET, TWIN],
} satisfies Record<Exclude<Face, "yon" | "json">, readonly Part[]>;

/** @param record The recap's record, as the gate accepted it. */
export async function draw(face: Face, recap: Recap, record: string): Promise<string> {
  if (face === "yon") return record;
  if (face === "json") return jsonText(recapData(recap));

  const parts = FACES_FOR_PEOPLE[face];
  const measure = await measureFor([record]);
  const fits = (view: View): boolean =>
    parts.every(({ draw, limit }) => Buffer.byteLength(draw(view, measure)) <= limit);

  const unlimited = parts.every(({ limit }) => limit === Infinity);
  const view = unlimited ? fullView(recap) : fittedView(recap, fits);
  if (!unlimited && !fits(view)) {
    throw new RecapError("the widget cannot be folded small enough; use --format text");
  }
  return parts.map(({ draw }) => draw(view, measure)).join("\n");
}
