/**
 * The last push and pull, from reflogs. `@{push}..HEAD` is what is not pushed yet, and `ORIG_HEAD`
 * is overwritten by a reset or a stash.
 */
import { shortId } from "../recap/identity.ts";
import {
  currentBranch,
  isPush,
  nearestBase,
  ownPushes,
  readReflog,
  type ReflogEntry,
  shortRef,
  valueBefore,
} from "./branches.ts";
import type { Ends } from "./diff.ts";
import { emptyObject, type Repository } from "./repository.ts";
import { findCommit, isAncestor, mergeBases } from "./revisions.ts";

export interface Push extends Ends {
  /** The remote-tracking branch, such as `origin/main`. */
  readonly to: string;
  readonly kind: "ordinary" | "forced" | "first";
}

export interface Pull extends Ends {
  /** The newest commit that came in. Those from `base` to here hold none of your replayed own. */
  readonly incoming: string;
  readonly from: string;
  /** A merge of a remote's branch that had conflicts leaves no proof that a pull began it. */
  readonly kind: "pull" | "merge";
}

/** The current branch's last push, or why there is none to tell of. */
export async function lastPush(repository: Repository): Promise<Push | string> {
  const branch = await currentBranch(repository);
  const [entry] = await ownPushes(repository, branch);
  if (!entry) {
    return branch && !branch.upstream
      ? `${branch.name} has no upstream, and no push is on record`
      : "no push is on record in this clone";
  }

  const [head, to, base] = [entry.id, shortRef(entry.ref), await valueBefore(repository, entry)];
  if (!base) {
    // The remote had no such branch, so the push began where it left its base as that then stood.
    const trunk = await nearestBase(repository, head, entry);
    const [parting] = trunk ? await mergeBases(repository, trunk.id, head) : [];
    const from = parting ? `where it left ${trunk?.name}` : "the empty tree";
    const notes = [`the first push of ${to} on record, taken from ${from}`];
    return { base: parting ?? emptyObject(repository, "tree"), head, to, kind: "first", notes };
  }
  if (await isAncestor(repository, base, head)) {
    return { base, head, to, kind: "ordinary", notes: [] };
  }
  const note = `a forced push, compared with what ${to} held before`;
  const advice = `for only what its author changed, use branch --last-seen ${shortId(base)}`;
  return { base, head, to, kind: "forced", notes: [note], advice: [advice] };
}

/** The current branch's last pull, or why there is none to tell of. */
export async function lastPull(repository: Repository): Promise<Pull | string> {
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
    return {
      base: before ?? emptyObject(repository, "tree"),
      head: entry.id,
      incoming,
      from: source ? shortRef(source.ref) : "a source that no remote branch records",
      kind: isUnproven ? "merge" : "pull",
      notes: [
        isUnproven && "this merge was finished by hand, and nothing shows that a pull began it",
        byFetch && "this was a fetch, and then a merge or a rebase of the upstream",
      ].flatMap((note) => note || []),
    };
  }
  return "no pull is on record for this branch";
}

/**
 * The commit that a pull, a merge or a rebase took in. Subjects are matched from their start, since
 * a commit's own may quote any of them.
 */
async function takenIn(
  repository: Repository,
  { id, subject }: ReflogEntry,
): Promise<string | undefined> {
  if (/^initial pull|^(?:pull\b|merge ).*: [Ff]ast-forward$/.test(subject)) return id;
  if (/^(?:pull\b|merge ).*: Merge made by |^commit \(merge\):/.test(subject)) {
    return (await findCommit(repository, id))?.parents?.[1];
  }
  return /^(?:pull|rebase)\b.*\(finish\): refs\/heads\/\S+ onto (\w+)$/.exec(subject)?.[1];
}

/** A pull that stopped at a conflict is finished by `rebase`. Only its start tells which it was. */
function isPull({ id, subject }: ReflogEntry, heads: readonly ReflogEntry[]): boolean {
  if (!subject.startsWith("rebase")) return !subject.startsWith("merge");
  const finish = heads.findIndex((one) =>
    one.id === id && /^rebase\b.*\(finish\)/.test(one.subject)
  );
  const start = heads.slice(finish).find((one) =>
    /^(?:pull|rebase)\b.*\(start\)/.test(one.subject)
  );
  return finish >= 0 && start !== undefined && start.subject.startsWith("pull");
}
