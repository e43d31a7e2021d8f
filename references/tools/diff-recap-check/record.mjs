/** Reads a `diff-recap/1` record: which YON records it has, and whether each value is well formed. */
import { fault, quote } from "./fault.mjs";
import { isPossible, toRaw, unquoted } from "./names.mjs";
import { shapeOf, SHAPES, TIME } from "./schema.mjs";
import { readYon, textOf } from "./yon.mjs";

/** @import { Fault } from "./fault.mjs" */
/** @import { Shape } from "./schema.mjs" */
/** @import { YonRecord } from "./yon.mjs" */
/** @import { Scalar } from "./yon_fields.mjs" */

/**
 * A `@CFG` or a `@MAP`. A `@CFG` holds only those of its values that are well formed.
 *
 * @typedef {{ line: number, values: Map<string, string> }} Table
 */

/**
 * One file. Counts are bigints, since a float takes 2^53 and 2^53 + 1 for the same number.
 *
 * @typedef {object} Row
 * @property {string} id
 * @property {number} line
 * @property {string} name The path, as a raw string.
 * @property {string} status
 * @property {bigint} added
 * @property {bigint} removed
 * @property {string} [group]
 * @property {string} [label]
 */

/**
 * @typedef {object} RecapRecord
 * @property {Map<string, Table>} cfgs The envelope and the subject, by id.
 * @property {Map<string, Row>} rows By id.
 * @property {Map<string, Table>} maps By name.
 * @property {boolean} whole Whether every row could be read. If not, sums prove nothing.
 */

/** Each of these can change what an earlier or later record says. */
const REWRITING_TAGS = ["PATCH", "VOID", "REDACTION", "DEF"];

/**
 * @param {string} text
 * @returns {{ record: RecapRecord, faults: Fault[] }}
 */
export function readRecapRecord(text) {
  /** @type {RecapRecord} */
  const record = { cfgs: new Map(), rows: new Map(), maps: new Map(), whole: true };
  /** @type {Fault[]} */
  const faults = [];

  const syntax = readYon(text, (yon) => {
    if (yon.tag === "CFG") addCfg(record, yon, faults);
    else if (yon.tag === "MAP") addMap(record, yon, faults);
    else if (REWRITING_TAGS.includes(yon.tag)) {
      faults.push(fault("structure", yon, "tag", `@${yon.tag}`, "no record that rewrites another"));
    } else if (yon.tag === "STAMP" && !TIME.accepts(textOf(yon, "ts") ?? "")) {
      faults.push(fault("value", yon, "@STAMP ts", quote(textOf(yon, "ts") ?? ""), TIME.expected));
    }
  });
  if (syntax.length > 0) {
    return { record: { ...record, whole: false }, faults: syntax.concat(faults) };
  }

  for (const id of ["recap", "subject"].filter((id) => !record.cfgs.has(id))) {
    faults.push(fault("structure", { line: 1 }, `@CFG id=${id}`, "none", "one"));
  }
  return { record, faults };
}

/**
 * @param {RecapRecord} record
 * @param {YonRecord} yon
 * @param {Fault[]} faults
 * @returns {void}
 */
function addCfg(record, yon, faults) {
  const id = textOf(yon, "id") ?? "";
  const shape = shapeOf(id);
  if (!shape || record.cfgs.has(id) || record.rows.has(id)) {
    const expected = shape ? "each id once" : "recap, subject or file.<name>";
    faults.push(fault("structure", yon, "@CFG id", quote(id), expected));
    return;
  }
  const values = readValues(shape, id, listOf(yon, "set", faults), yon, faults);
  if (shape !== "file") {
    record.cfgs.set(id, { line: yon.line, values });
    return;
  }

  const path = values.get("path");
  const status = values.get("status");
  const added = values.get("added");
  const removed = values.get("removed");
  if (path === undefined || !status || !added || !removed) {
    record.whole = false;
    return;
  }
  const name = unquoted(toRaw(path)) ?? "";
  if (!isPossible(name)) {
    faults.push(fault("path", yon, `${id}.path`, quote(path), "a path that git could report"));
  }
  record.rows.set(id, {
    id,
    line: yon.line,
    name,
    status,
    added: BigInt(added),
    removed: BigInt(removed),
    group: values.get("group"),
    label: values.get("label"),
  });
}

/**
 * @param {Shape} shape
 * @param {string} id
 * @param {Scalar[]} items
 * @param {YonRecord} at
 * @param {Fault[]} faults
 * @returns {Map<string, string>} The values that are well formed.
 */
function readValues(shape, id, items, at, faults) {
  const values = new Map();
  const keys = SHAPES[shape];
  for (const { key, type, value } of items) {
    const wanted = keys.get(key);
    if (!wanted) {
      faults.push(fault("keys", at, id, `the key ${key}`, `only ${[...keys.keys()].join(", ")}`));
    } else if (type && type !== wanted.type) {
      faults.push(fault("value", at, `${id}.${key}`, `type ${type}`, `type ${wanted.type}`));
    } else if (!wanted.accepts(value)) {
      faults.push(fault("value", at, `${id}.${key}`, quote(value), wanted.expected));
    } else values.set(key, value);
  }
  if (values.size === keys.size) return values;
  for (const [key, { optional, expected }] of keys) {
    if (optional || values.has(key) || items.some((item) => item.key === key)) continue;
    faults.push(fault("keys", at, `${id}.${key}`, "nothing", expected));
  }
  return values;
}

/**
 * @param {RecapRecord} record
 * @param {YonRecord} yon
 * @param {Fault[]} faults
 * @returns {void}
 */
function addMap({ maps }, yon, faults) {
  const name = textOf(yon, "name") ?? "";
  const values = new Map(listOf(yon, "pairs", faults).map(({ key, value }) => [key, value]));
  if (name && !maps.has(name)) maps.set(name, { line: yon.line, values });
  else faults.push(fault("structure", yon, "@MAP name", quote(name), "a name that no other has"));
}

const HOLDERS = {
  set: { form: "fields", example: "set=[key=value]", beside: ["id", "rid"] },
  pairs: { form: "pairs", example: 'pairs=["key"->"value"]', beside: ["name", "id", "rid"] },
};

/**
 * The items of a record's one list. A field beside it, or a key twice in it, could be taken for
 * the real value.
 *
 * @param {YonRecord} yon
 * @param {keyof typeof HOLDERS} holder
 * @param {Fault[]} faults
 * @returns {Scalar[]}
 */
function listOf(yon, holder, faults) {
  const { form, example, beside } = HOLDERS[holder];
  const refuse = (/** @type {string} */ found, /** @type {string} */ expected) =>
    faults.push(fault("structure", yon, `@${yon.tag}`, found, expected));

  for (const { key, value } of yon.fields.values()) {
    if (key === holder || beside.includes(key) && typeof value === "string") continue;
    refuse(`the field ${key}`, `only ${beside.join(", ")} and ${holder}`);
  }
  const list = yon.fields.get(holder)?.value;
  if (typeof list === "object" && list.items.length === 0) return [];
  if (typeof list !== "object" || list.form === "plain" || list.form !== form) {
    refuse(list === undefined ? `no ${holder}` : `another form of ${holder}`, example);
    return [];
  }
  const seen = new Set();
  for (const { key } of list.items) {
    if (seen.has(key)) refuse(`the key ${quote(key)} twice`, "each key once");
    seen.add(key);
  }
  return list.items;
}
