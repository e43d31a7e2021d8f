/** Works out which files an old recap's folds stood for, since it does not list them. */
import { isMachineMade } from "../../recap/kinds.ts";
import { tally } from "../../recap/tally.ts";
import type { Row } from "../../recap/types.ts";
import { sized } from "../../view/phrases.ts";
import type { OldRow } from "./old_words.ts";

/**
 * @param unlisted The files that had no row of their own.
 * @returns No entry for a fold whose files cannot be told.
 */
export function foldedFiles(
  folds: readonly OldRow[],
  unlisted: readonly Row[],
): Map<OldRow, Row[]> {
  const found = new Map<OldRow, Row[]>();
  let left = unlisted;
  const inFolder = ({ shown }: OldRow): Row[] => {
    const folder = shown.type === "fold" ? shown.folders.at(-1)?.replace(/^\.\/$/, "") ?? "" : "";
    return left.filter(({ path }) => path.startsWith(folder));
  };
  const settle = (fold: OldRow, rows: Row[]): void => {
    const taken = new Set(rows);
    found.set(fold, rows);
    left = left.filter((row) => !taken.has(row));
  };

  // Each fold that is settled narrows the others, so they are tried twice.
  for (const fold of [...folds, ...folds]) {
    if (found.has(fold)) continue;
    const inKind = inFolder(fold).filter(({ kind }) => kind === fold.under);
    const exact = [inKind, inFolder(fold)].flatMap((rows) => [
      rows.filter(({ story }) => story?.replaceAll("`", "") === fold.story.replaceAll("`", "")),
      rows.filter(({ identical }) => identical),
      rows.filter(({ kind }) => isMachineMade(kind)),
      rows,
    ]).find((rows) => sized(tally(rows)) === sized(tally([fold.shown])));
    if (exact) settle(fold, exact);
  }
  // The last one has whatever is left in its folder, even where the counts have moved on.
  const [last, other] = folds.filter((fold) => !found.has(fold));
  if (last && !other) settle(last, inFolder(last));
  return found;
}
