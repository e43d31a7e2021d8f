/** How much of a recap is shown, and how it is cut down to fit. */
import { heaviestFirst } from "../base/lists.ts";
import { sumToRead, toRead } from "../recap/causes.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import { tally } from "../recap/tally.ts";
import type { Recap, Row } from "../recap/types.ts";
import { type BlastList, blastLists, cutTo, MOST_LISTED } from "./blast_view.ts";
import * as table from "./table.ts";
import type { TableGroup, TableLine } from "./table.ts";

export interface Layout {
  readonly groups: readonly TableGroup[];
  readonly blast: readonly BlastList[];
  /** How many lines of the list there is room for. */
  readonly stated: number;
  /** Whether room is short, so that a face gives up its comforts, such as the rows' links. */
  readonly isTight: boolean;
}

/** Whether some files are shown only in a sum, for want of room. */
export function isCut({ groups }: Layout): boolean {
  return groups.some(({ lines }) => lines.at(-1)?.sort === "rest");
}

/** Nothing is folded but the bulk. */
function wholeLayout(recap: Recap): Layout {
  const groups = recap.groups.map((group) => ({
    ...group,
    toRead: sumToRead(group.rows),
    lines: table.linesOf(group.rows),
  }));
  return { groups, blast: blastLists(recap), stated: MOST_STATED, isTight: false };
}

/** Every file has a row, even in the bulk. */
export function fullLayout(recap: Recap): Layout {
  const whole = wholeLayout(recap);
  const unfolded = (line: TableLine) =>
    line.lead ? line.rows.map((row) => table.fileLine(row)) : line;
  const groups = whole.groups.map((group) => ({ ...group, lines: group.lines.flatMap(unfolded) }));
  return { ...whole, groups };
}

export interface Room {
  fits(layout: Layout): boolean;
  /** What the list is cut for, where `fits` is only a wish. */
  mustFit?(layout: Layout): boolean;
  /** A screen keeps rows of source longest, and gives a group with no row left a single line. */
  readonly isScreen?: boolean;
}

/** Git's rows come first: each list of the blast radius earns one item for so many of them. */
const ROWS_TO_AN_ITEM = 4;

/**
 * The fullest layout that fits, or else the smallest. The bulk always folds. Then the comforts go,
 * then the lightest lines, then whole groups, and last of all the facts.
 */
export function fittedLayout(recap: Recap, { fits, mustFit = fits, isScreen }: Room): Layout {
  const whole = wholeLayout(recap);
  const ranked = byClaim(whole.groups, isScreen);
  const cut = (groups: readonly TableGroup[], room: number, stated = MOST_STATED): Layout => {
    const kept = new Set(ranked.slice(0, room));
    return {
      groups: groups.map((group) => withRest(group, kept, isScreen)),
      blast: whole.blast.map((list) => cutTo(Math.floor(room / ROWS_TO_AN_ITEM), list)),
      stated,
      isTight: true,
    };
  };
  const mostRoom = Math.max(ranked.length, whole.blast[0] ? MOST_LISTED * ROWS_TO_AN_ITEM : 0);
  const folded = fullest(mostRoom, (room) => cut(whole.groups, room), fits);
  if (folded) return !isCut(folded) && fits(whole) ? whole : folded;

  const withGroups = (count: number, stated?: number): Layout =>
    cut(merged(whole.groups, count), 0, stated);
  return fullest(whole.groups.length, withGroups, fits) ??
    fullest(MOST_STATED, (stated) => withGroups(0, stated), mustFit) ?? withGroups(0, 0);
}

/** More rows than a face under any useful budget holds, and few enough to draw as a trial. */
const FIRST_TRY = 1024;

/** Bisects for the largest count whose layout fits, starting low so that huge diffs stay cheap. */
function fullest(
  most: number,
  layoutWith: (count: number) => Layout,
  fits: Room["fits"],
): Layout | undefined {
  let best: Layout | undefined;
  let [low, high] = [0, most];
  let count = Math.min(most, FIRST_TRY);
  while (low <= high) {
    const layout = layoutWith(count);
    if (fits(layout)) [best, low] = [layout, count + 1];
    else high = count - 1;
    count = high === most ? Math.min(most, count * 2) : (low + high) >> 1;
  }
  return best;
}

/** Ends a group in one line that stands for all that are not kept. A pair stays or goes whole. */
function withRest(group: TableGroup, kept: ReadonlySet<TableLine>, isScreen = false): TableGroup {
  const [shown, rows]: [TableLine[], Row[]] = [[], []];
  group.lines.forEach((line, at) => {
    if (kept.has(line.bracket === "┌" && group.lines[at + 1] || line)) shown.push(line);
    else for (const row of line.rows) rows.push(row);
  });
  const isWorthIt = rows.length >= table.SMALLEST_FOLD || isScreen && shown.length === 0;
  return isWorthIt ? { ...group, lines: [...shown, table.restLine(rows)] } : group;
}

/** Keeps the first groups, and makes one of the others. */
function merged(groups: readonly TableGroup[], keep: number): readonly TableGroup[] {
  const others = groups.slice(keep);
  if (others.length < 2) return groups;
  const rows = others.flatMap(({ rows }) => rows);
  return [...groups.slice(0, keep), {
    name: keep === 0 ? "all groups" : "other groups",
    summary: "",
    rows,
    lines: others.flatMap(({ lines }) => lines),
    toRead: sumToRead(rows),
    ...tally(rows),
  }];
}

const BEATS_ANY_SIZE = 1000;

/**
 * The lines by their claim to a row. A bulk line explains many files in one. An ordinary claim
 * fades down its group, so that a long group does not crowd out the top of the others.
 */
function byClaim(groups: readonly TableGroup[], isScreen = false): TableLine[] {
  const claimOf = ({ sort, rows }: TableLine, place: number): number => {
    const [row] = rows;
    if (sort === "bulk" || !row) return table.ATTENTION.source * Math.log2(rows.length);
    if (table.isSingledOut(row)) return BEATS_ANY_SIZE * 2 + table.weightOfRow(row);
    const isFavoured = isScreen && row.kind === "source" && toRead(row) > 0;
    return Number(isFavoured) * BEATS_ANY_SIZE + table.weightOfRow(row) / Math.sqrt(1 + place);
  };
  const claims = groups.flatMap(({ lines }) =>
    lines.map((line, place) => ({ line, claim: claimOf(line, place) }))
  );
  return heaviestFirst(claims, ({ claim }) => claim).map(({ line }) => line);
}
