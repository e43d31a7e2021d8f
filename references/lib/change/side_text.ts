import { type Dialect, dialectOf } from "../base/paths.ts";
import { anyOf } from "../base/text.ts";
import { joined, linesOf, type Redacted, reshaped } from "../secrets/redact.ts";

/** The rest of a longer line is not looked at. Nobody writes one by hand. */
export const LONGEST_LINE = 1000;
const MOST = { ancestors: 12, statementLines: 30, bodyLines: 60 };

const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/;
const LONG_STRING = /"""[^]*?"""|'''[^]*?'''|`[^`]*`/;
const HEREDOC = /<<[~<-]["']?(?<end>[A-Z_]+)\b[^]{0,20000}?\n[ \t]*\k<end>\b/;
const [SLASHES, HASH] = [/(?<![:\\])\/\/.*|(?<![\w*.\\])\/\*[^]*?\*\//, /(?<!\S)#(?!\[).*/];

/** By a file's name, what starts a comment. */
const COMMENTS = ([
  [/\.(?:pyi?|rb|rake|exs?|p[lm]|r|jl|nim|nix|bzl|graphql)$/i, [HASH]],
  [/\.(?:php|tf|hcl)$/, [SLASHES, HASH]],
  [/\.(?:sql|sqm?|lua|hs)$/, [/--.*|\/\*[^]*?\*\//]],
  [/\.(?:xml|\w+proj|props|plist)$/, [/<!--[^]*?-->/]],
  [/\.json[c5]?$/, [SLASHES]],
] as const).map(([files, signs]) => ({ files, pattern: stringsOr(signs) }));
const OTHER_COMMENTS = {
  code: stringsOr([SLASHES]),
  data: new RegExp(`${STRING.source}|(${HASH.source})`, "g"),
  prose: /(<!--[^]*?-->)/g,
};

function stringsOr(signs: readonly RegExp[]): RegExp {
  const comment = anyOf(...signs);
  return new RegExp(`${LONG_STRING.source}|${STRING.source}|(${comment})|${HEREDOC.source}`, "g");
}

/** These belong to the line that they close or go on from, and open nothing of their own. */
const CARRIES_ON =
  /^(?:[)\]>]|\{$|\}(?!\s*(?:else|catch|finally)\b)|#(?:if|el|endif)|where\b|(?:then|do)$)/;
/** It holds all down to the next, however that is indented. */
const SECTION = /^\[+[\w"][^\]]*\]+$|^FROM\s/;

/** One side of a file in any language: its secrets hidden, and its lines nested by indentation. */
export class SideText {
  readonly dialect: Dialect;
  readonly #written: Lines;
  #code?: Lines;
  #lines?: readonly Redacted[];
  #parents?: number[];

  constructor(private readonly whole: Redacted, readonly path: string) {
    this.dialect = dialectOf(path);
    this.#written = new Lines(whole.replace(/^\ufeff/, ""));
  }

  /** As they are written. */
  get lines(): readonly Redacted[] {
    return this.#lines ??= linesOf(this.#written.text);
  }

  /** Without its indentation. */
  line(at: number): Redacted {
    return this.#written.at(at).trim().slice(0, LONGEST_LINE);
  }

  /** The same without comments. There is none inside a string of several lines. */
  code(at: number): Redacted {
    return this.#allCode().at(at).trim().slice(0, LONGEST_LINE);
  }

  /** Whether any code on this side has the words. */
  spells(words: string): boolean {
    const pattern = new RegExp(`(?<![\\w$])${words.replace(/\W/g, "\\$&")}(?![\\w$])`);
    return this.whole.includes(words) && pattern.test(this.#allCode().text);
  }

  /** The nearest line above that is indented less. */
  parent(at: number): number | undefined {
    const parent = (this.#parents ??= this.#nest())[at] ?? -1;
    return parent < 0 ? undefined : parent;
  }

  /** The innermost comes first. */
  ancestors(at: number): number[] {
    const found: number[] = [];
    for (
      let own;
      found.length < MOST.ancestors && (own = this.parent(at)) !== undefined;
      at = own
    ) {
      found.push(own);
    }
    return found;
  }

  /** The lines of code directly under the statement that starts here. */
  body(at: number): number[] {
    const { end } = this.statement(at);
    const found: number[] = [];
    for (let line = end; line < Math.min(end + MOST.bodyLines, this.#written.count); line++) {
      if (!this.code(line) || CARRIES_ON.test(this.code(line))) continue;
      if (this.#depth(line) <= this.#depth(at)) break;
      if (this.parent(line) === at) found.push(line);
    }
    return found;
  }

  /** A line's code with that of the lines which it runs on to, and the line after those. */
  statement(at: number): { text: Redacted; end: number } {
    const parts = [this.code(at)];
    let [end, open] = [at + 1, openBrackets(this.code(at))];
    for (; end < Math.min(at + MOST.statementLines, this.#written.count); end++) {
      const next = this.code(end);
      const runsOn = open > 0 || /(?:&&|\|\||\\)$/.test(parts.at(-1) ?? "") ||
        /^(?:\.\w|&&|\|\||->)/.test(next);
      const isOwn = !next || this.#depth(end) > this.#depth(at) || CARRIES_ON.test(next) ||
        /^\.\w/.test(next) && parts.at(-1)?.match(/^[.)]/);
      if (!runsOn || !isOwn) break;
      parts.push(next);
      open += openBrackets(next);
    }
    const text = joined(parts.filter(Boolean), " ").slice(0, LONGEST_LINE);
    return {
      text: parts.length > 1 ? text.replace(/(?<=[([]) |,? (?=[)\]]|\.\w)|\\ /g, "") : text,
      end,
    };
  }

  #allCode(): Lines {
    return this.#code ??= new Lines(
      reshaped(this.whole, (text) => withoutComments(text, this.path)),
    );
  }

  /** YAML's items may stand as far out as their key. */
  #depth(at: number): number {
    const line = this.#written.at(at);
    const indent = line.search(/\S/);
    if (this.dialect !== "data") return indent;
    return indent === 0 && SECTION.test(this.code(at)) ? -1 : indent + Number(line[indent] === "-");
  }

  #nest(): number[] {
    const open: { at: number; depth: number }[] = [];
    return Array.from({ length: this.#written.count }, (_, at) => {
      const code = this.code(at);
      if (!code && !this.line(at)) return open.at(-1)?.at ?? -1;
      const depth = this.#depth(at);
      // A lone brace in a list opens an item.
      const carriesOn = CARRIES_ON.test(code) &&
        !(code === "{" && /[[(,]$/.test(this.code(at - 1)));
      const above = open.findLastIndex((one) => one.depth < depth + Number(carriesOn));
      if (code && !carriesOn) open.splice(above + 1, Infinity, { at, depth });
      return open[above]?.at ?? -1;
    });
  }
}

/** A text by lines. Each is cut out when it is asked for, since most never are. */
class Lines {
  readonly #starts = [0];

  constructor(readonly text: Redacted) {
    for (let at = 0; (at = text.indexOf("\n", at) + 1) > 0;) this.#starts.push(at);
  }

  get count(): number {
    return this.#starts.length;
  }

  /** With its line ending. One that is not there is empty. */
  at(line: number): Redacted {
    return this.text.slice(this.#starts[line] ?? this.text.length, this.#starts[line + 1]);
  }
}

/** Every line keeps its number. A string of several lines is cut down to a mark. */
function withoutComments(text: string, path: string): string {
  const pattern = COMMENTS.find(({ files }) => files.test(path))?.pattern ??
    OTHER_COMMENTS[dialectOf(path)];
  return text.replace(pattern, (found: string, comment?: string) => {
    if (!found.includes("\n")) return comment ? "" : found;
    return (comment ? "" : '"…"') + found.replace(/[^\n]+/g, "");
  });
}

const STRINGS = new RegExp(STRING.source, "g");

function openBrackets(code: string): number {
  const brackets = code.replace(STRINGS, "").match(/[()[\]]/g) ?? [];
  return brackets.reduce((sum, one) => sum + ("([".includes(one) ? 1 : -1), 0);
}
