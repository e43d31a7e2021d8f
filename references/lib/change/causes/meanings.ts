/** What the names on a line stand for, in a form that can be compared across a change. */
import { posix } from "node:path";
import { remember } from "../../base/collections.ts";
import { folderOf } from "../../base/paths.ts";
import { WORDS } from "../../base/text.ts";
import { tokensOn } from "../../syntax/tokens.ts";
import { isNamed, type Tree } from "../../syntax/tree.ts";
import type { DefinedName, Definitions } from "../definitions.ts";

/** By language, what brings in names without spelling them. */
const OPENERS: Readonly<Record<string, RegExp>> = {
  python: /\bfrom \S+ import \*/g,
  rust: /\buse [^;]*\*[^;]*/g,
  go: /^package .*|\s\. ".*/gm,
  java: /^package .*|^import .*\*|\b(?:extends|implements)\b[^{]*/gm,
  "c-sharp": /\b(?:namespace|using|partial) [^;{]*|:(?<=\b(?:class|struct|record) [^:{]*:)[^{]*/g,
  ruby: /^[ \t]*(?:class|module|include|extend|prepend|using|let|subject)\b.*/gm,
  php: /\bnamespace .*|^[ \t]+use .*/gm,
};
/** In these a top-level name belongs to its package, whichever file has it. */
const SHARES_NAMES = /^(?:go|java|c-sharp|ruby|php)$/;

const OF_ITS_CLASS = /^(?:\$?this|[sS]elf|cls|super|base|parent)$/;
/** In tokens: `__file__` and its kin, and what asks where it is or reaches for its module. */
const OF_ITS_FILE =
  /(?<![.\w]|\. |def )(?:__\w|from ?\.|import \. meta|require_relative|globals? |exports |(?:super|self) ?::|(?:include\w*|file|module_path) !)/;
const RELATIVE_PATH = /["'`]\.\.?\/|\b(?:require|import)\(.\./;

/** What binds a name in a statement that is no definition, and the module that it requires. */
const DECLARED =
  /\b(?:const|let|var|for|as(?<=with .*))\s+(\{[^}]*\}|\[[^\]]*\]|[\w$]+(?:, *[\w$]+)*)(?: = require\(.([^"']+).\)(.*))?/g;

/** What sets a member: `self.limit = 5`, `@limit = 5`. */
const ASSIGNED = /(?:\b(?:self|this)(?:\.|->)|@)(\w+) *(?::[^=\n]*)?[|&]*=(?!=).*/g;

/** Gives what a word stands for. */
type Scope = (word: string) => string;

/** Makes a function that gives the meaning of each of some lines of a definition. */
export function meaningFinder(definitions: Definitions) {
  const scopes = new Map<Tree | DefinedName, Scope>();
  const identity = (name: DefinedName): string => {
    const { side, tree, name: own } = definitions.matchOf(name)?.after ?? name;
    return `${side} ${tree.path} ${own}`;
  };

  function scopeOf({ file, side, tree }: DefinedName): Scope {
    const [{ path, code, imports }, language] = [tree, file.language?.name ?? ""];
    const names = new Map([["crate", [rootOf(path)]]]);
    const bind = (word: string, to: string): unknown => remember(names, word, () => []).push(to);
    const imported = (origin: string): string => {
      const address = addressIn(path, origin);
      const home = definitions.named(posix.basename(address), side).find((one) => {
        const own = `${one.tree.path}/${one.name}`.replace(UNSAID, "");
        return address === own || address === own.replace(SOURCE_ROOT, "");
      });
      return home ? identity(home) : address;
    };
    for (const one of SHARES_NAMES.test(language) ? [] : definitions.namesIn(file, side).values()) {
      if (!one.definition.owner) {
        one.name.match(WORDS)?.forEach((word) => bind(word, identity(one)));
      }
    }
    const bindings = imports.flatMap(({ bindings }) => bindings);
    for (const { name, origin, conditions = "" } of bindings) {
      bind(name, conditions + imported(origin));
    }
    const top = code.split("\n").filter((_, line) => !tree.definitionAt(line)).join("\n");
    const declared = file.language?.runsInOrder ? top.matchAll(DECLARED) : [];
    for (const [, words = "", module, rest] of declared) {
      words.match(WORDS)?.forEach((word) =>
        bind(word, module ? imported(`${module}/${word}`) + rest : file.path)
      );
    }
    const openers = OPENERS[language] && top.match(OPENERS[language])?.sort().join() || "";
    // A Go package is a folder. An import that seems unused has another name than its path suggests.
    const inGo = language === "go" &&
      folderOf(path) + bindings.flatMap((one) => isNamed(tree, one.name) ? [] : one.origin);
    const others = openers + (inGo || (OF_ITS_FILE.test(openers) ? file.path : ""));
    return (word) => names.get(word)?.join() ?? others;
  }

  /** In a class or a suite: its members, what it assigns or declares, and else what its bases have. */
  function scopeIn(owner: DefinedName, outer: Scope): Scope {
    const { tree, file, definition, members } = owner;
    const names = new Map<string, string>();
    const bind = (word: string, to: string): unknown =>
      names.set(word, (names.get(word) ?? "") + to);
    const own = owner.lines.map((line) => tree.codeIn(tree.spanOf(line))).join("\n");
    for (const one of members) {
      one.definition.name.match(WORDS)?.forEach((word) => bind(word, identity(one)));
    }
    for (const [all, word = ""] of tree.codeIn(definition).matchAll(ASSIGNED)) bind(word, all);
    for (const [, words = ""] of own.matchAll(DECLARED)) {
      words.match(WORDS)?.forEach((word) => bind(word, identity(owner)));
    }
    const openers = own.match(OPENERS[file.language?.name ?? ""] ?? /$/) ?? "";
    const head = definition.kind === "class"
      ? tree.codeIn(definition.signature).replace(/^[^]*?\bclass \w+/, "")
      : owner.name;
    const bases = head + openers + `${head} ${openers}`.match(WORDS)?.map(outer);
    const isImplicit = /^(?:java|c-sharp|ruby|php)$/.test(file.language?.name ?? "");
    return (word) =>
      outer(word) + (names.get(word) ?? (isImplicit || OF_ITS_CLASS.test(word) ? bases : ""));
  }

  function scopeAround(defined: DefinedName): Scope {
    const { owner, tree, definition } = defined;
    if (owner) return remember(scopes, owner, () => scopeIn(owner, scopeAround(owner)));
    const inFile = remember(scopes, tree, () => scopeOf(defined));
    return (word) => inFile(word) + (OF_ITS_CLASS.test(word) ? definition.owner : "");
  }

  return (defined: DefinedName, lines: readonly number[]): string[] => {
    const [{ tree, file }, meaningOf] = [defined, scopeAround(defined)];
    let openBraces = 0;
    function mayHoldNames(token: string): boolean {
      if (!/["'\s]/.test(token.trimEnd())) return true;
      const wasOpen = openBraces > 0;
      openBraces = Math.max(0, openBraces + token.split("{").length - token.split("}").length);
      return wasOpen || /[{$]/.test(token);
    }
    return lines.map((line) => {
      const code = tokensOn(tree, line).filter(mayHoldNames).join(" ");
      const isOfFile = OF_ITS_FILE.test(code) || RELATIVE_PATH.test(tree.textOf(line));
      return (isOfFile ? file.path : "") + code.match(WORDS)?.map(meaningOf);
    });
  };
}

const SOURCE_ROOT = /^(?:.*\/)?src\//;
/** What an import may leave out of a module's path. */
const UNSAID = /(?:\/(?:index|__init__|mod|lib(?=\.rs)))?(?:\.(?:[cm]?[jt]sx?|py|rs))?(?=\/[^/]+$)/;

/** The address of what a file imports: `../c/index.js/run` in `src/a/b.ts` is `src/c/run`. */
function addressIn(path: string, origin: string): string {
  const own = posix.join(`${path}/_`.replace(UNSAID, ""), "..");
  const whole = origin
    .replace(/^(?=\.\.?\/)/, () => folderOf(path))
    .replace(/^(?:crate|[@~])\//, () => rootOf(path))
    .replace(/^self\//, () => `${own}/`)
    .replace(/^(?:super\/)+/, (steps) => `${own}/${steps.replaceAll("super", "..")}`);
  return posix.normalize(whole).replace(UNSAID, "");
}

/** What `crate` and `@/` stand for. */
function rootOf(path: string): string {
  return SOURCE_ROOT.exec(path)?.[0] ?? folderOf(path);
}
