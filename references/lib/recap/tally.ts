/** The sums of rows: in all, by group and by kind. */
import { isKind, KINDS } from "./kinds.ts";
import type { Cause, Causes, Counts, GateStatus, Group, Labelled, Recap, Row } from "./types.ts";
import type { Tally } from "./types.ts";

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

/** The groups that have rows: described ones first, then other written ones, then the kinds. */
export function groupRows({ rows, groups: described }: Labelled): Group[] {
  const members = Map.groupBy(rows, (row) => row.group);
  const written = members.keys().filter((name) => !isKind(name));
  return [...new Set([...described.keys(), ...written, ...KINDS])].flatMap((name) => {
    const rows = members.get(name);
    return rows ? [{ name, summary: described.get(name) ?? "", rows, ...tally(rows) }] : [];
  });
}

/** The change split by kind, whatever groups the labels chose. */
export function tallyKinds(rows: readonly Row[]): Recap["kinds"] {
  const members = Map.groupBy(rows, (row) => row.kind);
  return KINDS
    .map((kind) => ({ kind, ...tally(members.get(kind) ?? []) }))
    .filter(({ files }) => files > 0);
}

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
