/** The face for a terminal of a known width. Prose wraps, and a file's row is cut to one line. */
import { grouped, plural, withDots } from "../base/text.ts";
import { type Card, type Document, labelOf, type Overview, readCell } from "../view/document.ts";
import { located } from "../view/list.ts";
import { MARKS, subjectOf, type TableGroup, type TableLine } from "../view/table.ts";
import { clipped, clippedAtStart, greatest, type Measure, padded, wrapped } from "./measure.ts";

export interface Terminal {
  /** In columns. */
  readonly width: number;
  /** The most lines that a recap should take. */
  readonly height?: number;
  readonly hasColour?: boolean;
}

const CODES = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
type Style = keyof typeof CODES;

const MARK_STYLES: Record<string, Style> = { A: "green", M: "yellow", D: "red", R: "cyan" };
const [INDENT, BAR, GAP] = [4, 10, "  "];
/** In columns. Paths give way to labels down to this, and bars do until a label has this. */
const ENOUGH = { path: 24, label: 40 };
/** A label that is cut shorter says nothing. */
const SHORTEST_LABEL = 8;

/** Text is measured and cut first, and inked last. */
type Pen = ReturnType<typeof penFor>;

function penFor({ width, hasColour }: Terminal, measure: Measure) {
  const ink = (style: Style | undefined, text: string): string =>
    hasColour && style && text.trim() ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
  /** Each text wrapped, with its lines hanging from `lead`. */
  const prose = (texts: readonly string[], style?: Style, lead = ""): string[] =>
    texts.flatMap((text) =>
      wrapped(text, width - lead.length, measure)
        .map((line, at) => (at === 0 ? lead : " ".repeat(lead.length)) + ink(style, line))
    );
  return { width, measure, ink, prose };
}

/** A tight document leaves no line blank. */
export function drawTerminal(document: Document | Card, terminal: Terminal, measure: Measure) {
  const pen = penFor(terminal, measure);
  const { prose, ink } = pen;
  if ("box" in document) {
    const { box, notes, trailer } = document;
    return screenOf([...prose(box, "bold"), ...prose(notes), ...prose([trailer], "faint")]);
  }
  const { intent, headline, list, blast, notes, isTight } = document;
  const [, toRead] = headline;
  const blastLists = (blast?.lists ?? [])
    .flatMap(({ title, lines }) => [...prose([title]), ...prose(lines, undefined, "  · ")]);
  const lines = [
    ...prose([document.summary], "bold"),
    ...prose([document.subject, intent && `Intent: ${intent}`]),
    ...prose([withDots(...headline)], toRead ? undefined : "bold")
      .map((line) => line.replace(toRead, ink("bold", toRead))),
    ...prose([document.kinds], "faint"),
    "",
    ...prose(list.map(located), "yellow", "• "),
    "",
    ...tableLines(document, pen),
    "",
    ...prose(document.gaps),
    ...blast ? [...prose([blast.title], "bold"), ...blastLists, ...prose(blast.notes), ""] : [],
    ...prose(notes, "faint"),
    ...prose([withDots(...document.range, document.sum, document.trailer)], "faint"),
  ];
  return screenOf(isTight ? lines.filter(Boolean) : lines);
}

function screenOf(lines: readonly string[]): string {
  return lines.filter((line, at) => line || lines[at - 1]).map((line) => `${line}\n`).join("");
}

