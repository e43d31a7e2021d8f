/**
 * Reads a `diff-recap/1` record by its frozen keys, and says which values are not well formed.
 * `references/recap-schema.yon` has the same keys.
 */
import { rawName } from "./evidence.mjs";
import { fault, quote } from "./fault.mjs";
import { readYon, textOf } from "./yon.mjs";

/** @import { Fault } from "./fault.mjs" */
/** @import { Scalar, YonRecord } from "./yon.mjs" */

/**
 * @typedef {object} Key
 * @property {"str" | "int" | "bool" | "ts"} type
 * @property {string} expected What a good value is, in words.
 * @property {(value: string) => boolean} accepts
 * @property {boolean} [optional] Other writers may leave it out.
 * @property {readonly string[]} [choices]
 */

/** @type {(type: Key["type"], expected: string, pattern: RegExp) => Key} */
function matching(type, expected, pattern) {
  return { type, expected, accepts: (value) => pattern.test(value) };
}

/** @type {(...choices: string[]) => Key} */
function oneOf(...choices) {
  const type = choices.includes("true") ? "bool" : "str";
  return { type, expected: choices.join(" or "), accepts: (one) => choices.includes(one), choices };
}

/** @type {(key: Key) => Key} */
const optional = (key) => ({ ...key, optional: true });

const TEXT = matching("str", "text", /^/);
const FILLED = matching("str", "some text", /\S/);
const COUNT = matching("int", "a whole number with no sign or leading zero", /^(?:0|[1-9]\d*)$/);

/** @type {Key} */
const TIME = {
  type: "ts",
  expected: "a time such as 2026-01-02T03:04:05Z",
  accepts(value) {
    const [, day] = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/
      .exec(value) ?? [];
    // Date takes 30 February for 2 March.
    return day !== undefined && !Number.isNaN(Date.parse(value)) &&
      new Date(day).toISOString().startsWith(day);
  },
};

export const SHAPES = {
  recap: new Map(Object.entries({
    schema_version: oneOf("diff-recap/1"),
    computed_at: TIME,
    ephemeral: oneOf("true"),
    tool: oneOf("diff-recap"),
    range: FILLED,
    repo: optional(TEXT),
    total_files: COUNT,
    total_added: COUNT,
    total_removed: COUNT,
    attested: oneOf("true", "false"),
    gate_status: oneOf("clean", "partial", "barren"),
    overall_trust: optional(oneOf("high", "med", "low")),
  })),
  subject: new Map(Object.entries({
    name: TEXT,
    kind: FILLED,
    purpose: optional(TEXT),
    intent_status: optional(oneOf("stated", "inferred", "absent")),
  })),
  file: new Map(Object.entries({
    path: TEXT,
    status: oneOf("A", "M", "D", "R"),
    added: COUNT,
    removed: COUNT,
    group: optional(TEXT),
    label: optional(TEXT),
  })),
};

/** @type {(cfgId: string) => keyof typeof SHAPES | undefined} */
export function shapeOf(id) {
  if (id === "recap" || id === "subject") return id;
  return /^file\.[\w-]+$/.test(id) ? "file" : undefined;
}

/** @typedef {{ line: number, values: Map<string, string> }} Table A `@CFG` or a `@MAP`. */

