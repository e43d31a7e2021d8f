/** The current branch: the base that it most likely goes back to, and its last push and pull. */
import { shortId } from "../recap/identity.ts";
import { countCommits, findCommit, isAncestor, mergeBases } from "./commits.ts";
import type { Ends } from "./diff.ts";
import type { Branch, Repository } from "./repository.ts";
import { currentBranch, emptyObject, fetchRules, shortRef } from "./repository.ts";
import { gitLines, type GitPlace, runGit } from "./run_git.ts";

type ReflogEntry = Awaited<ReturnType<typeof readReflog>>[number];

/**
 * Each ref's entries, newest first: the n of `ref@{n}`, its time, and the id that the ref became. A
 * subject repeats a command's arguments, a URL's password included, so it is never shown.
 *
 * @param selection A full ref name, or `--remotes`.
 */
export async function readReflog(place: GitPlace, selection: string) {
  const format = ["--no-show-signature", "--date=unix", "--format=%gD %H %gs"];
  const args = ["log", "--walk-reflogs", ...format, "--ignore-missing", selection, "--"];
  const counts = new Map<string, number>();
  return (await gitLines(place, args)).flatMap((line) => {
    const [, name, seconds, id = "", subject = ""] = /^(\S+)@\{(\d+)\} (\w+) ?(.*)/s.exec(line) ??
      [];
    if (!name) return [];
    const ref = selection === "--remotes"
      ? name.replace(/^(?:refs\/remotes\/)?/, "refs/remotes/")
      : selection;
    const index = counts.get(ref) ?? 0;
    counts.set(ref, index + 1);
    return [{ ref, index, seconds: Number(seconds), id, subject }];
  });
}

/**
 * What the ref was before an entry: nothing if the entry created it. Git is asked, because the list
 * lacks the value that a clone began with.
 */
async function valueBefore(place: GitPlace, entry: ReflogEntry): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", `${entry.ref}@{${entry.index + 1}}`];
  const refusals = [/log for .* only has \d+ entries/];
  const { code, bytes, stderr } = await runGit(place, args, { refusals });
  // Across a removed entry, some versions of git answer with an older value, and warn.
  return code === 0 && !stderr.includes("has gap") ? bytes.toString().trim() : undefined;
}

/**
 * A branch's pushes, newest first: those to a branch of the same name, or to the upstream if what
 * went there was made here. With no branch, every push on record.
 */
