/** A recap's rows in Markdown, made to fit a pull request's column of about 820 pixels. */
import { commonFolder } from "../base/paths.ts";
import { grouped } from "../base/text.ts";
import { code, type Ledger, type LedgerRow, own, type Span, strong } from "../view/document.ts";
import { counts, FOLD_MARK, pairMark } from "../view/phrases.ts";
import { collapsed, inline, LONGEST_CODE, tableRow } from "./literal.ts";

const TABLE_HEAD = {
  plain: ["| | File | Lines | What changed |", "| - | - | -: | - |"],
  withReading: ["| | File | Lines | To read | What changed |", "| - | - | -: | -: | - |"],
};

/** A group with more than `most` files shows `first` of them, and the rest behind a click. */
const OPEN_ROWS = { most: 15, first: 10 };

/** One table, broken only where a group's tail goes into `<details>`. */
export function ledgerTables({ groups }: Ledger): string[] {
  const head = TABLE_HEAD[groups[0]?.toRead === undefined ? "plain" : "withReading"];
  const headed = (rows: readonly string[]): string => [...head, ...rows].join("\n");

  const blocks: string[] = [];
  let open: string[] = [];
  for (const group of groups) {
    const { subject, label, rows } = group;
    const heading = tableRow([
      "",
      inline(subject.map(strong)),
      ...figures(group).map((cell) => `**${cell}**`),
      inline(label),
    ]);
    const folder = sharedFolder(rows);
    const [shown = [], tail = []] = split(rows).map((part) => rowLines(part, folder));
    open = open.concat(heading, shown);
    if (tail.length === 0) continue;
    blocks.push(headed(open), ...collapsed("The other files in this group", [headed(tail)]));
    open = [];
  }
  return open.length > 0 ? [...blocks, headed(open)] : blocks;
}

function figures({ size, toRead }: LedgerRow): string[] {
  return [counts(size).replaceAll(" ", "\xa0"), ...toRead === undefined ? [] : [grouped(toRead)]];
}

function rowLines(rows: readonly LedgerRow[], folder: string): string[] {
  const relative = (span: Span): Span =>
    span.role === "code" ? code(span.text.slice(folder.length) || "./") : span;
  const lines = rows.map((row) =>
    tableRow([
      [pairMark(row), row.status ?? FOLD_MARK].join(" ").trim(),
      inline(row.subject.map(relative)).replace(/ in `\.\/`$/, ""),
      ...figures(row),
      inline(row.label),
    ])
  );
  const [first] = rows;
  if (!folder || !first) return lines;
  return [
    tableRow(["↳", inline([own("in "), code(folder)]), ...figures(first).fill(""), ""]),
    ...lines,
  ];
}

/** It is worth a row only where it makes long paths short. */
function sharedFolder(rows: readonly LedgerRow[]): string {
  const paths = rows.flatMap(({ subject }) =>
    subject.flatMap(({ role, text }) => role === "code" ? text : [])
  );
  const folder = commonFolder(paths);
  const isPlain = paths.every((path) => !/^[\s"]/.test(path.slice(folder.length)));
  return isPlain && paths.length > 1 && folder.length > 8 &&
      paths.some(({ length }) => length > LONGEST_CODE.path)
    ? folder
    : "";
}

function split(rows: readonly LedgerRow[]): (readonly LedgerRow[])[] {
  const files = rows.filter((row) => row.status);
  if (files.length <= OPEN_ROWS.most) return [rows];
  const cut = OPEN_ROWS.first + (files[OPEN_ROWS.first]?.pair === "second" ? 1 : 0);
  return [[...files.slice(0, cut), ...rows.filter((row) => !row.status)], files.slice(cut)];
}
