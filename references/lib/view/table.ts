/**
 * A recap's table, and how it is cut down to fit. Every face for people draws the same lines, so
 * that none can disagree.
 */
import { heaviestFirst } from "../base/collections.ts";
import { commonFolder, fileName, pathsOf, rawPath } from "../base/paths.ts";
import { plural, shownPath } from "../base/text.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { isMachineMade } from "../recap/kinds.ts";
import { sumToRead, tally, toRead } from "../recap/tally.ts";
import type { Group, Recap, Row, Tally } from "../recap/types.ts";
import { ATTENTION, MOST_STATED } from "../recap/types.ts";

/** One row of the table: a file, or a fold of several. */
export interface TableLine extends Tally {
  readonly rows: readonly Row[];
  readonly toRead: number;
  /** A file's status, or why several files are folded: being alike, or for want of room. */
  readonly sort: Row["status"] | "bulk" | "rest";
  /** A fold's own words, such as `12 more files`. A file has none. */
  readonly lead: string;
  /** Shown paths, of a file or of a fold's folders: one, or a move's two. */
  readonly paths: readonly string[];
  readonly label: string;
  readonly byRule: boolean;
  /** The line's half of the bracket round a delete and an add of the same name. */
  readonly bracket?: "┌" | "└";
}

/** A group, with its rows as lines. */
export interface TableGroup extends Group {
  readonly toRead: number;
  readonly lines: readonly TableLine[];
}

export const MARKS = { A: "+", M: "~", D: "−", R: "→", bulk: "…", rest: "…" };

/** Two rows take no more room than the row that would stand for them. */
export const SMALLEST_FOLD = 3;

/** What a line is about: `a.ts`, `a.ts → b.ts` or `12 more files`. */
export function subjectOf({ lead, paths }: Pick<TableLine, "lead" | "paths">): string {
  return lead + (lead && paths.length > 0 ? " " : "") + paths.join(" → ");
}

/** Files that were singled out come first, then the others by lines to read, and then the bulk. */
export function linesOf(rows: readonly Row[]): TableLine[] {
  const pairs = namesakes(rows.filter(({ status }) => status === "A" || status === "D"), 1);
  const paired = new Set(pairs.flat());
  const bulks = bulkLines(rows.filter((row) => !paired.has(row)));
  const placed = new Set(bulks.flatMap(({ rows }) => rows)).union(paired);

  const together = rows.filter((row) => !placed.has(row)).map((row) => [row]).concat(pairs);
  const files: TableLine[] = [];
  const weightOf = (rows: Row[]) => (rows.some(isSingledOut) ? 2 ** 40 : 0) + sumToRead(rows);
  for (const [first, second] of heaviestFirst(together, weightOf)) {
    if (first) files.push(fileLine(first, second && "┌"));
    if (second) files.push(fileLine(second, "└"));
  }
  return files.concat(heaviestFirst(bulks, ({ files }) => files));
}

/** How much a reviewer wants to see a row. Size counts by its logarithm, so that kind matters. */
export function weightOfRow(row: Row): number {
  return ATTENTION[row.kind] * Math.log2(2 + toRead(row));
}

/** Whether somebody picked this file out, or git could not count it. */
function isSingledOut(row: Row): boolean {
  return row.labelSource === "path" || row.unmerged;
}

/**
 * Each delete with the add of the same name. Git found too little in common to call it a move, and
 * a reader should neither take it for one nor miss the connection. Where many files share a name,
 * as `index.ts` does, their folders tell them apart.
 */
function namesakes(rows: readonly Row[], depth: number): Row[][] {
  const tail = ({ path }: Row): string => rawPath(path).split("/").slice(-depth).join("/");
  return [...Map.groupBy(rows, tail).values()].flatMap((sharing) => {
    const deleted = sharing.find(({ status }) => status === "D");
    const added = sharing.find(({ status }) => status === "A");
    if (!deleted || !added) return [];
    return sharing.length === 2 ? [[deleted, added]] : namesakes(sharing, depth + 1);
  });
}

const LOOKS_FLAGGED =
  /\((?:binary|symlink|submodule|conflict|LFS pointer|mode \d|was a )[^()]*\)$|°$/;

export function fileLine(row: Row, bracket?: TableLine["bracket"]): TableLine {
  return {
    ...sumOf([row]),
    sort: row.status,
    lead: "",
    paths: pathsOf(row).map(shownPath),
    // A full stop keeps somebody's words from passing for git's flag, or for a rule's mark.
    label: flaggedLabel(row) + (row.flags.length === 0 && LOOKS_FLAGGED.test(row.label) ? "." : ""),
    byRule: row.labelSource === "rule",
    bracket,
  };
}

