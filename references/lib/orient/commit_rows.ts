import { heaviestFirst } from "../base/lists.ts";
import { commonFolder, shownPath } from "../base/paths.ts";
import { firstFew, plural, withDots } from "../base/text.ts";
import { countCommits, listCommits, MOST_COMMITS, touchedPaths } from "../git/commits.ts";
import type { Place } from "../git/run_git.ts";
import { shortId } from "../recap/ends.ts";
import type { Commit } from "../recap/types.ts";
import { dayOf } from "./files/dates.ts";
import type { Item } from "./orientation.ts";

/** Each says who made it, when, and where in the tree. */
export async function commitRows(
  place: Place,
  commits: readonly Commit[],
  statusOf: (commit: Commit) => string,
): Promise<Item[]> {
  const paths = await touchedPaths(place, commits.map(({ id }) => id));
  return commits.map((commit) => {
    const { id, subject, author, time } = commit;
    const context = withDots(author, dayOf(time), placeOf(paths.get(id)));
    return { what: subject, where: shortId(id), status: statusOf(commit), context };
  });
}

/** A few paths, or else the folders that they share. */
function placeOf(paths?: readonly string[]): string {
  if (!paths) return "its paths were not read in this partial clone";
  if (paths.length <= 3) return paths.map(shownPath).join(", ");
  const byTop = Map.groupBy(paths, (path) => path.split("/")[0]);
  const folders = heaviestFirst([...byTop.values()], ({ length }) => length)
    .map((own) => shownPath(commonFolder(own) || (own[0] ?? "")));
  return `${plural(paths.length, "file")} in ${firstFew(folders, 3)}`;
}

/** The commits that `git rev-list` selects, as rows, and how many there are in all. */
export async function selectedRows(
  place: Place,
  selection: readonly string[],
  statusOf: (commit: Commit) => string,
): Promise<{ total: number; rows: Item[]; more: number }> {
  const [total, commits] = await Promise.all([
    countCommits(place, selection),
    listCommits(place, [`--max-count=${MOST_COMMITS}`, ...selection]),
  ]);
  return { total, rows: await commitRows(place, commits, statusOf), more: total - commits.length };
}
