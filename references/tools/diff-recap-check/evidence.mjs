/** Reads what `git diff --numstat` and `--name-status` print, with or without `-z`. */
import { Buffer } from "node:buffer";
import { fault } from "./fault.mjs";
import { renamesIn, showName, unquoted } from "./names.mjs";

/** @import { Fault } from "./fault.mjs" */

/**
 * A path as a raw string, and the one that it was renamed from.
 *
 * @typedef {{ to: string, from?: string }} Reading
 */

/**
 * One file in the evidence. It has counts or a status, by the kind of evidence.
 *
 * @typedef {object} Entry
 * @property {Fault["input"]} input
 * @property {number} line
 * @property {Reading[]} readings Without `-z`, a file named `a => b` prints just like a rename.
 * @property {{ added: bigint, removed: bigint, binary: boolean }} [counts]
 * @property {string} [status] As a record would give it.
 */

/** @typedef {{ entries: Entry[], faults: Fault[] }} Evidence */

const COUNTS = /^(?:(\d+)\t(\d+)|-\t-)\t(.*)$/s;
const RAW = /^:\d{6} \d{6} [\da-f]+ [\da-f]+ [A-Z]\d*$/;

/** A record has no T or U. A copy is refused: its counts are against another file. */
const STATUSES = new Map(Object.entries({ A: "A", M: "M", D: "D", R: "R", T: "M", U: "M" }));

/**
 * With `-z`, the counts may follow `--raw` records, which then give each file its status.
 *
 * @param {Uint8Array} bytes
 * @returns {Evidence}
 */
export function readNumstat(bytes) {
  /** @type {Map<string | undefined, string | undefined>} */
  const statuses = new Map();
  return readEntries(bytes, "numstat", "added TAB removed TAB path", (field, next) => {
    if (next && RAW.test(field)) {
      const entry = statusEntry(field.slice(field.lastIndexOf(" ") + 1), next);
      statuses.set(entry?.readings[0]?.to, entry?.status);
      return entry && "skip";
    }

    const { 0: whole, 1: added = "0", 2: removed = "0", 3: name = "" } = COUNTS.exec(field) ?? [];
    if (!whole) return undefined;
    const counts = { added: BigInt(added), removed: BigInt(removed), binary: whole[0] === "-" };
    if (!next) {
      const to = unquoted(name);
      const readings = [...to ? [{ to }] : [], ...renamesIn(name)];
      return readings.length > 0 ? { readings, counts } : undefined;
    }
    const from = name ? undefined : next();
    const to = name || next();
    return to ? { readings: [{ from, to }], counts, status: statuses.get(to) } : undefined;
  });
}

/**
 * @param {Uint8Array} bytes
 * @returns {Evidence}
 */
export function readNameStatus(bytes) {
  return readEntries(bytes, "name-status", "A, M, D, R, T or U, TAB, path", (field, next) => {
    if (next) return statusEntry(field, next);
    const [letter = "", ...names] = field.split("\t");
    const entry = statusEntry(letter, () => unquoted(names.shift() ?? ""));
    return names.length === 0 ? entry : undefined;
  });
}

/** @typedef {Omit<Entry, "input" | "line">} Content */

/**
 * @param {string} code A status letter and any score.
 * @param {() => string | undefined} nextName
 * @returns {Content | undefined}
 */
function statusEntry(code, nextName) {
  const status = /^[A-Z]\d{0,3}$/.test(code) ? STATUSES.get(code.charAt(0)) : undefined;
  if (!status) return undefined;
  const from = status === "R" ? nextName() : undefined;
  const to = nextName();
  return to && (from || status !== "R") ? { readings: [{ from, to }], status } : undefined;
}

/**
 * Splits evidence into lines or `-z` fields. What `read` cannot make out is a fault, never skipped.
 *
 * @param {Uint8Array} bytes
 * @param {Fault["input"]} input
 * @param {string} expected
 * @param {(field: string, next?: () => string | undefined) => Content | "skip" | undefined} read
 *   With `-z`, `next` takes the following field.
 * @returns {Evidence}
 */
function readEntries(bytes, input, expected, read) {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1")
    .replace(/^\xef\xbb\xbf/, "");
  const zero = text.includes("\0");
  const fields = text.split(zero ? "\0" : /\r?\n|\r$/);
  /** @type {Evidence} */
  const evidence = { entries: [], faults: [] };

  let at = 0;
  const next = zero ? () => fields[at++] : undefined;
  for (let line = 1; at < fields.length; line++) {
    const field = fields[at++] ?? "";
    if (/^[ \t\r\n]*$/.test(field)) continue;
    const content = read(field, next);
    if (content === "skip") continue;
    if (content) {
      const { readings, counts, status } = content;
      evidence.entries.push({ input, line, readings, counts, status });
    } else {
      const wanted = `${expected}, in UTF-8, as git diff --${input} prints it`;
      evidence.faults.push(fault("evidence", { input, line }, "entry", showName(field), wanted));
      // Past a bad field, there is no telling a name from a record.
      if (zero) break;
    }
  }
  return evidence;
}
