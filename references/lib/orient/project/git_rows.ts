/** Where a project's repository stands, with whatever is waiting first. */
import { shownPath } from "../../base/paths.ts";
import { firstFew, grouped, plural } from "../../base/text.ts";
import type { LooseEnds, Standing } from "../../git/standing.ts";
import { redact } from "../../secrets/redact.ts";
import { dayOf } from "../files/dates.ts";
import type { Item } from "../orientation.ts";

/** `rebase in progress`, `2 ahead`, `5 behind`. */
export function waitingIn({ operations, upstream }: Standing): string[] {
  const { ahead, behind } = upstream ?? {};
  return [
    ...operations.map((name) => `${name} in progress`),
    ahead && `${ahead} ahead`,
    behind && `${behind} behind`,
  ].flatMap((part) => part || []);
}

/** `5 behind its base, origin/main`. Where the base is the upstream, that is said already. */
export function behindBase({ upstream }: Standing, { base }: LooseEnds): string | undefined {
  const isNews = base && base.behind > 0 && base.name !== upstream?.name;
  return isNews ? `${grouped(base.behind)} behind its base, ${base.name}` : undefined;
}

export function waitingRows(standing: Standing, loose: LooseEnds): Item[] {
  const { stashes, unpushed, branches, more, hasRemote } = loose;
  const behind = behindBase(standing, loose);
  const { branch, operations, conflicts, upstream } = standing;
  const gap = waitingIn({ ...standing, operations: [] });
  const [stash] = stashes;
  const rows: (Item | false | undefined)[] = [
    ...operations.map((name) => ({
      what: `a ${name} is in progress`,
      where: branch,
      status: "stopped",
      context: conflicts > 0
        ? `${plural(conflicts, "file")} in conflict`
        : "no file is in conflict",
    })),
    gap.length > 0 &&
    {
      what: `${gap.join(" and ")} ${upstream?.name}`.replace(/ahead(?= \S+$)/, "ahead of"),
      where: branch,
      status: gap.length > 1 ? "diverged" : upstream?.ahead ? "ahead" : "behind",
      context: "as of the last fetch",
    },
    behind !== undefined && {
      what: behind,
      where: branch,
      status: "behind",
      context: hasRemote ? "as of the last fetch" : "there is no remote",
    },
    (!upstream || upstream.isGone) && unpushed > 0 && operations.length === 0 &&
    {
      what: plural(unpushed, "unpushed commit"),
      where: branch,
      status: "unpushed",
      context: upstream ? `${upstream.name} is gone` : "it has no upstream",
    },
    stash && {
      what: `${stashes.length} ${stashes.length === 1 ? "stash" : "stashes"}`,
      where: "stash@{0}",
      status: "stashed",
      context: `${dayOf(new Date(stash.seconds * 1000))} · ${redact(stash.subject)}`,
    },
    ...branches.filter(({ name }) => name !== branch).map(({ name, count, tip }) => ({
      what: `${plural(count, "commit")} on another branch`,
      where: name,
      status: hasRemote ? "unpushed" : "unmerged",
      context: `${dayOf(tip.time)} · ${tip.subject}`,
    })),
    more > 0 &&
    {
      what: `and ${more} more such ${more === 1 ? "branch" : "branches"}`,
      where: "",
      status: hasRemote ? "unpushed" : "unmerged",
    },
  ];
  return rows.flatMap((row) => row || []);
}

export function treeRow({ branch, dirty }: Standing): Item {
  const isDirty = dirty.length > 0;
  return {
    what: isDirty ? plural(dirty.length, "uncommitted change") : "nothing uncommitted",
    where: "working tree",
    status: isDirty ? "dirty" : "clean",
    context: isDirty ? firstFew(dirty.map(shownPath)) : `on ${branch}`,
  };
}
