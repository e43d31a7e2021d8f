/** The text face. It reads in a terminal, and pastes into a pull request as it is. */
import { backticksAround, withDots } from "../base/text.ts";
import { type Card, counts, type Document, labelOf, readCell } from "../view/document.ts";
import { located } from "../view/list.ts";
import { MARKS, subjectOf } from "../view/table.ts";
import { literal, openingOf } from "./markdown.ts";
import { greatest, type Measure, padded } from "./measure.ts";

/** A longer cell pushes its own row to the right, so that one long path does not widen them all. */
const WIDEST_SUBJECT = 64;
/** A label that would take its row past this column goes on a line of its own. */
const WIDEST_ROW = 120;

/** A group with such a name is quoted, so that its heading cannot pass for a file. */
const LOOKS_LIKE_A_ROW = /^[┌└+~−→…-](?: |$)/;

export function drawTwin(document: Document | Card, measure: Measure): string {
  if ("box" in document) return fenced([...boxed(document), ...document.notes], document.trailer);
  const { headline, kinds, list, gaps, blast, notes, range, sum, trailer } = document;
  const blastLists = (blast?.lists ?? [])
    .flatMap(({ title, lines }) => [title, ...lines.map((line) => `  · ${line}`)]);
  const above = [
    // A blank line keeps a formatter from running one into the next.
    ...openingOf(document).map((paragraph) => `${paragraph}\n`),
    `## ${withDots(...headline)}`,
    ...kinds ? [kinds] : [],
    ...list.map((line) => `- ${literal(located(line))}`),
  ];
  const inside = [
    tableLines(document, measure).join("\n"),
    "",
    ...gaps,
    ...blast ? ["", blast.title, ...blastLists, ...blast.notes, ""] : [],
    ...notes,
    ...range,
    sum,
  ];
  return `${above.join("\n")}\n${fenced(inside, trailer)}`;
}

/** Lines in a code fence that none of them can close, and then the trailer. */
function fenced(lines: readonly string[], trailer: string): string {
  const body = lines.filter((line, at) => line || lines[at - 1]).join("\n");
  const ticks = backticksAround(body, 3);
  return `${ticks}\n${body}\n${ticks}\n${trailer}\n`;
}

function boxed({ box }: Card): string[] {
  const width = greatest(box, ({ length }) => length);
  const rule = "─".repeat(width + 4);
  return [`┌${rule}┐`, ...box.map((line) => `│  ${line.padEnd(width)}  │`), `└${rule}┘`];
}

function tableLines(document: Document, measure: Measure): string[] {
  // A group's heading has no status.
  const rows = document.groups.flatMap((group) => {
    const name = LOOKS_LIKE_A_ROW.test(group.name) ? `"${group.name}"` : group.name;
    const lines = group.lines.map((line) => ({
      sum: line,
      subject: `${line.bracket ?? " "} ${MARKS[line.sort]} ${subjectOf(line)}`,
      label: labelOf(document, line),
      status: `   ◆ ${line.lead ? "Σ" : line.sort}`,
    }));
    return [{ sum: group, subject: name, label: group.summary, status: "" }, ...lines];
  }).map((row) => ({ ...row, size: counts(row.sum), read: readCell(document, row.sum) }));
  const widths = rows.map(({ subject }) => measure(subject));
  const subjects = greatest(widths, (width) => width > WIDEST_SUBJECT ? 0 : width);
  const reads = greatest(rows, ({ read }) => read.length);
  // The counts line up on their slash.
  const before = greatest(rows, ({ size }) => size.indexOf("/"));
  const after = greatest(rows, ({ size }) => size.length - size.indexOf("/"));

  const begun = rows.map(({ subject, size, read, label, status }) => {
    const aligned = (" ".repeat(before - size.indexOf("/")) + size).padEnd(before + after);
    const start = `${padded(subject, subjects, measure)}   ${aligned}   ` +
      (read && `${read.padStart(reads)}   `);
    const room = WIDEST_ROW - measure(start) - status.length;
    return { start, label, status, room, isBeside: !label || measure(label) <= room };
  });
  const labels = greatest(begun, (row) => row.status && row.isBeside ? measure(row.label) : 0);
  return begun.map(({ start, label, status, room, isBeside }) => {
    if (!status) return (start + label).trimEnd();
    const line = start + padded(isBeside ? label : "", Math.min(labels, room), measure) + status;
    return isBeside ? line : `${line}\n      ↳ ${label}`;
  });
}
