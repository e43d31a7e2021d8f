/** `recap commit`, `push`, `pull`, `A..B` and `--since`, and a session as far as git can tell it. */
import { commonestFirst, heaviestFirst } from "../base/collections.ts";
import { asValue, RecapError } from "../base/errors.ts";
import { commonFolder, pathsOf } from "../base/paths.ts";
import { firstFew, grouped, oneLine, plural, shownPath, withDots } from "../base/text.ts";
import { countUnpushed, lastPull, lastPush, nearestBase } from "../git/branches.ts";
import { DEEPEN, findCommit, isAncestor, listCommits, logOf, revList } from "../git/commits.ts";
import type { RangeRequest } from "../git/range_request.ts";
import { currentBranch, emptyObject, type Repository, shortRef } from "../git/repository.ts";
import { flaggedLabel } from "../recap/flags.ts";
import { shortEnds, shortId } from "../recap/identity.ts";
import { type Commit, type Fact, MOST_STATED, type Recap } from "../recap/types.ts";
import { counts } from "../view/document.ts";
import { weightOfRow } from "../view/table.ts";
import { dayOf, startOfSpan } from "./dates.ts";
import type { Orientation, StatusRow } from "./orientation.ts";

/** A repository, and the way to a gated recap of any range in it. */
export interface History {
  readonly repository: Repository;
  readonly recapOf: (range: RangeRequest, countsOnly?: boolean) => Promise<Recap>;
}

type Between = Readonly<Record<"from" | "to", string>>;

const RECENT = ["--max-count=10", "--ignore-missing", "HEAD"];

export async function range(history: History, request: RangeRequest): Promise<Orientation> {
  const { repository, recapOf } = history;
  const recap = await recapOf(request, true);
  const { range: { spec, base, head }, totals, gaps, notes, advice = [] } = recap;
  const { total, ...listed } = await commitRows(repository, [`${head}`, `^${base}`], "committed");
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
  const { range: { spec, base, head }, totals, gaps, notes, derived } = recap;
  const [own] = await listCommits(repository, ["--max-count=1", `${head}`]);
  const facts = derived?.statements.slice(0, MOST_STATED).map(({ text }) => text) ?? [];
  return {
    mode: "commit",
    headline: withDots(`commit ${shortId(`${head}`)}`, own?.subject, plural(totals.files, "file")),
    range: { spec, base, head },
    gaps,
    notes: [...own ? [`by ${own.author}, on ${dayOf(own.time)}`] : [], ...facts, ...notes],
    rows: fileRows(recap),
  };
}

/** The last push or pull. Recent history stands in for one that is not on record, and says so. */
export async function transfer(history: History, mode: "push" | "pull"): Promise<Orientation> {
  const { repository, recapOf } = history;
  const last = await (mode === "push" ? lastPush : lastPull)(repository);
  if (typeof last === "string") {
    const { rows } = await commitRows(repository, RECENT, "committed");
    const headline = `recent history · last ${plural(rows.length, "commit")}`;
    const spec = rows[0] ? `back from HEAD at ${rows[0].where}` : "no commits yet";
    return { mode, headline, range: { spec }, notes: [last], rows };
  }

  const { base, head, tip, remote, kind, advice = [] } = last;
  const status = kind === "merge" ? "merged" : `${mode}ed`;
  const { total, ...listed } = await commitRows(repository, [tip, `^${base}`], status);
  const [size, notes] = [plural(total, "commit"), [...last.notes, ...advice]];
  if (mode === "pull") {
    const came = await incomingFacts(recapOf, [{ from: base, to: head }]);
    const headline = withDots(`last ${kind}`, shortEnds({ base, head }), `${size} from ${remote}`);
    const range = { spec: "pull", base, head };
    return { mode, headline, range, ...came, notes: [...notes, ...came.notes], ...listed };
  }

  const { totals } = await recapOf({ kind: "between", from: base, to: head }, true);
  const dropped = kind === "forced push" ? await droppedBy(repository, base, head) : [];
  const names = firstFew(dropped.map(({ id, subject }) => `${shortId(id)} ${subject}`));
  if (names) notes.push(`it dropped ${plural(dropped.length, "commit")}: ${names}`);
  const unpushed = await countUnpushed(repository);
  if (unpushed > 0) notes.push(`${plural(unpushed, "unpushed commit")} on this branch`);
  const headline = withDots("last push", size, plural(totals.files, "file"), kind !== mode && kind);
  return { mode, headline, range: { spec: `push to ${remote}`, base, head }, notes, ...listed };
}