async function ownPushes(place: GitPlace, branch?: Branch): Promise<ReflogEntry[]> {
  const [remotes, own] = await Promise.all([
    readReflog(place, "--remotes"),
    branch ? readReflog(place, branch.ref) : [],
  ]);
  const made = new Set(own.slice(0, -1).map(({ id }) => id));
  const isOwn = ({ ref, id }: ReflogEntry): boolean =>
    !branch || shortRef(ref).replace(/^[^/]+\//, "") === branch.name ||
    [branch.upstream, branch.pushesTo].includes(ref) && made.has(id);
  return remotes.filter((entry) => isPush(entry) && !entry.ref.endsWith("/HEAD") && isOwn(entry))
    .sort((a, b) => b.seconds - a.seconds);
}

function isPush({ subject }: ReflogEntry): boolean {
  return subject === "update by push";
}

/** A branch that another may go back to, and its tip. */
export type Base = Readonly<Record<"ref" | "name" | "id", string>>;

const USUAL_TRUNKS = ["main", "master"];
const OTHER_TRUNKS = ["develop", "development", "dev", "devel", "trunk"];

/**
 * Of the likely trunks and a tracked parent, the one that leaves `head` fewest commits.
 *
 * @param push For a first push, its entry in the reflog of the remote-tracking ref that it made.
 */
export async function nearestBase(
  repository: Repository,
  head: string,
  push?: ReflogEntry,
): Promise<Base | undefined> {
  const [trunks, branch] = await Promise.all([listTrunks(repository), currentBranch(repository)]);
  async function ranked(bases: readonly Base[]): Promise<(Base & { ahead: number })[]> {
    const counted = bases.map(async (base) => {
      // A push is measured against the base as it then stood, since it may have been merged later.
      const { id } = push && await findCommit(repository, `${base.ref}@{@${push.seconds} +0000}`) ||
        base;
      return { ...base, id, ahead: await countCommits(repository, head, `^${id}`) };
    });
    return (await Promise.all(counted)).sort((a, b) => a.ahead - b.ahead);
  }

  // A push can only have begun from what some remote already had.
  const possible = trunks.filter((base) => !push || isRemote(base) && base.ref !== push.ref);
  const isCopy = ({ ref }: Base): boolean => branchOf(ref) === branch?.name;
  const copies = possible.filter((base) => isCopy(base) && isRemote(base));
  if (branch && copies.length > 0 && await isTrunk(repository, branch)) {
    return (await ranked(copies))[0];
  }

  const isKnown = [...trunks, push].some((known) => known?.ref === branch?.upstream);
  const parent = branch && !isKnown ? await parentOf(repository, branch) : undefined;
  const candidates = await ranked(possible.filter((base) => !isCopy(base)).concat(parent ?? []));
  // A branch that holds the work has merged it. A local parent is the base of even an empty layer.
  const open = candidates.find((base) =>
    base.ahead > 0 || base.ref === parent?.ref && !isRemote(base)
  );
  const itself = possible.find(({ ref }) => ref === branch?.ref);
  // A main that has no remote copy is not a topic of the other trunks.
  return itself && itself === trunks[0] ? itself : open ?? candidates[0] ?? itself;
}

/** In the order that settles ties: the usual names first, and `origin` before other remotes. */
async function listTrunks(repository: Repository): Promise<Base[]> {
  const inOrder = (remotes: readonly string[]): string[] =>
    [["HEAD", ...USUAL_TRUNKS], OTHER_TRUNKS].flatMap((names) =>
      [...remotes.map((remote) => `refs/remotes/${remote}`), "refs/heads"]
        .flatMap((place) => names.map((name) => `${place}/${name}`))
    );
  const format = "--format=%(refname) %(objectname) %(symref)";
  const lines = await gitLines(repository, ["for-each-ref", format, ...inOrder(["*"])]);
  const found = new Map(lines.map((line) => {
    const [own = "", id = "", target] = line.split(" ");
    return [own, { ref: target || own, name: shortRef(target || own), id }];
  }));
  const remotes = lines.flatMap((line) => /^refs\/remotes\/([^/]+)/.exec(line)?.[1] ?? []);
  const bases = inOrder(["origin", ...remotes]).flatMap((ref) => found.get(ref) ?? []);
  return [...new Map(bases.map((base) => [base.ref, base])).values()];
}

function isRemote({ ref }: Base): boolean {
  return ref.startsWith("refs/remotes/");
}

function branchOf(ref: string): string {
  return ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "");
}

/**
 * A branch is a trunk by its name, or because a remote's HEAD names it. In a clone of that one
 * branch, the remote's HEAD could name no other, and so proves nothing.
 */
async function isTrunk(repository: Repository, { name }: Branch): Promise<boolean> {
  return [...USUAL_TRUNKS, ...OTHER_TRUNKS].includes(name) ||
    !(await fetchRules(repository)).some(({ branch }) => branch === name);
}

/** The branch that this one tracks, unless that is its own copy, under any name. */
async function parentOf(repository: Repository, branch: Branch): Promise<Base | undefined> {
  const { upstream: ref, name } = branch;
  if (!ref || branchOf(ref) === name) return undefined;
  if ((await ownPushes(repository, branch)).some((entry) => entry.ref === ref)) return undefined;
  const commit = await findCommit(repository, ref);
  return commit && { ref, name: shortRef(ref), id: commit.id };
}

/** The commits of HEAD that no remote branch has. */
export function countUnpushed(repository: Repository): Promise<number> {
  return countCommits(repository, "--ignore-missing", "HEAD", "--not", "--remotes");
}

/** A push or a pull. */
interface Transfer extends Ends {
  /** The remote-tracking branch, such as `origin/main`. */
  readonly remote: string;
  /** The newest commit that was carried. Those from `base` to here hold no replayed local one. */
  readonly tip: string;
  /** A merge of a remote's branch that had conflicts leaves no proof that a pull began it. */
  readonly kind: "push" | "forced push" | "first push" | "pull" | "merge";
}

