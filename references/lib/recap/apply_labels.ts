/** Lays a labels file over the words that are there. */
// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { remember } from "../base/collections.ts";
import { RecapError } from "../base/errors.ts";
import { fileName, plainPath, storedFromShown } from "../base/paths.ts";
import { shownPath } from "../base/text.ts";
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
  /** Markdown, the author's own. */
  readonly description: string;
  readonly summary: string;
  readonly groups: ReadonlyMap<string, string>;
  readonly files: readonly FileWords[];
}

/** Where entries overlap, a file's own path wins, and then the pattern that matches fewest. */
export function applyLabels(under: Labelled, labels: Labels, digest: string): Labelled {
  const { rows } = under;
  if (labels.digest && labels.digest.value !== digest) {
    throw new RecapError(
      `labels, line ${labels.digest.line}: digest ${labels.digest.value} is stale, for the diff ` +
        `is now ${digest}; read the change again and update the labels`,
    );
  }
  const match = keyMatcher(rows);
  const weakestFirst = labels.files
    .map((words) => {
      const found = match(words.pattern);
      return found.rows.length > 0 ? { words, ...found } : refuseUnmatched(words, rows);
    })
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
  const { groups, spell } = mergeSpellings(labels);
  const labelled = rows.map((row) => relabelled.get(row) ?? row)
    .map((row) => spell(row.group) === row.group ? row : { ...row, group: spell(row.group) });
  const used = new Set(labelled.map((row) => row.group));
  const warnings = [...groups.keys()]
    .filter((name) => !used.has(name))
    .map((name) => `labels: no file is in the group "${name}", so it is not shown`);
  for (const [name, summary] of under.groups) {
    groups.set(spell(name), groups.get(spell(name)) || summary);
  }
  const summary = labels.summary || under.summary;
  return { ...under, rows: labelled, summary, groups, warnings: [...under.warnings, ...warnings] };
}

/** Groups that differ only in letter case are one, a kind's included, under the first spelling. */
function mergeSpellings(labels: Labels) {
  const spellings = new Map<string, string>();
  const spell = (group: string): string => remember(spellings, group.toLowerCase(), () => group);
  const described = Map.groupBy(labels.groups, ([name]) => spell(name));
  for (const { group } of labels.files) spell(group);
  const joined = (entries: [string, string][]): string =>
    [...new Set(entries.map(([, summary]) => summary))].filter(Boolean).join("; ");
  return { groups: new Map([...described].map(([name, own]) => [name, joined(own)])), spell };
}

function refuseUnmatched({ pattern, line }: FileWords, rows: readonly Row[]): never {
  const namesake = rows.find((row) => fileName(row.path) === pattern.split(/[/\\]/).at(-1));
  throw new RecapError(
    `labels, line ${line}: ${shownPath(pattern)} ` +
      (GLOB.test(pattern) ? "matches no file in the diff; " : "is not in the diff; ") +
      (namesake ? `did you mean ${shownPath(namesake.path)}?` : "correct or remove the entry"),
  );
}

const GLOB = /[*?[{]/;
/** `[id]`, `[...slug]` and `[[...slug]]` are real names in a router's folders. */
const BRACKETED = /\[+[^[\]/]*\]+/g;

/** Gives the rows that a key means, and whether it is a file's own path. */
function keyMatcher(all: readonly Row[]): (key: string) => { rows: Row[]; exact: boolean } {
  const byPath = new Map<string, Row>();
  for (const row of all) if (row.oldPath) byPath.set(row.oldPath, row);
  for (const row of all) byPath.set(row.path, row);
  const paths = all.map(({ path }) => plainPath(path));
  const names = new Set(paths.flatMap((path) => path.match(BRACKETED) ?? []));
  const whose = (test: (path: string) => boolean) => all.filter((_, at) => test(paths[at] ?? ""));
  return (key) => {
    // A path copied from a face may be quoted where its stored form is not.
    const own = byPath.get(storedFromShown(unanchored(key)));
    if (own) return { rows: [own], exact: true };
    const folder = plainPath(unanchored(key)).replace(/([^/])$/, "$1/");
    const below = whose((path) => path.startsWith(folder));
    if (below.length > 0 || !GLOB.test(key)) return { rows: below, exact: false };
    const matches = picomatch(asGlob(key, names), { dot: true, posix: true, flags: "s" });
    return { rows: whose(matches), exact: false };
  };
}

function unanchored(key: string): string {
  return key.replace(/^\.?\//, "");
}

/** As in `.gitignore`, a glob with no slash matches at any depth. */
function asGlob(key: string, names: ReadonlySet<string>): string {
  const glob = unanchored(key)
    .replace(BRACKETED, (name) => names.has(name) ? name.replace(/[[\]]/g, "\\$&") : name)
    // Round brackets are ordinary in folder names, and picomatch would take them for a group.
    .replace(/[()]/g, "[$&]")
    .replace(/\/$/, "/**");
  return key.includes("/") ? glob : `**/${glob}`;
}

const NUMBER = String.raw`(?:\d[\d,]*k?|\d+\.\dk|two|three|four|five|six|seven|eight|nine|ten|` +
  String.raw`eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|` +
  String.raw`(?:dozen|hundred|thousand)(?:s of)?)`;
const UNITS = "(?:files|lines|s?loc|insertions|deletions|additions)";
/** One of these ends the noun phrase: in "429 for large files" the number counts no files. */
const LINK = "(?:a|an|the|and|or|for|of|on|in|to|at|by|as|from|with|when|if|per|is|are|not)";
const ADJECTIVES = String.raw`(?:(?!${LINK} )[a-z-]+ ){0,2}`;

const DIFFSTAT = /\+\d[\d,]* ?[/, ] ?[-−–]\d+/;

const COUNT = new RegExp(
  [
    String.raw`(?<![\w.,#/]|\w-)(?:${NUMBER}\+? ?${ADJECTIVES}${UNITS}|${NUMBER}-(?:file|line))\b`,
    String.raw`(?<![\w.,#/]|\w-)1 ${ADJECTIVES}(?:file|line|insertion|deletion)\b`,
    String.raw`\b(?:files|lines)(?: changed| added| removed)?: ?\d+`,
    DIFFSTAT.source,
    String.raw`\([-−–+]\d[\d,]*\)`,
  ].join("|"),
  "i",
);

/**
 * The first phrase in `words` that states a count of files or lines.
 *
 * ```ts
 * assert.equal(statedCount("rename across 12 test files"), "12 test files");
 * assert.equal(statedCount("answer HTTP 429 for large files in v2.1"), undefined);
 * ```
 */
export function statedCount(words: string): string | undefined {
  return COUNT.exec(words)?.[0];
}

/** The first count such as `+3/-1`, which a reader would take for git's own. */
export function statedDiffstat(words: string): string | undefined {
  return DIFFSTAT.exec(words)?.[0];
}
