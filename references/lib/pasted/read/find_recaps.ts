/** Finds the recaps among the lines that a reader sees, and gives each line its part in one. */
import { type Item, itemsOf, type Parsed, type Shown } from "../shown.ts";
import { LIST_LEAD, LOOKS_LIKE, parseLine } from "./parse_line.ts";
import type { Seen } from "./seen_lines.ts";

const ROWS = ["table-head", "group", "folder", "file", "fold"] as const;
/** A summary, a commit's subject and an intent. */
const MOST_ABOVE = 3;

/** No other text has lines like these, so any of them begins a recap or the remains of one. */
function opens(item: Item): boolean {
  return item.type === "range"
    ? item.base !== undefined
    : ["headline", "card", "table-head", "file", "fold", "sum"].includes(item.type);
}

/** One recap is what stands between the markers. Any other ends in its trailer. */
export function findRecaps(lines: readonly Seen[]): Shown[] {
  const items = itemsIn(lines);
  const marked = [
    ...Map.groupBy(items.filter(({ markers }) => markers), ({ markers }) => markers).values(),
  ];
  const stretches: Item[][] = [[]];
  for (const item of items.filter(({ markers }) => !markers)) {
    stretches.at(-1)?.push(item);
    if (item.type === "trailer") stretches.push([]);
  }
  // What is left beside a recap with no markers could be taken for part of it.
  const [left = [], beside] = [stretches.pop(), stretches.at(-1)?.at(-1)];
  const remains = left.filter(({ quotes }) => !beside || quotes === beside.quotes);
  const recaps = [...marked, ...stretches, marked.flat().some(opens) ? [] : remains]
    .map(withoutQuotations).filter((stretch) => stretch.some(opens));
  // A copy that is quoted beside a recap is the author's, and so is one line of a recap alone.
  const depthOf = (shown: Shown): number => itemsOf(shown, "trailer")[0]?.quotes ?? Infinity;
  const least = recaps.reduce((least, shown) => Math.min(least, depthOf(shown)), Infinity);
  const own = recaps.filter((shown) => shown.some((item) => opens(item) && item.quotes <= least));
  return own.some((shown) => shown.filter(opens).length > 1) ? own.map(inContext) : [];
}

/** The text has a long label on the line below its row. */
function itemsIn(lines: readonly Seen[]): Item[] {
  const items: Item[] = [];
  for (const seen of lines) {
    const row = items.at(-1);
    const isRow = (row?.type === "file" || row?.type === "fold") && !row.cells && !row.label;
    if (isRow && seen.line === row.end + 1 && seen.text.startsWith("↳ ")) {
      items[items.length - 1] = { ...row, label: seen.text.slice("↳ ".length), end: seen.end };
    } else items.push(...parseLine(seen).map((line) => ({ ...seen, ...line })));
  }
  return items;
}

/** What is quoted above or below a recap is the author's. */
function withoutQuotations(stretch: Shown): Shown {
  const last = stretch.findLastIndex(({ type }) => type === "trailer");
  const depth = stretch[last]?.quotes;
  const first = stretch.findIndex((item) => item.quotes === depth && opens(item));
  return stretch.filter(({ quotes, isListed, markers }, at) =>
    last < 0 || quotes === depth || first >= 0 && first < at && at < last || isListed && markers
  );
}

function inContext(stretch: Shown): Shown {
  const start = stretch.findIndex(opens);
  const [trailer] = itemsOf(stretch, "trailer");

  const isWords = ({ type }: Item): boolean =>
    type === "intent" || type === "summary" && Boolean(trailer?.hasWords);
  // Under prose, the headline is the caption of all the rest, and some facts stand above it.
  const hasSteppedBack = stretch[start]?.source.includes("<summary");
  const lead = stretch.findLastIndex((item, at) => at < start && item.type !== "fact");
  const firstListed = hasSteppedBack && stretch[lead]?.text === LIST_LEAD ? lead : start;

  const above = (item: Item, distance: number): Parsed => {
    if (start - distance >= firstListed || item.type === "fact" && item.markers) return item;
    if (item.type === "furniture" && item.block && item.block === stretch[start]?.block) {
      return item;
    }
    if (isWords(item) && (distance <= MOST_ABOVE || item.markers)) return item;
    if (LOOKS_LIKE.headline.test(item.text)) return { type: "broken" };
    // With no version, the line above the headline has the repository's name and the intent.
    const words = distance === 1 && !trailer?.version && /^\S+ — (.+)/.exec(item.source)?.[1];
    return words ? { type: "intent", words } : { type: "prose" };
  };

  let [folder, rowsBlock, isAside] = ["", undefined as number | undefined, false];
  const within = (item: Item, at: number): Parsed => {
    const { type, text, cells, block } = item;
    if (type === "group" || item.type === "folder") {
      folder = item.type === "folder" ? item.path : "";
    }
    if (ROWS.some((row) => row === type)) rowsBlock = block;
    else if (type !== "prose" && type !== "broken") rowsBlock = undefined;
    if (type === "remark" && text.startsWith("Blast radius")) isAside = true;

    if (item.type === "fold") return { ...item, folders: item.folders.map((own) => folder + own) };
    if (item.type === "file") {
      return { ...item, path: folder + item.path, oldPath: item.oldPath && folder + item.oldPath };
    }
    if (item.type === "summary" && text.startsWith("→ PR summary: ")) return item;
    if (hasSteppedBack && isWords(item) && at - start <= MOST_ABOVE) return item;
    if (type !== "prose" && type !== "summary" && type !== "intent") return item;
    const isCaption = item.source.includes("<summary") && stretch[at + 1]?.type === "table-head";
    if (isCaption && /\d/.test(text)) return { type: "broken" };
    // A sentence that is typed straight under a table falls into its first column.
    const isAmongRows = block !== undefined && block === rowsBlock && text !== cells?.[0]?.text;
    if (isAmongRows || LOOKS_LIKE.counts.test(text) || LOOKS_LIKE.headline.test(text)) {
      return { type: "broken" };
    }
    return { type: isAside && block ? "remark" : "prose" };
  };
  return stretch.map((item, at) =>
    ({ ...item, ...at < start ? above(item, start - at) : within(item, at) }) as Item
  );
}
