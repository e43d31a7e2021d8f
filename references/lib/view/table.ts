/** A recap's table. Every face for people draws the same lines, so that none can disagree. */
import { heaviestFirst } from "../base/lists.ts";
import { commonFolder, fileName, pathsOf, rawPath, shownPath } from "../base/paths.ts";
import { plural } from "../base/text.ts";
import { sumToRead, toRead } from "../recap/causes.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { isMachineMade } from "../recap/kinds.ts";
import { tally } from "../recap/tally.ts";
import type { Group, Kind, Row, Status, Tally } from "../recap/types.ts";

/** One row of the table: a file, or a fold of several. */
export interface TableLine extends Tally {
  readonly rows: readonly Row[];
  readonly toRead: number;
  /** A file's status, or why several files are folded: being alike, or for want of room. */
  readonly sort: Status | "bulk" | "rest";
  /** A fold's own words, such as `12 more files`. A file has none. */
  readonly lead: string;
  /** Shown paths, of a file or of a fold's folders: one, or a move's two. */
  readonly paths: readonly string[];
  readonly label: string;
  readonly byRule: boolean;
  /** The line's half of the bracket round a delete and an add of the same name. */
  readonly bracket: "┌" | "└" | "";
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

/** How much a changed line of each kind asks of a reviewer. */
export const ATTENTION: Readonly<Record<Kind, number>> = {
  source: 8,
  config: 4,
  tests: 3,
  docs: 3,
  asset: 1,
  lockfile: 0.5,
  vendored: 0.25,
  generated: 0.25,
};

/** How much a reviewer wants to see a row. Size counts by its logarithm, so that kind matters. */
export function weightOfRow(row: Row): number {
  return ATTENTION[row.kind] * Math.log2(2 + toRead(row));
}

/** Whether somebody picked this file out, or git could not count it. */
export function isSingledOut(row: Row): boolean {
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

export function fileLine(row: Row, bracket: TableLine["bracket"] = ""): TableLine {
  return {
    files: 1,
    added: row.added,
    removed: row.removed,
    rows: [row],
    toRead: toRead(row),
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
export function restLine(rows: readonly Row[]): TableLine {
  const [label = ""] = rows.slice(0, 1).map(flaggedLabel);
  const isShared = rows.every((row) => flaggedLabel(row) === label);
  return {
    ...foldOf(rows),
    sort: "rest",
    lead: plural(rows.length, "more file"),
    paths: [],
    label: isShared ? label : "",
    byRule: isShared && rows.every((row) => row.labelSource === "rule"),
  };
}

function foldOf(rows: readonly Row[]): Tally & Pick<TableLine, "rows" | "toRead" | "bracket"> {
  return { ...tally(rows), rows, toRead: sumToRead(rows), bracket: "" };
}

/** How a file may be like others: in its words and, for a move, in the two folders. */
interface Likeness {
  readonly words: string;
  readonly move?: readonly [from: string, to: string];
}

/** Each likeness is tried on the files that those before it left. */
const LIKENESSES: readonly ((row: Row) => Likeness | false)[] = [
  folderMove,
  ({ kind }) =>
    isMachineMade(kind) && { words: kind === "lockfile" ? "lockfiles" : `${kind} files` },
  ({ foldLabel = "" }) => foldLabel !== "" && { words: foldLabel },
];

/** A file keeps its row if it is labelled apart, is in conflict, or has another mode or type. */
const NEVER_FOLDED = ["conflict", "mode-change", "type-change"];

/** The lines for files that were changed alike. */
function bulkLines(rows: readonly Row[]): TableLine[] {
  let waiting = rows.filter(({ flags }) => !flags.some((flag) => NEVER_FOLDED.includes(flag)));
  return LIKENESSES.flatMap((likenessOf) => {
    const alike = Map.groupBy(
      waiting.filter(likenessOf),
      (row) => JSON.stringify([likenessOf(row), row.labelSource === "rule" ? "" : row.label]),
    );
    const folds = [...alike.values()].filter(({ length }) => length >= SMALLEST_FOLD);
    const folded = new Set(folds.flat());
    waiting = waiting.filter((row) => !folded.has(row));
    return folds.flatMap((rows) => {
      const likeness = rows[0] && likenessOf(rows[0]);
      return likeness ? bulkLine(rows, likeness) : [];
    });
  });
}

function bulkLine(rows: readonly Row[], { words, move }: Likeness): TableLine {
  const home = commonFolder(rows.map(({ path }) => path));
  const folders = move ? [move[0] + home.slice(move[1].length), home] : home ? [home] : [];
  const written = rows.find((row) => row.labelSource !== "rule")?.label;
  return {
    ...foldOf(rows),
    sort: "bulk",
    lead: `${plural(rows.length, "file")}${["", " in", ":"][folders.length]}`,
    paths: folders.map((folder) => shownPath(folder || "./")),
    // A glob's label may promise an edit that these files do not have.
    label: written ? `${written} (${words})` : words,
    byRule: !written,
  };
}

/** The two folders that explain a pure move: `a/x/f.ts` to `b/x/f.ts` is `a/` to `b/`. */
function folderMove({ path, oldPath, identical }: Row): Likeness | false {
  if (!identical || !oldPath || fileName(oldPath) !== fileName(path)) return false;
  if (path.startsWith('"') || oldPath.startsWith('"')) return false;
  const [from, to] = [oldPath.split("/"), path.split("/")];
  while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].forEach((side) => side.pop());
  const folder = (segments: string[]): string => segments.map((name) => `${name}/`).join("");
  return { words: "moved, content unchanged", move: [folder(from), folder(to)] };
}
