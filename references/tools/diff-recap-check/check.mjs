/**
 * The value gate. It judges a record's text against the bytes that git printed. It starts no git
 * and shares no code with the writer, so a fault in one cannot hide in both.
 */
import { againstGit } from "./against_git.mjs";
import { readNameStatus, readNumstat } from "./evidence.mjs";
import { readRecapRecord } from "./record.mjs";
import { RULES } from "./rules.mjs";

export { describeFault } from "./fault.mjs";

/** @import { Fault } from "./fault.mjs" */
/** @import { RecapRecord } from "./record.mjs" */

/** @typedef {{ numstat?: Uint8Array, "name-status"?: Uint8Array }} Captures */

/**
 * @typedef {object} Verdict
 * @property {Fault[]} faults None means accepted.
 * @property {(keyof Captures)[]} evidence What the record was held against.
 * @property {RecapRecord} record
 */

const READERS = /** @type {const} */ ([["numstat", readNumstat], ["name-status", readNameStatus]]);

/**
 * @param {string} text
 * @param {Captures} [captures]
 * @returns {Verdict}
 */
export function checkRecord(text, captures = {}) {
  const { record, faults } = readRecapRecord(text);
  /** @type {Iterable<Fault>[]} */
  const found = [faults, ...record.whole ? RULES.map((rule) => rule(record)) : []];
  /** @type {Verdict["evidence"]} */
  const evidence = [];

  for (const [name, read] of READERS) {
    const bytes = captures[name];
    if (!bytes) continue;
    evidence.push(name);
    const { entries, faults } = read(bytes);
    found.push(faults.length === 0 && record.whole ? againstGit(record, entries, name) : faults);
  }
  return { faults: found.flatMap((some) => [...some]), evidence, record };
}
