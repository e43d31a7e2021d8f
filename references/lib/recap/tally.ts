import type { Counts, GateStatus, Tally } from "./types.ts";

/** Sums rows, which count as one file each, and tallies, which say how many they stand for. */
export function tally(items: Iterable<Counts & { readonly files?: number }>): Tally {
  const sum = { files: 0, added: 0, removed: 0 };
  for (const { files = 1, added, removed } of items) {
    sum.files += files;
    sum.added += added;
    sum.removed += removed;
  }
  return sum;
}

/** Only whole evidence of a real change is called clean. */
export function gateStatusOf(rows: readonly Counts[], gaps: readonly string[]): GateStatus {
  if (rows.length === 0) return "barren";
  return gaps.length > 0 ? "partial" : "clean";
}
