/** Where things stand in a text, which the parsers of JSON, TOML and YAML do not tell. */
import { once, remember } from "../../base/caching.ts";
import { countBelow } from "../../base/lists.ts";

/** The offset of a path's last key, each being sought after the one before. `"a` is the string `a`. */
export type Find = (...path: readonly string[]) => number;

const TOKEN = /#.*|(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([\w@/-]+))(\s*[:=.])?/g;

export function finder(text: string): Find {
  const index = once(() => {
    const offsets = new Map<string, number[]>();
    for (const { 1: double, 2: single, 3: bare, 4: binder, index } of text.matchAll(TOKEN)) {
      const word = bare ?? (binder ? "" : '"') + (double ?? single);
      remember(offsets, word, () => []).push(index);
    }
    return offsets;
  });
  return (...path) =>
    path.reduce((from, key) => {
      const offsets = index().get(key) ?? [];
      return offsets[countBelow(offsets, from + 1)] ?? from;
    }, -1);
}

export function offsetsOf(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}

/** Of the name in each `[[package]]` of a lockfile. */
export function packageTables(text: string): number[] {
  return offsetsOf(text, /^\[\[packages?\]\]/gm).map((at) => text.indexOf("\nname", at) + 1);
}

/** Takes out comments and the like, and keeps every offset. */
export function without(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => found.replace(/./g, " "));
}

/** Gives the match of a pattern that an offset lies in. */
export function around(pattern: RegExp, text: string): (at: number) => string | undefined {
  const all = [...text.matchAll(pattern)];
  return (at) => all.find(({ 0: found, index }) => index <= at && at < index + found.length)?.[0];
}
