/** A document for a terminal of a known width. Prose wraps, and a file's row is cut to one line. */
import {
  type Block,
  type Document,
  type Paragraph,
  plain,
  type Table,
  type Text,
} from "../view/document.ts";
import { itemLines } from "../view/phrases.ts";
import { clipped, type Measure, padded, wrapped } from "./measure.ts";
import { inkFor, ledgerLines, type Pen, type Style } from "./terminal_ledger.ts";

export interface Terminal {
  /** In columns. */
  readonly width: number;
  /** The most lines that a recap should take. */
  readonly height?: number;
  readonly hasColour?: boolean;
}

const GAP = "  ";
const STYLES: Partial<Record<Paragraph["type"], Style>> = { small: "faint" };

/** @param isTight Leaves no line blank, and cuts each fact and each note to one. */
export function drawTerminal(
  document: Document,
  { width, hasColour = false }: Terminal,
  measure: Measure,
  isTight = false,
): string {
  const pen = { width, measure, ink: inkFor(hasColour) };
  return document
    .flatMap((block) => isTight ? tightLinesOf(block, pen) : linesOf(block, pen))
    .filter((line, at, all) => line || !isTight && all[at - 1])
    .map((line) => `${line}\n`).join("");
}

function tightLinesOf(block: Block, pen: Pen): string[] {
  if (block.type === "bullets") return block.items.map((item) => tightLine(item, pen));
  if (block.type !== "footer") return linesOf(block, pen);
  return [
    ...block.notes.map((note) => pen.ink("faint", clipped(plain(note), pen.width, pen.measure))),
    ...linesOf({ ...block, notes: [] }, pen),
  ];
}

/** The phrase gives way to what follows it, down to half of the line. */
function tightLine([phrase, ...rest]: Text, { width, measure, ink }: Pen): string {
  const place = plain(rest).replaceAll("`", "");
  const end = measure(place) <= width / 2 ? place : "";
  const start = clipped(phrase?.text ?? "", width - 2 - measure(end), measure);
  return `• ${ink("yellow", start)}${ink("faint", end)}`;
}

function linesOf(block: Block, pen: Pen): string[] {
  const { width, measure, ink } = pen;
  const hanging = (lead: string, text: string, style?: Style): string[] =>
    wrapped(text, width - lead.length, measure).map((line, at) =>
      (at === 0 ? lead : " ".repeat(lead.length)) + ink(style, line)
    );
  switch (block.type) {
    case "bullets":
      return ["", ...block.items.flatMap((item) => hanging("• ", plain(item), "yellow"))];
    case "ledger":
      return ["", ...ledgerLines(block, pen), ""];
    case "log":
      return [
        ink("bold", block.title),
        ...block.subjects.flatMap((subject) => hanging("  · ", subject)),
        "",
      ];
    case "list":
      return [
        ...hanging("", block.title),
        ...itemLines(block).flatMap((item) => hanging("  · ", item)),
      ];
    case "aside":
      return [
        ...hanging("", block.title, "bold"),
        ...block.blocks.flatMap((inner) => linesOf(inner, pen)),
        "",
      ];
    case "table":
      return ["", ...tableLines(block, width, measure)];
    case "card":
      return block.lines.flatMap((line) => hanging("", line, "bold"));
    case "footer":
      return [...block.notes.map(plain), [...block.lines, block.trailer].map(plain).join(" · ")]
        .flatMap((text) => hanging("", text, "faint"));
    default: {
      const strong = block.text.find((span) => span.strong)?.text;
      const isAllStrong = block.text.every((span) => span.strong) ||
        block.type === "headline" && !strong;
      return hanging("", plain(block.text), isAllStrong ? "bold" : STYLES[block.type])
        .map((line) =>
          strong && !isAllStrong ? line.replace(strong, () => ink("bold", strong)) : line
        );
    }
  }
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
