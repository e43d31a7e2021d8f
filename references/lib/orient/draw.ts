/** An orientation as a document, and its faces. */
import { grouped, oneLine } from "../base/text.ts";
import { jsonText } from "../faces/json.ts";
import { drawMarkdown } from "../faces/markdown.ts";
import { measureFor } from "../faces/measure.ts";
import { drawTerminal, type Terminal } from "../faces/terminal.ts";
import { shortEnds } from "../recap/ends.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Fact } from "../recap/types.ts";
import { type Block, type Document, type Span, strong, words } from "../view/document.ts";
import type { Orientation, OrientationFormat } from "./orientation.ts";

/** A list of commits or files is read at a glance or not at all. A list of projects is the point. */
const MOST_ROWS = { usual: 25, project: 100 };

export async function drawOrientation(
  orientation: Orientation,
  format: OrientationFormat,
  terminal: Terminal,
): Promise<string> {
  if (format === "json") return jsonText(orientation);
  const document = documentOf(orientation);
  if (format === "markdown") return drawMarkdown(document);
  return drawTerminal(document, terminal, await measureFor([JSON.stringify(document)]));
}

function documentOf(orientation: Orientation): Document {
  const { mode, headline, range, facts = [], gaps = [], notes, rows, more = 0 } = orientation;
  const said = (text = ""): Span[] => [words(oneLine(text))];
  const note = (text: string): Block => ({ type: "note", text: said(text) });
  const shown = rows.slice(0, mode === "project" ? MOST_ROWS.project : MOST_ROWS.usual);
  const left = rows.length - shown.length + more;
  const { spec, base = null, head = null } = range;
  const table: Block = {
    type: "table",
    columns: ["What", "Where", "Status"],
    rows: shown.map(({ what, where, status, context }) => (
      { cells: [what, where, status].map(said), context: said(context) }
    )),
  };
  return [
    { type: "body", text: said(headline).map(strong) },
    ...facts.length > 0 ? [{ type: "bullets", items: factLines(facts).map(said) } as const] : [],
    note(`range: ${spec}${base ? ` · ${shortEnds({ base, head })}` : ""}`),
    ...gaps.map((text) => note(`partial: ${text}`)),
    ...notes.map((text) => note(`note: ${text}`)),
    ...shown.length > 0 ? [table] : [],
    ...left > 0 ? [note(`and ${left} more`)] : [],
  ];
}

/** Facts of these types ask the reader to run or set something, so they come first. */
const TO_ACT_ON = ["migration", "dependency", "setting"];

/** Each type gets a line before any gets a second, and a last line counts the rest. */
export function factLines(facts: readonly Fact[]): string[] {
  const distinct = new Map(facts.map((fact) => [fact.text, fact]));
  const byType = Map.groupBy(distinct.values(), ({ type }) => type);
  const inOrder = [...new Set([...TO_ACT_ON, ...byType.keys()])]
    .flatMap((type) => byType.get(type)?.map(({ text }, turn) => ({ type, text, turn })) ?? []);
  const shown = new Set(inOrder.toSorted((a, b) => a.turn - b.turn).slice(0, MOST_STATED));
  const lines = inOrder.filter((fact) => shown.has(fact)).map(({ text }) => text);
  const rest = Map.groupBy(inOrder.filter((fact) => !shown.has(fact)), ({ type }) => type);
  const counts = [...rest].map(([type, own]) => `${grouped(own.length)} ${type}`).join(", ");
  return counts ? [...lines, `and ${grouped(inOrder.length - shown.size)} more: ${counts}`] : lines;
}
