/** Other people's words and paths, made safe to print. */
import { encode, escapeByte } from "./paths.ts";

/** Characters that a terminal or a browser obeys instead of showing, and those XML forbids. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** Names, as most languages spell them. */
export const WORDS = /[\p{L}\p{N}_$]+/gu;

/** `dry-run`, `dry_run` and `dryRun` are one word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().replace(/[-_]/g, "").match(/[\w\x80-\uffff]+/g) ?? [];
}

/** Most text is printable ASCII with single spaces, and needs no tidying. */
const PLAIN_WORDS = /^(?! )(?:[!-~]| (?! |$)){0,1000}$/;

/** Spells out each unprintable character, as in `<U+202E>`. */
export function visible(text: string): string {
  const hex = (char: string) => char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(UNPRINTABLE, (char) => `<U+${hex(char)}>`);
}

/**
 * Puts text on one line, with single spaces and nothing unprintable.
 *
 * ```ts
 * assert.equal(oneLine(" ring\n  the \x07"), "ring the <U+0007>");
 * ```
 */
export function oneLine(text: string): string {
  if (PLAIN_WORDS.test(text)) return text;
  return visible(text.replace(/[\t\n\r\p{Zs}]+/gu, " ")).trim();
}

/** `1 file`, `2 files`. */
export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few items, then how many are left: `a, b and 7 more`. */
export function firstFew(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** `a · b`, of the parts that say anything. */
export function withDots(...parts: (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** `3,703`. */
export function grouped(count: number): string {
  return count < 1000 ? String(count) : String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

/** Text between as many backticks as keep it whole, which every face reads as a name. */
export function ticked(text: string): string {
  const ticks = text.includes("`") ? backticksAround(text, 1) : "`";
  // Markdown strips one space from each end of a span that has both.
  const pad = /^`|`$|^ .*[^ ].* $/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
}

/** A name among words, as CommonMark reads one. */
export const CODE_SPAN = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;

/** What a code span shows. */
export function spanText(span: string): string {
  const inside = span.replace(/^(`+)(.*)\1$/s, "$2");
  return /^ .*[^ ].* $/s.test(inside) ? inside.slice(1, -1) : inside;
}

/** A run of backticks that is longer than any in the text. */
export function backticksAround(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** Some of a repository's text as a name in a phrase: on one line, and cut to a length. */
export function named(text: string, most = 60): string {
  const whole = oneLine(text.slice(0, 1000));
  const chars = whole.length > most ? [...whole] : [];
  return ticked(chars.length > most ? `${chars.slice(0, most - 1).join("")}…` : whole || " ");
}

const PLAIN_WORD = /^[!-~]*$/;
/** Faces part their columns with two spaces and a rename's ends with an arrow. */
const MISREADABLE = /^\s|\s$|\s\s|[^\S ]|→/;

/** A stored path as a face shows it. Letters of any script stay readable. */
export function shownPath(path: string): string {
  if (PLAIN_WORD.test(path)) return path;
  if (path.startsWith('"')) return path.replace(/(?<= ) /g, escapeByte);
  return path.search(UNPRINTABLE) < 0 && !MISREADABLE.test(path) ? path : quoted(path);
}

/** A stored path as a name in a phrase. */
export function namedPath(path: string): string {
  return ticked(shownPath(path));
}

/** Text in C quotes, with only what is invisible escaped: a second space in a row is. */
export function quoted(text: string): string {
  const escape = (char: string): string => encode(char).replace(/[^]/g, escapeByte);
  return `"${text.replace(/["\\]|[^\S ]|(?<= ) /g, escape).replace(UNPRINTABLE, escape)}"`;
}

/** One pattern from several that are short enough to read. */
export function anyOf(...patterns: readonly RegExp[]): string {
  return `(?:${patterns.map(({ source }) => source).join("|")})`;
}

/** The offset of each line feed. */
export function lineEndsOf(text: string): number[] {
  const ends: number[] = [];
  for (let at = -1; (at = text.indexOf("\n", at + 1)) >= 0;) ends.push(at);
  return ends;
}
