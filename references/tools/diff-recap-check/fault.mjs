/**
 * One reason to refuse a record.
 * @typedef {object} Fault
 * @property {string} rule The name of the rule that is broken.
 * @property {"record" | "numstat" | "name-status"} input Which input `line` is in.
 * @property {number} line Counted from 1. In `-z` evidence, the number of the entry.
 * @property {string} subject What is wrong, such as `recap.total_added`.
 * @property {string} found
 * @property {string} expected
 */

/** @typedef {{ line: number, input?: Fault["input"] }} Place */

const LONGEST_QUOTE = 300;

/** @type {(rule: string, at: Place, subject: string, found: unknown, expected: string) => Fault} */
export function fault(rule, { line, input = "record" }, subject, found, expected) {
  return { rule, input, line, subject, found: String(found), expected };
}

/** @type {(fault: Fault) => string} */
export function describeFault({ rule, input, line, subject, found, expected }) {
  const place = input === "record" ? `line ${line}` : `${input} line ${line}`;
  return printable(`${place}: ${subject}: found ${found}, expected ${expected} [${rule}]`);
}

/**
 * Text from an input, in quotes, so that an empty value or a stray space shows.
 * @type {(text: string) => string}
 */
export function quote(text) {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/**
 * Escapes, as JSON would, what a terminal obeys instead of showing.
 * @type {(text: string) => string}
 */
export function printable(text) {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