/** The line for whatever there was no room for. Its label must be true of every file in it. */
function restLine(rows: readonly Row[]): TableLine {
  const [label = ""] = rows.slice(0, 1).map(flaggedLabel);
  const isShared = rows.every((row) => flaggedLabel(row) === label);
  return {
    ...sumOf(rows),
    sort: "rest",
    lead: plural(rows.length, "more file"),
    paths: [],
    label: isShared ? label : "",
    byRule: isShared && rows.every((row) => row.labelSource === "rule"),
  };
}

function sumOf(rows: readonly Row[]): Tally & Pick<TableLine, "rows" | "toRead"> {
  return Object.assign(tally(rows), { rows, toRead: sumToRead(rows) });
}

/** How a file may be like others: in its words and, for a move, in the two folders. */
interface Likeness {
  readonly words: string;
  readonly move?: readonly [from: string, to: string];
}

/** A file keeps its row if it is labelled apart, is in conflict, or has another mode or type. */
const NEVER_FOLDED = ["conflict", "mode-change", "type-change"];

function likenessOf(row: Row): Likeness | undefined {
  const { kind, flags, foldLabel } = row;
  if (flags.some((flag) => NEVER_FOLDED.includes(flag))) return undefined;
  if (isMachineMade(kind)) return { words: kind === "lockfile" ? "lockfiles" : `${kind} files` };
  return folderMove(row) ?? (foldLabel ? { words: foldLabel } : undefined);
}

/** The lines for files that were changed alike. */
function bulkLines(rows: readonly Row[]): TableLine[] {
  const keyOf = (row: Row): string =>
    JSON.stringify([likenessOf(row), row.labelSource !== "rule" && row.label]);
  return [...Map.groupBy(rows.filter(likenessOf), keyOf).values()].flatMap((alike) => {
    const likeness = alike.length >= SMALLEST_FOLD && alike[0] && likenessOf(alike[0]);
    return likeness ? bulkLine(alike, likeness) : [];
  });
}

function bulkLine(rows: readonly Row[], { words, move }: Likeness): TableLine {
  const home = commonFolder(rows.map(({ path }) => path));
  const folders = move ? [move[0] + home.slice(move[1].length), home] : home ? [home] : [];
  const written = rows.find((row) => row.labelSource !== "rule")?.label;
  return {
    ...sumOf(rows),
    sort: "bulk",
    lead: `${plural(rows.length, "file")}${["", " in", ":"][folders.length]}`,
    paths: folders.map((folder) => shownPath(folder || "./")),
    // A glob's label may promise an edit that these files do not have.
    label: written ? `${written} (${words})` : words,
    byRule: !written,
  };
}

/** The two folders that explain a pure move: `a/x/f.ts` to `b/x/f.ts` is `a/` to `b/`. */
function folderMove({ path, oldPath, identical }: Row): Likeness | undefined {
  if (!identical || !oldPath || fileName(oldPath) !== fileName(path)) return undefined;
  if (path.startsWith('"') || oldPath.startsWith('"')) return undefined;
  const [from, to] = [oldPath.split("/"), path.split("/")];
  while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].forEach((side) => side.pop());
  const folder = (segments: string[]): string => segments.map((name) => `${name}/`).join("");
  return { words: "moved, content unchanged", move: [folder(from), folder(to)] };
}

// Cutting the table down.

/** How much of a recap is shown. */
export interface Layout {
  readonly groups: readonly TableGroup[];
  /** How many items of each list of the blast radius there is room for. */
  readonly listed: number;
  /** How many lines of the list there is room for. */
  readonly stated: number;
  /** Whether room is short, so that a face gives up its comforts, such as the rows' links. */
  readonly isTight: boolean;
}

/** Whether some files are shown only in a sum, for want of room. */
export function isCut({ groups }: Layout): boolean {
  return groups.some(({ lines }) => lines.at(-1)?.sort === "rest");
}

/** The most items that a list of the blast radius shows. */
export const MOST_LISTED = 10;

/** Nothing is folded but the bulk, and that only if it `foldsBulk`. */
export function wholeLayout(recap: Recap, foldsBulk = true): Layout {
  const unfolded = (line: TableLine) =>
    line.lead && !foldsBulk ? line.rows.map((row) => fileLine(row)) : line;
  const groups = recap.groups.map((group) => (
    { ...group, toRead: sumToRead(group.rows), lines: linesOf(group.rows).flatMap(unfolded) }
  ));
  return { groups, listed: MOST_LISTED, stated: MOST_STATED, isTight: false };
}