/**
 * One file, whose `name` is its path as a raw string.
 * @typedef {{ id: string, line: number, name: string, status: string } & Counts & Words} Row
 * @typedef {{ added: bigint, removed: bigint }} Counts A float takes 2^53 + 1 for 2^53.
 * @typedef {{ group?: string, label?: string }} Words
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
  /** @type {(...parts: Parameters<typeof fault>) => void} */
  const refuse = (...parts) => void faults.push(fault(...parts));

  /** @type {(yon: YonRecord) => void} */
  function add(yon) {
    const { tag, line } = yon;
    if (tag === "CFG") addCfg(yon);
    else if (tag === "MAP") {
      const [name = "", { values }] = [textOf(yon, "name"), listOf(yon, "pairs")];
      if (name && !record.maps.has(name)) record.maps.set(name, { line, values });
      else refuse("structure", yon, "@MAP name", quote(name), "a name that no other has");
    } else if (REWRITING_TAGS.includes(tag)) {
      refuse("structure", yon, "tag", `@${tag}`, "no record that rewrites another");
    } else if (tag === "STAMP" && !TIME.accepts(textOf(yon, "ts") ?? "")) {
      refuse("value", yon, "@STAMP ts", quote(textOf(yon, "ts") ?? ""), TIME.expected);
    }
  }

  /** @type {(yon: YonRecord) => void} */
  function addCfg(yon) {
    const id = textOf(yon, "id") ?? "";
    const shape = shapeOf(id);
    if (!shape || record.cfgs.has(id) || record.rows.has(id)) {
      const expected = shape ? "each id once" : "recap, subject or file.<name>";
      return refuse("structure", yon, "@CFG id", quote(id), expected);
    }
    const [keys, { items, values }] = [SHAPES[shape], listOf(yon, "set")];
    for (const { key, type, value } of items) {
      const [wanted, subject] = [keys.get(key), `${id}.${key}`];
      if (!wanted) refuse("keys", yon, id, `the key ${key}`, `only ${[...keys.keys()].join(", ")}`);
      else if (type && type !== wanted.type) {
        refuse("value", yon, subject, `type ${type}`, `type ${wanted.type}`);
      } else if (wanted.accepts(value)) continue;
      else refuse("value", yon, subject, quote(value), wanted.expected);
      values.delete(key);
    }
    for (const [key, { optional, expected }] of keys) {
      const isGiven = items.some((item) => item.key === key);
      if (!optional && !isGiven) refuse("keys", yon, `${id}.${key}`, "nothing", expected);
    }
    if (shape === "file") addRow(id, yon.line, Object.fromEntries(values));
    else record.cfgs.set(id, { line: yon.line, values });
  }

  /** @type {(id: string, line: number, values: Record<string, string | undefined>) => void} */
  function addRow(id, line, { path, status, added, removed, group, label }) {
    if (path === undefined || !status || !added || !removed) {
      record.whole = false;
      return;
    }
    const name = rawName(path);
    if (IMPOSSIBLE_PATH.test(name)) {
      refuse("path", { line }, `${id}.path`, quote(path), "a path that git could report");
    }
    const counts = { added: BigInt(added), removed: BigInt(removed) };
    record.rows.set(id, { id, line, name, status, group, label, ...counts });
  }

  /**
   * A record's one list. A field beside it, or a key twice in it, could pass for the real value.
   * @type {(yon: YonRecord, holder: "set" | "pairs") => { items: Scalar[] } & Pick<Table, "values">}
   */
  function listOf(yon, holder) {
    const { form, example, beside } = HOLDERS[holder];
    /** @type {(found: string, expected: string) => void} */
    const misshapen = (found, expected) => refuse("structure", yon, `@${yon.tag}`, found, expected);
    for (const { key, value } of yon.fields.values()) {
      if (key === holder || beside.includes(key) && typeof value === "string") continue;
      misshapen(`the field ${key}`, `only ${beside.join(", ")} and ${holder}`);
    }
    const list = yon.fields.get(holder)?.value;
    const isList = typeof list === "object";
    const items = isList && list.form !== "plain" && list.form === form ? list.items : [];
    if (!isList || list.items.length > items.length) {
      misshapen(list === undefined ? `no ${holder}` : `another form of ${holder}`, example);
    }
    const values = new Map();
    for (const { key, value } of items) {
      if (values.has(key)) misshapen(`the key ${quote(key)} twice`, "each key once");
      values.set(key, value);
    }
    return { items, values };
  }

  const syntax = readYon(text, add, (source, line) => {
    const [, id, path, status, added, removed, group, label] = PLAIN_ROW.exec(source) ?? [];
    if (!id || record.rows.has(id)) return false;
    addRow(id, line, { path, status, added, removed, group, label });
    return true;
  });
  if (syntax.length > 0) record.whole = false;
  for (const id of syntax.length > 0 ? [] : ["recap", "subject"]) {
    if (!record.cfgs.has(id)) refuse("structure", { line: 1 }, `@CFG id=${id}`, "none", "one");
  }
  return { record, faults: syntax.concat(faults) };
}
