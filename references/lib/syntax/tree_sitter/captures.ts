/** Runs a language's query, whose captures `references/code-map.md` explains. */
import TreeSitter, { type Language, type Node, type QueryMatch } from "@vscode/tree-sitter-wasm";
import { once, remember } from "../../base/caching.ts";
import type { Span } from "../tree.ts";

export type { Node as Native };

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

/** What a query found in one tree. */
export class Captures {
  readonly #byName = new Map<string, Map<number, Node>>();
  /** Each match that has a `@name`, by its captures' names. Earlier patterns come first. */
  readonly named: readonly Readonly<Record<string, Node>>[];

  constructor(matches: readonly QueryMatch[]) {
    for (const { captures } of matches) {
      for (const { name, node } of captures) {
        // `@public.parent` gives `@public` to the node's parent.
        const own = name.endsWith(".parent") && node.parent || node;
        remember(this.#byName, name.replace(".parent", ""), () => new Map()).set(own.id, own);
      }
    }
    this.named = matches
      .filter(({ captures }) => captures.some(({ name }) => name === "name"))
      .sort((a, b) => a.patternIndex - b.patternIndex)
      .map(({ captures }) => Object.fromEntries(captures.map(({ name, node }) => [name, node])));
  }

  has(name: string, { id }: Node): boolean {
    return this.#byName.get(name)?.has(id) ?? false;
  }

  hasAny(name: string): boolean {
    return this.#byName.has(name);
  }

  /** The nodes with any of these captures, in the text's order. */
  all(...names: string[]): Node[] {
    return names.flatMap((name) => [...this.#byName.get(name)?.values() ?? []])
      .sort((a, b) => a.startIndex - b.startIndex);
  }
}

export function childrenOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child) => child !== null);
}

export function spanOf(node: Node): Span {
  return { start: node.startIndex, end: node.endIndex };
}
