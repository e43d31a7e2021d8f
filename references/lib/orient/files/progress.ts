/** `PROGRESS.md`: free-form Markdown, in arcs. */
import { ambiguousDateIn, dateIn, dayOf } from "./dates.ts";
import { type Heading, type NotedItem, outlineOf, statusOfHeading } from "./outline.ts";

export interface ArcItem extends NotedItem {
  /** The title of its arc. */
  readonly under: string;
}

export interface Arc {
  readonly title: string;
  readonly line: number;
  readonly date?: string;
  readonly items: readonly ArcItem[];
  /** Its own open items, and those of any undated section for what is to do. */
  readonly open: readonly ArcItem[];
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
    return { heading, title, line, date: dateIn(title), items: own, open: own.filter(isOpen) };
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

function isOpen({ status }: NotedItem): boolean {
  return status === "open" || status === "in progress";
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
  return date
    ? [
      `PROGRESS.md:${line}: ${date} could be either of two days, so it is not taken as a date; write it as YYYY-MM-DD`,
    ]
    : [];
}
