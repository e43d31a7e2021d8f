/** The languages that have a grammar. Each loads only when a file needs it. */
import { once } from "../base/collections.ts";
import type { Parser } from "./parser.ts";
import type { Visibility } from "./tree_sitter/outline.ts";

export interface Language extends Visibility {
  readonly name: string;
  readonly files: RegExp;
  /** Data has keys, and no definitions. */
  readonly isData?: boolean;
  /** The top level is run from top to bottom, so that a name must be bound before it is used. */
  readonly runsInOrder?: boolean;
  /** In a file of tests, the functions that are tests by their names. */
  readonly testNames?: RegExp;
  /** The members that a class has whether or not it defines them. */
  readonly inheritedNames?: RegExp;
  readonly parser: () => Promise<Parser>;
}

const LANGUAGES: readonly Language[] = [
  {
    name: "javascript",
    files: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro|html)$/,
    runsInOrder: true,
    testFiles: /(?:(?:^|[/._-])(?:test|spec|cy|e2e)|(?:^test|__tests__)\/.*)\.[cm]?[jt]sx?$/,
    inheritedNames: /^(?:__\w+|constructor|to(?:Locale)?String|valueOf)$/,
    parser: once(async () => (await import("./babel/parser.ts")).parseScript),
  },
  treeSitter("python", /\.pyi?$/, {
    runsInOrder: true,
    publicNames: /^(?!_)|^__\w+__$/,
    privateFiles: /(?:^|\/)_(?!_init__\.)/,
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
  treeSitter("c-sharp", /\.cs$/),
  treeSitter("ruby", /\.(?:rb|rake|gemspec)$|(?:^|\/)(?:Gem|Rake)file$/, {
    runsInOrder: true,
    publicNames: /./,
    inheritedNames:
      /^(?:initialize(?:_copy|_dup|_clone)?|clone|dup|freeze|hash|inspect|to_s|method_missing|===?|(?:eql|nil|respond_to(?:_missing)?)\?)$/,
    testNames: /^test_/,
    testFiles: /(?:_spec|_test|(?:^|\/)(?:test|spec)_[^/]*)\.rb$/,
  }),
  treeSitter("php", /(?<!\.blade)\.php$/, {
    runsInOrder: true,
    publicNames: /./,
    inheritedNames: /^__/,
    testNames: /^test/,
    testFiles: /Test\.php$/,
  }),
  treeSitter("css", /\.css$/, { isData: true }),
  data("json", /\.json[c5]?$/, async () => (await import("./data.ts")).parseJson),
  data("toml", /\.toml$/, async () => (await import("./data.ts")).parseToml),
  data("yaml", /\.ya?ml$/, async () => (await import("./yaml.ts")).parseYaml),
];

function treeSitter(name: string, files: RegExp, rules: Partial<Language> = {}): Language {
  const load = async () => (await import("./tree_sitter/parser.ts")).loadParser(name, rules);
  return { ...rules, name, files, parser: once(load) };
}

function data(name: string, files: RegExp, load: () => Promise<Parser>): Language {
  return { name, files, parser: once(load), isData: true };
}

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
