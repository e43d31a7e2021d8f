/** Lays a labels file over the rule labels. */
// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { RecapError } from "./errors.ts";
import { fileName, plainPath, shownPath, storedFromShown } from "./paths.ts";
import type { Labelled, Row } from "./types.ts";

/** One entry under `files`. Empty words leave the row's own in place. */
export interface FileWords {
  /** A path, a folder or a glob. */
  readonly pattern: string;
  readonly group: string;
  readonly label: string;
  readonly line: number;
}

export interface Labels {
  readonly digest?: { readonly value: string; readonly line: number };
  readonly summary: string;
  readonly groups: ReadonlyMap<string, string>;
  readonly files: readonly FileWords[];
}

interface Match {
  readonly words: FileWords;
  readonly rows: readonly Row[];
  readonly exact: boolean;
}

/** Where entries overlap, a file's own path wins, and then the pattern that matches fewest. */
export function applyLabels(rows: readonly Row[], labels: Labels, digest: string): Labelled {
  if (labels.digest && labels.digest.value !== digest) {
    throw new RecapError(
      `labels, line ${labels.digest.line}: digest ${labels.digest.value} is stale, for the diff ` +
        `is now ${digest}; read the change again and update the labels`,
    );
  }
  const byPath = new Map<string, Row>();
  for (const row of rows) if (row.oldPath) byPath.set(row.oldPath, row);
  for (const row of rows) byPath.set(row.path, row);

  const weakestFirst = labels.files
    .map((words) => match(words, rows, byPath))
    .sort((a, b) => Number(a.exact) - Number(b.exact) || b.rows.length - a.rows.length);

  const relabelled = new Map<Row, Row>();
  for (const { words: { group, label }, rows, exact } of weakestFirst) {
    for (const row of rows) {
      relabelled.set(row, {
        ...relabelled.get(row) ?? row,
        ...group && { group },
        ...label && { label, labelSource: exact ? "path" : "pattern" },
      });
    }
  }
  const { summary, groups } = labels;
  const labelled = rows.map((row) => relabelled.get(row) ?? row);
  const used = new Set(labelled.map((row) => row.group));
  const warnings = [...groups.keys()]
    .filter((name) => !used.has(name))
    .map((name) => `labels: no file is in the group "${name}", so it is not shown`);
  return { rows: labelled, summary, groups, warnings };
}

function match(words: FileWords, rows: readonly Row[], byPath: ReadonlyMap<string, Row>): Match {
  // A path copied from a face may be quoted where its stored form is not.
  const pattern = words.pattern.replace(/^\.?\//, "");
  const own = byPath.get(storedFromShown(pattern));
  if (own) return { words, rows: [own], exact: true };

  const folder = plainPath(pattern).replace(/([^/])$/, "$1/");
  const isGlob = /[*?[{]/.test(pattern);
  let matched = rows.filter((row) => plainPath(row.path).startsWith(folder));
  if (matched.length === 0 && isGlob) matched = globbed(pattern, rows);
  if (matched.length > 0) return { words, rows: matched, exact: false };

  const namesake = rows.find((row) => fileName(row.path) === fileName(pattern));
  throw new RecapError(
    `labels, line ${words.line}: ${shownPath(words.pattern)} ` +
      (isGlob ? "matches no file in the diff; " : "is not in the diff; ") +
      (namesake ? `did you mean ${shownPath(namesake.path)}?` : "correct or remove the entry"),
  );
}

/** As in `.gitignore`, a glob with no slash matches at any depth. */
function globbed(glob: string, rows: readonly Row[]): Row[] {
  // Round brackets are ordinary in folder names, and picomatch would take them for a group.
  const literal = glob.replace(/[()]/g, "[$&]").replace(/\/$/, "/**");
  const matches = picomatch(glob.includes("/") ? literal : `**/${literal}`, {
    dot: true,
    flags: "s",
  });
  return rows.filter((row) => matches(plainPath(row.path)));
}
