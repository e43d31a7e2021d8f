/** The languages that have a parser. Each loads only when a file needs it. */
import { once } from "../base/once.ts";
import type { Parser } from "./syntax.ts";
import type { Grammar } from "./tree_sitter/parser.ts";

export interface Language {
  readonly name: string;
  readonly files: RegExp;
  readonly parser: () => Promise<Parser>;
}

const LANGUAGES: readonly Language[] = [
  {
    name: "javascript",
    files: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/,
    parser: async () => (await import("./babel/parser.ts")).parseScript,
  },
  treeSitter(/\.pyi?$/, { name: "python", publicNames: /^(?!_)|^__\w+__$/ }),
  treeSitter(/\.go$/, { name: "go", publicNames: /^\p{Lu}/u }),
  treeSitter(/\.rs$/, { name: "rust" }),
  treeSitter(/\.java$/, { name: "java" }),
];

function treeSitter(files: RegExp, grammar: Grammar): Language {
  const parser = once(async () => (await import("./tree_sitter/parser.ts")).loadParser(grammar));
  return { name: grammar.name, files, parser };
}

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
