/**
 * Reads what `git diff --numstat` and `--name-status` print, with or without `-z`. File names need
 * not be UTF-8, so they are compared as raw strings: one byte to a character.
 */
import { Buffer } from "node:buffer";
import { fault, quote } from "./fault.mjs";

/** @import { Fault, Place } from "./fault.mjs" */

/** @typedef {{ to: string, from?: string }} Reading A raw name, and its old one if renamed. */

/**
 * One file in the evidence. It has counts or a status, by the kind of evidence.
 * @typedef {object} Content
 * @property {Reading[]} readings Without `-z`, a file named `a => b` prints just like a rename.
 * @property {{ added: bigint, removed: bigint, binary: boolean }} [counts]
 * @property {string} [status] As a record would give it.
 */

/** @typedef {Content & Place} Entry */
/** @typedef {() => string} Next Takes the following field. */

const COUNTS = /^(?:(\d+)\t(\d+)|-\t-)\t(.*)$/s;
const RAW = /^:\d{6} \d{6} [\da-f]+ [\da-f]+ [A-Z]\d*$/;

/** A record has no T or U. A copy is refused: its counts are against another file. */
const STATUSES = new Map(Object.entries({ A: "A", M: "M", D: "D", R: "R", T: "M", U: "M" }));

const QUOTED = /^"((?:[^"\\]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})+)"$/;
const ESCAPED = new Map([...'abtnvfr"\\'].map((letter, at) => [letter, '\x07\b\t\n\v\f\r"\\'[at]]));

/** Twice the longest path that Linux takes, escaped. Anything longer is not git's. */
const LONGEST_NAME = 2 * 4 * 4096;
/** A name made of little but braces and arrows has more readings than are worth trying. */
const MOST_READINGS = 1000;

/**
 * What cannot be made out is added to `faults`, never skipped. With `-z`, the counts may follow `--raw`
 * records, which then give each file its status.
 * @type {(bytes: Uint8Array, input: Fault["input"], faults: Fault[]) => Iterable<Entry>}
 */
export function* readEvidence(bytes, input, faults) {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1")
    .replace(/^\xef\xbb\xbf/, "");
  const separator = text.includes("\0") ? "\0" : "\n";
  let at = 0;
  const take = () => {
    const start = at;
    at = text.indexOf(separator, at) + 1 || text.length + 1;
    return text.slice(start, at - 1);
  };
  const next = separator === "\0" ? take : undefined;
  const [read, form] = input === "numstat"
    ? [withCounts, "added TAB removed TAB path"]
    : [withStatus, "A, M, D, R, T or U, TAB, path"];

  const rawStatuses = new Map();
  for (let line = 1; at < text.length; line++) {
    const field = next?.() ?? take().replace(/\r$/, "");
    if (/^[ \t\r\n]*$/.test(field)) continue;
    const isRaw = next && input === "numstat" && RAW.test(field);
    const { readings, counts, status } =
      (isRaw ? withStatus(field.slice(field.lastIndexOf(" ") + 1), next) : read(field, next)) ?? {};
    const to = readings?.[0]?.to;
    if (!readings || !to) {
      const wanted = `${form}, in UTF-8, as git diff --${input} prints it`;
      faults.push(fault("evidence", { input, line }, "entry", showName(field), wanted));
      // Past a bad field, there is no telling a name from a record.
      if (next) break;
    } else if (isRaw) rawStatuses.set(to, status);
    else yield { input, line, readings, counts, status: status ?? rawStatuses.get(to) };
  }
}

/** @type {(field: string, next?: Next) => Content | undefined} */
function withCounts(field, next) {
  const { 0: whole, 1: added = "0", 2: removed = "0", 3: name = "" } = COUNTS.exec(field) ?? [];
  if (!whole) return undefined;
  const counts = { added: BigInt(added), removed: BigInt(removed), binary: whole[0] === "-" };
  if (next) return { readings: [name ? { to: name } : { from: next(), to: next() }], counts };
  const to = unquoted(name);
  return { readings: [...to ? [{ to }] : [], ...renamesIn(name)], counts };
}

/** @type {(field: string, next?: Next) => Content | undefined} */
function withStatus(field, next) {
  if (!next) {
    const [code = "", ...names] = field.split("\t");
    const content = withStatus(code, () => unquoted(names.shift() ?? ""));
    return names.length === 0 ? content : undefined;
  }
  const status = /^[A-Z]\d{0,3}$/.test(field) ? STATUSES.get(field.charAt(0)) : undefined;
  const from = status === "R" ? next() : undefined;
  if (status && (from || status !== "R")) return { readings: [{ from, to: next() }], status };
}

/**
 * Every rename that git could have folded into a name, as in `src/{a => b}/x`. Names may hold
 * braces and arrows of their own, so there can be several, or none.
 * @type {(text: string) => Reading[]}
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
        const [from, to] = [text.slice(open + 1, arrow), text.slice(arrow + 4, close)];
        renames.push({ from: whole(from), to: whole(to) });
        if (renames.length >= MOST_READINGS) return renames;
      }
    }
    if (renames.length >= MOST_READINGS) break;
  }
  return renames;
}

/**
 * A raw name without any C-quoting. It is empty where the quoting is malformed.
 * @type {(raw: string) => string}
 */
function unquoted(raw) {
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
