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

export interface LatestArc extends Arc {
  /** The open items of the arc, and of any undated part of the file for what is to do. */
  readonly open: readonly NotedItem[];
  /** Why this may not be the latest arc. */
  readonly doubts: readonly string[];
}

interface NotedItem {
  readonly text: string;
  readonly line: number;
  readonly status: "done" | "open" | "in progress" | "noted";
  /** The title of the item's arc. */
  readonly under: string;
}

const DOUBT = "could be either of two days, so it is not taken as a date; write it as YYYY-MM-DD";

export function latestArc(source: string, today = dayOf(new Date())): LatestArc | undefined {
  const arcs = arcsIn(source);
  const undated = arcs.filter(({ date }) => !date);
  // A date that is yet to come is a plan's, and no record of work.
  const arc = newest(arcs.filter(({ date }) => date && date <= today)) ?? mostCurrent(undated);
  if (!arc) return undefined;
  const toDo = undated.filter((one) => one !== arc && (!arc.date || statusUnder(one.title)));
  const doubts = arcs.flatMap(({ title, line }) =>
    ambiguousDateIn(title) ? `PROGRESS.md:${line}: ${ambiguousDateIn(title)} ${DOUBT}` : []
  );
  return { ...arc, open: [arc, ...toDo].flatMap(openIn), doubts: doubts.slice(0, 3) };
}

/** Some people put the newest on top, so a day's entries go the way that all the titles do. */
function newest(dated: readonly Arc[]): Arc | undefined {
  const last = dated.map(({ date }) => date).sort().at(-1);
  // Within one day, a time or a session's number tells.
  const [top = "", bottom = ""] = [dated[0], dated.at(-1)]
    .map((arc) => `${arc?.date} ${arc?.title.replace(/\D+/g, " ")}`);
  const isNewestOnTop = top.localeCompare(bottom, "en", { numeric: true }) > 0;
  return dated.filter(({ date }) => date === last).at(isNewestOnTop ? 0 : -1);
}

function mostCurrent(arcs: readonly Arc[]): Arc | undefined {
  const isCurrent = ({ title }: Arc) => /\b(?:current|status|now|in[ -]progress)\b/i.test(title);
  const unfinished = arcs.filter((arc) => openIn(arc).length > 0);
  return unfinished.find(isCurrent) ?? unfinished[0] ?? arcs.find(isCurrent) ?? arcs.at(-1);
}

function openIn({ items }: Arc): NotedItem[] {
  return items.filter(({ status }) => status === "open" || status === "in progress");
}

/** In a file with no `##` and no dated heading, every heading starts an arc. */
function arcsIn(source: string): Arc[] {
  const body = source.replace(/^---\s*\n(?:\w+:.*\n)+---/, (front) => front.replace(/[^\n]/g, ""));
  const texts = new MarkdownIt({ html: true }).parse(body, {}).flatMap((token, at, tokens) => {
    if (token.type !== "inline") return [];
    const [text, line] = [oneLine(redact(plainText(token))), (token.map?.[0] ?? 0) + 1];
    return { text, line, tag: tokens[at - 1]?.tag ?? "" };
  });
  const headings = texts.filter(({ tag }) => /^h\d$/.test(tag));
  const marked = headings.filter(({ tag, text }) => tag === "h2" || dateIn(text));
  const starts = new Set(marked.length > 0 ? marked : headings);

  const arcs: Arc[] = [];
  let above: typeof headings = [];
  for (const one of texts) {
    const { text, line, tag } = one;
    if (starts.has(one)) arcs.push({ title: text, line, date: dateIn(text), items: [] });
    // A file's own title, such as "Work in progress", says nothing of what is under another heading.
    if (/^h\d$/.test(tag)) above = [...above.filter((own) => own.tag > "h1" && own.tag < tag), one];
    const [arc, inherited] = [arcs.at(-1), above.map((own) => statusUnder(own.text))];
    if (tag !== "p" || !arc) continue;
    arc.items.push({ ...itemOf(text, inherited.findLast(Boolean)), line, under: arc.title });
  }
  return arcs;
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
