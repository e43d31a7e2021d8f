import { tally } from "../../recap/tally.ts";
import type { Arranged } from "./arrange.ts";
import { type Entry, SMALLEST_FOLD } from "./entry.ts";

/** Ends each group in one row that stands for every entry not kept. */
export function foldRest(groups: readonly Arranged[], kept: ReadonlySet<Entry>): Arranged[] {
  return groups.map((group) => {
    const hidden = group.entries.filter((entry) => !kept.has(entry));
    const rows = hidden.flatMap((entry) => entry.rows);
    if (rows.length < SMALLEST_FOLD) return group;
    const shown = group.entries.filter((entry) => kept.has(entry));
    return { ...group, entries: [...shown, { type: "rest", rows }] };
  });
}

/** The last resort: keeps the first groups and makes one of the others. */
export function mergeGroups(groups: readonly Arranged[], keep: number): Arranged[] {
  const others = groups.slice(keep);
  if (others.length < 2) return [...groups];
  return [...groups.slice(0, keep), {
    name: keep === 0 ? "all groups" : "other groups",
    summary: "",
    rows: others.flatMap((group) => group.rows),
    entries: others.flatMap((group) => group.entries),
    ...tally(others),
  }];
}
