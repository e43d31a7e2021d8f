import type { Cause, Causes, Counts } from "./types.ts";

type Changed = Counts & { readonly lines?: Causes };

/** In the order that they are shown. */
export function noCauses(): Record<Cause, number> {
  return { read: 0, formatting: 0, comments: 0, moved: 0, repeated: 0, generated: 0 };
}

export const CAUSES = Object.keys(noCauses()) as readonly Cause[];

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
