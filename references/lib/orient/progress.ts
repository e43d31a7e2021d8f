/** `PROGRESS.md`: free-form Markdown, in arcs. */
import MarkdownIt, { type Token } from "markdown-it";
import { oneLine } from "../base/text.ts";
import { redact } from "../secrets/redact.ts";
import { ambiguousDateIn, dateIn, dayOf } from "./dates.ts";

export interface Arc {
  readonly title: string;
  readonly line: number;
  readonly date?: string;
  readonly items: readonly NotedItem[];
  /** The open items of the arc and of any undated section for what is to do, `under` its title. */
  readonly open: readonly (NotedItem & { readonly under: string })[];
  /** Why this may not be the latest arc. */
  readonly doubts: readonly string[];
}

type Section = Omit<Arc, "doubts"> & { readonly heading: Heading };

export function latestArc(source: string, today: string = dayOf(new Date())): Arc | undefined {
  const { headings, items } = outlineOf(source);
  const starts = headings.filter(({ level, text }) => level === 2 || dateIn(text));
  const opens = new Set(starts.length > 0 ? starts : headings);
  const itemsOf = Map.groupBy(
    items,
    ({ above }) => above.findLast((heading) => opens.has(heading)),
  );
  const sections = [...opens].map((heading): Section => {
    const { text: title, line } = heading;
    const own = (itemsOf.get(heading) ?? []).map((item) => ({ ...item, under: title }));
    const open = own.filter(({ status }) => status === "open" || status === "in progress");
    return { heading, title, line, date: dateIn(title), items: own, open };
  });

  // A date that is yet to come is a plan's, and no record of work.
  const undated = sections.filter(({ date }) => !date);
  const arc = newest(sections.filter(({ date }) => date && date <= today)) ?? mostCurrent(undated);
  if (!arc) return undefined;
  const toDo = undated.filter((section) =>
    section !== arc && (!arc.date || statusOfHeading(section.heading))
  );
  return {
    ...arc,
    open: [...arc.open, ...toDo.flatMap(({ open }) => open)],
    doubts: headings.flatMap(doubtOf).slice(0, 3),
  };
}

/** Some people put the newest on top. A day's entries go the same way as the days. */
function newest(dated: readonly Section[]): Section | undefined {
  const last = dated.map(({ date }) => date).sort().at(-1);
  const ties = dated.filter(({ date }) => date === last);
  const trend = (keys: readonly string[]): number =>
    keys.slice(1).reduce(
      (sum, key, at) => sum + key.localeCompare(keys[at] ?? "", "en", { numeric: true }),
      0,
    );
  // With only one day to go by, a time or a session's number tells.
  const way = trend(dated.map(({ date = "" }) => date)) ||
    trend(ties.map(({ title }) => title.replace(/\D+/g, " ")));
  return ties.at(way < 0 ? 0 : -1);
}

function mostCurrent(sections: readonly Section[]): Section | undefined {
  const isCurrent = ({ title }: Section): boolean =>
    /\b(?:current|status|now|in[ -]progress)\b/i.test(title);
  const unfinished = sections.filter(({ open }) => open.length > 0);
  return unfinished.find(isCurrent) ?? unfinished[0] ?? sections.find(isCurrent) ?? sections.at(-1);
}

function doubtOf({ text, line }: Heading): string[] {
  const date = ambiguousDateIn(text);
  const doubt = "could be either of two days, so it is not taken as a date; write it as YYYY-MM-DD";
  return date ? [`PROGRESS.md:${line}: ${date} ${doubt}`] : [];
}

export type Status = "done" | "open" | "in progress" | "noted";

export interface Heading {
  readonly text: string;
  readonly line: number;
  readonly level: number;
}

export interface NotedItem {
  readonly text: string;
  readonly line: number;
  readonly status: Status;
  /** The headings that it stands under, the outermost first. */
  readonly above: readonly Heading[];
}

/** What a heading makes of the items below it. The first that fits decides. */
const HEADINGS: readonly (readonly [Status, RegExp])[] = [
  ["in progress", /\bin[ -]progress\b|\bWIP\b|^\W*(?:doing|working on|ongoing)\b/i],
  [
    "open",
    /\bto[ -]?dos?\b|\bnot (?:yet|started|done|implemented)\b|^\W*(?:(?:what'?s|up) )?next\b|\bnext steps?\b|^\W*(?:remaining|pending|open|blocked|blockers|backlog|upcoming|outstanding)\b/i,
  ],
  ["noted", /\b(?:done|completed?|finished|shipped|implemented)\W*$|^\W*(?:done|completed)\b/i],
];

function statusOfHeading({ text }: Heading): Status | undefined {
  return HEADINGS.find(([, words]) => words.test(text))?.[0];
}

function outlineOf(source: string): { headings: Heading[]; items: NotedItem[] } {
  const body = source.replace(
    /^---\s*\n(?:\w+:.*\n)+---/,
    (frontMatter) => frontMatter.replace(/[^\n]/g, ""),
  );
  const tokens = new MarkdownIt({ html: true }).parse(body, {});
  const headings: Heading[] = [];
  const items: NotedItem[] = [];
  let above: Heading[] = [];
  tokens.forEach((token, at) => {
    const tag = token.type === "inline" ? tokens[at - 1]?.tag ?? "" : "";
    const [text, line] = [oneLine(redact(plainText(token))), (token.map?.[0] ?? 0) + 1];
    if (tag === "p") items.push({ ...itemOf(text, above), line, above });
    if (!/^h\d$/.test(tag)) return;
    const heading = { text, line, level: Number(tag[1]) };
    headings.push(heading);
    above = [...above.filter(({ level }) => level < heading.level), heading];
  });
  return {
    headings,
    items: [...Map.groupBy(items, ({ above }) => above.at(-1))].flatMap(([, own]) =>
      asOneTask(own) ?? own
    ),
  };
}

/** A heading in a list of things to do, with only `Where: …` and its kin below it, is the item. */
function asOneTask(items: readonly NotedItem[]): NotedItem | undefined {
  const [first] = items;
  const own = first?.above.at(-1);
  const isDetail = ({ text, status }: NotedItem): boolean =>
    status === first?.status && /^[\w ]{2,20}: /.test(text);
  if (
    !first || !own || statusOfHeading(own) || !first.above.some(statusOfHeading) ||
    first.status === "noted" || !items.every(isDetail)
  ) return undefined;
  return { ...first, text: own.text, line: own.line, above: first.above.slice(0, -1) };
}

/** Tags are kept, since in notes like these `Map<T>` is more likely than HTML. */
function plainText({ children }: Token): string {
  const parts = children?.map(({ type, content }) => type.endsWith("break") ? "\n" : content);
  return parts?.join("") ?? "";
}

function itemOf(line: string, above: readonly Heading[]): Pick<NotedItem, "text" | "status"> {
  const [, box, text = line] = /^\[([ xX]?)\] ?(.*)/.exec(line) ?? [];
  if (box?.trim() || /^[✅✔☑]/u.test(text)) return { text, status: "done" };
  if (/\bin[ -]progress\b|\bWIP\b/i.test(text)) return { text, status: "in progress" };
  if (box !== undefined || /\bTODO\b|^[Tt]o-?do\b/.test(text)) return { text, status: "open" };
  const isNothing = /^\W*(?:none|nothing|n\/a)\b.{0,20}$/i.test(text);
  // A file's own title, such as "Work in progress", says nothing of one item.
  const inherited = above.filter(({ level }, at) => level > 1 || at === above.length - 1)
    .map(statusOfHeading).findLast(Boolean);
  return { text, status: isNothing ? "noted" : inherited ?? "noted" };
}
