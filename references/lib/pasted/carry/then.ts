/** What can still be learnt of the change that an old recap was of. */
import type { Comparison } from "../../git/diff.ts";
import { ownChanges } from "../../git/hunks.ts";
import { ruleRows } from "../../recap/rule_rows.ts";
import { tally } from "../../recap/tally.ts";
import type { Derived, Gathered, Row } from "../../recap/types.ts";
import { counts, sized } from "../../view/document.ts";
import { linesOf } from "../../view/table.ts";
import { reread, truthOf } from "../reread.ts";
import { type Item, itemsOf, rangeOf, type Shown } from "../shown.ts";

export interface Then {
  readonly rows: readonly Row[];
  readonly derived?: Derived;
  /** Whether a file's own change is still what it was under that path. */
  isSame(path: string, now: Row): boolean;
  readonly isAllSame: boolean;
}

/** By the old commits, if this clone has them. */
export async function thenByCommits(
  shown: Shown,
  { changes }: Gathered,
  comparison: Comparison,
  readsCode: boolean,
): Promise<Then | undefined> {
  const range = rangeOf(shown);
  const reading = range && await reread(comparison.repository, range);
  if (!reading) return undefined;
  const [old, now] = await Promise.all([
    ownChanges(reading.comparison, reading.changes),
    ownChanges(comparison, changes),
  ]);
  return {
    ...readsCode
      ? await truthOf(reading)
      : { rows: ruleRows({ changes: reading.changes, attributes: new Map() }) },
    isSame: (path, row) => old.get(path) === now.get(row.path),
    isAllSame: old.size === now.size &&
      changes.every(({ path }) => old.get(path) === now.get(path)),
  };
}

export function thenByCounts(shown: Shown, { derived }: Gathered, rows: readonly Row[]): Then {
  const listed = new Map(itemsOf(shown, "file").map((item) => [item.path, item]));
  const folded = tally(itemsOf(shown, "fold"));
  const areFoldsSame = sized(folded) === sized(tally(rows.filter(({ path }) => !listed.has(path))));
  const isSame = (path: string, row: Row): boolean => {
    const old = listed.get(path);
    return old ? counts(old) === counts(row) : areFoldsSame;
  };
  const { content } = rangeOf(shown) ?? {};
  return {
    rows: folded.files > 0 ? rows : rows.filter(({ path }) => listed.has(path)),
    isSame,
    isAllSame: rows.every((row) => isSame(row.path, row)) &&
      listed.size + folded.files === rows.length &&
      (!content || content === (derived?.basis.content ?? content)),
  };
}

/**
 * Works out which files the folds stood for, from their sums. One that cannot be told has none.
 *
 * @param folds Each with the name of its group.
 * @param unlisted The files that had no row of their own.
 */
export function foldedFiles(
  folds: ReadonlyMap<Item<"fold">, string>,
  unlisted: readonly Row[],
): Map<Item, readonly Row[]> {
  const found = new Map<Item, readonly Row[]>();
  const taken = new Set<Row>();
  const inFolder = ({ folders }: Item<"fold">): Row[] =>
    unlisted.filter((row) => !taken.has(row) && row.path.startsWith(folders.at(-1) ?? ""));

  // Each fold that is settled narrows the others, so they are tried twice.
  for (const [fold, group] of [...folds, ...folds]) {
    if (found.has(fold)) continue;
    const exact = [inFolder(fold).filter(({ kind }) => kind === group), inFolder(fold)]
      .flatMap((all) => [...linesOf(all).map(({ rows }) => rows), all])
      .find((rows) => sized(tally(rows)) === sized(fold));
    if (exact) found.set(fold, exact);
    exact?.forEach((row) => taken.add(row));
  }
  // The last one has whatever is left in its folder, even where the counts have moved on.
  const [last, other] = folds.keys().filter((fold) => !found.has(fold));
  return last && !other ? found.set(last, inFolder(last)) : found;
}
