/** The literals that are given to a name for a secret. */
import type { Dialect } from "../base/paths.ts";
import { PART } from "./tokens.ts";
import { everyValueIn, secretPartsOf, type Stretch } from "./values.ts";

/** A quick search for a name that may be one, as what stands before its telling part, and after. */
const CANDIDATE =
  /(?:pass|pwd?|secret|token|key|cred|auth|sig)(?<=(?<![\w-])([\w-]{0,80}))([\w-]{0,80})/gi;

/** These go by a name's words, in lower case with spaces between. */
const SECRET =
  /pass ?(?:word|wd|phrase|code)|\b(?:pass|pwd|pw|creds?|auth|authorization)(?: \d+)?$|secrets?\b|tokens?\b|credentials?\b|(?:api|access|secret|private|signing|encryption|licen[cs]e|master|auth|app|account) ?keys?\b/;
const ABOUT_A_SECRET =
  /\b(?:ttl|expir\w+|timeout|lifetime|age|seconds|minutes|hours|days|ms|length|len|size|count|limit|type|kind|names?|field|header|prefix|path|file|dir|ur[il]|endpoint|route|label|title|hint|text|message|error|placeholder|description|pattern|regex|policy|ref|env|mode|method|scopes?|algorithm|version)$|^(?:max|min|num|total|is|has|use)\b/;
/** These are everywhere, so they hide only a value that has both letters and digits. */
const MAYBE_SECRET = /\b(?:key|sig|signature)$/;

const r = String.raw;
const CLOSING = r`\*{0,2}(?:\\?["'\x60])?\]?\)?`;
const TYPE = r`(?:\??:[ \t]*[\w&'<>[\]|?. ]{1,40}?| (?:string|\[\]byte)|\[\d*\])(?=[ \t]*=)`;

/** What may stand between a name and its value. The first group is there where that can be bare. */
const BINDERS: readonly RegExp[] = [
  r`${CLOSING}(?:${TYPE})?[ \t]*(?:\|\|=?|\?\?=?|\?:|or\b|\{(?= ?["'])|([:?+!=]?==?>?|:(?!:)-?))`,
  // A lookup with its default, or a header with its value.
  r`(?<=\(\s?["'][\w.-]{1,80})["'],`,
  r`(?<=\b(?:set|with|Set|With)\w{1,80}|\.\w{4,12})\(`,
  r`[ \t]+(?=["'])`,
  r`(?<=(?:--|\bENV |^[ \t]{0,40})[\w-]{1,80})([ \t]+)(?![-=:])(?=\S+[ \t]*$|(?<=--[\w-]+ ))`,
  r`(?<=<[\w-]{1,80})(>)`,
  // The name is itself a value, as in a list of variables, and the secret follows it.
  r`(?<=(?:\b(?:name|key|variable|Name|Key)["']?[ :=]{1,3}|\(\s?)["']?[\w.:-]{1,80})` +
  r`(?:(?!\b(?:name|key)["']?[:=]|[})]|/>)[^]){0,300}?\b(?:[vV]alue|[dD]efault)["']?[ \t]*([:=])`,
].map((source) => new RegExp(`${source}[ \\t]*`, "my"));

export function* valuesOfSecretNames(text: string, dialect: Dialect): Generator<Stretch> {
  for (const { 0: found, 1: head, 2: tail = "", index } of text.matchAll(CANDIDATE)) {
    const end = index + found.length;
    const words = `${head}${tail}`.match(PART)?.join(" ")
      .toLowerCase() ?? "";
    const isSure = SECRET.test(words) && !ABOUT_A_SECRET.test(words);
    if (!isSure && !MAYBE_SECRET.test(words)) continue;
    for (const binder of BINDERS) {
      binder.lastIndex = end;
      const bound = binder.exec(text);
      if (!bound) continue;
      const values = valuesAt(text, binder.lastIndex, bound[1] === undefined ? "code" : dialect);
      for (const value of values) {
        if (isSure || isMadeUp(text.slice(value.start, value.end))) yield value;
      }
    }
  }
}

function isMadeUp(value: string): boolean {
  return /^(?=.*\d)(?=.*[a-z])[\w+/=%-]{10,}$/i.test(value) &&
    !/^(?:[a-z]+[-_/])+v?\d+$/i.test(value);
}

