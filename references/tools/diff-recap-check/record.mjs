/** Reads a `diff-recap/1` record: which YON records it has, and whether each value is well formed. */
import { rawName } from "./evidence.mjs";
import { fault, quote } from "./fault.mjs";
import { shapeOf, SHAPES, TIME } from "./schema.mjs";
import { readYon, textOf } from "./yon.mjs";

/** @import { Fault } from "./fault.mjs" */
/** @import { Scalar, YonRecord } from "./yon.mjs" */

/** @typedef {{ line: number, values: Map<string, string> }} Table A `@CFG` or a `@MAP`. */

/**
 * One file. Counts are bigints, since a float takes 2^53 and 2^53 + 1 for the same number.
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
 * @property {Map<string, Table>} cfgs The envelope and the subject, less any malformed value.
 * @property {Map<string, Row>} rows By id.
 * @property {Map<string, Table>} maps By name.
 * @property {boolean} whole Whether every row could be read. If not, sums prove nothing.
 */

/** Each of these can change what an earlier or later record says. */
const REWRITING_TAGS = ["PATCH", "VOID", "REDACTION", "DEF"];

const HOLDERS = {
  set: { form: "fields", example: "set=[key=value]", beside: ["id", "rid"] },
  pairs: { form: "pairs", example: 'pairs=["key"->"value"]', beside: ["name", "id", "rid"] },
};

/** @typedef {Record<string, string | undefined>} Values */

/** A row as diff-recap spells it, with no escape. Such a row is well formed, and is read at a stroke. */
const PLAIN_ROW =
  /^@CFG id=(file\.\w+) \| set=\[path="([^"\\]*)",status=([AMDR]),added:int=(0|[1-9]\d*),removed:int=(0|[1-9]\d*),group=([\w-]+),label="([^"\\]*)"\]$/;

const IMPOSSIBLE_PATH = /(?:^|\/)(?:\.{0,2}|\.git)(?:\/|$)|\0/;

/** @type {(text: string) => { record: RecapRecord, faults: Fault[] }} */
export function readRecapRecord(text) {
  /** @type {RecapRecord} */
  const record = { cfgs: new Map(), rows: new Map(), maps: new Map(), whole: true };
  /** @type {Fault[]} */
  const faults = [];

  /** @type {(yon: YonRecord) => void} */
  const visit = (yon) => {
    if (yon.tag === "CFG") addCfg(record, yon, faults);
    else if (yon.tag === "MAP") {
      const [name, { values }] = [textOf(yon, "name") ?? "", listOf(yon, "pairs", faults)];
      if (name && !record.maps.has(name)) record.maps.set(name, { line: yon.line, values });
      else {faults.push(
          fault("structure", yon, "@MAP name", quote(name), "a name that no other has"),
        );}
    } else if (REWRITING_TAGS.includes(yon.tag)) {
      faults.push(fault("structure", yon, "tag", `@${yon.tag}`, "no record that rewrites another"));
    } else if (yon.tag === "STAMP" && !TIME.accepts(textOf(yon, "ts") ?? "")) {
      faults.push(fault("value", yon, "@STAMP ts", quote(textOf(yon, "ts") ?? ""), TIME.expected));
    }
  };
  const syntax = readYon(text, visit, (source, line) => {
    const { 1: id, 2: path, 3: status, 4: added, 5: removed, 6: group, 7: label } =
      PLAIN_ROW.exec(source) ?? [];
    if (!id || record.rows.has(id)) return false;
    addRow(record, id, line, { path, status, added, removed, group, label }, faults);
    return true;
  });
  if (syntax.length > 0) {
    return { record: { ...record, whole: false }, faults: syntax.concat(faults) };
  }

  for (const id of ["recap", "subject"].filter((id) => !record.cfgs.has(id))) {
    faults.push(fault("structure", { line: 1 }, `@CFG id=${id}`, "none", "one"));
  }
  return { record, faults };
}

/** @type {(record: RecapRecord, yon: YonRecord, faults: Fault[]) => void} */
function addCfg(record, yon, faults) {
  const id = textOf(yon, "id") ?? "";
  const shape = shapeOf(id);
  if (!shape || record.cfgs.has(id) || record.rows.has(id)) {
    const expected = shape ? "each id once" : "recap, subject or file.<name>";
    faults.push(fault("structure", yon, "@CFG id", quote(id), expected));
    return;
  }

  const keys = SHAPES[shape];
  const { items, values } = listOf(yon, "set", faults);
  for (const { key, type, value } of items) {
    const wanted = keys.get(key);
    if (!wanted) {
      faults.push(fault("keys", yon, id, `the key ${key}`, `only ${[...keys.keys()].join(", ")}`));
    } else if (type && type !== wanted.type) {
      faults.push(fault("value", yon, `${id}.${key}`, `type ${type}`, `type ${wanted.type}`));
    } else if (!wanted.accepts(value)) {
      faults.push(fault("value", yon, `${id}.${key}`, quote(value), wanted.expected));
    } else continue;
    values.delete(key);
  }
  for (const [key, { optional, expected }] of values.size < keys.size ? keys : []) {
    if (optional || items.some((item) => item.key === key)) continue;
    faults.push(fault("keys", yon, `${id}.${key}`, "nothing", expected));
  }
  if (shape === "file") addRow(record, id, yon.line, Object.fromEntries(values), faults);
  else record.cfgs.set(id, { line: yon.line, values });
}

/** @type {(record: RecapRecord, id: string, line: number, values: Values, faults: Fault[]) => void} */
function addRow(record, id, line, { path, status, added, removed, group, label }, faults) {
  if (path === undefined || !status || !added || !removed) {
    record.whole = false;
    return;
  }
  const name = rawName(path);
  if (IMPOSSIBLE_PATH.test(name)) {
    faults.push(fault("path", { line }, `${id}.path`, quote(path), "a path that git could report"));
  }
  record.rows.set(id, {
    id,
    line,
    name,
    status,
    added: BigInt(added),
    removed: BigInt(removed),
    group,
    label,
  });
}

/**
 * A record's one list. A field beside it, or a key twice in it, could be taken for the real value.
 * @param {YonRecord} yon
 * @param {keyof typeof HOLDERS} holder
 * @param {Fault[]} faults
 * @returns {{ items: Scalar[], values: Map<string, string> }}
 */
function listOf(yon, holder, faults) {
  const { form, example, beside } = HOLDERS[holder];
  /** @type {(found: string, expected: string) => number} */
  const refuse = (found, expected) =>
    faults.push(fault("structure", yon, `@${yon.tag}`, found, expected));

  for (const { key, value } of yon.fields.values()) {
    if (key === holder || beside.includes(key) && typeof value === "string") continue;
    refuse(`the field ${key}`, `only ${beside.join(", ")} and ${holder}`);
  }
  const list = yon.fields.get(holder)?.value;
  const items = typeof list === "object" && list.form !== "plain" && list.form === form
    ? list.items
    : [];
  if (typeof list !== "object" || list.items.length > items.length) {
    refuse(list === undefined ? `no ${holder}` : `another form of ${holder}`, example);
  }
  const values = new Map();
  for (const { key, value } of items) {
    if (values.has(key)) refuse(`the key ${quote(key)} twice`, "each key once");
    values.set(key, value);
  }
  return { items, values };
}