type Fits = (layout: Layout) => boolean;

/** Git's rows come first: each list of the blast radius earns one item for so many of them. */
const ROWS_TO_AN_ITEM = 4;

/**
 * The fullest layout that fits, or else the smallest. The bulk always folds. Then the comforts go,
 * then the lightest lines, then whole groups, and last of all the facts.
 *
 * @param fitsScreen A further wish, for which no fact is given up. It keeps source longest.
 */
export function fittedLayout(recap: Recap, mustFit: Fits, fitsScreen?: Fits): Layout {
  const [whole, fits] = [wholeLayout(recap), fitsScreen ?? mustFit];
  const ranked = byClaim(whole.groups, Boolean(fitsScreen));
  const cut = (all: readonly TableGroup[], room: number, stated = MOST_STATED): Layout => {
    const kept = new Set(ranked.slice(0, room));
    const groups = all.map((group) => withRest(group, kept));
    const listed = Math.min(MOST_LISTED, Math.ceil(room / ROWS_TO_AN_ITEM));
    return { groups, listed, stated, isTight: true };
  };
  const folded = fullest(ranked.length, (room) => cut(whole.groups, room), fits);
  if (folded) return !isCut(folded) && fits(whole) ? whole : folded;

  const withGroups = (count: number, stated?: number): Layout =>
    cut(merged(whole.groups, count), 0, stated);
  return fullest(whole.groups.length, withGroups, fits) ??
    fullest(MOST_STATED, (stated) => withGroups(0, stated), mustFit) ?? withGroups(0, 0);
}

/** More rows than a face under any useful budget holds, and few enough to draw as a trial. */
const FIRST_TRY = 1024;

/** Bisects for the largest count whose layout fits, starting low so that huge diffs stay cheap. */
function fullest(most: number, layoutOf: (count: number) => Layout, fits: Fits) {
  let best: Layout | undefined;
  let [low, high] = [0, most];
  let count = Math.min(most, FIRST_TRY);
  while (low <= high) {
    const layout = layoutOf(count);
    if (fits(layout)) [best, low] = [layout, count + 1];
    else high = count - 1;
    count = high === most ? Math.min(most, count * 2) : (low + high) >> 1;
  }
  return best;
}

/** Ends a group in one line that stands for all that are not kept. A pair stays or goes whole. */
function withRest(group: TableGroup, kept: ReadonlySet<TableLine>): TableGroup {
  const [shown, rows]: [TableLine[], Row[]] = [[], []];
  group.lines.forEach((line, at) => {
    if (kept.has(line.bracket === "┌" && group.lines[at + 1] || line)) shown.push(line);
    else for (const row of line.rows) rows.push(row);
  });
  return rows.length >= SMALLEST_FOLD ? { ...group, lines: [...shown, restLine(rows)] } : group;
}

/** Keeps the first groups, and makes one of the others. */
function merged(groups: readonly TableGroup[], keep: number): readonly TableGroup[] {
  const others = groups.slice(keep);
  if (others.length < 2) return groups;
  const name = keep === 0 ? "all groups" : "other groups";
  const [rows, lines] = [others.flatMap(({ rows }) => rows), others.flatMap(({ lines }) => lines)];
  return [...groups.slice(0, keep), { name, summary: "", lines, ...sumOf(rows) }];
}

const BEATS_ANY_SIZE = 1000;

/**
 * The lines by their claim to a row. A bulk line explains many files in one. An ordinary claim
 * fades down its group, so that a long group does not crowd out the top of the others.
 */
function byClaim(groups: readonly TableGroup[], isScreen = false): TableLine[] {
  const claimOf = ({ sort, rows }: TableLine, place: number): number => {
    const [row] = rows;
    if (sort === "bulk" || !row) return ATTENTION.source * Math.log2(rows.length);
    if (isSingledOut(row)) return BEATS_ANY_SIZE * 2 + weightOfRow(row);
    const isFavoured = isScreen && row.kind === "source" && toRead(row) > 0;
    return Number(isFavoured) * BEATS_ANY_SIZE + weightOfRow(row) / Math.sqrt(1 + place);
  };
  const claims = groups.flatMap(({ lines }) =>
    lines.map((line, place) => ({ line, claim: claimOf(line, place) }))
  );
  return heaviestFirst(claims, ({ claim }) => claim).map(({ line }) => line);
}