/** So much of a line is looked at, on either side of a name. */
const REACH = 2000;

function valuesAt(text: string, start: number, dialect: Dialect): Iterable<Stretch> {
  const near = text.slice(Math.max(0, start - REACH), start);
  const before = near.slice(near.lastIndexOf("\n") + 1);
  const [rest = ""] = /.*/.exec(text.slice(start, start + REACH)) ?? [];
  const isInString = /["'`]/.test(before.replace(STRINGS, "")) && /[\w"'][=:] ?$/.test(before);
  const isInComment = /^\s*(?:\/\/|#|\/?\*)/.test(before) && /^\S+\s*$/.test(rest);
  const canBeBare = dialect === "data" || isInString && !before.endsWith(" ") || isInComment ||
    dialect === "prose" && (/\w=$/.test(before) || /^[^\s`]+`?\s*$/.test(rest));
  if (!canBeBare || /^[["'{]/.test(rest) && !isInString && !rest.startsWith("{{")) {
    const opensBlock = /:\s*$/.test(before) &&
      /^[ \t]*\r?\n\s*\w/.test(text.slice(start, start + 200));
    return opensBlock ? [] : literalsAt(text, start);
  }
  if (/^(?:[|>][-+]?)?\s*$/.test(rest)) return nestedValues(text, start + rest.length, before);
  // A key that opens its line has the rest of it. Any other has one word.
  const isWholeLine = /^[\s#-]*(?:[\w.-]+(?:\s*=|:)|.*<[\w-]+>)\s*$/.test(before);
  const [value = ""] = (isWholeLine ? /^.*?(?= #|<\/|$)/ : WORD).exec(rest) ?? [];
  return secretPartsOf(text, { start, end: start + value.length });
}

const WORD =
  /^(?:\$?\{\{.*?\}\}|\$\(.*?\)|\\["'].*?\\["']|(?!&\w+=|;\s*\w|[,;)}]+(?:[\s"'`]|$))[^\s"'`])*/;

/** The lines below a key that are indented further, or are its list. */
function nestedValues(text: string, start: number, keyLine: string): Iterable<Stretch> {
  const depth = keyLine.search(/[^\s-]/);
  const below = new RegExp(r`(?:\r?\n(?:[ \t]{${depth + 1}}.*| {${depth}}- .*|(?=\r?\n)))*`, "y");
  below.lastIndex = start;
  return everyValueIn(text, start, start + (below.exec(text)?.[0].length ?? 0));
}

const STRINGS = /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const PIECE = new RegExp(
  r`${STRINGS.source}|<<[-~<]?["']?(\w+)\b[^]*?\n\s*\1\b|\w+|=>|[^ \t\r]`,
  "g",
);

/** A string here names something else: a key to look up, or the value of another key. */
const IS_FOR_ANOTHER =
  /(?:[\w)\]]\[|(?:[gG]et\w*|[eE]nv\w*|fetch|var|[lL]ookup\w*|require|import)!?\()\s*$|(?<!\b(?:default|value)|\?[^:]{0,80})(?<=[\w"'])\s?(?::|=>?)\s*$/;

/** The strings and long numbers of the expression that starts here. */
function* literalsAt(text: string, start: number): Generator<Stretch> {
  const source = text.slice(start, start + 8 * REACH);
  let [depth, last] = [0, "="];
  for (const { 0: piece, index } of source.matchAll(PIECE)) {
    depth += Number("([{".includes(piece)) - Number(")]}".includes(piece));
    const isLineEnd = piece === "\n" && !"=+|?\\".includes(last);
    const isBody = piece === "=>" || piece === "function" || piece === "{" && /[\w)]/.test(last);
    if (depth < 0 || isBody || depth === 0 && (isLineEnd || ",;&".includes(piece))) return;
    const end = index + piece.length;
    const isKey = "{,".includes(last) && /^ ?(?::|=>)/.test(source.slice(end, end + 3));
    const isString = /^(?:["'`]|<<)./s.test(piece) && !isKey;
    const isOwn = (): boolean =>
      !IS_FOR_ANOTHER.test(source.slice(Math.max(0, index - 100), index));
    if ((isString || depth === 0 && /^\d{6}/.test(piece)) && isOwn()) {
      yield* secretPartsOf(text, { start: start + index, end: start + end });
    }
    if (piece !== "\n") last = piece;
  }
}
