/** What gives a value away by itself, and which part of a secret value must be hidden. */
import type { Dialect } from "../base/paths.ts";

/** Where a secret stands, or may stand, as offsets in a text. */
export interface Secret {
  readonly start: number;
  readonly end: number;
}

export const STRING =
  /"""[^]{0,8000}?"""|'{3}[^]{0,8000}?'{3}|"(?:[^"\\\n]|\\.){0,8000}"|'(?:[^'\\\n]|\\.){0,8000}'|`[^`]{0,8000}`/g;

/** Booleans, rights, short numbers with their units, versions, this machine, and empty containers. */
const HARMLESS =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|read|write|inherit|include|omit|same-origin|Secret|https?:\/\/(?:localhost|127\.0\.0\.1)(?::\d*)?\/?|-?\d{1,5}(?:\.\d{1,4})?(?:ms|[smhdwkM])?|[\^~<>=]* ?v?\d{1,4}\.\d{1,4}\.\d{1,4}|\W*)$/i;

/** A variable or a stored secret, as shells, templates and cloud formats name one. */
const REFERENCE =
  /^(?:(?:Bearer|Basic|token) )?(?:\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)|%\w+%|%(?:\(\w+\))?[sv]|\{[a-zA-Z_.]*\}|<[a-zA-Z_ -]+>|(?:var|local|secrets|env|process\.env)\.[\w.]+|!(?:Ref|GetAtt|secret) [\w.]+)?$/;
