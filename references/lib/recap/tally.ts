import type { Counts, Tally } from "./types.ts";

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
