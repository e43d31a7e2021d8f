/** A recap's rows for a terminal. Each has one line: a path, its counts, a bar and a label. */
import { grouped, plural } from "../base/text.ts";
import { type Ledger, plain } from "../view/document.ts";
import * as say from "../view/phrases.ts";
import type { Line, Section } from "../view/table.ts";
import { clipped, clippedAtStart, type Measure, padded } from "./measure.ts";

const CODES = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof CODES;

/** Text is measured and cut first, and inked last. */
export interface Pen {
  readonly width: number;
  readonly measure: Measure;
  readonly ink: (style: Style | undefined, text: string) => string;
}

export function inkFor(hasColour: boolean): Pen["ink"] {
  return (style, text) =>
    hasColour && style && text.trim() ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

const MARK_STYLES: Partial<Record<Line["sort"], Style>> = {
  A: "green",
  M: "yellow",
  D: "red",
  R: "cyan",
};
const [INDENT, BAR, GAP] = [4, 10, "  "];
/** In columns. Paths give way to labels down to this, and bars stay only beside labels of this. */
const ENOUGH = { path: 24, label: 28 };
/** A label that is cut shorter says nothing. */
const SHORTEST_LABEL = 8;

export function ledgerLines(ledger: Ledger, pen: Pen): string[] {
  const { width, measure, ink } = pen;
  const sections = ledger.sections.map(inOneLine);
  const lines = sections.flatMap(({ lines }) => lines);
  const widest = <T>(rows: readonly T[], textOf: (row: T) => string): number =>
    rows.reduce((most, row) => Math.max(most, measure(textOf(row))), 0);
  const addeds = widest(sections, ({ added }) => `+${grouped(added)}`);
  const removeds = widest(sections, ({ removed }) => `−${grouped(removed)}`);
  const reads = widest(sections, (section) => say.readCell(ledger, section));
  const largest = lines.reduce((most, { added, removed }) => Math.max(most, added + removed), 1);

  const room = width - INDENT - (addeds + removeds + 3 + (reads && reads + GAP.length));
  const longest = Math.max(
    widest(lines, (line) => plain(say.subjectOf(line))),
    widest(sections, ({ name }) => name) - INDENT,
  );
  const paths = Math.max(2, Math.min(longest, room, Math.max(ENOUGH.path, Math.floor(room / 2))));
  const hasBars = room - paths - BAR - 2 * GAP.length >= ENOUGH.label;
  const labels = room - paths - GAP.length - (hasBars ? BAR + GAP.length : 0);

  const rowOf = (subject: string, row: Line | Section, bar: string, label: string): string =>
    [
      subject,
      ink("green", `+${grouped(row.added)}`.padStart(addeds)) + " " +
      ink("red", `−${grouped(row.removed)}`.padEnd(removeds)),
      ink(row.toRead ? undefined : "faint", say.readCell(ledger, row).padStart(reads)),
      hasBars && bar,
      labels >= SHORTEST_LABEL && clipped(label, labels, measure),
    ].filter(Boolean).join(GAP).trimEnd();

  return sections.flatMap((section) => {
    const name = padded(clipped(section.name, paths + INDENT, measure), paths + INDENT, measure);
    return [
      rowOf(ink("bold", name), section, " ".repeat(BAR), section.summary),
      ...section.lines.map((line) => {
        const mark = say.pairMark(line).padEnd(2) + ink(MARK_STYLES[line.sort], say.markOf(line));
        const subject = `${mark} ${padded(subjectWithin(paths, line, measure), paths, measure)}`;
        return rowOf(subject, line, barOf(line, largest, pen), plain(say.labelOf(ledger, line)));
      }),
    ];
  });
}

/** A path loses its start, and a fold keeps its count. */
function subjectWithin(width: number, line: Line, measure: Measure): string {
  return (line.lead ? clipped : clippedAtStart)(plain(say.subjectOf(line)), width, measure);
}

/** A group that is folded whole would give its figures twice. */
function inOneLine(section: Section): Section {
  const [only, other] = section.lines;
  if (only?.sort !== "rest" || other) return section;
  const name = `${section.name}: ${plural(section.files, "file")}`;
  return { ...section, name, summary: section.summary || only.label, lines: [] };
}

/** Signs for the lines to read, and dots for the rest. A square root keeps small ones in sight. */
function barOf({ added, removed, toRead }: Line, largest: number, { ink }: Pen): string {
  const total = added + removed;
  const length = Math.ceil(BAR * Math.sqrt(total / largest));
  const signs = total && Math.ceil(length * toRead / total);
  const plus = total && Math.round(signs * added / total);
  return ink("green", "+".repeat(plus)) + ink("red", "-".repeat(signs - plus)) +
    ink("faint", "·".repeat(length - signs)) + " ".repeat(BAR - length);
}
