/** File names need not be UTF-8, so they are compared as raw strings: one byte to a character. */
import { Buffer } from "node:buffer";
import { quote } from "./fault.mjs";

const QUOTED = /^"((?:[^"\\]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})+)"$/;
const ESCAPED = new Map([...'abtnvfr"\\'].map((letter, at) => [letter, '\x07\b\t\n\v\f\r"\\'[at]]));

/** Twice the longest path that Linux takes, escaped. Anything longer is not git's. */
export const LONGEST_NAME = 2 * 4 * 4096;

/**
 * A raw name without any C-quoting. It is empty where the quoting is malformed.
 * @type {(raw: string) => string}
 */
export function unquoted(raw) {
  if (!raw.startsWith('"')) return raw;
  const inner = raw.length <= LONGEST_NAME && QUOTED.exec(raw)?.[1] || "";
  return inner.replace(
    /\\(\d{3}|.)/g,
    (_, code) => ESCAPED.get(code) ?? String.fromCharCode(parseInt(code, 8)),
  );
}

/** @type {(pathInRecord: string) => string} */
export function rawName(path) {
  return unquoted(/^[ -~]*$/.test(path) ? path : Buffer.from(path).toString("latin1"));
}

/** @type {(raw: string) => string} */
export function showName(raw) {
  return quote(Buffer.from(raw, "latin1").toString());
}
