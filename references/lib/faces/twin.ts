import * as say from "../view/phrases.ts";
import type { View } from "../view/view.ts";
import { drawCard } from "./card.ts";
import { fenced, literal } from "./literal.ts";
import { type Measure, padded } from "./measure.ts";

/** A longer cell pushes its own row to the right, so that one long path does not widen them all. */
const WIDEST_SUBJECT = 64;
const WIDEST_LABEL = 48;

/** A group with such a name is quoted, so that its heading cannot pass for a file. */
const LOOKS_LIKE_A_ROW = /^[┌└+~−→…-](?: |$)/;

/** A group's heading has no status. */
type Cells = Readonly<Record<"subject" | "counts" | "label" | "status", string>>;

/** The text face. It reads in a terminal and pastes into a pull request as it is. */
export function drawTwin(view: View, measure: Measure): string {
  const { recap } = view;
  if (recap.noDiff) return drawCard(view);
  return [
    literal(say.title(recap)),
    `## ${say.headline(recap)}`,
    say.kindSplit(recap),
    fenced([
      ...say.rangeLines(recap),
      "",
      ...table(view, measure),
      "",
      say.sumLine(view),
      ...say.noteLines(view),
    ]),
    ...recap.blast ? [`**${say.BLAST_HEADING}**`, fenced(blastLines(view))] : [],
    ...recap.summary ? [`**→ PR summary:** ${literal(recap.summary)}`] : [],
    say.trailer(recap),
    "",
  ].join("\n");
}

function table(view: View, measure: Measure): string[] {
  const labelOf = say.labeller(view);
  const rows = view.sections.flatMap((section): Cells[] => {
    const { name, summary, lines } = section;
    const subject = LOOKS_LIKE_A_ROW.test(name) ? `"${name}"` : name;
    const heading = { subject, counts: say.counts(section), label: summary, status: "" };
    return [heading].concat(lines.map((line) => ({
      subject: `${say.pairMark(line).padEnd(2)}${say.markOf(line)} ${say.subjectOf(line)}`,
      counts: say.counts(line),
      label: labelOf(line),
      status: `◆ ${line.status ?? "Σ"}`,
    })));
  });

  const widest = (widthOf: (row: Cells) => number, limit = Infinity): number =>
    rows.map(widthOf).reduce((most, width) => width > limit ? most : Math.max(most, width), 0);
  const subjects = widest((row) => measure(row.subject), WIDEST_SUBJECT);
  const labels = widest((row) => row.status ? measure(row.label) : 0, WIDEST_LABEL);
  // The counts line up on their slash.
  const before = widest(({ counts }) => counts.indexOf("/"));
  const after = widest(({ counts }) => counts.length - counts.indexOf("/"));

  return rows.map(({ subject, counts, label, status }) => {
    const aligned = (" ".repeat(before - counts.indexOf("/")) + counts).padEnd(before + after);
    const start = `${padded(subject, subjects, measure)}   ${aligned}   `;
    return status
      ? `${start}${padded(label, labels, measure)}   ${status}`
      : (start + label).trimEnd();
  });
}

function blastLines(view: View): string[] {
  const lists = view.blast.flatMap((
    list,
  ) => [list.title, ...say.blastItems(list).map((item) => `  · ${item}`)]);
  return [...lists, ...say.blastNotes(view)];
}
