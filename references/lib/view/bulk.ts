/** Finds the files that were changed alike, and so can share one row. */
import { commonFolder, fileName } from "../base/paths.ts";
import { isMachineMade } from "../recap/kinds.ts";
import type { Row } from "../recap/types.ts";

/** Two rows take no more room than the row that would stand for them. */
export const SMALLEST_FOLD = 3;

export interface Bulk {
  readonly rows: readonly Row[];
  readonly words: string;
  /** The folder that holds the files, after the one that they left if they moved. */
  readonly folders: readonly string[];
}

interface Likeness {
  /** Files with the same key fold together. */
  keyOf(row: Row): string | undefined;
  describe(first: Row, home: string[]): Omit<Bulk, "rows">;
}

const LIKENESSES: readonly Likeness[] = [
  {
    keyOf: (row) => folderMove(row)?.join("\0"),
    describe(first, home) {
      const [from = "", to = ""] = folderMove(first) ?? [];
      const [deepest = to] = home;
      const folders = [from + deepest.slice(to.length), deepest].map((folder) => folder || "./");
      return { words: "moved, content unchanged", folders };
    },
  },
  {
    keyOf: ({ kind }) => isMachineMade(kind) ? kind : undefined,
    describe: ({ kind }, folders) => (
      { words: kind === "lockfile" ? "lockfiles" : `${kind} files`, folders }
    ),
  },
  {
    keyOf: ({ foldLabel }) => foldLabel,
    describe: ({ foldLabel = "" }, folders) => ({ words: foldLabel, folders }),
  },
];

/** A file keeps its row if it is labelled apart, is in conflict, or has another mode or type. */
export function bulksIn(rows: readonly Row[]): Bulk[] {
  const waiting = new Set(rows.filter((row) => !isException(row)));
  return LIKENESSES.flatMap(({ keyOf, describe }) => {
    const alike = Map.groupBy(waiting, (row) => {
      const key = keyOf(row);
      return key && `${key}\0${row.labelSource === "rule" ? "" : row.label}`;
    });
    return [...alike].flatMap(([key, rows]) => {
      if (!key || !rows[0] || rows.length < SMALLEST_FOLD) return [];
      for (const row of rows) waiting.delete(row);
      const home = commonFolder(rows.map(({ path }) => path));
      return { rows, ...describe(rows[0], home ? [home] : []) };
    });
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
