/** A recap's table. Every face for people draws the same lines, so that none can disagree. */
import { heaviestFirst } from "../base/lists.ts";
import { pathsOf, rawPath, shownPath } from "../base/paths.ts";
import { plural } from "../base/text.ts";
import { sumToRead, toRead } from "../recap/causes.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { tally } from "../recap/tally.ts";
import type { Group, Kind, Row, Status, Tally } from "../recap/types.ts";
import { type Bulk, bulksIn } from "./bulk.ts";

/** One row of the table: a file, or a fold of several. */
export interface Line extends Tally {
  readonly rows: readonly Row[];
  readonly toRead: number;
  /** A file's status, or why several files are folded: being alike, or for want of room. */
  readonly sort: Status | "bulk" | "rest";
  /** A fold's own words, such as `12 more files`. */
  readonly lead: string;
  /** Shown paths, of a file or of a fold's folders: one, or a move's two. */
  readonly paths: readonly string[];
  readonly label: string;
  readonly byRule: boolean;
  /** The line's place in a delete and an add of the same name. */
  readonly pair?: "first" | "second";
}

/** A group, with its rows as lines. */
export interface Section extends Group {
  readonly toRead: number;
  readonly lines: readonly Line[];
}

export function isFold({ sort }: Line): boolean {
  return sort === "bulk" || sort === "rest";
}

export function sectionOf(group: Group): Section {
  return { ...group, toRead: sumToRead(group.rows), lines: linesOf(group.rows) };
}

/** Files that were singled out come first, then the others by lines to read, and then the bulk. */
export function linesOf(rows: readonly Row[]): Line[] {
  const pairs = namesakes(rows.filter(({ status }) => status === "A" || status === "D"), 1);
  const placed = new Set(pairs.flat());
  const bulks = bulksIn(rows.filter((row) => !placed.has(row)));
  for (const row of bulks.flatMap(({ rows }) => rows)) placed.add(row);

  const together = [...rows.filter((row) => !placed.has(row)).map((row) => [row]), ...pairs];
  const files = heaviestFirst(
    together,
    (rows) => (rows.some(isSingledOut) ? 2 ** 40 : 0) + sumToRead(rows),
  ).flatMap((rows) =>
    rows.map((row, at) => fileLine(row, rows.length < 2 ? undefined : at ? "second" : "first"))
  );
  return [...files, ...heaviestFirst(bulks, ({ rows }) => rows.length).map(bulkLine)];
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

export function fileLine(row: Row, pair?: Line["pair"]): Line {
  return lineOf([row], {
    sort: row.status,
    lead: "",
    paths: pathsOf(row).map(shownPath),
    // A full stop keeps somebody's words from passing for git's flag, or for a rule's mark.
    label: flaggedLabel(row) + (row.flags.length === 0 && LOOKS_FLAGGED.test(row.label) ? "." : ""),
    byRule: row.labelSource === "rule",
    pair,
  });
}

function bulkLine({ rows, words, folders }: Bulk): Line {
  const written = rows.find((row) => row.labelSource !== "rule")?.label;
  return lineOf(rows, {
    sort: "bulk",
    lead: `${plural(rows.length, "file")}${["", " in", ":"][folders.length]}`,
    paths: folders.map(shownPath),
    // A glob's label may promise an edit that these files do not have.
    label: written ? `${written} (${words})` : words,
    byRule: !written,
  });
}

/** Stands for whatever there was no room for. Its label must be true of every file in it. */
export function restLine(rows: readonly Row[]): Line {
  const [label = ""] = rows.slice(0, 1).map(flaggedLabel);
  const isShared = rows.every((row) => flaggedLabel(row) === label);
  return lineOf(rows, {
    sort: "rest",
    lead: plural(rows.length, "more file"),
    paths: [],
    label: isShared ? label : "",
    byRule: isShared && rows.every((row) => row.labelSource === "rule"),
  });
}

function lineOf(rows: readonly Row[], wording: Omit<Line, keyof Tally | "rows" | "toRead">): Line {
  const { files, added, removed } = tally(rows);
  return { files, added, removed, rows, toRead: sumToRead(rows), ...wording };
}
