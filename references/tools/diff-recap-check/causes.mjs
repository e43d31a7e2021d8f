/** Every changed line has one cause, so a row's causes must add up to git's two counts. */
import { fault, quote } from "./fault.mjs";

/** @import { Rule } from "./rules.mjs" */

const CAUSE = /^(read|formatting|comments|moved|repeated|generated)=(0|[1-9]\d*)$/;

/** @type {Rule} */
export function* causes({ rows, maps }) {
  const map = maps.get("causes");
  // Another writer may have a map of the same name, and will not say what derived it.
  if (!maps.get("derived")?.values.has("version")) return;
  for (const row of rows.values()) {
    const text = map?.values.get(row.id) ?? "";
    const parts = text === "" ? [] : text.split(" ").map((part) => CAUSE.exec(part));
    const subject = `the causes of ${row.id}`;
    if (parts.includes(null) || new Set(parts.map((part) => part?.[1])).size < parts.length) {
      yield fault(
        "causes",
        map ?? row,
        subject,
        quote(text),
        "each cause once, as in read=3 moved=8",
      );
      continue;
    }
    const sum = parts.reduce((total, part) => total + BigInt(part?.[2] ?? 0), 0n);
    const changed = row.added + row.removed;
    if (sum !== changed) {
      yield fault("causes", map ?? row, subject, sum, `${changed}, from its counts`);
    }
  }
}
