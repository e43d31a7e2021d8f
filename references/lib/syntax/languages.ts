/** The languages that have a parser. Each loads only when a file needs it. */
import { once } from "../base/once.ts";
import type { Parser } from "./syntax.ts";
import type { Grammar } from "./tree_sitter/parser.ts";

export interface Language {
  readonly name: string;
  readonly files: RegExp;
  /** It defines nothing. */
  readonly isData?: boolean;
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
  treeSitter(/\.cs$/, { name: "c-sharp" }),
  treeSitter(/\.(?:rb|rake|gemspec)$|(?:^|\/)(?:Gem|Rake)file$/, {
    name: "ruby",
    publicNames: /./,
  }),
  treeSitter(/\.php$/, { name: "php", publicNames: /./ }),
  { ...treeSitter(/\.css$/, { name: "css" }), isData: true },
  data("json", /\.jsonc?$/, async () => (await import("./data/json.ts")).parseJson),
  data("yaml", /\.ya?ml$/, async () => (await import("./data/yaml.ts")).parseYaml),
  data("toml", /\.toml$/, async () => (await import("./data/toml.ts")).parseToml),
];

function treeSitter(files: RegExp, grammar: Grammar): Language {
  const parser = once(async () => (await import("./tree_sitter/parser.ts")).loadParser(grammar));
  return { name: grammar.name, files, parser };
}

function data(name: string, files: RegExp, parser: Language["parser"]): Language {
  return { name, files, parser, isData: true };
}

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