/** A commit that was rebased or amended has the same patch, or the same author and subject. */
async function droppedBy(repository: Repository, base: string, head: string): Promise<Commit[]> {
  const list = (...selection: string[]) => listCommits(repository, ["--no-merges", ...selection]);
  const signed = ({ author, subject }: Commit): string => `${author}\0${subject}`;
  const kept = new Set((await list(head, `^${base}`)).map(signed));
  const gone = await list("--cherry-pick", "--left-only", `${base}...${head}`);
  return gone.filter((commit) => !kept.has(signed(commit)));
}

/** Today's commits and the uncommitted work. */
export async function today({ repository, recapOf }: History) {
  const midnight = new Date(new Date().setHours(0, 0, 0, 0));
  const selection = [`--max-age=${midnight.getTime() / 1000}`, "--ignore-missing", "HEAD"];
  const { rows, more } = await commitRows(repository, selection, "committed");
  const untracked = !repository.hidesUntracked;
  const work = repository.hasWorktree ? await recapOf({ kind: "worktree", untracked }) : undefined;
  return {
    range: { spec: `commits since the start of ${dayOf(midnight)}, and uncommitted work` },
    gaps: work?.gaps,
    rows: [...work ? fileRows(work, "uncommitted") : [], ...rows],
    more: more || undefined,
  };
}

function fileRows({ rows }: Recap, state = ""): StatusRow[] {
  return heaviestFirst(rows, weightOfRow).map((row) => ({
    what: flaggedLabel(row),
    where: pathsOf(row).map(shownPath).join(" → "),
    status: `${state || row.status} ${counts(row)}`,
  }));
}

/** The commits that `git rev-list` selects, with who made each, when, and where in the tree. */
export async function commitRows(
  repository: Repository,
  selection: readonly string[],
  status: string | ((id: string) => string),
): Promise<{ total: number; rows: StatusRow[]; more: number }> {
  const { commits, total } = await logOf(repository, selection);
  const rows = commits.map(({ id, subject, author, time, paths }) => ({
    what: subject,
    where: shortId(id),
    status: typeof status === "string" ? status : status(id),
    context: withDots(author, dayOf(time), placeOf(paths)),
  }));
  return { total, rows, more: total - rows.length };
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

/** The commits are worth listing even where their content cannot be read, as in a partial clone. */
async function incomingFacts(recapOf: History["recapOf"], ranges: readonly Between[]) {
  const [facts, gaps, notes] = [new Map<string, Fact>(), new Set<string>(), new Set<string>()];
  for (const range of ranges) {
    const recap = await recapOf({ kind: "between", ...range }).catch(asValue);
    if (recap instanceof RecapError) gaps.add(`the facts could not be read: ${recap.message}`);
    else {
      for (const fact of recap.derived?.facts ?? []) facts.set(`${fact.path} ${fact.text}`, fact);
      for (const gap of recap.gaps) gaps.add(gap);
      for (const note of recap.derived?.unexamined ?? []) notes.add(note);
    }
  }
  return { facts: [...facts.values()], gaps: [...gaps], notes: [...notes] };
}

/** What has landed since a date, here or on what was fetched. */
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

/** A branch over the span: its last commit before that, or else where a shallow clone begins it. */
type Tracked = Readonly<{ ref: string; tip: string; before?: string; edge?: string }>;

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
  const ranges: Between[] = [];
  for (const { tip: to, before, edge } of remote.length > 0 ? remote : branches) {
    const from = before ?? edge ?? emptyObject(repository, "tree");
    const covering = ranges.find((range) => range.from === from);
    if (from === to || covering && await isAncestor(repository, to, covering.to)) continue;
    ranges.push({ from, to });
  }
  return ranges;
}
