/** The pull-request face: tables in GitHub Flavored Markdown. */
import * as say from "../view/phrases.ts";
import type { Line, Section, View } from "../view/view.ts";
import { drawCard } from "./card.ts";
import { codeSpan, literal, tableRow } from "./literal.ts";

/** GitHub refuses a description of over 65,536 characters. This leaves room for the author's. */
export const MARKDOWN_BYTES = 60_000;

const TABLE_HEAD = ["| | File | Lines | What changed |", "| - | - | -: | - |"];
const DETAILS = {
  open: "<details><summary>The other files in this group</summary>",
  close: "</details>",
};

/** A group with more than `most` files shows `first` of them, and the rest behind a click. */
const OPEN_ROWS = { most: 15, first: 10 };

export function drawMarkdown(view: View): string {
  const { recap } = view;
  if (recap.noDiff) return drawCard(view);
  const paragraphs = [
    literal(say.title(recap)),
    `## ${say.headline(recap)}`,
    say.kindSplit(recap),
    ...recap.summary ? [`**→ PR summary:** ${literal(recap.summary)}`] : [],
    ...tables(view),
    say.sumLine(view),
    ...say.rangeLines(recap).map(codeSpan),
    ...say.noteLines(view).map(literal),
    ...recap.blast ? blastBlocks(view) : [],
    say.trailer(recap),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

/** One table, broken only where a group's tail goes into `<details>`. */
function tables(view: View): string[] {
  const labelOf = say.labeller(view);
  const lineRow = (line: Line): string =>
    tableRow([
      [say.pairMark(line), line.status ?? say.FOLD_MARK].join(" ").trim(),
      say.subjectOf(line, codeSpan),
      say.counts(line),
      literal(labelOf(line)),
    ]);
  const table = (rows: readonly string[]): string => [...TABLE_HEAD, ...rows].join("\n");

  const blocks: string[] = [];
  let open: string[] = [];
  for (const section of view.sections) {
    const { name, summary } = section;
    const { shown, tail } = splitTail(section);
    const heading = tableRow([
      "",
      `**${literal(name)}**`,
      `**${say.counts(section)}**`,
      literal(summary),
    ]);
    open = open.concat(heading, shown.map(lineRow));
    if (tail.length === 0) continue;
    blocks.push(table(open), DETAILS.open, table(tail.map(lineRow)), DETAILS.close);
    open = [];
  }
  return open.length > 0 ? [...blocks, table(open)] : blocks;
}

function splitTail({ lines }: Section): { shown: readonly Line[]; tail: readonly Line[] } {
  const files = lines.filter((line) => line.status);
  if (files.length <= OPEN_ROWS.most) return { shown: lines, tail: [] };
  const cut = OPEN_ROWS.first + (files[OPEN_ROWS.first]?.pair === "second" ? 1 : 0);
  const folds = lines.filter((line) => !line.status);
  return { shown: [...files.slice(0, cut), ...folds], tail: files.slice(cut) };
}

function blastBlocks(view: View): string[] {
  const tables = view.blast.map(({ title, items, more }) =>
    [
      tableRow([title, ""]),
      "| - | - |",
      ...items.map(({ subject, detail }) => tableRow([codeSpan(subject), literal(detail)])),
      ...more > 0 && items.length > 0 ? [tableRow([`and ${more} more`, ""])] : [],
    ].join("\n")
  );
  return [`### ${say.BLAST_HEADING}`, ...tables, ...say.blastNotes(view).map(literal)];
}
