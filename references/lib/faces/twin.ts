import type { Counts } from "../recap/types.ts";
import type { View } from "../recap/view.ts";
import { drawCard } from "./card.ts";
import { fenced, literal } from "./literal.ts";
import { type Measure, padded } from "./measure.ts";
import * as say from "./phrases.ts";

/** A longer cell pushes its own row to the right, so that one long path does not widen them all. */
const WIDEST_SUBJECT = 64;
const WIDEST_LABEL = 48;

/** A group with such a name is quoted, so that its heading cannot pass for a file. */
const LOOKS_LIKE_A_ROW = /^[┌└+~−→…-](?: |$)/;

interface Cells extends Counts {
  readonly subject: string;
  readonly label: string;
  /** Empty on a group's heading. */
  readonly status: string;
}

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
  const rows = view.sections.flatMap(({ name, summary, added, removed, lines }): Cells[] => [
    {
      subject: LOOKS_LIKE_A_ROW.test(name) ? `"${name}"` : name,
      added,
      removed,
      label: summary,
      status: "",
    },
    ...lines.map((line) => ({
      subject: `${say.pairMark(line).padEnd(2)}${say.markOf(line)} ${say.subjectOf(line)}`,
      added: line.added,
      removed: line.removed,
      label: labelOf(line),
      status: `◆ ${line.status ?? "Σ"}`,
    })),
  ]);

  const widest = (cell: (row: Cells) => string, limit = Infinity): number =>
    rows.reduce((most, row) => {
      const width = measure(cell(row));
      return width > limit ? most : Math.max(most, width);
    }, 0);
  const subjects = widest((row) => row.subject, WIDEST_SUBJECT);
  const labels = widest((row) => row.status && row.label, WIDEST_LABEL);
  const addeds = widest((row) => String(row.added));
  const removeds = widest((row) => String(row.removed));

  return rows.map((row) =>
    [
      padded(row.subject, subjects, measure),
      " ".repeat(addeds - String(row.added).length) + say.counts(row) +
      " ".repeat(removeds - String(row.removed).length),
      padded(row.label, labels, measure),
      row.status,
    ].join("   ").trimEnd()
  );
}

function blastLines(view: View): string[] {
  const lists = view.blast.flatMap((
    list,
  ) => [list.title, ...say.blastItems(list).map((item) => `  · ${item}`)]);
  return [...lists, ...say.blastNotes(view)];
}
