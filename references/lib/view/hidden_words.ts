/** The written words that a layout has no room for, in the form that a description keeps them in. */
import { commonFolder, fileName } from "../base/paths.ts";
import type { Kept, Recap, Row } from "../recap/types.ts";
import type { Layout } from "./layout.ts";
import { SMALLEST_FOLD } from "./table.ts";

/** @param older What had no place before any row was folded. */
export function hiddenWords(recap: Recap, { groups }: Layout, older: readonly Kept[]): Kept[] {
  const shown = new Set(groups.map(({ name }) => name));
  const names = new Set(recap.groups.map(({ name }) => name));
  const folded = groups.flatMap(({ lines }) =>
    lines.filter(({ lead }) => lead).flatMap(({ rows }) => rows)
  );
  const opening: Kept[] = [["summary", recap.summary], ["intent", recap.intent]];
  return [
    ...opening.filter(([, words]) => words && recap.noDiff),
    ...recap.groups.filter(({ name, summary }) => summary && !shown.has(name))
      .map(({ name, summary }): Kept => ["group", summary, name]),
    ...foldedWords(folded),
    ...older.filter(([sort, , name = ""]) => sort !== "group" || !names.has(name)),
  ];
}

/**
 * The keys that a file's words may be kept under, the widest first.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(keysOf("a/b.d.ts"), ["*", "*.d.ts", "a/*", "a/*.d.ts", "a/b.d.ts"]);
 * ```
 */
export function keysOf(path: string): string[] {
  const ending = /[._].*/s.exec(fileName(path))?.[0] ?? "";
  const folders = ["", ...path.matchAll(/\//g).map(({ index }) => path.slice(0, index + 1))];
  return [...new Set(folders.flatMap((folder) => [`${folder}*`, `${folder}*${ending}`])), path];
}

/** A glob may have labelled thousands of files, so each takes the widest key that is true of it. */
function foldedWords(rows: readonly Row[]): Kept[] {
  const wordsOf = (
    { label, labelSource, group, kind }: Row,
  ): [string, string] => [labelSource === "rule" ? "" : label, group === kind ? "" : group];
  const written = rows.filter((row) => wordsOf(row).some(Boolean));
  if (written.length === 0) return [];

  const under = Map.groupBy(
    rows.flatMap((row) => keysOf(row.path).map((key) => ({ key, words: wordsOf(row).join("\n") }))),
    ({ key }) => key,
  );
  const wide = new Set(
    under.entries()
      .filter(([, all]) =>
        all.length >= SMALLEST_FOLD && all.every(({ words }) => words === all[0]?.words)
      )
      .map(([key]) => key),
  );
  const widest = ({ path }: Row): string => keysOf(path).find((key) => wide.has(key)) ?? path;
  return [...Map.groupBy(written, widest)].flatMap(([key, own]) => {
    // It should claim no more than it must of the files that come later.
    const folder = commonFolder(own.map(({ path }) => path));
    const narrow = wide.has(key) && folder ? folder + key.slice(key.lastIndexOf("*")) : key;
    return own.slice(0, 1).map(wordsOf).map(([label, group]): Kept =>
      group ? ["folded", label, narrow, group] : ["folded", label, narrow]
    );
  });
}
