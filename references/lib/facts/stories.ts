/** Says what was done to each file that has changed lines and none to read. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import { firstFew, grouped } from "../base/text.ts";
import type { Account } from "./causes/account.ts";
import type { Pass } from "./pass.ts";
import { describe } from "./repeats.ts";

export const stories: Pass = ({ accounts }) => ({
  files: accounts.flatMap((account) => {
    const done = storyOf(account);
    const { path, status } = account.file.change;
    const story = status === "R" ? `renamed; ${done}` : done;
    return done ? [[path, { story, label: story }] as const] : [];
  }),
});

export function storyOf(account: Account): string {
  const { read, formatting, comments, moved, repeated } = account.totals();
  if (read > 0) return "";
  const parts = [
    repeated > 0 && repeatsIn(account),
    moved > 0 && movesIn(account),
    formatting > 0 && "formatting",
    comments > 0 && "comments",
  ].filter(Boolean);
  if (repeated > 0 || moved > 0) return parts.join("; ");
  return parts.length > 0 ? `${parts.join(" and ")} only` : "";
}

/** A count is of the whole change, so that every file with the edit has the same story. */
function repeatsIn({ repeats }: Account): string {
  const [first, ...others] = heaviestFirst([...new Set(repeats)], ({ count }) => count);
  if (!first) return "";
  if (others.length > 0) return firstFew([first, ...others].map(describe), 2);
  return `${describe(first)}, ${grouped(first.count)} times in all`;
}

function movesIn({ arrivals, departures, source, file: { language } }: Account): string {
  if (language?.isData || !source.before && !source.after) return "moved text";
  return arrivals.length + departures.length > 0 ? "moved code" : "reordered imports";
}
