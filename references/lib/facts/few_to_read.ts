/** In a sweep, names the few files that have something to read, wherever their rows may be. */
import { commonestFirst, heaviestFirst } from "../base/lists.ts";
import { namedPath } from "../base/paths.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import { phrasePart } from "./labels/label.ts";
import { sparedFiles } from "./labels/spared.ts";
import type { Sort } from "./sort.ts";

/** With fewer files than this to spare, the rows say it as soon. */
const FEWEST_SPARED = 10;

/** Its line stands for no fact: the rows hold all that it says. */
export const fewToRead: Sort = (change) =>
  Promise.resolve({
    statements: lineOf(change).map((text) => ({ text, facts: [] })),
    others: [],
    unexamined: [],
  });

function lineOf(change: Change): string[] {
  const toRead = change.files.filter(({ causes }) => causes.totals.read > 0);
  const reasons = change.files.flatMap((file) => {
    const spared = sparedFiles(change).get(file);
    // A repeated edit has a line of its own.
    if (spared) return spared.repeats.length > 0 ? "" : phrasePart(spared);
    return file.git.identical ? "moved" : [];
  });
  if (reasons.length < Math.max(FEWEST_SPARED, 2 * toRead.length) || toRead.length === 0) return [];

  const [[reason, count] = ["", 0]] = commonestFirst(reasons);
  const others = change.files.length - toRead.length;
  const why = reason && 2 * count > reasons.length
    ? `, ${count < others ? "mostly " : ""}${reason}`
    : "";
  // A sweep's cause is often a setting.
  const names = heaviestFirst(
    toRead,
    ({ kind, causes }) => Number(kind === "config") - 1 / (1 + causes.totals.read),
  ).map(({ path }) => namedPath(path));
  return [`${plural(others, "file")} with nothing to read${why}; the rest: ${firstFew(names)}`];
}
