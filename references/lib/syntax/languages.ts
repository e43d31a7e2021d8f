/** The languages that have a parser. Each loads only when a file needs it. */
import { once } from "../base/caching.ts";
import { guarded, type GuardedParser } from "./guard.ts";
import type { Parser } from "./syntax.ts";
import type { Visibility } from "./tree_sitter/outline.ts";

export interface Language {
  readonly name: string;
  readonly files: RegExp;
  /** It has sections, and no definitions. */
  readonly isData?: boolean;
  /** Its tree gives names, but proves nothing of white space, as where there are macros. */
  readonly isOnlyOutlined?: boolean;
  /** Its top level is run from top to bottom, so that a name must be bound before it is used. */
  readonly runsInOrder?: boolean;
  /** In a file of tests, the functions that are tests by their names. */
  readonly testNames?: RegExp;
  /** The files that its test runners collect, unless they are told of others. */
  readonly testFiles?: RegExp;
  /** The members that a class has whether or not it defines them. */
  readonly inheritedNames?: RegExp;
  readonly parser: () => Promise<GuardedParser>;
}

const SCRIPT = {
  name: "javascript",
  runsInOrder: true,
  testFiles: /(?:(?:^|[/._-])(?:test|spec|cy|e2e)|(?:^test|__tests__)\/.*)\.[cm]?[jt]sx?$/,
  inheritedNames: /^(?:__\w+|constructor|to(?:Locale)?String|valueOf)$/,
  parser: lazily(async () => (await import("./babel/parser.ts")).parseScript),
};

const LANGUAGES: readonly Language[] = [
  { ...SCRIPT, files: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro|html)$/ },
  treeSitter("python", /\.pyi?$/, {
    runsInOrder: true,
    publicNames: /^(?!_)|^__\w+__$/,
    privateFiles: /(?:^|\/)_(?!_init__\.)/,
    namesArguments: true,
    packageFiles: /(?:^|\/)__init__\.pyi?$/,
    inheritedNames: /^__/,
    testNames: /^test/,
    testFiles: /(?:(?:^|\/)test[^/]*|_tests?)\.py$/,
  }),
  treeSitter("go", /\.go$/, {
    publicNames: /^\p{Lu}/u,
    testNames: /^(?:Test|Fuzz)(?!\p{Ll}|Main$)/u,
    testFiles: /(?:^|\/)[^_./][^/]*_test\.go$/,
  }),
  treeSitter("rust", /\.rs$/),
  treeSitter("java", /\.java$/, {
    inheritedNames: /^(?:clone|equals|finalize|hashCode|toString)$/,
    testFiles: /(?:(?:^|\/)Test\w*|Tests?|TestCase|IT)\.java$/,
  }),
  treeSitter("c-sharp", /\.cs$/, { namesArguments: true }),
  treeSitter("ruby", /\.(?:rb|rake|gemspec)$|(?:^|\/)(?:Gem|Rake)file$/, {
    runsInOrder: true,
    publicNames: /./,
    inheritedNames:
      /^(?:initialize(?:_copy|_dup|_clone)?|clone|dup|freeze|hash|inspect|to_s|method_missing|===?|(?:eql|nil|respond_to(?:_missing)?)\?)$/,
    testNames: /^test_/,
    testFiles: /(?:_spec|_test|(?:^|\/)(?:test|spec)_[^/]*)\.rb$/,
  }),
  treeSitter("php", /\.php$/, {
    runsInOrder: true,
    publicNames: /./,
    inheritedNames: /^__/,
    testNames: /^test/,
    testFiles: /Test\.php$/,
    namesArguments: true,
  }),
  treeSitter("cpp", /\.(?:[ch](?:pp|xx)?|cc|hh)$/, { isOnlyOutlined: true }),
  treeSitter("css", /\.css$/, { isData: true }),
  data("json", /\.json[c5]?$/, async () => (await import("./data/json.ts")).parseJson),
  data("yaml", /\.ya?ml$/, async () => (await import("./data/yaml.ts")).parseYaml),
  data("toml", /\.toml$/, async () => (await import("./data/toml.ts")).parseToml),
  {
    ...data(
      "prose",
      /\.(?:mdx?|markdown|rst)$/,
      async () => (await import("./data/prose.ts")).parseProse,
    ),
    isOnlyOutlined: true,
  },
];

function treeSitter(
  name: string,
  files: RegExp,
  rules: Partial<Language> & Visibility = {},
): Language {
  const parser = lazily(async () =>
    (await import("./tree_sitter/parser.ts")).loadParser(name, rules)
  );
  return { ...rules, name, files, parser };
}

function data(name: string, files: RegExp, load: () => Promise<Parser>): Language {
  return { name, files, parser: lazily(load), isData: true };
}

function lazily(load: () => Promise<Parser>): Language["parser"] {
  return once(async () => guarded(await load()));
}

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
