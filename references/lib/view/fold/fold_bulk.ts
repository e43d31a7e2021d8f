/** The passes that fold many files with one story into one row. */
import { fileName, folderOf } from "../../base/paths.ts";
import type { Row } from "../../recap/types.ts";
import { type Entry, SMALLEST_FOLD } from "./entry.ts";

type Pass = (entries: readonly Entry[]) => Entry[];

/** Edits of one size are a codemod when there are this many, and they are this share of all. */
const CODEMOD = { files: 10, share: 0.25 };

/** @param all Every row of the recap: a codemod is judged across groups. */
export function bulkPasses(all: readonly Row[]): Pass[] {
  return [foldMoves, foldMachineMade, foldCodemods(all)];
}

/** Pure moves from one folder to another. */
const foldMoves: Pass = (entries) =>
  foldAlike(entries, (row) => folderMove(row)?.join("\0"), (rows) => {
    const [from = "", to = ""] = folderMove(rows[0]) ?? [];
    const [deepest = to] = commonFolder(rows);
    const folders = [from + deepest.slice(to.length), deepest].map((folder) => folder || "./");
    return { words: "moved, content unchanged", folders };
  });

const foldMachineMade: Pass = (entries) =>
  foldAlike(
    entries,
    ({ kind }) => ["generated", "vendored", "lockfile"].includes(kind) ? kind : undefined,
    (rows) => ({
      words: rows[0].kind === "lockfile" ? "lockfiles" : `${rows[0].kind} files`,
      folders: commonFolder(rows),
    }),
  );

function foldCodemods(all: readonly Row[]): Pass {
  const edits = all.filter((row) => sizeOfEdit(row) !== undefined);
  const least = Math.max(CODEMOD.files, edits.length * CODEMOD.share);
  const bySize = Map.groupBy(edits, sizeOfEdit);
  if (bySize.values().every(({ length }) => length < least)) return (entries) => [...entries];
  const sizeIfCommon = (row: Row): string | undefined => {
    const size = sizeOfEdit(row);
    return (bySize.get(size)?.length ?? 0) >= least ? size : undefined;
  };
  // Counts cannot show that the edits are identical, so the words claim only their size.
  return (entries) =>
    foldAlike(entries, sizeIfCommon, (rows) => ({
      words: `${rows[0].status === "R" ? "renamed, with " : ""}the same size of edit in each`,
      folders: commonFolder(rows),
    }));
}

function sizeOfEdit({ status, added, removed }: Row): string | undefined {
  return (status === "M" || status === "R") && added + removed > 0
    ? `${status} ${added} ${removed}`
    : undefined;
}

/**
 * Folds the files that share a key. A file that is labelled apart from its fellows, is in conflict
 * or has changed its mode or type is an exception, and keeps its row.
 */
function foldAlike(
  entries: readonly Entry[],
  keyOf: (row: Row) => string | undefined,
  describe: (rows: readonly [Row, ...Row[]]) => { words: string; folders: readonly string[] },
): Entry[] {
  const alike = Map.groupBy(entries, ({ type, rows: [row] }) => {
    const key = type === "file" && row && !isException(row) ? keyOf(row) : undefined;
    return key && row && `${key}\0${row.labelSource === "rule" ? "" : row.label}`;
  });
  return [...alike].flatMap(([key, members]): Entry[] => {
    const [first, ...others] = members.flatMap(({ rows }) => rows);
    if (!key || !first || members.length < SMALLEST_FOLD) return members;
    return [{ type: "bulk", rows: [first, ...others], ...describe([first, ...others]) }];
  });
}

function isException({ flags }: Row): boolean {
  return flags.some((flag) => ["conflict", "mode-change", "type-change"].includes(flag));
}

/** The two folders that explain a pure move: `a/x/f.ts` to `b/x/f.ts` is `a/` to `b/`. */
function folderMove({ path, oldPath, identical }: Row): [string, string] | undefined {
  if (!identical || !oldPath || fileName(oldPath) !== fileName(path)) return undefined;
  if (path.startsWith('"') || oldPath.startsWith('"')) return undefined;
  const [from, to] = [oldPath.split("/"), path.split("/")];
  while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].forEach((side) => side.pop());
  const folder = (segments: string[]): string => segments.map((name) => `${name}/`).join("");
  return [folder(from), folder(to)];
}

/** The deepest folder that holds every row, unless that is the top. */
function commonFolder(rows: readonly [Row, ...Row[]]): string[] {
  let folder = folderOf(rows[0].path);
  for (const { path } of rows) {
    while (!path.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  }
  return folder && !folder.startsWith('"') ? [folder] : [];
}
