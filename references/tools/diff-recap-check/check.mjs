/**
 * The value gate. It judges a record's text against the bytes that git printed. It starts no git
 * and shares no code with the writer, so a fault in one cannot hide in both.
 */
import { rawName, readEvidence, renamesIn, showName } from "./evidence.mjs";
import { fault, quote } from "./fault.mjs";
import { readRecapRecord, shapeOf, SHAPES } from "./schema.mjs";

export { describeFault } from "./fault.mjs";

/** @import { Entry, Reading } from "./evidence.mjs" */
/** @import { Fault } from "./fault.mjs" */
/** @import { RecapRecord, Row } from "./schema.mjs" */

/** @typedef {(record: RecapRecord) => Iterable<Fault>} Rule */
/** @typedef {{ numstat?: Uint8Array, "name-status"?: Uint8Array }} Captures */

export const EVIDENCE = /** @type {const} */ (["numstat", "name-status"]);

const RULES = [totals, failClosed, intent, rowsAlone, groups, provenance, rowMaps, causes];

/**
 * No fault means accepted. `evidence` names the captures that the record was held against.
 * @param {string} text
 * @param {Captures} captures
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

// A record against git.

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

// What a record must satisfy by itself.

/** @type {(rows: readonly Row[]) => Record<string, bigint>} */
function sum(rows) {
  return {
    files: BigInt(rows.length),
    added: rows.reduce((total, row) => total + row.added, 0n),
    removed: rows.reduce((total, row) => total + row.removed, 0n),
  };
}

/** @type {(record: RecapRecord, row: Row) => boolean} */
function isFlaggedBinary({ maps }, { id }) {
  return maps.get("flags")?.values.get(id)?.split(" ").includes("binary") ?? false;
}

/**
 * A binary file's 0/0 would pass for an empty change, unless its label explains it.
 * @type {(row: Row) => Fault[]}
 */
function binaryLabel(row) {
  const { id, label = "" } = row;
  if (/binary/i.test(label)) return [];
  return [fault("binary", row, `${id}.label`, quote(label), "a label that says binary")];
}

/** @type {Rule} */
function* totals({ cfgs, rows }) {
  const envelope = cfgs.get("recap");
  if (!envelope) return;
  for (const [what, actual] of Object.entries(sum([...rows.values()]))) {
    const claimed = envelope.values.get(`total_${what}`);
    if (claimed === undefined || BigInt(claimed) === actual) continue;
    yield fault("totals", envelope, `recap.total_${what}`, claimed, `${actual}, from the rows`);
  }
}

/** @type {Rule} */
function* failClosed({ cfgs, rows, maps }) {
  const envelope = cfgs.get("recap");
  const status = envelope?.values.get("gate_status");
  if (!envelope || !status) return;
  /** @type {(what: string, found: string, expected: string) => Fault} */
  const broken = (what, found, expected) =>
    fault("fail-closed", envelope, `${what} of a ${status} recap`, found, expected);

  const hasDiff = status !== "barren";
  const { attested, overall_trust: trust } = Object.fromEntries(envelope.values);
  if (attested === String(!hasDiff)) yield broken("attested", attested, String(hasDiff));
  if (hasDiff !== rows.size > 0) yield broken("rows", `${rows.size}`, hasDiff ? "some" : "none");
  if (status === "clean" && maps.get("gaps")?.values.size) yield broken("gaps", "some", "none");
  if (status !== "clean" && trust === "high") yield broken("overall_trust", trust, "med or low");
}

/** @type {Rule} */
function* intent({ cfgs }) {
  const subject = cfgs.get("subject");
  if (subject?.values.get("intent_status") === "stated" && !subject.values.get("purpose")?.trim()) {
    yield fault("intent", subject, "subject.purpose", "nothing", "the purpose that was stated");
  }
}

/** @type {Rule} */
function* rowsAlone(record) {
  /** @type {Map<string, Row>} */
  const byName = new Map();
  for (const row of record.rows.values()) {
    const { id, name, status, added, removed } = row;
    const earlier = byName.get(name);
    if (earlier) {
      yield fault("path", row, `${id}.path`, showName(name), `a path that is not ${earlier.id}'s`);
    } else byName.set(name, row);

    if (status === "A" && removed > 0n) {
      yield fault("status", row, `${id}.removed`, removed, "0 for an added file");
    }
    if (status === "D" && added > 0n) {
      yield fault("status", row, `${id}.added`, added, "0 for a deleted file");
    }
    if (!isFlaggedBinary(record, row)) continue;
    if (added + removed > 0n) {
      yield fault("binary", row, id, `+${added}/-${removed}`, "+0/-0 for a binary file");
    }
    yield* binaryLabel(row);
  }
}

