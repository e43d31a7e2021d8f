/** `recap --since DATE`: what has landed, here or on what was fetched. */
import { commonestFirst } from "../base/lists.ts";
import { firstFew, grouped, oneLine, plural, withDots } from "../base/text.ts";
import { commitIds, listAuthors } from "../git/commits.ts";
import { nearestBase } from "../git/default_base.ts";
import type { RangeRequest } from "../git/range_request.ts";
import { currentBranch, shortRef } from "../git/reflog.ts";
import { emptyObject, type Repository } from "../git/repository.ts";
import { DEEPEN, findCommit, isAncestor, parentsOf } from "../git/revisions.ts";
import { selectedRows } from "./commit_rows.ts";
import { dayOf } from "./files/dates.ts";
import { incomingFacts } from "./incoming.ts";
import type { History, Orientation } from "./orientation.ts";
import { startOfSpan } from "./start_of_span.ts";

/** A branch over the span. */
interface Line {
  readonly name: string;
  readonly isRemote: boolean;
  readonly tip: string;
  /** Its last commit before the span, if it is that old. */
  readonly before?: string;
  /** Its oldest commit, where a shallow clone has it begin within the span. */
  readonly edge?: string;
}

export async function since(history: History, date: string): Promise<Orientation> {
  const { repository } = history;
  const start = startOfSpan(date);
  const lines = await linesOf(repository, start);
  // Not by each commit's own date: one that was merged within the span may be far older.
  const selection = [
    "--no-merges",
    ...lines.flatMap(({ tip, before }) => before ? [tip, `^${before}`] : tip),
    "--ignore-missing",
  ];
  const lackedBy = async (...refs: string[]): Promise<Set<string>> =>
    new Set(await commitIds(repository, [...selection, "--not", ...refs]));
  const [unmerged, unpushed, fetched, authors] = await Promise.all([
    lackedBy("HEAD"),
    lackedBy("--remotes"),
    commitIds(repository, ["--max-count=1", "--remotes"]),
    listAuthors(repository, selection),
  ]);
  const statusOf = (id: string): string =>
    unmerged.has(id)
      ? "not merged here"
      : !unpushed.has(id)
      ? "landed"
      : fetched.length > 0
      ? "unpushed"
      : "committed";
  const { total, ...listed } = await selectedRows(repository, selection, ({ id }) => statusOf(id));
  const came = await incomingFacts(history, await incomingRanges(repository, lines));

  const byWhom = commonestFirst(authors).map(([name, count]) =>
    `${oneLine(name)} (${grouped(count)})`
  );
  const where = firstFew([...new Set(lines.map(({ name }) => name))]) || "HEAD";
  const when = `${dayOf(start)} ${start.toTimeString().slice(0, 5)}`;
  const isCut = lines.some(({ edge }) => edge);
  return {
    mode: "since",
    headline: withDots(
      `since ${dayOf(start)}`,
      plural(total, "commit"),
      unmerged.size && `${grouped(unmerged.size)} not merged here`,
    ),
    range: { spec: `${where} from ${when}, as last fetched` },
    facts: came.facts,
    gaps: [...came.gaps, ...isCut ? [`the history here begins within the span; ${DEEPEN}`] : []],
    notes: [...total > 0 ? [`by ${firstFew(byWhom)}`] : [], ...came.notes],
    ...listed,
  };
}

/** This branch, its upstream and its base. */
async function linesOf(repository: Repository, start: Date): Promise<Line[]> {
  const [head, branch] = await Promise.all([
    findCommit(repository, "HEAD"),
    currentBranch(repository),
  ]);
  const base = head && await nearestBase(repository, { head: head.id });
  const refs = new Set([branch?.ref ?? "HEAD", branch?.upstream, base?.ref]);
  const earlier = `--min-age=${Math.max(0, Math.ceil(start.getTime() / 1000) - 1)}`;

  const lines: Line[] = [];
  for (const ref of refs) {
    const { id: tip } = ref && await findCommit(repository, ref) || {};
    if (!ref || !tip) continue;
    const first = async (filter: string): Promise<string | undefined> =>
      (await commitIds(repository, ["--first-parent", "--max-count=1", filter, tip]))[0];
    const before = await first(earlier);
    const root = !before && repository.shallow ? await first("--max-parents=0") : undefined;
    const edge = root && (await parentsOf(repository, root)).length > 0 ? root : undefined;
    lines.push({
      name: shortRef(ref),
      isRemote: ref.startsWith("refs/remotes/"),
      tip,
      before,
      edge,
    });
  }
  return lines;
}

/** What came in is what the remote's branches gained. One that another holds adds nothing. */
async function incomingRanges(
  repository: Repository,
  lines: readonly Line[],
): Promise<RangeRequest[]> {
  const remote = lines.filter(({ isRemote }) => isRemote);
  const ranges: { kind: "between"; from: string; to: string }[] = [];
  for (const { tip: to, before, edge } of remote.length > 0 ? remote : lines) {
    const from = before ?? edge ?? await emptyObject(repository, "tree");
    const covering = ranges.find((range) => range.from === from);
    if (from === to || covering && await isAncestor(repository, to, covering.to)) continue;
    ranges.push({ kind: "between", from, to });
  }
  return ranges;
}
