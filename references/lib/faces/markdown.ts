/** The pull-request face: tables in GitHub Flavored Markdown. */
import { grouped } from "../base/text.ts";
import {
  type Block,
  type Document,
  type Ledger,
  type LedgerRow,
  plain,
  strong,
  type Table,
} from "../view/document.ts";
import { counts, FOLD_MARK, pairMark } from "../view/phrases.ts";
import { inline, tableRow } from "./literal.ts";

/** GitHub refuses a description of over 65,536 characters. This leaves room for the author's. */
export const MARKDOWN_BYTES = 60_000;

const TABLE_HEAD = {
  plain: ["| | File | Lines | What changed |", "| - | - | -: | - |"],
  withReading: ["| | File | Lines | To read | What changed |", "| - | - | -: | -: | - |"],
};
const DETAILS = {
  open: "<details><summary>The other files in this group</summary>",
  close: "</details>",
};

/** A group with more than `most` files shows `first` of them, and the rest behind a click. */
const OPEN_ROWS = { most: 15, first: 10 };

export function drawMarkdown(document: Document): string {
  return `${document.flatMap(paragraphsOf).join("\n\n")}\n`;
}

function paragraphsOf(block: Block): string | string[] {
  switch (block.type) {
    case "bullets":
      return block.items.map((item) => `- ${inline(item)}`).join("\n");
    case "heading":
      return `### ${inline(block.text)}`;
    case "list": {
      const rows = block.items.map(({ subject, detail }) => [inline(subject), inline(detail)]);
      return grid([block.title, ""], rows);
    }
    case "log":
      return [];
    case "table":
      return table(block);
    case "ledger":
      return ledger(block);
    case "card":
      return [...block.lines];
    case "footer":
      return `<sub>${[...block.lines, block.trailer].map(inline).join(" · ")}</sub>`;
    default:
      return inline(block.text);
  }
}

function grid(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "-"), ...rows].map(tableRow).join("\n");
}

function table({ columns, rows }: Table): string {
  return grid(
    columns,
    rows.map(({ cells, context }) =>
      cells.map((cell, at) =>
        inline(cell) + (at === 0 && plain(context) ? `<br>↳ ${inline(context)}` : "")
      )
    ),
  );
}

/** One table, broken only where a group's tail goes into `<details>`. */
function ledger({ groups }: Ledger): string[] {
  const fileRow = (row: LedgerRow): string =>
    tableRow([
      [pairMark(row), row.status ?? FOLD_MARK].join(" ").trim(),
      inline(row.subject),
      ...figures(row),
      inline(row.label),
    ]);
  const headed = (rows: readonly string[]): string =>
    [...TABLE_HEAD[groups[0]?.toRead === undefined ? "plain" : "withReading"], ...rows].join("\n");

  const blocks: string[] = [];
  let open: string[] = [];
  for (const group of groups) {
    const { subject, label, rows } = group;
    const { shown, tail } = splitTail(rows);
    const heading = tableRow([
      "",
      inline(subject.map(strong)),
      ...figures(group).map((cell) => `**${cell}**`),
      inline(label),
    ]);
    open = open.concat(heading, shown.map(fileRow));
    if (tail.length === 0) continue;
    blocks.push(headed(open), DETAILS.open, headed(tail.map(fileRow)), DETAILS.close);
    open = [];
  }
  return open.length > 0 ? [...blocks, headed(open)] : blocks;
}

function figures({ size, toRead }: LedgerRow): string[] {
  return [counts(size), ...toRead === undefined ? [] : [grouped(toRead)]];
}

function splitTail(rows: readonly LedgerRow[]): Record<"shown" | "tail", readonly LedgerRow[]> {
  const files = rows.filter((row) => row.status);
  if (files.length <= OPEN_ROWS.most) return { shown: rows, tail: [] };
  const cut = OPEN_ROWS.first + (files[OPEN_ROWS.first]?.pair === "second" ? 1 : 0);
  const folds = rows.filter((row) => !row.status);
  return { shown: [...files.slice(0, cut), ...folds], tail: files.slice(cut) };
}
