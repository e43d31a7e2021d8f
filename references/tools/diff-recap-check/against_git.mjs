/** Holds a record's rows against git's entries: one for one, and the same in every value. */
import { fault } from "./fault.mjs";
import { renamesIn, showName, toRaw, unquoted } from "./names.mjs";
import { binaryLabel, isFlaggedBinary } from "./rules.mjs";

/** @import { Entry, Reading } from "./evidence.mjs" */
/** @import { Fault } from "./fault.mjs" */
/** @import { RecapRecord, Row } from "./record.mjs" */

/**
 * @param {RecapRecord} record
 * @param {readonly Entry[]} entries
 * @param {string} evidence Its name, for the report.
 * @returns {Generator<Fault>}
 */
export function* againstGit(record, entries, evidence) {
  const rows = [...record.rows.values()];
  const byName = new Map(rows.map((row) => [row.name, row]));
  // The original skill gives a rename's path as numstat prints it: `src/{a => b}`.
  for (const row of rows.filter(({ status }) => status === "R")) {
    for (const { to } of renamesIn(row.name)) if (!byName.has(to)) byName.set(to, row);
  }

  const unmatched = new Set(rows);
  for (const entry of entries) {
    /** @type {{ row: Row, faults: Fault[] } | undefined} */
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
 * @param {Row} row
 * @param {Reading} reading
 * @returns {boolean} Whether the row's path is the reading's, or is that very rename folded.
 */
function spells({ name }, { from, to }) {
  return name === to || renamesIn(name).some((rename) => rename.from === from && rename.to === to);
}

/**
 * @param {RecapRecord} record
 * @param {Row} row
 * @param {Entry} entry
 * @param {Reading} reading
 * @returns {Fault[]}
 */
function differences(record, row, { counts, status }, { from }) {
  const { id } = row;
  const faults = [];
  const known = from === undefined ? status : "R";
  if (known ? row.status !== known : row.status === "R") {
    faults.push(
      fault("git-status", row, `${id}.status`, row.status, `${known ?? "no rename"}, from git`),
    );
  }
  const oldPath = record.maps.get("renames")?.values.get(id);
  if (from !== undefined && oldPath !== undefined && unquoted(toRaw(oldPath)) !== from) {
    const found = showName(toRaw(oldPath));
    faults.push(fault("git-path", row, `${id}, old path`, found, `${showName(from)}, from git`));
  }

  if (!counts) return faults;
  for (const side of /** @type {const} */ (["added", "removed"])) {
    if (row[side] === counts[side]) continue;
    faults.push(fault("git-count", row, `${id}.${side}`, row[side], `${counts[side]}, from git`));
  }
  const flagged = isFlaggedBinary(record, row);
  if (counts.binary && !flagged) faults.push(...binaryLabel(row));
  if (flagged && !counts.binary) faults.push(fault("binary", row, id, "binary", "text, from git"));
  return faults;
}
