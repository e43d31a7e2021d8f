/** The faces of an orientation. */
import { oneLine } from "../base/text.ts";
import { jsonText } from "../faces/json.ts";
import { literal, tableRow } from "../faces/literal.ts";
import { type Measure, measureFor, padded, wrapped } from "../faces/measure.ts";
import { shortEnds } from "../recap/ends.ts";
import type { Item, Orientation, OrientationFormat } from "./orientation.ts";

const HEADINGS: Item = { what: "What", where: "Where", status: "Status" };
const GAP = "  ";
/** A list of commits or files is read at a glance or not at all. A list of projects is the point. */
const MOST_ROWS = { usual: 25, project: 100 };

/** What the two faces for people show. */
interface Sheet {
  readonly headline: string;
  readonly remarks: readonly string[];
  readonly rows: readonly Item[];
  readonly ending: readonly string[];
}

/** @param width The terminal's, in columns. */
export async function drawOrientation(
  orientation: Orientation,
  format: OrientationFormat,
  width: number,
): Promise<string> {
  if (format === "json") return jsonText(orientation);
  const sheet = sheetOf(orientation);
  if (format === "markdown") return markdown(sheet);
  return text(sheet, width, await measureFor([JSON.stringify(sheet)]));
}

function sheetOf({ mode, headline, range, notes, rows, more = 0 }: Orientation): Sheet {
  const shown = rows.slice(0, mode === "project" ? MOST_ROWS.project : MOST_ROWS.usual);
  const left = rows.length - shown.length + more;
  const { spec, base = null, head = null } = range;
  const ends = base ? ` · ${shortEnds({ base, head })}` : "";
  return {
    headline: oneLine(headline),
    remarks: [`range: ${spec}${ends}`, ...notes.map((note) => `note: ${note}`)].map(oneLine),
    rows: shown.map(({ what, where, status, context = "" }) => (
      {
        what: oneLine(what),
        where: oneLine(where),
        status: oneLine(status),
        context: oneLine(context),
      }
    )),
    ending: left > 0 ? [`and ${left} more`] : [],
  };
}

const cellsOf = ({ what, where, status }: Item): string[] => [what, where, status];

function markdown({ headline, remarks, rows, ending }: Sheet): string {
  const table = [
    tableRow(cellsOf(HEADINGS)),
    "| - | - | - |",
    ...rows.map((row) => {
      const [what = "", ...others] = cellsOf(row).map(literal);
      return tableRow([row.context ? `${what}<br>↳ ${literal(row.context)}` : what, ...others]);
    }),
  ];
  const blocks = [
    `**${literal(headline)}**`,
    ...remarks.map(literal),
    ...rows.length > 0 ? [table.join("\n")] : [],
    ...ending,
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** Cells wrap, so that a narrow terminal loses nothing. */
function text({ headline, remarks, rows, ending }: Sheet, width: number, measure: Measure): string {
  const widths = columnWidths([HEADINGS, ...rows], width, measure);
  const linesOf = (row: Item): string[] => {
    const cells = cellsOf(row).map((cell, at) => wrapped(cell, widths[at] ?? 0, measure));
    const lines = Array.from(
      { length: Math.max(...cells.map(({ length }) => length)) },
      (_, line) =>
        cells.map((cell, at) => padded(cell[line] ?? "", widths[at] ?? 0, measure)).join(GAP)
          .trimEnd(),
    );
    const context = wrapped(row.context ?? "", width - 4, measure).map((line, at) =>
      (at === 0 ? "  ↳ " : "    ") + line
    );
    return [...lines, ...context];
  };
  const rule = widths.map((columns) => "─".repeat(columns)).join(GAP);
  return [
    ...[headline, ...remarks].flatMap((line) => wrapped(line, width, measure)),
    ...rows.length > 0 ? ["", ...linesOf(HEADINGS), rule, ...rows.flatMap(linesOf)] : [],
    ...ending,
    "",
  ].join("\n");
}

/** A column that needs less than its share gives the rest to the wider ones. */
function columnWidths(rows: readonly Item[], width: number, measure: Measure): number[] {
  const needs = [0, 1, 2].map((at) =>
    Math.max(...rows.map((row) => measure(cellsOf(row)[at] ?? "")))
  );
  const narrowestFirst = [...needs.entries()].sort(([, a], [, b]) => a - b);
  let room = width - 2 * GAP.length;
  const widths = [...needs];
  narrowestFirst.forEach(([at, need], done) => {
    widths[at] = Math.min(need, Math.floor(room / (needs.length - done)));
    room -= widths[at];
  });
  return widths;
}