/** Each row has one line: a path, its counts, a bar and a label. */
function tableLines(document: Document, pen: Pen): string[] {
  const { width, measure, ink } = pen;
  const { groups, lines } = document;
  const addeds = greatest(groups, ({ added }) => `+${grouped(added)}`.length);
  const removeds = greatest(groups, ({ removed }) => `−${grouped(removed)}`.length);
  const reads = greatest(groups, (group) => readCell(document, group).length);
  const largest = greatest(lines, ({ added, removed }) => added + removed) || 1;

  const room = width - INDENT - (addeds + removeds + 3 + (reads && reads + GAP.length));
  const longest = Math.max(
    greatest(lines, (line) => measure(subjectOf(line))),
    greatest(groups, ({ name }) => measure(name)) - INDENT,
  );
  const paths = Math.max(2, Math.min(longest, room, Math.max(ENOUGH.path, Math.floor(room / 2))));
  const wanted = Math.min(ENOUGH.label, greatest(lines, ({ label }) => measure(label)));
  const hasBars = room - paths - BAR - 2 * GAP.length >= wanted;
  const labels = room - paths - GAP.length - (hasBars ? BAR + GAP.length : 0);

  const rowOf = (subject: string, row: TableLine | TableGroup, bar: string, label: string) =>
    [
      subject,
      ink("green", `+${grouped(row.added)}`.padStart(addeds)) + " " +
      ink("red", `−${grouped(row.removed)}`.padEnd(removeds)),
      ink(row.toRead ? undefined : "faint", readCell(document, row).padStart(reads)),
      hasBars && bar,
      labels >= SHORTEST_LABEL && clipped(label, labels, measure),
    ].filter(Boolean).join(GAP).trimEnd();

  return groups.flatMap((group) => {
    // A group that is folded whole needs no second line with the same figures.
    const isFolded = group.lines[0]?.sort === "rest";
    const title = isFolded ? `${group.name}, ${plural(group.files, "file")}` : group.name;
    const name = padded(clipped(title, paths + INDENT, measure), paths + INDENT, measure);
    return [
      rowOf(ink("bold", name), group, " ".repeat(BAR), group.summary),
      ...group.lines.slice(Number(isFolded)).map((line) => {
        const mark = `${line.bracket ?? " "} ${ink(MARK_STYLES[line.sort], MARKS[line.sort])}`;
        // A path loses its start, and a fold keeps its count.
        const cut = (line.lead ? clipped : clippedAtStart)(subjectOf(line), paths, measure);
        const subject = `${mark} ${padded(cut, paths, measure)}`;
        return rowOf(subject, line, barOf(line, largest, pen), labelOf(document, line));
      }),
    ];
  });
}

/** Signs for the lines to read, and dots for the rest. A square root keeps small ones in sight. */
function barOf({ added, removed, toRead }: TableLine, largest: number, { ink }: Pen): string {
  const total = added + removed;
  const length = Math.ceil(BAR * Math.sqrt(total / largest));
  const signs = total && Math.ceil(length * toRead / total);
  const plus = total && Math.round(signs * added / total);
  return ink("green", "+".repeat(plus)) + ink("red", "-".repeat(signs - plus)) +
    ink("faint", "·".repeat(length - signs)) + " ".repeat(BAR - length);
}

export function overviewScreen(overview: Overview, terminal: Terminal, measure: Measure): string {
  const { headline, list, notes, columns, rows, ending } = overview;
  const { prose, width } = penFor(terminal, measure);
  const all = [columns, ...rows.map(({ cells }) => cells)];
  const widths = columns.map((_, at) => greatest(all, (cells) => measure(cells[at] ?? "")));
  // The widest column gives way, until they all fit.
  while (widths.reduce((sum, own) => sum + GAP.length + own) > width) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  const linesOf = (texts: readonly string[]): string[] => {
    const cells = texts.map((cell, at) => wrapped(cell, widths[at] ?? 0, measure));
    const lineAt = (down: number): string =>
      cells.map((cell, at) => padded(cell[down] ?? "", widths[at] ?? 0, measure)).join(GAP);
    const height = greatest(cells, ({ length }) => length);
    return Array.from({ length: height }, (_, down) => lineAt(down).trimEnd());
  };
  const table = [
    ...linesOf(columns),
    widths.map((columns) => "─".repeat(columns)).join(GAP),
    ...rows.flatMap((row) => [...linesOf(row.cells), ...prose([row.context], undefined, "  ↳ ")]),
  ];
  return screenOf([
    ...prose([headline], "bold"),
    ...list.length > 0 ? ["", ...prose(list, "yellow", "• ")] : [],
    ...prose(notes),
    ...rows.length > 0 ? ["", ...table] : [],
    ...prose([ending]),
  ]);
}
