/** Finds the rows that each key of a labels file means, without trying every key on every row. */
// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { plainPath, storedFromShown } from "../base/paths.ts";
import type { Row } from "./types.ts";

export interface Match {
  readonly rows: readonly Row[];
  /** Whether the key is a file's own path. */
  readonly exact: boolean;
}

export const GLOB = /[*?[{]/;
/** `[id]`, `[...slug]` and `[[...slug]]` are real names in a router's folders. */
const BRACKETED = /\[+[^[\]/]*\]+/g;
const GRAM = 3;

export function keyMatcher(rows: readonly Row[], keys: readonly string[]): (key: string) => Match {
  const byPath = new Map<string, Row>();
  for (const row of rows) if (row.oldPath) byPath.set(row.oldPath, row);
  for (const row of rows) byPath.set(row.path, row);
  // A path copied from a face may be quoted where its stored form is not.
  const ownRow = (key: string): Row | undefined => byPath.get(storedFromShown(unanchored(key)));

  const patterns = keys.filter((key) => !ownRow(key));
  const candidatesFor = gramIndex(rows, patterns);
  const names = new Set(
    patterns.some((key) => key.includes("[")) ? rows.flatMap(bracketedIn) : [],
  );
  return (key) => {
    const own = ownRow(key);
    if (own) return { rows: [own], exact: true };
    const candidates = candidatesFor(key);
    const folder = plainPath(unanchored(key)).replace(/([^/])$/, "$1/");
    const below = candidates.filter((row) => plainPath(row.path).startsWith(folder));
    if (below.length > 0 || !GLOB.test(key)) return { rows: below, exact: false };
    const matches = picomatch(asGlob(key, names), { dot: true, posix: true, flags: "s" });
    return { rows: candidates.filter((row) => matches(plainPath(row.path))), exact: false };
  };
}

function unanchored(key: string): string {
  return key.replace(/^\.?\//, "");
}

function bracketedIn({ path }: Row): string[] {
  return plainPath(path).match(BRACKETED) ?? [];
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

/** For each key, the rows that have its rarest run of three characters. No other can match it. */
function gramIndex(rows: readonly Row[], keys: readonly string[]): (key: string) => readonly Row[] {
  const holders = new Map(keys.flatMap(gramsOfKey).map((gram): [string, Row[]] => [gram, []]));
  for (const row of holders.size > 0 ? rows : []) {
    for (const gram of gramsOf(`/${plainPath(row.path)}`)) {
      const list = holders.get(gram);
      if (list && list.at(-1) !== row) list.push(row);
    }
  }
  return (key) =>
    gramsOfKey(key)
      .map((gram): readonly Row[] => holders.get(gram) ?? rows)
      .reduce((fewest, list) => list.length < fewest.length ? list : fewest, rows);
}

/** From the text that a key spells out, leaving aside choices, wildcards and escapes. */
function gramsOfKey(key: string): string[] {
  if (unanchored(key).startsWith("!")) return [];
  const literals = `/${plainPath(unanchored(key))}`.split(/\{.*\}|\[.*\]|\/?\*\*\/?|[*?\\|]/s);
  return literals.flatMap(gramsOf);
}

function gramsOf(text: string): string[] {
  const grams = [];
  for (let at = GRAM; at <= text.length; at++) grams.push(text.slice(at - GRAM, at));
  return grams;
}
