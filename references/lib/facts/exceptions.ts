/** In a sweep, names the few files that have something to read, wherever their rows may be. */
import { commonestFirst } from "../base/commonest_first.ts";
import { heaviestFirst } from "../base/heaviest_first.ts";
import { namedPath } from "../base/paths.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Pass } from "./pass.ts";
import { storyOf } from "./stories.ts";

/** With fewer files than this to spare, the rows say it as soon. */
const FEWEST_SPARED = 10;

export const exceptions: Pass = ({ accounts }) => {
  const spared = accounts
    .map((account) => account.file.change.identical ? "moved" : storyOf(account))
    .filter(Boolean);
  const toRead = accounts.map((account) => ({
    kind: account.file.kind,
    change: account.file.change,
    lines: account.totals().read,
  }))
    .filter(({ lines }) => lines > 0);
  if (spared.length < Math.max(FEWEST_SPARED, 2 * toRead.length) || toRead.length === 0) return {};

  const [[story, count] = ["", 0]] = commonestFirst(spared);
  // A sweep's cause is often a setting.
  const files = heaviestFirst(
    toRead,
    ({ kind, lines }) => Number(kind === "config") - 1 / (1 + lines),
  )
    .map(({ change }) => namedPath(change.path));
  // A repeated edit has a line of its own.
  const isOneStory = 2 * count > spared.length && !story.includes("`");
  const others = accounts.length - toRead.length;
  const why = isOneStory ? `, ${count < others ? "mostly " : ""}${story}` : "";
  const text = `${plural(others, "file")} with nothing to read${why}; the rest: ${firstFew(files)}`;
  return { findings: [{ rank: "exceptions", facts: [], text }] };
};