/** @type {Rule} */
function* groups({ rows, maps }) {
  const map = maps.get("groups");
  if (!map) return;
  /** @type {Map<string | undefined, Row[]>} */
  const members = new Map([...map.values.keys()].map((name) => [name, []]));
  for (const row of rows.values()) members.get(row.group)?.push(row);

  for (const [name, summary] of map.values) {
    const [group, actual] = [`group ${quote(name)}`, sum(members.get(name) ?? [])];
    if (actual.files === 0n) {
      yield fault("groups", map, group, "no row in it", "at least one");
      continue;
    }
    for (const [what, claimed] of figuresIn(summary)) {
      if (BigInt(claimed.replaceAll(",", "")) === actual[what]) continue;
      yield fault("groups", map, `${group}, ${what}`, claimed, `${actual[what]}, from its rows`);
    }
  }
}

const NUMBER = String.raw`\d+(?:,\d{3})*`;
const FILES = String.raw`(?<files>${NUMBER}) files?\b`;
const ADDED = String.raw`\+(?<added>${NUMBER})`;
const REMOVED = String.raw`[-−–](?<removed>${NUMBER})`;
const GAP = "[ ,;:·/]{0,3}";

/** Every part is optional, so the match must be checked for having any. */
const TALLY = new RegExp(
  String.raw`(?<=^|[\s(\[:;])(?=[\d+−–-])(?:${FILES})?(?:${GAP}${ADDED})?(?:${GAP}${REMOVED})?`,
  "g",
);

/**
 * We write `(2 files, +112/-6)`. Others leave out the brackets, the files, or a side that is
 * zero. One number alone in the middle of a sentence ("returns -1 on failure") claims nothing.
 * @type {(summary: string) => Iterable<[what: string, digits: string]>}
 */
function* figuresIn(summary) {
  for (const { 0: text, index, groups } of summary.matchAll(TALLY)) {
    const { files, added, removed } = groups ?? {};
    const [before, after] = [summary[index - 1] ?? "", summary[index + text.length] ?? ""];
    const standsAlone = after === "" || "([".includes(before || " ") && ")]".includes(after);
    if ([files, added, removed].filter(Boolean).length < (standsAlone ? 1 : 2)) continue;
    if (files) yield ["files", files];
    if (added || removed) yield* Object.entries({ added: added ?? "0", removed: removed ?? "0" });
  }
}

/** Words, which git cannot vouch for. */
const WRITTEN = ["label", "group", "purpose"];

/** @type {Rule} */
function* provenance({ cfgs, rows, maps }) {
  const map = maps.get("provenance");
  if (!map) return;
  const exists = (/** @type {string} */ id) =>
    cfgs.has(id) || rows.has(id) || id === "file.*" && rows.size > 0;

  for (const [target, claim] of map.values) {
    const [, id = "", key] = /^(recap|subject|file\.[^.]+)(?:\.(.+))?$/s.exec(target) ?? [];
    const keys = SHAPES[shapeOf(id) ?? "file"];
    const subject = `provenance of ${quote(target)}`;
    if (!exists(id) || key !== undefined && !keys.has(key)) {
      yield fault("provenance", map, subject, "no such value", "a value that is in the record");
    } else if (!/^[^:]+:(?:high|med|low)(?::|$)/.test(claim)) {
      yield fault("provenance", map, subject, quote(claim), "source:trust:method");
    } else if (claim.startsWith("git-attested:")) {
      const unattested = cfgs.get("recap")?.values.get("attested") === "false";
      if (!unattested && !WRITTEN.includes(key ?? "")) continue;
      const why = unattested ? "the record is not attested" : "git writes no words";
      yield fault("provenance", map, subject, "git-attested", `another source, as ${why}`);
    }
  }
}

/** @type {Rule} */
function* rowMaps({ rows, maps }) {
  for (const name of ["renames", "flags", "kinds", "causes"]) {
    const map = maps.get(name);
    if (!map) continue;
    for (const id of map.values.keys()) {
      // Another writer may have a map of the same name, keyed its own way.
      if (shapeOf(id) !== "file") continue;
      const row = rows.get(id);
      if (!row) yield fault("structure", map, `@MAP ${name}`, quote(id), "the id of a row");
      else if (name === "renames" && row.status !== "R") {
        yield fault("status", row, `${id}.status`, row.status, "R, since it has an old path");
      }
    }
  }
}

const CAUSE = /^(read|formatting|comments|moved|repeated|generated)=(0|[1-9]\d*)$/;

/**
 * Every changed line has one cause, so a row's causes must add up to git's two counts.
 * @type {Rule}
 */
function* causes({ rows, maps }) {
  const map = maps.get("causes");
  // Another writer may have a map of the same name, and will not say what derived it.
  if (!maps.get("derived")?.values.has("version")) return;
  for (const row of rows.values()) {
    const text = map?.values.get(row.id) ?? "";
    const parts = text === "" ? [] : text.split(" ").map((part) => CAUSE.exec(part));
    const sum = parts.reduce((total, part) => total + BigInt(part?.[2] ?? 0), 0n);
    const [at, subject, changed] = [map ?? row, `the causes of ${row.id}`, row.added + row.removed];
    if (parts.includes(null) || new Set(parts.map((part) => part?.[1])).size < parts.length) {
      yield fault("causes", at, subject, quote(text), "each cause once, as in read=3 moved=8");
    } else if (sum !== changed) {
      yield fault("causes", at, subject, sum, `${changed}, from its counts`);
    }
  }
}
