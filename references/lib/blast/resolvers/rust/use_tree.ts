/** One leaf of a `use`: its full path, and the name that it binds (`*` for a glob). */
export interface Use {
  readonly segments: readonly string[];
  readonly binds: string;
}

/**
 * Flattens the braces of a `use`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(expandUse("a::{self, b::C as D}"), [
 *   { segments: ["a"], binds: "a" },
 *   { segments: ["a", "b", "C"], binds: "D" },
 * ]);
 * ```
 */
export function expandUse(tree: string): Use[] {
  const uses: Use[] = [];
  const prefixes: string[][] = [];
  let words: string[] = [];
  const tokens = tree.replace(/\/\/.*|\/\*[^]*?\*\/|\br#/g, "").match(/[\w\P{ASCII}]+|[{},*]/gu);
  for (const token of [...tokens ?? [], ","]) {
    if (!"{},".includes(token)) {
      words.push(token);
      continue;
    }
    if (token === "{") prefixes.push(words);
    else if (words.length > 0) uses.push(leaf([...prefixes.flat(), ...words]));
    if (token === "}") prefixes.pop();
    words = [];
  }
  return uses;
}

function leaf(words: readonly string[]): Use {
  const alias = words.at(-2) === "as" ? words.at(-1) : undefined;
  const path = alias ? words.slice(0, -2) : words;
  const segments = path.length > 1 && path.at(-1) === "self" ? path.slice(0, -1) : path;
  return { segments, binds: alias ?? segments.at(-1) ?? "" };
}
