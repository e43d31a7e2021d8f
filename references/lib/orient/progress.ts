/** `PROGRESS.md`: free-form Markdown, in arcs. */
import MarkdownIt, { type Token } from "markdown-it";
import { oneLine } from "../base/text.ts";
import { redact } from "../secrets/redact.ts";
import { ambiguousDateIn, dateIn, dayOf } from "./dates.ts";

/** What stands under one `##` or dated heading. */
export interface Arc {
  readonly title: string;
  readonly line: number;
  readonly date?: string;
  readonly items: NotedItem[];
}

export type LatestArc = NonNullable<ReturnType<typeof latestArc>>;

interface NotedItem {
  readonly text: string;
  readonly line: number;
  readonly status: "done" | "open" | "in progress" | "noted";
  /** The title of the item's arc. */
  readonly under: string;
}

const DOUBT = "could be either of two days, so it is not taken as a date; write it as YYYY-MM-DD";

/** The latest arc, with its open items and those of any undated list to do, and the doubts on it. */
export function latestArc(source: string, today = dayOf(new Date())) {
  const headings = headingsIn(source);
  const arcs = arcsUnder(headings);
  const undated = arcs.filter(({ date }) => !date);
  // A date that is yet to come is a plan's, and no record of work.
  const arc = newest(arcs.filter(({ date }) => date && date <= today)) ?? mostCurrent(undated);
  if (!arc) return undefined;
  const toDo = undated.filter((one) => one !== arc && (!arc.date || statusUnder(one.title)));
  const doubts = headings.flatMap(({ title, line }) =>
    ambiguousDateIn(title) ? `PROGRESS.md:${line}: ${ambiguousDateIn(title)} ${DOUBT}` : []
  );
  return { ...arc, open: [arc, ...toDo].flatMap(openIn), doubts: doubts.slice(0, 3) };
}

/** Some people put the newest on top, so a day's entries go the way that most of the days do. */
function newest(dated: readonly Arc[]): Arc | undefined {
  const days = dated.map(({ date = "" }) => date);
  const last = days.toSorted().at(-1);
  const ties = dated.filter(({ date }) => date === last);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const trend = (keys: readonly string[]): number =>
    keys.reduce((sum, key, at) => sum + compare(key, keys[at - 1] ?? key), 0);
  // With only one day to go by, a time or a session's number tells.
  const way = trend(days) || trend(ties.map(({ title }) => title.replace(/\D+/g, " ")));
  return ties.at(way < 0 ? 0 : -1);
}

function mostCurrent(arcs: readonly Arc[]): Arc | undefined {
  const isCurrent = ({ title }: Arc) => /\b(?:current|status|now|in[ -]progress)\b/i.test(title);
  const unfinished = arcs.filter((arc) => openIn(arc).length > 0);
  return unfinished.find(isCurrent) ?? unfinished[0] ?? arcs.find(isCurrent) ?? arcs.at(-1);
}

function openIn({ items }: Arc): NotedItem[] {
  return items.filter(({ status }) => status === "open" || status === "in progress");
}

interface Heading extends Pick<Arc, "title" | "line"> {
  readonly level: number;
  /** The paragraphs and list items before the next heading. */
  readonly below: Pick<NotedItem, "text" | "line">[];
}

function headingsIn(source: string): Heading[] {
  const body = source.replace(/^---\s*\n(?:\w+:.*\n)+---/, (front) => front.replace(/[^\n]/g, ""));
  const headings: Heading[] = [];
  new MarkdownIt({ html: true }).parse(body, {}).forEach((token, at, tokens) => {
    if (token.type !== "inline") return;
    const [text, line] = [oneLine(redact(plainText(token))), (token.map?.[0] ?? 0) + 1];
    const tag = tokens[at - 1]?.tag ?? "";
    if (tag === "p") headings.at(-1)?.below.push({ text, line });
    if (/^h\d$/.test(tag)) headings.push({ title: text, line, level: Number(tag[1]), below: [] });
  });
  return headings;
}

/** In a file with no `##` and no dated heading, every heading starts an arc. */
function arcsUnder(headings: readonly Heading[]): Arc[] {
  const marked = headings.filter(({ level, title }) => level === 2 || dateIn(title));
  const arcs = new Map<Heading, Arc>();
  for (const one of marked.length > 0 ? marked : headings) {
    arcs.set(one, { title: one.title, line: one.line, date: dateIn(one.title), items: [] });
  }
  let above: Heading[] = [];
  for (const heading of headings) {
    above = [...above.filter(({ level }) => level < heading.level), heading];
    const arc = above.map((one) => arcs.get(one)).findLast(Boolean);
    arc?.items.push(...itemsUnder(heading, above, arc));
  }
  return [...arcs.values()];
}

function itemsUnder(heading: Heading, above: readonly Heading[], arc: Arc): NotedItem[] {
  // A file's own title, such as "Work in progress", says nothing of what is under another heading.
  const inherited = above.filter((one) => one.level > 1 || one === heading)
    .map(({ title }) => statusUnder(title)).findLast(Boolean);
  const under = arc.title;
  const items = heading.below.map((item) => ({ ...item, ...itemOf(item.text, inherited), under }));
  if (!inherited || statusUnder(heading.title) || heading.line === arc.line) return items;
  // A heading in a list of things to do, with only `Where: …` and its kin below it, is the item.
  const { status = "noted" } = items[0] ?? {};
  const isTask = status !== "noted" &&
    items.every((item) => item.status === status && /^[\w ]{2,20}: /.test(item.text));
  return isTask ? [{ text: heading.title, line: heading.line, status, under }] : items;
}

/** Tags are kept, since in notes like these `Map<T>` is more likely than HTML. */
function plainText({ children }: Token): string {
  const parts = children?.map(({ type, content }) => type.endsWith("break") ? "\n" : content);
  return parts?.join("") ?? "";
}

/** What a heading makes of the items below it. The first that fits decides. */
const HEADINGS: readonly (readonly [NotedItem["status"], RegExp])[] = [
  ["in progress", /\bin[ -]progress\b|\bWIP\b|^\W*(?:doing|working on|ongoing)\b/i],
  [
    "open",
    /\bto[ -]?dos?\b|\bnot (?:yet|started|done|implemented)\b|^\W*(?:(?:what'?s|up) )?next\b|\bnext steps?\b|^\W*(?:remaining|pending|open|blocked|blockers|backlog|upcoming|outstanding)\b/i,
  ],
  ["noted", /\b(?:done|completed?|finished|shipped|implemented)\W*$|^\W*(?:done|completed)\b/i],
];

function statusUnder(heading: string): NotedItem["status"] | undefined {
  return HEADINGS.find(([, words]) => words.test(heading))?.[0];
}

function itemOf(line: string, inherited?: NotedItem["status"]): Pick<NotedItem, "text" | "status"> {
  const [, box, text = line] = /^\[([ xX]?)\] ?(.*)/.exec(line) ?? [];
  if (box?.trim() || /^[✅✔☑]/u.test(text)) return { text, status: "done" };
  if (/\bin[ -]progress\b|\bWIP\b/i.test(text)) return { text, status: "in progress" };
  if (box !== undefined || /\bTODO\b|^[Tt]o-?do\b/.test(text)) return { text, status: "open" };
  const isNothing = /^\W*(?:none|nothing|n\/a)\b.{0,20}$/i.test(text);
  return { text, status: isNothing ? "noted" : inherited ?? "noted" };
}