/** The current branch's last push, or why there is none. `@{push}` tells only where that ended. */
export async function lastPush(repository: Repository): Promise<Transfer | string> {
  const branch = await currentBranch(repository);
  const [entry] = await ownPushes(repository, branch);
  if (!entry) {
    return branch && !branch.upstream
      ? `${branch.name} has no upstream, and no push is on record`
      : "no push is on record in this clone";
  }

  const [tip, remote, base] = [entry.id, shortRef(entry.ref), await valueBefore(repository, entry)];
  const sent = { head: tip, tip, remote };
  if (!base) {
    // The remote had no such branch, so the push began where it left its base as that then stood.
    const trunk = await nearestBase(repository, tip, entry);
    const [parting] = trunk ? await mergeBases(repository, trunk.id, tip) : [];
    const from = parting ? `where it left ${trunk?.name}` : "the empty tree";
    const notes = [`the first push of ${remote} on record, taken from ${from}`];
    return { ...sent, base: parting ?? emptyObject(repository, "tree"), kind: "first push", notes };
  }
  if (await isAncestor(repository, base, tip)) return { ...sent, base, kind: "push", notes: [] };
  const note = `a forced push, compared with what ${remote} held before`;
  const advice = `for only what its author changed, use branch --last-seen ${shortId(base)}`;
  return { ...sent, base, kind: "forced push", notes: [note], advice: [advice] };
}

const BY_HAND = "this merge was finished by hand, and nothing shows that a pull began it";
const BY_FETCH = "this was a fetch, and then a merge or a rebase of the upstream";

/** The current branch's last pull, or why there is none. A reset would overwrite `ORIG_HEAD`. */
export async function lastPull(repository: Repository): Promise<Transfer | string> {
  const branch = await currentBranch(repository);
  const [own, heads, remotes] = await Promise.all([
    readReflog(repository, branch?.ref ?? "HEAD"),
    readReflog(repository, "HEAD"),
    readReflog(repository, "--remotes"),
  ]);

  for (const entry of own) {
    const incoming = await takenIn(repository, entry);
    if (!incoming) continue;
    const sources = remotes.filter(({ id, ref }) => id === incoming && !ref.endsWith("/HEAD"));
    const upstream = sources.filter(({ ref }) => ref === branch?.upstream);
    const byHand = entry.subject.startsWith("commit (merge)");
    const byFetch = !byHand && !isPull(entry, heads);
    // What a merge or a rebase took in counts only if a fetch brought it, and it was new here.
    if (byHand && sources.every(isPush) || byFetch && upstream.every(isPush)) continue;
    const before = await valueBefore(repository, entry);
    if (byFetch && before && await isAncestor(repository, incoming, before)) continue;

    const isUnproven = byHand && !sources.some(({ subject }) => subject.startsWith("pull"));
    const source = upstream[0] ?? sources[0];
    const remote = source ? shortRef(source.ref) : "a source that no remote branch records";
    const base = before ?? emptyObject(repository, "tree");
    const kind = isUnproven ? "merge" : "pull";
    const notes = isUnproven ? [BY_HAND] : byFetch ? [BY_FETCH] : [];
    return { base, head: entry.id, tip: incoming, remote, kind, notes };
  }
  return "no pull is on record for this branch";
}

/**
 * The commit that a pull, a merge or a rebase took in. Subjects are matched from their start, since
 * a commit's own may quote any of them.
 */
async function takenIn(place: GitPlace, { id, subject }: ReflogEntry): Promise<string | undefined> {
  if (/^initial pull|^(?:pull\b|merge ).*: [Ff]ast-forward$/.test(subject)) return id;
  if (/^(?:pull\b|merge ).*: Merge made by |^commit \(merge\):/.test(subject)) {
    return (await findCommit(place, id))?.parents?.[1];
  }
  return /^(?:pull|rebase)\b.*\(finish\): refs\/heads\/\S+ onto (\w+)$/.exec(subject)?.[1];
}

/** A pull that stopped at a conflict is finished by `rebase`. Only its start tells which it was. */
function isPull({ id, subject }: ReflogEntry, heads: readonly ReflogEntry[]): boolean {
  if (!subject.startsWith("rebase")) return !subject.startsWith("merge");
  const steps = heads.filter((one) => /^(?:pull|rebase)\b.*\((?:start|finish)\)/.test(one.subject));
  const finish = steps.findIndex((one) => one.id === id && one.subject.includes("(finish)"));
  return finish >= 0 && /^pull\b.*\(start\)/.test(steps[finish + 1]?.subject ?? "");
}
