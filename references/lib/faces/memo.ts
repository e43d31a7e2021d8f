/**
 * What a recap carries unseen, so that a refresh needs neither the old commits nor the old
 * version: a digest of each line as it was drawn, and the written words that it does not show.
 * People keep pasted recaps, so neither form can change.
 */
import { remember } from "../base/collections.ts";
import { RecapError } from "../base/errors.ts";
import { commonFolder, fileName, foldersAbove } from "../base/paths.ts";
import type { Kept, Recap, Row } from "../recap/types.ts";
import { type Layout, SMALLEST_FOLD } from "../view/table.ts";
import { jsonEscape } from "./json.ts";

const DIGITS = 6;
/** A link's definition. Unlike a comment, it does not end one that is put round the recap. */
const DRAWN = /^[ \t>]*\[diff-recap-drawn\]: ((?:[\da-z]{6})+)\b/gm;
const KEPT = /^[ \t]*<!-- diff-recap:kept\s([^]*?)-->/gm;

/** What could end the comment, open a fence, notify somebody or close an issue. */
const ACTIVE = /[<>&`@#]|(?<=-)-/g;

/** A line less what an editor or a formatter changes by itself, and what a rebase does. */
function essence(line: string): string {
  return line.replace(/[\s\\`|:−-]|\b[\da-f]{12}\b/g, "");
}

/** FNV-1a. A digest tells typing from drawing, and guards against nobody: no verdict rests on one. */
function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const char of text) hash = Math.imul(hash ^ (char.codePointAt(0) ?? 0), 0x1000193);
  return ((hash >>> 0) % 36 ** DIGITS).toString(36).padStart(DIGITS, "0");
}

/** Puts the memo above the line of a page's trailer, so that the trailer still ends the recap. */
export function withMemo(page: string, kept: readonly Kept[] = []): string {
  const lines = page.trimEnd().split("\n");
  const digests = [...new Set(lines.map(essence).filter(Boolean).map(digestOf))];
  const entries = new Set(kept.map((entry) => JSON.stringify(entry).replace(ACTIVE, jsonEscape)));
  const memo = [
    ...entries.size > 0 ? ["<!-- diff-recap:kept", ...entries, "-->"] : [],
    ...digests.join("").match(/.{1,6000}/g)?.map((run) => `[diff-recap-drawn]: ${run}`) ?? [],
  ];
  const trailer = lines.findLastIndex((line) => line.includes("Trust: "));
  return [...lines.toSpliced(trailer, 0, ...memo, ""), ""].join("\n");
}

/**
 * Parts a text into its memo and the `page` without it.
 *
 * ```ts
 * const { isDrawn, kept } = takeMemo(withMemo("a\n\nTrust: b\n", [["spare", "--> @all"]]));
 * assert.deepEqual([isDrawn?.("a "), isDrawn?.("c"), kept], [true, false, [["spare", "--> @all"]]]);
 * ```
 */
export function takeMemo(text: string) {
  const kept = [...text.matchAll(KEPT)].flatMap(([, body = ""]) => body.match(/\S.*/g) ?? []);
  const page = text.replace(DRAWN, "").replace(KEPT, "");
  return { page, isDrawn: drawnIn(text), kept: kept.map(entryOf) };
}

/** Makes the test of whether a line is as it was drawn. A text with no digests gives none. */
export function drawnIn(text: string): ((line: string) => boolean) | undefined {
  const runs = text.matchAll(DRAWN).flatMap(([, run = ""]) => run.match(/.{6}/g) ?? []);
  const digests = new Set(runs);
  return digests.size > 0 ? (line) => digests.has(digestOf(essence(line))) : undefined;
}

function entryOf(line: string): Kept {
  try {
    const [sort, words, ...rest] = JSON.parse(line);
    if ([sort, words, ...rest].every((part) => typeof part === "string")) {
      return [sort, words, ...rest as []];
    }
  } catch {
    // The line is refused below, as an entry of another shape is.
  }
  throw new RecapError(
    "the comment diff-recap:kept in the description is damaged, so its words would be lost; " +
      "mend it, or give them up with --fresh",
  );
}

/**
 * The written words that a layout has no room for.
 *
 * @param older What had no place before any row was folded.
 */
export function hiddenWords(recap: Recap, { groups }: Layout, older: readonly Kept[]): Kept[] {
  const shown = new Set(groups.map(({ name }) => name));
  const names = new Set(recap.groups.map(({ name }) => name));
  const folds = groups.flatMap(({ lines }) => lines).filter(({ lead }) => lead);
  const opening: Kept[] = [["summary", recap.summary], ["intent", recap.intent]];
  return [
    ...opening.filter(([, words]) => words && recap.noDiff),
    ...recap.groups.filter(({ name, summary }) => summary && !shown.has(name))
      .map(({ name, summary }): Kept => ["group", summary, name]),
    ...foldedWords(folds.flatMap(({ rows }) => rows)),
    ...older.filter(([sort, , name = ""]) => sort !== "group" || !names.has(name)),
  ];
}

/**
 * The keys that a file's words may be kept under, the widest first.
 *
 * ```ts
 * assert.deepEqual(keysOf("a/b.d.ts"), ["*", "*.d.ts", "a/*", "a/*.d.ts", "a/b.d.ts"]);
 * ```
 */
export function keysOf(path: string): string[] {
  const ending = /[._].*/s.exec(fileName(path))?.[0] ?? "";
  const folders = foldersAbove(path).reverse();
  return [...new Set(folders.flatMap((folder) => [`${folder}*`, `${folder}*${ending}`])), path];
}

/** A glob may have labelled thousands of files, so each takes the widest key that is true of it. */
function foldedWords(rows: readonly Row[]): Kept[] {
  const wordsOf = (
    { label, labelSource, group, kind }: Row,
  ): string[] => [labelSource === "rule" ? "" : label, group === kind ? "" : group];
  const written = rows.filter((row) => wordsOf(row).some(Boolean));
  const under = new Map<string, string[]>();
  for (const row of written.length > 0 ? rows : []) {
    for (const key of keysOf(row.path)) {
      remember(under, key, () => []).push(wordsOf(row).join("\n"));
    }
  }
  const isAlike = (all: string[]) => all.length >= SMALLEST_FOLD && new Set(all).size === 1;
  const wide = new Set(under.entries().flatMap(([key, all]) => isAlike(all) ? [key] : []));
  const widest = ({ path }: Row): string => keysOf(path).find((key) => wide.has(key)) ?? path;
  return [...Map.groupBy(written, widest)].map(([key, own]) => {
    // A key should claim no more than it must of the files that come later.
    const folder = commonFolder(own.map(({ path }) => path));
    const narrow = wide.has(key) && folder ? folder + key.slice(key.lastIndexOf("*")) : key;
    const [label = "", group] = own.slice(0, 1).flatMap(wordsOf);
    return group ? ["folded", label, narrow, group] : ["folded", label, narrow];
  });
}
