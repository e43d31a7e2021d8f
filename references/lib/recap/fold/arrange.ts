import type { Group, Recap } from "../types.ts";
import { type Entry, heaviestFirst, weightOf } from "./entry.ts";

/** A group with its rows arranged for showing. */
export interface Arranged extends Group {
  readonly entries: readonly Entry[];
}

/** Puts what matters most at the top of each group. */
export function arrange({ groups }: Recap): Arranged[] {
  return groups.map((group) => {
    const files = group.rows.map((row): Entry => ({ type: "file", rows: [row] }));
    return { ...group, entries: heaviestFirst(files, weightOf) };
  });
}