/** A reference within a longer value. Of `${A:-b}`, the default is no part of the reference. */
const EMBEDDED =
  /(\$?\{\{[^{}'"\n]{0,200}\}\}|\$\{\w+:?-|[$#]\{[\w.]+(?::?\?[^}\n]*)?\}|\$\([^()\n]{0,200}\)|<%=[^%\n]{0,200}%>)/;

/** A value without its quotes, and without the references in it. */
export function* secretPartsOf(text: string, { start, end }: Secret): Generator<Secret> {
  const written = text.slice(start, end).trimEnd();
  const [, quote = "", value = written] = /^[a-z@$]{0,2}("""|'''|["'`])([^]*)\1[,;]?$/i
    .exec(written) ?? [];
  let at = start + written.indexOf(quote) + quote.length;
  const parts = value.split(EMBEDDED);
  for (const [place, part] of parts.entries()) {
    const own = parts[place - 1]?.endsWith("-") ? part.replace(/\}$/, "") : part;
    const isSecret = place % 2 === 0 && !HARMLESS.test(own) && !REFERENCE.test(own);
    if (isSecret) yield { start: at, end: at + own.length };
    at += part.length;
  }
}

/** What stands before a line's value: `KEY=`, `export KEY=`, `- key: `, `"key": ` or a list's dash. */
const KEY =
  /^[ \t]*(?:[#;]+[ \t]*)?(?:export |- +)?(?:"[\w./@: -]+"[ \t]*[:=]|[\w./@-]+:(?=\s|$)|[\w./@:-]+[ \t]*=(?!=|\s*$)|[A-Z_]+=)?[ \t]*/;

/** The value of each line, or of some keys. A line with no key may be the rest of a value. */
export function* everyValueIn(text: string, { start, end }: Secret, keys = /^/): Iterable<Secret> {
  let openQuote = "";
  for (const { 0: line, index } of text.slice(start, end).matchAll(/[^\r\n]+/g)) {
    const [key = ""] = (openQuote ? /^\s*/ : KEY).exec(line) ?? [];
    const at = start + index;
    if (keys.test(key)) {
      yield* secretPartsOf(text, { start: at + key.length, end: at + line.length });
    }
    if (openQuote) openQuote = line.includes(openQuote) ? "" : openQuote;
    else openQuote = /^(["'])(?!.*\1)/.exec(line.slice(key.length))?.[1] ?? "";
  }
}

/** The end of a key's line, and of the lines below it that are indented further or are its list. */
export function blockEnd(text: string, key: number, indent: number): number {
  const outside = new RegExp(
    `\\n(?![ \\t]{${indent + 1}}| {${indent}}- |[ \\t]*\\r?\\n|\\{\\{.*\\}\\}\\r?\\n)`,
    "g",
  );
  outside.lastIndex = key;
  return outside.exec(text)?.index ?? text.length;
}

// Made-up words are those that nobody would choose for a name: random tokens, and passwords.

/** One word or number of an identifier. */
export const PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

const LETTER = /[^\s"'`<>=,;:()[\]{}\\]/.source;
/** A word of six characters or more is found by its first digit, since most text has few. */
const WITH_DIGIT = new RegExp(`\\d(?<=(${LETTER}*))(${LETTER}*)(?<=${LETTER}{6})`, "g");

export function* madeUpWords(
  text: string,
  dialect: Dialect,
  isAfterLogin: (offset: number) => boolean,
): Generator<Secret> {
  for (let match; (match = WITH_DIGIT.exec(text));) {
    const [word, end] = [`${match[1]}${match[2]}`, WITH_DIGIT.lastIndex];
    const start = end - word.length;
    const isShortName = dialect === "code" && word.length < 20 && !/["']/.test(text.charAt(end));
    if (isShortName || !/[a-z]/i.test(word)) continue;
    const [before, after] = [text.slice(Math.max(0, start - 40), start), text.slice(end, end + 3)];
    if (/^[\da-f]+$/i.test(word) ? NAMES_A_DIGEST.test(before) : /^sha\d+-/.test(word)) continue;
    const isCalled = dialect === "code" && after.startsWith("(");
    if (word.length >= 20 && !isCalled) {
      yield* randomRuns(word, start, /^=*/.exec(after)?.[0] ?? "");
    }

    const isString = /^["']/.test(after) && before.endsWith(after.charAt(0));
    const isValue = isString ? !/^.:/.test(after) : !/^(?:[:=(]|\s=)/.test(after);
    if (!isValue || dialect === "code" && !isString) continue;
    const isPassword = isAfterLogin(start) && hasLettersAndDigits(word) ||
      (isString || dialect === "data" || /[a-z\d][!#$@^][a-z\d]/i.test(word)) &&
        hasPasswordShape(word);
    if (isPassword) yield { start, end };
  }
}

const NAMES_A_DIGEST = /(?:sha|md5|sum|digest|commit|rev|etag)[\w-]{0,12}["' ]*[:=]["' ]*$/i;
/** Algorithms, types and protocols, whose digits are part of their names. */
const TERM =
  /(?<![a-z])(?:(?:sha|md|aes|rsa|[ehpr]s|base|utf|u?int|float|ed|[bx](?=\d\d)|rfc|iso|secp|win|arm|amd|(?:ip|tls|sig)?v)\d+(?:[a-z]{1,5}\d)?|(?:o?auth|argon|pbkdf|python|http|sqlite)\d(?!\d))/gi;

/** Words that are something else, whatever their shape. */
export const NOT_PASSWORDS: readonly (readonly [example: string, pattern: RegExp])[] = [
  ["1.2.3rc4b5", /\d\.[\dx*]|^\d+[a-z]{1,3}$|^\d{4}-\d\d-\d\d/i],
  [
    "#1a2b3c4d",
    /^#?[\da-f]{6,15}$(?<!^[a-f]+\d+)|^(?:#|0x)[\da-f]+$|^[\da-f]{40}(?:[\da-f]{24})?$/i,
  ],
  ["^build2024*", /^[*^!.$%@-]|\.[*+]|[-_.]\*|\|/],
  ["./certs/server01", /^~?\/|\/.*\/|\.[a-z]{2,5}$/],
  ["python3@latest", /^[a-z][a-z\d./_-]*@(?:[v^~]?\d{1,2}|latest|next|main|master|[\da-f]{7,})$/],
];

export const PASSWORD_SHAPES: readonly (readonly [example: string, pattern: RegExp])[] = [
  ["9f86d081884c7d65", /^[\da-f]{16,}$/i],
  ["Summer2024", /(?:^|%)[a-z]{4,}[#$%&]?\d{3,}\W?$|^[a-z]{7,}\d\d$/i],
  ["Sud0power", /^[A-Z][a-z]*[0134][a-z]{2}[a-z\d#$%&]*$/],
  ["Wint3r!sHere", /[!^*@]|\$\$/],
];

function hasPasswordShape(word: string): boolean {
  return word.length >= 8 && !word.includes("/") && hasLettersAndDigits(word) &&
    (PASSWORD_SHAPES.some(([, shape]) => shape.test(word)) || word.split(/[-_.]/).some(isChopped));
}

/** Enough for a password where one is expected: `hunter2`, but not `sha256` or `us-east-1`. */
export function hasLettersAndDigits(word: string): boolean {
  const isMixed = (piece: string): boolean =>
    piece.length >= 6 && /[a-z]/i.test(piece) &&
    /\d/.test(piece.replace(/(?<=[a-z])[A-Z]/g, " $&").replace(TERM, ""));
  return word.split(/[-_./:\s]/).some(isMixed) &&
    !NOT_PASSWORDS.some(([, pattern]) => pattern.test(word));
}

/** Words in camel case, among which a term may have a digit: `twoFactorU2f`, `getUserById2`. */
const CAMEL_CASE =
  /^(?!.*\d.*\d)[A-Z]?[a-z]{3,}(?:[A-Z][a-z]{2,}|By|I[dns]|O[fn]|To|[A-Z]\d[a-z]?|\d)+$/;

/** Five or more short pieces, such as `xK9mQ2vLp` has, that are not the words of a name. */
function isChopped(word: string): boolean {
  const parts = /\d/.test(word) && word.match(PART) || [];
  if (parts.length < 5 || word.length < 8 || word.length > 3 * parts.length) return false;
  const words = parts.filter(({ length }) => length > 2);
  return !CAMEL_CASE.test(word) || words.length < 2 || words.some((one) => UNSPEAKABLE.test(one));
}

/** A slash may be a letter of Base64, but after a host's dot it parts one name from the next. */
const RUN = { inUrl: /[\w+-]{20,}/g, elsewhere: /[\w+/-]{20,}/g };
const UUID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;

function* randomRuns(word: string, at: number, padding: string): Generator<Secret> {
  for (const { index } of word.matchAll(UUID)) yield { start: at + index, end: at + index + 36 };
  const runs = /^\/\/|\.[a-z]{2,6}\//.test(word) ? RUN.inUrl : RUN.elsewhere;
  for (const { 0: run, index } of word.matchAll(runs)) {
    const isInVersion = /\d\.\d+\.\d/.test(word.slice(Math.max(0, index - 8), index + 1));
    if (run.split(/[_+/-]/).some(looksRandom) || !isInVersion && looksRandom(run)) {
      const end = index + run.length;
      yield { start: at + index, end: at + end + (end === word.length ? padding.length : 0) };
    }
  }
}

const COMMIT_ID = /(?<![a-z\d])(?:[\da-f]{64}|[\da-f]{40})(?![a-z\d])/gi;
const PLAIN_PIECE = /^(?:[a-z]{0,15}\d{0,3}|[A-Z]{0,15}\d{0,3}|\d+)$/;
const UNSPEAKABLE = /^[^aeiouy]*$|[^aeiouy]{5}|q[^ul]|[jvx][^aeiouypmtc]|[^aeioubdnrt][jxz]/i;

/** An identifier is mostly words that can be spoken, and has its digits in few places. */
function looksRandom(run: string): boolean {
  const plain = run.length < 40 ? run : run.replace(COMMIT_ID, "");
  if (plain.length < 20) return false;
  // A word or a number that stands alone is as likely in a path as anywhere.
  const pieces = plain.split(/[_+/-]/).filter((piece) => !PLAIN_PIECE.test(piece));
  const parts = pieces.flatMap((piece) => piece.match(PART) ?? []);
  const letters = parts.filter((part) => /\D/.test(part));
  const spoken = letters.filter((part) => part.length > 2 && !UNSPEAKABLE.test(part));
  const numbers = parts.length - letters.length;
  return numbers > 0 && parts.join("").length >= 16 &&
    (spoken.join("").length < 0.65 * letters.join("").length || numbers > 2 + pieces.length);
}
