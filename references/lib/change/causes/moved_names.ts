/** What the names on a line stand for, in a form that can be compared across a change. */
import { once, remember } from "../../base/caching.ts";
import { folderOf } from "../../base/paths.ts";
import { both } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import { addressesOf, addressIn, rootOf } from "../../syntax/addresses.ts";
import { type Definition, qualifiedName } from "../../syntax/syntax.ts";
import type { ChangedFile } from "../changed_file.ts";
import type { DefinedName } from "../definitions/defined_name.ts";
import type { DefinitionMatches } from "../definitions/matches.ts";
import type { ParsedSide } from "../parsed_side.ts";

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

/** What gives an object an attribute that its class does not declare. */
const ASSIGNED = /(?:\b(?:self|this)(?:\.|->)|@)(\w+)(?:: [^=\n]+)? (?:\|\|)?= .*/g;
/** What binds a name in a statement that is no definition, and the module that it requires. */
const DECLARED =
  /\b(?:const|let|var|function|for|as(?<=with .*))\s+(\{[^}]*\}|\[[^\]]*\]|[\w$]+(?:, *[\w$]+)*)(?: = require\(.([^"']+).\)(.*))?/g;

/** The top level of a file, or the inside of a class, a module or a suite. */
interface Scope {
  readonly names: Map<string, string[]>;
  /** Where a name comes from that nothing here binds. */
  readonly others: string;
}

/** One side of a definition. */
export interface Body {
  readonly source: ParsedSide;
  readonly name: DefinedName;
  readonly definition: Definition;
}

export class Meanings {
  readonly #scopes = new Map<ParsedSide | Definition, Scope>();
  /** The change's definitions, by each address that an import may give them. */
  readonly #offered = once(() =>
    both((side) =>
      new Map(
        this.files.flatMap((file) => [...this.definitions.namesIn(file, side).values()])
          .flatMap((name) =>
            addressesOf(name.path, name.name).map((address) => [address, this.#identity(name)])
          ),
      )
    )
  );

  constructor(
    private readonly files: readonly ChangedFile[],
    private readonly definitions: DefinitionMatches,
  ) {}

  /** Of each of some lines of a definition. */
  of({ name: within, source, definition }: Body, lines: readonly number[]): string[] {
    const { start, end, owner = "" } = definition;
    const scopes = [this.#scope(within, source)];
    for (let outer = within.owner; outer; outer = outer.owner) {
      const holder = outer.overloads.find((one) => one.start <= start && end <= one.end);
      if (holder) scopes.push(this.#scope(outer, source, holder));
    }
    const others = scopes.map(({ others }) => others).join("");
    const meaningOf = (word: string): string =>
      scopes.flatMap(({ names }) => names.get(word) ?? []).join() || others;
    // A class's own members are looked up one by one. What else it has comes from its bases.
    const head = within.owner?.definition.kind === "class" && scopes.length > 1
      ? source.codeIn(within.owner.definition.signature).replace(/^[^]*?\bclass \w+/, "")
      : owner;
    const self = head + (head.match(WORDS) ?? []).map(meaningOf);

    let openBraces = 0;
    function mayHoldNames(token: string): boolean {
      if (!/["'\s]/.test(token.trimEnd())) return true;
      const wasOpen = openBraces > 0;
      openBraces = Math.max(0, openBraces + token.split("{").length - token.split("}").length);
      return wasOpen || /[{$]/.test(token);
    }
    return lines.map((line) => {
      const code = source.tokensOn(line).filter(mayHoldNames).join(" ");
      const isOfFile = OF_ITS_FILE.test(code) || RELATIVE_PATH.test(source.textOf(line));
      const words = code.match(WORDS) ?? [];
      return (isOfFile ? within.file.path : "") +
        words.map((word) => OF_ITS_CLASS.test(word) ? self : meaningOf(word));
    });
  }

  #identity(name: DefinedName): string {
    const { side, path, name: own } = this.definitions.matchOf(name)?.after ?? name;
    return `${side} ${path} ${own}`;
  }

  /** @param name The holder's, or for the top level any in the file. */
  #scope(name: DefinedName, source: ParsedSide, holder?: Definition): Scope {
    return remember(this.#scopes, holder ?? source, () => {
      const { file, side, path } = name;
      const language = file.language?.name ?? "";
      const names: Scope["names"] = new Map();
      const bind = (word: string, to: string): unknown => remember(names, word, () => []).push(to);
      const isOwn = (line: number): boolean => source.definitionAt(line) === holder;

      if (language === "rust") bind("crate", rootOf(path));
      if (holder || !SHARES_NAMES.test(language)) {
        for (const one of this.definitions.namesIn(file, side).values()) {
          if (one.definition.owner !== (holder && qualifiedName(holder)) || one.isTest) continue;
          for (const word of one.definition.name.match(WORDS) ?? []) {
            bind(word, this.#identity(one));
          }
        }
      }
      const imported = (origin: string): string => {
        const address = addressIn(path, origin, holder && name.name);
        return this.#offered()[side].get(address) ?? address;
      };
      const bindings = source.syntax.imports().filter(({ start }) => isOwn(source.lineOf(start)))
        .flatMap(({ bindings }) => bindings);
      for (const one of bindings) bind(one.name, one.guards + imported(one.origin));

      const code = source.linesOf(holder ?? { start: 0, end: source.syntax.text.length })
        .filter(isOwn).map((line) => source.codeIn(source.spanOf(line))).join("\n");
      const isRun = file.language?.runsInOrder && holder?.kind !== "class";
      for (const [, words = "", module, rest] of isRun ? code.matchAll(DECLARED) : []) {
        for (const word of words.match(WORDS) ?? []) {
          const own = holder ? this.#identity(name) : file.path;
          bind(word, module ? imported(`${module}/${word}`) + rest : own);
        }
      }
      for (const [all, word = ""] of holder ? source.codeIn(holder).matchAll(ASSIGNED) : []) {
        bind(word, all);
      }
      const openers = OPENERS[language] && code.match(OPENERS[language])?.sort().join() || "";
      if (language !== "go") {
        return { names, others: openers + (OF_ITS_FILE.test(openers) ? file.path : "") };
      }
      // A package is a folder. One that seems unused has another name than its path suggests.
      const misnamed = bindings.filter(({ name }) => source.linesNaming(name).length < 2);
      return {
        names,
        others: holder ? "" : openers + folderOf(path) + misnamed.map(({ origin }) => origin),
      };
    });
  }
}
