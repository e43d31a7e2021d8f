/** `recap commit`, `push`, `pull` and `A..B`, and a session as far as git can tell it. */
import { heaviestFirst } from "../base/lists.ts";
import { pathsOf, shownPath } from "../base/paths.ts";
import { firstFew, plural, withDots } from "../base/text.ts";
import { countUnpushed, listCommits } from "../git/commits.ts";
import { lastPull, lastPush } from "../git/push_and_pull.ts";
import type { RangeRequest } from "../git/range_request.ts";
import type { Repository } from "../git/repository.ts";
import { hidesUntracked } from "../git/worktree.ts";
import { shortEnds, shortId } from "../recap/ends.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Commit, Recap } from "../recap/types.ts";
import { weightOfRow } from "../view/fold/entry.ts";
import { counts } from "../view/phrases.ts";
import { commitRows, selectedRows } from "./commit_rows.ts";
import { dayOf } from "./files/dates.ts";
import { incomingFacts } from "./incoming.ts";
import type { History, Item, Mode, Orientation } from "./orientation.ts";

const RECENT = 10;

function fileRows({ rows }: Recap, state = ""): Item[] {
  return heaviestFirst(rows, weightOfRow).map((row) => ({
    what: flaggedLabel(row),
    where: pathsOf(row).map(shownPath).join(" → "),
    status: `${state || row.status} ${counts(row)}`,
  }));
}

export async function range(
  { repository, recapOf }: History,
  request: RangeRequest,
): Promise<Orientation> {
  const { range: { spec, base, head }, totals, gaps, notes, advice = [] } = await recapOf(
    request,
    true,
  );
  const { total, ...listed } = await selectedRows(
    repository,
    [`${head}`, `^${base}`],
    () => "committed",
  );
  return {
    mode: "range",
    headline: withDots(spec, plural(total, "commit"), plural(totals.files, "file")),
    range: { spec, base, head },
    gaps,
    notes: [...notes, ...advice],
    ...listed,
  };
}

export async function commit({ repository, recapOf }: History, rev?: string): Promise<Orientation> {
  const recap = await recapOf({ kind: "commit", rev });
  const { spec, base, head } = recap.range;
  const [own] = await listCommits(repository, ["--max-count=1", head ?? "HEAD"]);
  return {
    mode: "commit",
    headline: withDots(
      `commit ${shortId(head ?? "")}`,
      own?.subject,
      plural(recap.totals.files, "file"),
    ),
    range: { spec, base, head },
    gaps: recap.gaps,
    notes: [
      ...own ? [`by ${own.author}, on ${dayOf(own.time)}`] : [],
      ...recap.derived?.statements.slice(0, MOST_STATED).map(({ text }) => text) ?? [],
      ...recap.notes,
    ],
    rows: fileRows(recap),
  };
}

export async function push({ repository, recapOf }: History): Promise<Orientation> {
  const pushed = await lastPush(repository);
  if (typeof pushed === "string") return await recentCommits(repository, "push", pushed);

  const { base, head, to, kind } = pushed;
  const { total, ...listed } = await selectedRows(repository, [head, `^${base}`], () => "pushed");
  const { totals } = await recapOf({ kind: "between", from: base, to: head }, true);
  const dropped = kind === "forced" ? await droppedBy(repository, base, head) : [];
  const unpushed = await countUnpushed(repository);
  const names = dropped.map(({ id, subject }) => `${shortId(id)} ${subject}`);
  return {
    mode: "push",
    headline: withDots(
      "last push",
      plural(total, "commit"),
      plural(totals.files, "file"),
      kind !== "ordinary" && `${kind} push`,
    ),
    range: { spec: `push to ${to}`, base, head },
    notes: [
      ...pushed.notes,
      ...pushed.advice ?? [],
      ...dropped.length > 0
        ? [`it dropped ${plural(dropped.length, "commit")}: ${firstFew(names)}`]
        : [],
      ...unpushed > 0 ? [`${plural(unpushed, "unpushed commit")} on this branch`] : [],
    ],
    ...listed,
  };
}

/** A commit that was rebased or amended has the same patch, or the same author and subject. */
async function droppedBy(repository: Repository, base: string, head: string): Promise<Commit[]> {
  const [gone, come] = await Promise.all(
    [["--cherry-pick", "--left-only", `${base}...${head}`], [head, `^${base}`]].map((selection) =>
      listCommits(repository, ["--no-merges", ...selection])
    ),
  );
  const signed = ({ author, subject }: Commit): string => `${author}\0${subject}`;
  const kept = new Set(come?.map(signed));
  return gone?.filter((commit) => !kept.has(signed(commit))) ?? [];
}

export async function pull(history: History): Promise<Orientation> {
  const { repository } = history;
  const pulled = await lastPull(repository);
  if (typeof pulled === "string") return await recentCommits(repository, "pull", pulled);

  const { base, head, incoming, from, kind } = pulled;
  const { total, ...listed } = await selectedRows(
    repository,
    [incoming, `^${base}`],
    () => kind === "pull" ? "pulled" : "merged",
  );
  const came = await incomingFacts(history, [{ kind: "between", from: base, to: head }]);
  return {
    mode: "pull",
    headline: withDots(
      `last ${kind}`,
      shortEnds({ base, head }),
      `${plural(total, "commit")} from ${from}`,
    ),
    range: { spec: "pull", base, head },
    ...came,
    notes: [...pulled.notes, ...came.notes],
    ...listed,
  };
}

/** Stands in for a push or a pull that is not on record, under a headline that claims neither. */
async function recentCommits(
  repository: Repository,
  mode: Mode,
  why: string,
): Promise<Orientation> {
  const commits = await listCommits(repository, [
    `--max-count=${RECENT}`,
    "--ignore-missing",
    "HEAD",
  ]);
  const [newest] = commits;
  return {
    mode,
    headline: `recent history · last ${plural(commits.length, "commit")}`,
    range: { spec: newest ? `back from HEAD at ${shortId(newest.id)}` : "no commits yet" },
    notes: [why],
    rows: await commitRows(repository, commits, () => "committed"),
  };
}

/** Today's commits and the uncommitted work. */
export async function today(
  { repository, recapOf }: History,
): Promise<Pick<Orientation, "range" | "gaps" | "rows">> {
  const midnight = new Date(new Date().setHours(0, 0, 0, 0));
  const since = `--max-age=${midnight.getTime() / 1000}`;
  const commits = await listCommits(repository, [since, "--ignore-missing", "HEAD"]);
  const work = repository.hasWorktree
    ? await recapOf({ kind: "worktree", untracked: !await hidesUntracked(repository) })
    : undefined;
  return {
    range: { spec: `commits since the start of ${dayOf(midnight)}, and uncommitted work` },
    gaps: work?.gaps,
    rows: [
      ...work ? fileRows(work, "uncommitted") : [],
      ...await commitRows(repository, commits, () => "committed"),
    ],
  };
}
