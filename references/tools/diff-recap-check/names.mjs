/**
 * File names, as git prints them. They need not be UTF-8, so they are compared as raw strings:
 * one byte to a character.
 */
import { Buffer } from "node:buffer";
import { quote } from "./fault.mjs";

const QUOTED = /^"((?:[^"\\]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})+)"$/;
const ESCAPED = new Map([...'abtnvfr"\\'].map((letter, at) => [letter, '\x07\b\t\n\v\f\r"\\'[at]]));

/** Twice the longest path that Linux takes, escaped. Anything longer is not git's. */
const LONGEST_NAME = 2 * 4 * 4096;
/** A name made of little but braces and arrows has more readings than are worth trying. */
const MOST_READINGS = 1000;

/**
 * @param {string} raw A name, C-quoted or not.
 * @returns {string | undefined} The name without its quoting, unless that is malformed.
 */
export function unquoted(raw) {
  if (!raw.startsWith('"')) return raw;
  if (raw.length > LONGEST_NAME) return undefined;
  return QUOTED.exec(raw)?.[1]?.replace(
    /\\(\d{3}|.)/g,
    (_, code) => ESCAPED.get(code) ?? String.fromCharCode(parseInt(code, 8)),
  );
}

/**
 * @param {string} text
 * @returns {string} Its UTF-8 as a raw string.
 */
export function toRaw(text) {
  return /^[ -~]*$/.test(text) ? text : Buffer.from(text).toString("latin1");
}

/**
 * @param {string} raw
 * @returns {string} The name for a report.
 */
export function showName(raw) {
  return quote(Buffer.from(raw, "latin1").toString());
}

/**
 * @param {string} raw
 * @returns {boolean} Whether git could report this as a path.
 */
export function isPossible(raw) {
  return !/(?:^|\/)(?:\.{0,2}|\.git)(?:\/|$)|\0/.test(raw);
}

/**
 * Every rename that git could have folded into `text`, as in `src/{a => b}/x`. Names may hold
 * braces and arrows of their own, so there can be several, or none.
 *
 * @param {string} text
 * @returns {{ from: string, to: string }[]}
 */
export function renamesIn(text) {
  if (text.length > LONGEST_NAME || !text.includes(" => ")) return [];
  const places = (/** @type {RegExp} */ mark) => [...text.matchAll(mark)].map((m) => m.index);
  const [opens, closes] = [places(/(?<=^|\/)\{/g), places(/\}(?=\/|$)/g)];
  const renames = [];
  for (const arrow of places(/(?= => )/g)) {
    const [from, to] = [unquoted(text.slice(0, arrow)), unquoted(text.slice(arrow + 4))];
    if (from && to) renames.push({ from, to });
    for (const open of opens.filter((at) => at < arrow)) {
      for (const close of closes.filter((at) => at >= arrow + 4)) {
        const [before, after] = [text.slice(0, open), text.slice(close + 1)];
        // Round an empty side, the two slashes are one.
        const whole = (/** @type {string} */ side) =>
          before + (side ? side + after : after.slice(1));
        renames.push({
          from: whole(text.slice(open + 1, arrow)),
          to: whole(text.slice(arrow + 4, close)),
        });
        if (renames.length >= MOST_READINGS) return renames;
      }
    }
    if (renames.length >= MOST_READINGS) break;
  }
  return renames;
}
