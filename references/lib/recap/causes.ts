import type { Cause, Causes, Counts } from "./types.ts";

/** In the order that they are shown. */
export const CAUSES: readonly Cause[] = [
  "read",
  "formatting",
  "comments",
  "moved",
  "repeated",
  "generated",
];

type Changed = Counts & { readonly lines?: Causes };

export function noCauses(): Record<Cause, number> {
  return { read: 0, formatting: 0, comments: 0, moved: 0, repeated: 0, generated: 0 };
}

/** A line that was not examined is one to read. */
export function toRead({ lines, added, removed }: Changed): number {
  return lines?.read ?? added + removed;
}

export function sumToRead(rows: readonly Changed[]): number {
  return rows.reduce((sum, row) => sum + toRead(row), 0);
}

export function sumCauses(rows: readonly Changed[]): Causes {
  const sum = noCauses();
  for (const { lines } of rows) {
    for (const cause of CAUSES) sum[cause] += lines?.[cause] ?? 0;
  }
  return { ...sum, read: sumToRead(rows) };
}
