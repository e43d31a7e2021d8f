/** The frozen keys of a `diff-recap/1` record. `references/recap-schema.yon` says the same. */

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
export const TIME = {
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

/** @typedef {"recap" | "subject" | "file"} Shape */

/** @type {Readonly<Record<Shape, ReadonlyMap<string, Key>>>} */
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

/** @type {(cfgId: string) => Shape | undefined} */
export function shapeOf(id) {
  if (id === "recap" || id === "subject") return id;
  return /^file\.[\w-]+$/.test(id) ? "file" : undefined;
}
