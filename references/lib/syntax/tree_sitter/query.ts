import TreeSitter, { type Language, type Node, type QueryMatch } from "@vscode/tree-sitter-wasm";
import { once } from "../../base/caching.ts";

/** The patterns below such a line wait for a text that fits it. None of them may have a `@name`. */
const CONDITION = /^; Only where the text has \/(.+)\/$/m;

/** Makes a function that gives the matches of a file of patterns. */
export function queryOf(
  language: Language,
  source: string,
): (root: Node, text: string) => QueryMatch[] {
  const pieces = ["", ...source.split(CONDITION)];
  const parts = pieces.flatMap((patterns, at) =>
    at % 2 === 0 ? [] : {
      words: new RegExp(pieces[at - 1] ?? ""),
      query: once(() => new TreeSitter.Query(language, patterns)),
    }
  );
  // The first part is always needed, and git is still at work.
  parts[0]?.query();
  return (root, text) =>
    parts.flatMap(({ words, query }) => words.test(text) ? query().matches(root) : []);
}
