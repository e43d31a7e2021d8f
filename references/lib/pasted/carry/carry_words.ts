/** Lays the words of the recap that is being replaced over a new one's rows. */
import { shownPath } from "../../base/paths.ts";
import { firstFew } from "../../base/text.ts";
import type { Comparison } from "../../git/diff.ts";
import { ownChanges } from "../../git/own_changes.ts";
import { OLDER } from "../../recap/older.ts";
import { ruleRows } from "../../recap/rule_rows.ts";
import { tally } from "../../recap/tally.ts";
import type { Gathered, Labelled, Row } from "../../recap/types.ts";
import { counts, sized } from "../../view/phrases.ts";
import { rangeOf } from "../claims.ts";
import { findRecaps } from "../read/find_recaps.ts";
import { seenIn } from "../read/seen_lines.ts";
import { reread, truthOf } from "../reread.ts";
import { itemsOf, type Shown } from "../shown.ts";
import { foldedFiles } from "./folded_files.ts";
import { type OldRow, oldWords } from "./old_words.ts";

/** The change that an old recap was of. */
interface Then {
  readonly rows: readonly Row[];
  /** Whether a file's own change is still what it was. */
  isSame(path: string, now: Row): boolean;
  readonly isAllSame: boolean;
}

/** A label that this many files share was a glob's, and singles none of them out. */
const SHARED_BY = 3;

/** @param earlier The text between a description's markers. */
export async function carryWords(
  earlier: string,
  gathered: Gathered,
  comparison: Comparison,
): Promise<Labelled | undefined> {
  const shown = findRecaps(seenIn(earlier).lines).findLast((items) =>
    itemsOf(items, "trailer").length > 0
  );
  if (!shown) return undefined;
  const { summary, intent, groups, rows: oldRows } = oldWords(shown);
  const rows = ruleRows(gathered);
  if (!summary && groups.size === 0) return { rows, summary, intent, groups, warnings: [] };

  const then = await thenOf(shown, gathered, rows, comparison);
  const { file: files = [], fold: folds = [] } = Object.groupBy(oldRows, ({ shown }) => shown.type);
  const byPath = new Map(
    files.flatMap((old) => old.shown.type === "file" ? [[old.shown.path, old]] : []),
  );
  const inFolds = foldedFiles(folds, then.rows.filter(({ path }) => !byPath.has(path)));
  for (const [fold, own] of inFolds) own.forEach(({ path }) => byPath.set(path, fold));
  const sharing = Map.groupBy(byPath.values(), ({ label }) => label);

  const known = new Set(then.rows.map(({ path }) => path));
  const used = new Set<OldRow>();
  const carried = rows.map((row): Row => {
    const path = byPath.has(row.path) ? row.path : row.oldPath ?? row.path;
    const old = byPath.get(path);
    if (!old) return { ...row, isNew: !known.has(row.path) };
    used.add(old);
    const label = old.label && aged(old.label, OLDER.label, then.isSame(path, row));
    const isShared = old.shown.type === "fold" ||
      (sharing.get(old.label)?.length ?? 0) >= SHARED_BY;
    return {
      ...row,
      isNew: false,
      ...old.group && { group: old.group },
      ...label && { label, labelSource: isShared ? "pattern" : "path" },
    };
  });

  const lost = oldRows.filter((old) => old.label && !used.has(old))
    .map(({ shown, label }) =>
      `"${label}"${shown.type === "file" ? ` of ${shownPath(shown.path)}` : ""}`
    );
  if (summary && gathered.noDiff) lost.unshift(`"${summary}"`);
  return {
    rows: carried,
    summary: summary && aged(summary, OLDER.summary, then.isAllSame),
    intent,
    groups,
    warnings: lost.length > 0
      ? [`these words have no file left to go to: ${firstFew(lost, 20)}`]
      : [],
  };
}

function aged(words: string, mark: string, isSame: boolean): string {
  return isSame || words.endsWith(mark) ? words : words + mark;
}

async function thenOf(
  shown: Shown,
  gathered: Gathered,
  rows: readonly Row[],
  comparison: Comparison,
): Promise<Then> {
  const range = rangeOf(shown);
  const reading = range && await reread(comparison.repository, range);
  if (reading) {
    const [old, now] = await Promise.all([
      ownChanges(reading.comparison, reading.changes),
      ownChanges(comparison, rows),
    ]);
    const hasFolds = itemsOf(shown, "fold").length > 0;
    return {
      rows: hasFolds
        ? (await truthOf(reading)).rows
        : ruleRows({ changes: reading.changes, attributes: new Map() }),
      isSame: (path, row) => old.get(path) === now.get(row.path),
      isAllSame: old.size === now.size && rows.every(({ path }) => old.get(path) === now.get(path)),
    };
  }

  // The old commits are gone, or there never were any.
  const listed = new Map(itemsOf(shown, "file").map((item) => [item.path, item]));
  const unlisted = rows.filter(({ path }) => !listed.has(path));
  const folded = tally(itemsOf(shown, "fold"));
  const areFoldsSame = sized(folded) === sized(tally(unlisted));
  const isSameRow = (row: Row): boolean => {
    const old = listed.get(row.path) ?? listed.get(row.oldPath ?? "");
    return old ? counts(old) === counts(row) : areFoldsSame;
  };
  const [{ content } = {}] = itemsOf(shown, "range");
  return {
    rows: folded.files > 0 ? rows : rows.filter(({ path }) => listed.has(path)),
    isSame: (_, row) => isSameRow(row),
    isAllSame: rows.every(isSameRow) && listed.size + folded.files === rows.length &&
      (!content || content === (gathered.derived?.basis.content ?? content)),
  };
}
