import { type Block, type Card, type Document, type Ledger, plain } from "../view/document.ts";
import * as say from "../view/phrases.ts";
import { isFold } from "../view/table.ts";
import { fenced, inline } from "./literal.ts";
import { type Measure, padded } from "./measure.ts";

/** A longer cell pushes its own row to the right, so that one long path does not widen them all. */
const WIDEST_SUBJECT = 64;
/** A label that would take its row past this column goes on a line of its own. */
const WIDEST_ROW = 120;

/** A group with such a name is quoted, so that its heading cannot pass for a file. */
const LOOKS_LIKE_A_ROW = /^[┌└+~−→…-](?: |$)/;

/** A group's heading has no status. */
type Cells = Readonly<Record<"subject" | "counts" | "read" | "label" | "status", string>>;

/** The text face. It reads in a terminal and pastes into a pull request as it is. */
export function drawTwin(document: Document, measure: Measure): string {
  const parts: (string | string[])[] = [];
  for (const part of document.flatMap((block) => partsOf(block, measure))) {
    const last = parts.at(-1);
    if (Array.isArray(last) && Array.isArray(part)) parts[parts.length - 1] = last.concat(part);
    else parts.push(part);
  }
  const spaced = (lines: string[]): string[] => lines.filter((line, at) => line || lines[at - 1]);
  return parts.map((part) => `${Array.isArray(part) ? fenced(spaced(part)) : part}\n`).join("");
}

/** Each is a line of Markdown, or some lines that keep their spacing and so go in a fence. */
function partsOf(block: Block, measure: Measure): (string | string[])[] {
  switch (block.type) {
    case "headline":
      return [`## ${plain(block.text)}`];
    // A blank line keeps a formatter from running one into the next.
    case "body":
      return [`${inline(block.text)}\n`];
    case "small":
      return [inline(block.text)];
    case "bullets":
      return block.items.map((item) => `- ${inline(item)}`);
    case "aside":
      return [["", block.title], ...block.blocks.flatMap((inner) => partsOf(inner, measure)), [""]];
    case "note":
      return [[plain(block.text)]];
    case "list":
      return [[block.title, ...say.itemLines(block).map((item) => `  · ${item}`)]];
    case "log":
      return [[block.title, ...block.subjects.map((subject) => `  · ${subject}`), ""]];
    case "table":
      return [block.rows.map(({ cells }) => cells.map(plain).join("   "))];
    case "ledger":
      return [[...ledgerLines(block, measure), ""]];
    case "card":
      return [boxed(block)];
    case "footer":
      return [[...block.notes, ...block.lines].map(plain), inline(block.trailer)];
  }
}

function boxed({ lines }: Card): string[] {
  const width = Math.max(...lines.map((line) => line.length));
  const rule = "─".repeat(width + 4);
  return [`┌${rule}┐`, ...lines.map((line) => `│  ${line.padEnd(width)}  │`), `└${rule}┘`];
}

function ledgerLines(ledger: Ledger, measure: Measure): string[] {
  const rows = ledger.sections.flatMap((section): Cells[] => {
    const { name, summary, lines } = section;
    const heading = {
      subject: LOOKS_LIKE_A_ROW.test(name) ? `"${name}"` : name,
      counts: say.counts(section),
      read: say.readCell(ledger, section),
      label: summary,
      status: "",
    };
    return [heading].concat(lines.map((line) => ({
      subject: `${say.pairMark(line).padEnd(2)}${say.markOf(line)} ${plain(say.subjectOf(line))}`,
      counts: say.counts(line),
      read: say.readCell(ledger, line),
      label: plain(say.labelOf(ledger, line)),
      status: `   ◆ ${isFold(line) ? "Σ" : line.sort}`,
    })));
  });

  const widest = (widthOf: (row: Cells) => number, limit = Infinity): number =>
    rows.map(widthOf).reduce((most, width) => width > limit ? most : Math.max(most, width), 0);
  const subjects = widest((row) => measure(row.subject), WIDEST_SUBJECT);
  const reads = widest(({ read }) => read.length);
  // The counts line up on their slash.
  const before = widest(({ counts }) => counts.indexOf("/"));
  const after = widest(({ counts }) => counts.length - counts.indexOf("/"));
  const startOf = ({ subject, counts, read }: Cells): string => {
    const aligned = (" ".repeat(before - counts.indexOf("/")) + counts).padEnd(before + after);
    return `${padded(subject, subjects, measure)}   ${aligned}   ` +
      (read && `${read.padStart(reads)}   `);
  };
  const roomAfter = (start: string, { status }: Cells): number =>
    WIDEST_ROW - measure(start) - status.length;
  const isBeside = (row: Cells): boolean => measure(row.label) <= roomAfter(startOf(row), row);
  const labels = widest((row) => row.status && isBeside(row) ? measure(row.label) : 0);

  return rows.flatMap((row) => {
    const [start, { label, status }] = [startOf(row), row];
    if (!status) return (start + label).trimEnd();
    const ending = (text: string): string =>
      padded(text, Math.min(labels, roomAfter(start, row)), measure) + status;
    return !label || isBeside(row)
      ? start + ending(label)
      : [start + ending(""), `      ↳ ${label}`];
  });
}
