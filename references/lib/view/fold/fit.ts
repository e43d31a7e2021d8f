import { heaviestFirst } from "../../base/lists.ts";
import { MOST_STATED } from "../../recap/list_length.ts";
import type { Recap } from "../../recap/types.ts";
import { blastLists, cutTo, MOST_LISTED } from "../blast_view.ts";
import { type View, viewOf } from "../view.ts";
import { arrange, unfold } from "./arrange.ts";
import { claimOf } from "./entry.ts";
import { foldRest, mergeGroups } from "./fold_rest.ts";

/** A view with a row for every file. */
export function fullView(recap: Recap): View {
  return viewOf(recap, unfold(arrange(recap)), blastLists(recap));
}

/**
 * The fullest view that `fits` accepts, or the smallest there is where it accepts none. The
 * bulk always folds; then the lightest entries go, then whole groups, and last of all the facts.
 *
 * @param mustFit What the facts are cut for, where `fits` is only a wish.
 */
export function fittedView(recap: Recap, fits: (view: View) => boolean, mustFit = fits): View {
  const groups = arrange(recap);
  const claims = groups.flatMap(({ entries }) =>
    entries.map((entry, place) => ({ entry, claim: claimOf(entry, place) }))
  );
  const ranked = heaviestFirst(claims, ({ claim }) => claim).map(({ entry }) => entry);
  const lists = blastLists(recap);
  const withRoom = (room: number): View => {
    const listed = lists.map((list) => cutTo(Math.floor(room / ROWS_TO_AN_ITEM), list));
    return viewOf(recap, foldRest(groups, new Set(ranked.slice(0, room))), listed);
  };
  const titlesOnly = lists.map((list) => cutTo(0, list));
  const withGroups = (count: number, stated?: number): View =>
    viewOf(recap, foldRest(mergeGroups(groups, count), new Set()), titlesOnly, stated);

  const mostRoom = Math.max(
    ranked.length,
    recap.derived?.blast ? MOST_LISTED * ROWS_TO_AN_ITEM : 0,
  );
  return fullest(mostRoom, withRoom, fits) ?? fullest(groups.length, withGroups, fits) ??
    fullest(MOST_STATED, (stated) => withGroups(0, stated), mustFit) ?? withGroups(0, 0);
}

/** Git's rows come first: each list of the blast radius earns one item for so many of them. */
const ROWS_TO_AN_ITEM = 4;

/** More rows than a face under any useful budget holds, and few enough to draw as a trial. */
const FIRST_TRY = 1024;

/** Bisects for the largest count whose view fits, starting low so that huge diffs stay cheap. */
function fullest(
  most: number,
  viewWith: (count: number) => View,
  fits: (view: View) => boolean,
): View | undefined {
  let best: View | undefined;
  let [low, high] = [0, most];
  let count = Math.min(most, FIRST_TRY);
  while (low <= high) {
    const view = viewWith(count);
    if (fits(view)) [best, low] = [view, count + 1];
    else high = count - 1;
    count = high === most ? Math.min(most, count * 2) : (low + high) >> 1;
  }
  return best;
}
