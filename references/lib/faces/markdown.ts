/** The pull-request face: GitHub Flavored Markdown, for a column of about 820 pixels. */
import { commonFolder } from "../base/paths.ts";
import { CODE_SPAN, grouped, shownPath, spanText, ticked, withDots } from "../base/text.ts";
import { isKind } from "../recap/kinds.ts";
import type { Fact, Statement } from "../recap/types.ts";
import { counts, type Document, type Overview } from "../view/document.ts";
import { located } from "../view/list.ts";
import type { Linker } from "../view/permalinks.ts";
import { MARKS, subjectOf, type TableGroup, type TableLine } from "../view/table.ts";

/** A longer table would push the discussion off the screen. */
const MOST_OPEN_ROWS = 8;
/** A browser breaks no line inside a path, so longer ones push a table off the page. */
const LONGEST_PATH = 40;

/** The words above the facts that stay in sight, under prose. */
const LIST_LEAD = "Also in this change:";

/**
 * @param hasHtml Whether the host renders HTML. Without it, nothing is collapsed or small.
 * @param link With none, facts have `path:line`.
 */
export function drawMarkdown(document: Document, hasHtml: boolean, link?: Linker): string {
  const { inSight, headline, groups, blast } = document;
  const [size, toRead, ...causes] = headline;
  // The facts' links go once the last row has, and before any fact does.
  const hasRows = groups.some(({ lines }) => lines[0]?.sort !== "rest");
  const bullets = (list: readonly Statement[]): string =>
    list.map((line) => `- ${linked(line, hasRows ? link : undefined)}`).join("\n");
  const small = (...parts: string[]): string =>
    hasHtml && parts.length > 0 ? `<sub>${withDots(...parts)}</sub>` : withDots(...parts);
  const aside = hasHtml ? collapsed : (title: string, inside: string[]) => [title, ...inside];
  const blastGrids = (blast?.lists ?? [])
    .map(({ title, lines }) => grid([title], lines.map((line) => [literal(line)])));

  const body = [
    ...openingOf(document),
    inSight ? "" : withDots(size, toRead && `**${toRead}**`, ...causes),
    document.kinds,
    bullets(document.list),
    ...table(document, hasHtml && !inSight, document.isTight ? undefined : link),
    ...document.gaps.map(literal),
    ...blast ? aside(blast.title, [...blastGrids, ...blast.notes.map(literal)]) : [],
    small(...document.notes.map(literal)),
    small(...document.range.map(ticked), document.sum, document.trailer),
  ];
  if (!inSight) return paragraphs(body);
  const news = inSight.length > 0 ? `${LIST_LEAD}\n${bullets(inSight)}` : "";
  return paragraphs([news, ...collapsed(withDots(size, toRead), body)]);
}

export function overviewMarkdown(overview: Overview): string {
  const { headline, list, notes, columns, rows, ending } = overview;
  const cells = rows.map(({ cells: [first = "", ...others], context }) => [
    literal(first) + (context && `<br>↳ ${literal(context)}`),
    ...others.map(literal),
  ]);
  return paragraphs([
    `**${literal(headline)}**`,
    list.map((line) => `- ${literal(line)}`).join("\n"),
    ...notes.map(literal),
    rows.length > 0 ? grid(columns, cells) : "",
    ending,
  ]);
}

function paragraphs(all: readonly string[]): string {
  return `${all.filter(Boolean).join("\n\n")}\n`;
}

function collapsed(caption: string, inside: readonly string[]): string[] {
  return [`<details><summary>${caption}</summary>`, ...inside, "</details>"];
}

function grid(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "-"), ...rows].map(tableRow).join("\n");
}

