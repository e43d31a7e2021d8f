/** `recap --since DATE`: what has landed, here or on what was fetched. */
import { commonestFirst } from "../base/lists.ts";
import { firstFew, grouped, oneLine, plural, withDots } from "../base/text.ts";
import { currentBranch, nearestBase, shortRef } from "../git/branches.ts";
import { emptyObject, type Repository } from "../git/repository.ts";
import { DEEPEN, findCommit, isAncestor, revList } from "../git/revisions.ts";
import { dayOf, startOfSpan } from "./dates.ts";
import { commitRows, incomingFacts } from "./history.ts";
import type { History, Orientation } from "./orientation.ts";

/** A branch over the span. */
interface Tracked {
  readonly ref: string;
  readonly tip: string;
  /** The branch's last commit before the span, if it is that old. */
  readonly before?: string;
  /** The branch's oldest commit, where a shallow clone has it begin within the span. */
  readonly edge?: string;
}

export async function since({ repository, recapOf }: History, date: string): Promise<Orientation> {
  const start = startOfSpan(date);
  const branches = await branchesSince(repository, start);
  // Not by each commit's own date: one that was merged within the span may be far older.
  const ends = branches.flatMap(({ tip, before }) => before ? [tip, `^${before}`] : tip);
  const selection = ["--no-merges", ...ends, "--ignore-missing"];
  const [unmerged, unpushed, [fetched], authors, came] = await Promise.all([
    revList(repository, ...selection, "--not", "HEAD").then((ids) => new Set(ids)),
    revList(repository, ...selection, "--not", "--remotes").then((ids) => new Set(ids)),
    revList(repository, "--max-count=1", "--remotes"),
    revList(repository, "--no-commit-header", "--encoding=UTF-8", "--format=%aN", ...selection),
    incomingRanges(repository, branches).then((ranges) => incomingFacts(recapOf, ranges)),
  ]);
  const { total, ...listed } = await commitRows(repository, selection, (id) => {
    if (unmerged.has(id)) return "not merged here";
    return !unpushed.has(id) ? "landed" : fetched ? "unpushed" : "committed";
  });

  const byWhom = commonestFirst(authors).map(([name, own]) => `${oneLine(name)} (${grouped(own)})`);
  const where = firstFew([...new Set(branches.map(({ ref }) => shortRef(ref)))]) || "HEAD";
  const when = `${dayOf(start)} ${start.toTimeString().slice(0, 5)}`;
  const isCut = branches.some(({ edge }) => edge);
  const waiting = unmerged.size && `${grouped(unmerged.size)} not merged here`;
  return {
    mode: "since",
    headline: withDots(`since ${dayOf(start)}`, plural(total, "commit"), waiting),
    range: { spec: `${where} from ${when}, as last fetched` },
    facts: came.facts,
    gaps: [...came.gaps, ...isCut ? [`the history here begins within the span; ${DEEPEN}`] : []],
    notes: [...total > 0 ? [`by ${firstFew(byWhom)}`] : [], ...came.notes],
    ...listed,
  };
}

/** This branch, its upstream and its base. */
async function branchesSince(repository: Repository, start: Date): Promise<Tracked[]> {
  const [head, branch] = [await findCommit(repository, "HEAD"), await currentBranch(repository)];
  const base = head && await nearestBase(repository, head.id);
  const earlier = `--min-age=${Math.max(0, Math.ceil(start.getTime() / 1000) - 1)}`;

  const branches: Tracked[] = [];
  for (const ref of new Set([branch?.ref ?? "HEAD", branch?.upstream, base?.ref])) {
    const { id: tip } = ref && await findCommit(repository, ref) || {};
    if (!ref || !tip) continue;
    const first = (filter: string) => revList(repository, "--first-parent", "-1", filter, tip);
    const [before] = await first(earlier);
    const [root] = !before && repository.shallow ? await first("--max-parents=0") : [];
    const isEdge = root && (await findCommit(repository, root))?.parents?.length;
    branches.push({ ref, tip, before, edge: isEdge ? root : undefined });
  }
  return branches;
}

/** What came in is what the remote's branches gained. A branch that another holds adds nothing. */
async function incomingRanges(repository: Repository, branches: readonly Tracked[]) {
  const remote = branches.filter(({ ref }) => ref.startsWith("refs/remotes/"));
  const ranges: { from: string; to: string }[] = [];
  for (const { tip: to, before, edge } of remote.length > 0 ? remote : branches) {
    const from = before ?? edge ?? emptyObject(repository, "tree");
    const covering = ranges.find((range) => range.from === from);
    if (from === to || covering && await isAncestor(repository, to, covering.to)) continue;
    ranges.push({ from, to });
  }
  return ranges;
}
