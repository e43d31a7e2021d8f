/**
 * The value gate. It judges a record's text against the bytes that git printed. It starts no git
 * and shares no code with the writer, so a fault in one cannot hide in both.
 */
import { rawName, readEvidence, renamesIn, showName } from "./evidence.mjs";
import { fault } from "./fault.mjs";
import { readRecapRecord } from "./record.mjs";
import { binaryLabel, isFlaggedBinary, RULES } from "./rules.mjs";

export { describeFault } from "./fault.mjs";

/** @import { Entry, Reading } from "./evidence.mjs" */
/** @import { Fault } from "./fault.mjs" */
/** @import { RecapRecord, Row } from "./record.mjs" */

/** @typedef {{ numstat?: Uint8Array, "name-status"?: Uint8Array }} Captures */

export const EVIDENCE = /** @type {const} */ (["numstat", "name-status"]);

/**
 * No fault means accepted. `evidence` names the captures that the record was held against.
 * @param {string} text
 * @param {Captures} captures
 * @returns {{ faults: Fault[], evidence: string[], record: RecapRecord }}
 */
export function checkRecord(text, captures = {}) {
  const { record, faults } = readRecapRecord(text);
  const found = [faults, ...record.whole ? RULES.map((rule) => rule(record)) : []];
  for (const name of EVIDENCE) {
    if (!captures[name]) continue;
    /** @type {Fault[]} */
    const unread = [];
    const differing = [...againstGit(record, readEvidence(captures[name], name, unread), name)];
    found.push(unread.length === 0 && record.whole ? differing : unread);
  }
  const evidence = EVIDENCE.filter((name) => captures[name]);
  return { faults: found.flatMap((some) => [...some]), evidence, record };
}

/**
 * Holds a record's rows against git's entries: one for one, and the same in every value.
 * @type {(record: RecapRecord, entries: Iterable<Entry>, evidence: string) => Iterable<Fault>}
 */
function* againstGit(record, entries, evidence) {
  const unmatched = new Set(record.rows.values());
  /** @type {Map<string, Row>} */
  const byName = new Map();
  for (const row of unmatched) {
    byName.set(row.name, row);
    // The original skill gives a rename's path as numstat prints it: `src/{a => b}`.
    if (row.status !== "R") continue;
    for (const { to } of renamesIn(row.name)) if (!byName.has(to)) byName.set(to, row);
  }

  for (const entry of entries) {
    let best;
    for (const reading of entry.readings) {
      const row = byName.get(reading.to);
      if (!row || !unmatched.has(row) || !spells(row, reading)) continue;
      const faults = differences(record, row, entry, reading);
      if (!best || faults.length < best.faults.length) best = { row, faults };
    }
    if (best) {
      unmatched.delete(best.row);
      yield* best.faults;
    } else {
      const name = showName(entry.readings.at(-1)?.to ?? "");
      yield fault("git-path", entry, name, "no row of its own", "one for each file that git lists");
    }
  }
  for (const row of unmatched) {
    yield fault("git-path", row, `${row.id}.path`, showName(row.name), `a path in the ${evidence}`);
  }
}

/**
 * Whether a row's path is the reading's, or is that very rename folded.
 * @type {(row: Row, reading: Reading) => boolean}
 */
function spells({ name }, { from, to }) {
  return name === to || renamesIn(name).some((rename) => rename.from === from && rename.to === to);
}

/** @type {(record: RecapRecord, row: Row, entry: Entry, reading: Reading) => Fault[]} */
function differences(record, row, { counts, status }, { from }) {
  /** @type {Fault[]} */
  const faults = [];
  /** @type {(rule: string, what: string, found: unknown, gits: unknown) => number} */
  const differ = (rule, what, found, gits) =>
    faults.push(fault(rule, row, row.id + what, found, `${gits}, from git`));

  const known = from === undefined ? status : "R";
  if (known ? row.status !== known : row.status === "R") {
    differ("git-status", ".status", row.status, known ?? "no rename");
  }
  const oldPath = record.maps.get("renames")?.values.get(row.id);
  if (from !== undefined && oldPath !== undefined && rawName(oldPath) !== from) {
    differ("git-path", ", old path", showName(rawName(oldPath)), showName(from));
  }
  if (!counts) return faults;
  if (row.added !== counts.added) differ("git-count", ".added", row.added, counts.added);
  if (row.removed !== counts.removed) differ("git-count", ".removed", row.removed, counts.removed);
  const flagged = isFlaggedBinary(record, row);
  if (counts.binary && !flagged) faults.push(...binaryLabel(row));
  if (flagged && !counts.binary) differ("binary", "", "binary", "text");
  return faults;
}
