/** The pull-request face: GitHub Flavored Markdown, for a column of about 820 pixels. */
import { commonFolder } from "../base/paths.ts";
import { grouped, withDots } from "../base/text.ts";
import { isKind } from "../recap/kinds.ts";
import {
  type Block,
  code,
  type Document,
  type Ledger,
  own,
  plain,
  strong,
  words,
} from "../view/document.ts";
import * as say from "../view/phrases.ts";
import { isFold, type Line, type Section } from "../view/table.ts";
import { inline, literal, tableRow } from "./literal.ts";

/** GitHub refuses a description of over 65,536 characters. This leaves room for the author's. */
export const MARKDOWN_BYTES = 60_000;

/** A longer table would push the discussion off the screen. */
const MOST_OPEN_ROWS = 8;
/** A browser breaks no line inside a path, so longer ones push a table off the page. */
const LONGEST_PATH = 40;

/** @param hasHtml Whether the host renders HTML. Without it, nothing is collapsed or small. */
export function drawMarkdown(document: Document, hasHtml = true): string {
  return `${document.flatMap((block) => paragraphsOf(block, hasHtml)).join("\n\n")}\n`;
}

function paragraphsOf(block: Block, hasHtml: boolean): string | string[] {
  switch (block.type) {
    case "bullets":
      return [block.lead ?? [], block.items.map((item) => `- ${inline(item)}`)].flat().join("\n");
    case "aside": {
      const inside = block.blocks.flatMap((inner) => paragraphsOf(inner, hasHtml));
      return hasHtml ? collapsed(block.title, inside) : [block.title, ...inside];
    }
    case "list":
      return grid(
        [block.title, ""],
        block.items.map(({ subject, detail }) => [inline(subject), inline(detail)]),
      );
    case "log":
      return [];
    case "table":
      return grid(
        block.columns,
        block.rows.map(({ cells, context }) =>
          cells.map((cell, at) =>
            inline(cell) + (at === 0 && plain(context) ? `<br>↳ ${inline(context)}` : "")
          )
        ),
      );
    case "ledger":
      return ledgerParagraphs(block, hasHtml);
    case "card":
      return [...block.lines];
    case "footer":
      return [block.notes, [...block.lines, block.trailer]].filter(({ length }) => length > 0)
        .map((parts) => parts.map(inline).join(" · "))
        .map((text) => hasHtml ? `<sub>${text}</sub>` : text);
    default:
      return inline(block.text);
  }
}

function collapsed(caption: string, paragraphs: readonly string[]): string[] {
  return [`<details><summary>${caption}</summary>`, ...paragraphs, "</details>"];
}

function grid(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "-"), ...rows].map(tableRow).join("\n");
}

/** One table. A long one goes behind a click, and leaves a line for each written group. */
function ledgerParagraphs(ledger: Ledger, hasHtml: boolean): string[] {
  const { sections, showsReading } = ledger;
  const isLong = sections.flatMap(({ lines }) => lines).length > MOST_OPEN_ROWS;
  const caption = hasHtml && isLong ? ledger.caption : undefined;
  const nameOf = ({ name }: Section): string => inline([strong(words(name))]);
  const table = [
    showsReading
      ? "| | File | Lines | To read | What changed |\n| - | - | -: | -: | - |"
      : "| | File | Lines | What changed |\n| - | - | -: | - |",
    ...sections.flatMap((section) => [
      tableRow([
        "",
        nameOf(section),
        ...figures(ledger, section).map((cell) => `**${cell}**`),
        caption ? "" : literal(section.summary),
      ]),
      ...rowsOf(ledger, section),
    ]),
  ].join("\n");
  if (!caption) return [table];
  const leads = sections
    .filter(({ name, summary, rows }) => summary || !isKind(name) && rows[0]?.group === name)
    .map((section) => withDots(nameOf(section), say.counts(section), literal(section.summary)));
  return [...leads, ...collapsed(caption, [table])];
}

function figures({ showsReading }: Ledger, row: Line | Section): string[] {
  return [say.counts(row).replaceAll(" ", "\xa0"), ...showsReading ? [grouped(row.toRead)] : []];
}

function rowsOf(ledger: Ledger, section: Section): string[] {
  const folder = sharedFolder(section.lines.flatMap(({ paths }) => paths));
  const rows = section.lines.map((line) => {
    const place = {
      path: line.rows[0]?.path,
      side: line.sort === "D" ? "before" : "after",
    } as const;
    const href = isFold(line) ? undefined : ledger.link?.(place);
    const paths = line.paths.map((path) => path.slice(folder.length) || "./");
    return tableRow([
      `${say.pairMark(line)} ${isFold(line) ? say.markOf(line) : line.sort}`.trim(),
      inline(say.subjectOf({ ...line, paths }, href)).replace(/ in `\.\/`$/, ""),
      ...figures(ledger, line),
      inline(say.labelOf(ledger, line)),
    ]);
  });
  const heading = [
    "↳",
    inline([own("in "), code(folder)]),
    ...figures(ledger, section).fill(""),
    "",
  ];
  return folder ? [tableRow(heading), ...rows] : rows;
}

/** A shared folder is worth a row only where it makes long paths short. */
function sharedFolder(paths: readonly string[]): string {
  const folder = commonFolder(paths);
  const isPlain = paths.every((path) => !/^[\s"]/.test(path.slice(folder.length)));
  const hasLongPath = paths.some(({ length }) => length > LONGEST_PATH);
  return isPlain && paths.length > 1 && folder.length > 8 && hasLongPath ? folder : "";
}