/** Each name links to its fact's line. The first fact, if unnamed, takes its path or the first name. */
function linked(statement: Statement, link?: Linker): string {
  const { text, facts } = statement;
  const [first] = facts;
  // At the start of a line, `[a]: b` would be a link's definition.
  const names = [...text.matchAll(CODE_SPAN)].filter(([span]) => !span.includes("]:"));
  if (!first || !link?.(first)) return literal(located(statement));
  if (names.length === 0) return `[${literal(located(statement))}](${link(first)})`;

  const owners = names.map(([span]) => facts.find((fact) => isNamed(fact, spanText(span))));
  const own = names.findIndex(([span]) => spanText(span) === shownPath(first.path ?? ""));
  if (!owners.includes(first)) owners[Math.max(0, own)] = first;
  let [page, done] = ["", 0];
  names.forEach(({ 0: span, index }, at) => {
    const owner = owners[at];
    const href = owner && owners.indexOf(owner) === at && link(owner);
    if (!href) return;
    page += `${literal(text.slice(done, index))}[${literal(span)}](${href})`;
    done = index + span.length;
  });
  return page + literal(text.slice(done));
}

/** A phrase cuts a long name short. */
function isNamed({ name, change, method }: Fact, shown: string): boolean {
  return [name, change, `${method} ${name}`].some((whole) =>
    whole === shown ||
    typeof whole === "string" && shown.endsWith("…") && whole.startsWith(shown.slice(0, -1))
  );
}

/** One table. A long one goes behind a click, and leaves a line for each written group. */
function table(document: Document, mayCollapse: boolean, link?: Linker): string[] {
  const { groups, lines, showsReading } = document;
  const isPutAway = mayCollapse && lines.length > MOST_OPEN_ROWS;
  const nameOf = ({ name }: TableGroup): string => `**${literal(name)}**`;
  const whole = [
    showsReading
      ? "| | File | Lines | To read | What changed |\n| - | - | -: | -: | - |"
      : "| | File | Lines | What changed |\n| - | - | -: | - |",
    ...groups.flatMap((group) => {
      const sums = figures(document, group).map((cell) => `**${cell}**`);
      const heading = ["", nameOf(group), ...sums, isPutAway ? "" : literal(group.summary)];
      return [heading, ...rowsOf(document, group, link)].map(tableRow);
    }),
  ].join("\n");
  if (!isPutAway) return [whole];
  const leads = groups
    .filter(({ name, summary, rows }) => summary || !isKind(name) && rows[0]?.group === name)
    .map((group) => withDots(nameOf(group), counts(group), literal(group.summary)));
  return [...leads, ...collapsed(document.caption, [whole])];
}

function figures({ showsReading }: Document, row: TableLine | TableGroup): string[] {
  return [counts(row).replaceAll(" ", "\xa0"), ...showsReading ? [grouped(row.toRead)] : []];
}

function rowsOf(document: Document, group: TableGroup, link?: Linker): string[][] {
  const folder = sharedFolder(group.lines.flatMap(({ paths }) => paths));
  const rows = group.lines.map((line) => {
    const { lead, sort, rows: [row] } = line;
    const href = !lead && link?.({ path: row?.path, side: sort === "D" ? "before" : "after" });
    const paths = line.paths.map((path) => ticked(path.slice(folder.length) || "./"));
    if (href) paths.push(`[${paths.pop()}](${href})`);
    return [
      `${line.bracket ?? ""} ${lead ? MARKS[sort] : sort}`.trim(),
      subjectOf({ lead, paths }).replace(/ in `\.\/`$/, ""),
      ...figures(document, line),
      literal(line.label) + (line.byRule ? document.ruleMark : ""),
    ];
  });
  const heading = ["↳", `in ${ticked(folder)}`, ...figures(document, group).fill(""), ""];
  return folder ? [heading, ...rows] : rows;
}

