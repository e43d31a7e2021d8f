/** YON's syntax, as much of it as a recap needs. */

/** A value that is written without quotes. */
export class Bare {
  constructor(readonly text: string, readonly type?: "ts") {}
}

export type Value = string | number | boolean | Bare;

const ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\\\",
  '"': '\\"',
  "\n": "\\n",
  "\t": "\\t",
};

/** YON has these four escapes and no others, so JSON's encoding would corrupt a value. */
function quote(text: string): string {
  return `"${text.replace(/[\\"\n\t]/g, (char) => ESCAPES[char] ?? char)}"`;
}

function fieldsOf(values: Readonly<Record<string, Value>>): string[] {
  return Object.keys(values).map((key) => field(key, values[key] ?? ""));
}

function field(key: string, value: Value): string {
  if (value instanceof Bare) return `${key}${value.type ? `:${value.type}` : ""}=${value.text}`;
  if (typeof value === "string") return `${key}=${quote(value)}`;
  return `${key}:${typeof value === "number" ? "int" : "bool"}=${value}`;
}

/** `@TAG key=value | key=value`. */
export function record(tag: string, fields: Readonly<Record<string, Value>>): string {
  return `@${tag} ${fieldsOf(fields).join(" | ")}`;
}

/**
 * A `@CFG` record.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(cfg("a", { path: "x\ty", n: 2 }), '@CFG id=a | set=[path="x\\ty",n:int=2]');
 * ```
 */
export function cfg(id: string, set: Readonly<Record<string, Value>>): string {
  return `@CFG id=${id} | set=[${fieldsOf(set).join(",")}]`;
}

/** A `@MAP` record, or none where there are no pairs. */
export function map(name: string, pairs: readonly (readonly [string, string])[]): string[] {
  const items = pairs.map(([key, value]) => `${quote(key)}->${quote(value)}`);
  return items.length > 0 ? [`@MAP name=${name} | pairs=[${items.join(",")}]`] : [];
}
