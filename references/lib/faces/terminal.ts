/** A document for a terminal of a known width. Everything wraps, so a narrow one loses nothing. */
import { type Document, plain, type Table } from "../view/document.ts";
import { type Measure, padded, wrapped } from "./measure.ts";

const GAP = "  ";

export function drawTerminal(document: Document, width: number, measure: Measure): string {
  return document.flatMap((block) => {
    if (block.type === "table") return ["", ...tableLines(block, width, measure)];
    return "text" in block ? wrapped(plain(block.text), width, measure) : [];
  }).map((line) => `${line}\n`).join("");
}

function tableLines({ columns, rows }: Table, width: number, measure: Measure): string[] {
  const needs = columns.map((title, at) =>
    Math.max(measure(title), ...rows.map(({ cells }) => measure(plain(cells[at] ?? []))))
  );
  const widths = shareOut(width - (columns.length - 1) * GAP.length, needs);
  const linesOf = (texts: readonly string[]): string[] => {
    const cells = texts.map((cell, at) => wrapped(cell, widths[at] ?? 0, measure));
    return Array.from(
      { length: Math.max(...cells.map(({ length }) => length)) },
      (_, line) =>
        cells.map((cell, at) => padded(cell[line] ?? "", widths[at] ?? 0, measure)).join(GAP)
          .trimEnd(),
    );
  };
  return [
    ...linesOf(columns),
    widths.map((columns) => "─".repeat(columns)).join(GAP),
    ...rows.flatMap(({ cells, context }) => [
      ...linesOf(cells.map(plain)),
      ...wrapped(plain(context), width - 4, measure).map((line, at) =>
        (at === 0 ? "  ↳ " : "    ") + line
      ),
    ]),
  ];
}

/** A column that needs less than its share gives the rest to the wider ones. */
function shareOut(room: number, needs: readonly number[]): number[] {
  const widths = [...needs];
  [...needs.entries()].sort(([, a], [, b]) => a - b).forEach(([at, need], done) => {
    widths[at] = Math.min(need, Math.floor(room / (needs.length - done)));
    room -= widths[at];
  });
  return widths;
}