/** A shared folder is worth a row only where it makes long paths short. */
function sharedFolder(paths: readonly string[]): string {
  const folder = commonFolder(paths);
  const isPlain = paths.every((path) => !/^[\s"]/.test(path.slice(folder.length)));
  const hasLongPath = paths.some(({ length }) => length > LONGEST_PATH);
  return isPlain && paths.length > 1 && folder.length > 8 && hasLongPath ? folder : "";
}

/** A row of a table, from cells that are literal already. */
function tableRow(cells: readonly string[]): string {
  return `| ${cells.map(escapePipes).join(" | ")} |`;
}

/**
 * A pipe ends a cell even in a code span, which is where every pipe is by now. After a backslash
 * no escape survives there, so the span is closed round the pipe.
 */
function escapePipes(cell: string): string {
  if (!cell.includes("|")) return cell;
  return cell.replace(CODE_SPAN, (span) => {
    const pieces = span.includes("\\|") ? spanText(span).split("|") : [];
    const rebuilt = pieces.map((piece) => piece && ticked(piece)).join("|");
    return (rebuilt || span).replaceAll("|", "\\|");
  });
}

/** What Markdown gives a meaning to, and the starts of mentions, issues, emoji and maths. */
const SYNTAX = /[\\`*_~[\]<>|#@$]|[&:]./;
/** Plain letters that a host links all the same: an address, an issue, a request, a commit. */
const LINKED = /www\.|\bgh-\d|[!%]\w|\b(?=[a-f]*\d)[\da-f]{7,}\b/i;
/** At the start of a line: a list, a rule, or one of GitLab's quick actions. */
const OPENER = /^(?:\d+[.)]|[-+=]+|\/.*)$/;

/** Most labels are short words of letters, which need no guard. */
const HARMLESS = /^[a-z]{1,30}(?:,? [a-z]{1,30})*$/i;

/** The paragraphs above the headline, which the text and the Markdown share. */
export function openingOf({ summary, subject, intent }: Document): string[] {
  return [
    summary && `**${literal(summary)}**`,
    literal(subject),
    intent && `Intent: ${literal(intent)}`,
  ].filter(Boolean);
}

/**
 * Keeps the code spans that a text has, and puts more round the words that need them. A backslash
 * would not do: it stops no mention.
 *
 * ```ts
 * assert.equal(literal("fixes #12, in `a b`"), "fixes `#12`, in `a b`");
 * ```
 */
export function literal(text: string): string {
  if (HARMLESS.test(text)) return text;
  let [done, open, at] = ["", "", 0];
  // Two spans that touched would be read as one, with stray backticks inside.
  const add = (before: string, code = ""): void => {
    if (before) [done, open] = [done + (open && ticked(open)) + before, ""];
    open += code;
  };
  const addWordsUpTo = (end: number): void => {
    for (const { 0: word, index } of text.slice(at, end).matchAll(/ +|[^ ]+/g)) {
      const isOpener = at + index === 0 && OPENER.test(word);
      if (!isOpener && !SYNTAX.test(word) && !LINKED.test(word)) add(word);
      else {
        const [, before = "", code = word, after = ""] = PUNCTUATED.exec(word) ?? [];
        add(before, code);
        add(after);
      }
    }
  };
  for (const { 0: span, index } of text.matchAll(CODE_SPAN)) {
    addWordsUpTo(index);
    add("", spanText(span));
    at = index + span.length;
  }
  addWordsUpTo(text.length);
  return done + (open && ticked(open));
}

/** A word inside a sentence's own marks. A bracket that it opened itself stays with it. */
const PUNCTUATED = /^([("']*)(.*\(.*\)|.+?)([,.;:!?)"']*)$/;

/** Takes back the code spans that `literal` would add by itself. */
export function unguarded(text: string): string {
  // Each span takes a pass over all of the text. To keep them loses no word.
  if ((text.match(CODE_SPAN)?.length ?? 0) > 50) return text;
  return text.replace(CODE_SPAN, (span: string, _ticks, at: number) => {
    const without = text.slice(0, at) + spanText(span) + text.slice(at + span.length);
    return literal(without) === literal(text) ? spanText(span) : span;
  });
}
