import { shortId } from "../recap/ends.ts";
import { nearestBase } from "./default_base.ts";
import {
  currentBranch,
  ownPushes,
  readPushes,
  readReflog,
  type ReflogEntry,
  shortRef,
  valueBefore,
} from "./reflog.ts";
import { emptyObject, type Repository } from "./repository.ts";
import { isAncestor, mergeBases, parentsOf } from "./revisions.ts";

/** `@{push}..HEAD` is what is not pushed yet. What was pushed is only in the remote's reflog. */

export interface Push {
  readonly base: string;
  readonly head: string;
  /** The remote-tracking branch, such as `origin/main`. */
  readonly to: string;
  readonly kind: "ordinary" | "forced" | "first";
  /** What a reader must know about the kind. */
  readonly notes: readonly string[];
  readonly advice?: readonly string[];
}

/** The current branch's last push, or why there is none to tell of. */
export async function lastPush(
  repository: Repository,
): Promise<Push | string> {
  const branch = await currentBranch(repository);
  const [entry] = await (branch ? ownPushes(repository, branch) : readPushes(repository));
  if (!entry) {
    return branch && !branch.upstream
      ? `${branch.name} has no upstream, and no push is on record`
      : "no push is on record in this clone";
  }

  const [head, to] = [entry.id, shortRef(entry.ref)];
  const base = await valueBefore(repository, entry);
  if (!base) {
    return { head, to, kind: "first", ...await startOfFirstPush(repository, entry) };
  }
  if (await isAncestor(repository, base, head)) {
    return { base, head, to, kind: "ordinary", notes: [] };
  }
  const note = `a forced push, compared with what ${to} held before`;
  const advice = `for only what its author changed, use branch --last-seen ${shortId(base)}`;
  return { base, head, to, kind: "forced", notes: [note], advice: [advice] };
}

/** The remote had no such branch, so the push began where it left its base as that then stood. */
async function startOfFirstPush(
  repository: Repository,
  push: ReflogEntry,
): Promise<Pick<Push, "base" | "notes">> {
  const to = shortRef(push.ref);
  const trunk = await nearestBase(repository, { head: push.id, push });
  const [parting] = trunk ? await mergeBases(repository, trunk.id, push.id) : [];
  const from = parting ? `where it left ${trunk?.name}` : "the empty tree";
  return {
    base: parting ?? await emptyObject(repository, "tree"),
    notes: [`the first push of ${to} on record, taken from ${from}`],
  };
}

/** `ORIG_HEAD` is overwritten by a reset or a stash. The branch's reflog keeps one entry a pull. */

export interface Pull {
  /** The branch before and after. */
  readonly base: string;
  readonly head: string;
  /** The newest commit that came in. Those from `base` to here hold none of your replayed own. */
  readonly incoming: string;
  readonly from: string;
  /** A merge of a remote's branch that had conflicts leaves no proof that a pull began it. */
  readonly kind: "pull" | "merge";
  readonly notes: readonly string[];
}

const REBASED = /^(pull|rebase)\b.*\(finish\): refs\/heads\/\S+ onto (\w+)$/;

/** The current branch's last pull, or why there is none to tell of. */
export async function lastPull(repository: Repository): Promise<Pull | string> {
  const branch = await currentBranch(repository);
  const [own, heads, remotes] = await Promise.all([
    readReflog(repository, branch?.ref ?? "HEAD"),
    readReflog(repository, "HEAD"),
    readReflog(repository, "--remotes"),
  ]);

  const upstream = remotes.filter(({ ref }) => ref === branch?.upstream);
  for (const entry of own) {
    const pulled = await incomingOf(repository, entry, heads);
    const incoming = pulled ?? await fetchedAndTaken(repository, entry, upstream);
    if (!incoming) continue;
    const sources = remotes.filter(({ id, ref }) => id === incoming && !ref.endsWith("/HEAD"));
    const byHand = entry.subject.startsWith("commit (merge)");
    if (byHand && sources.every(({ subject }) => subject === "update by push")) continue;

    const isUnproven = byHand && !sources.some(({ subject }) => subject.startsWith("pull"));
    const source = sources.find(({ ref }) => ref === branch?.upstream) ?? sources[0];
    return {
      base: await valueBefore(repository, entry) ?? await emptyObject(repository, "tree"),
      head: entry.id,
      incoming,
      from: source ? shortRef(source.ref) : "a source that no remote branch records",
      kind: isUnproven ? "merge" : "pull",
      notes: [
        isUnproven && "this merge was finished by hand, and nothing shows that a pull began it",
        !pulled && "this was a fetch, and then a merge or a rebase of the upstream",
      ].flatMap((note) => note || []),
    };
  }
  return "no pull is on record for this branch";
}

/** What a merge or a rebase took in, if that was new here and a fetch of the upstream brought it. */
async function fetchedAndTaken(
  repository: Repository,
  entry: ReflogEntry,
  upstream: readonly ReflogEntry[],
): Promise<string | undefined> {
  const taken = await takenBy(repository, entry);
  if (!taken || !upstream.some(({ id, subject }) => id === taken && subject !== "update by push")) {
    return undefined;
  }
  const before = await valueBefore(repository, entry);
  return before && await isAncestor(repository, taken, before) ? undefined : taken;
}

async function takenBy(
  repository: Repository,
  { id, subject }: ReflogEntry,
): Promise<string | undefined> {
  if (/^merge .*: Fast-forward$/.test(subject)) return id;
  if (/^merge .*: Merge made by /.test(subject)) return (await parentsOf(repository, id))[1];
  return REBASED.exec(subject)?.[2];
}

/** Subjects are matched from their start, since a commit's own may quote any of them. */
async function incomingOf(
  repository: Repository,
  { id, subject }: ReflogEntry,
  heads: readonly ReflogEntry[],
): Promise<string | undefined> {
  if (/^initial pull|^pull\b.*: [Ff]ast-forward$/.test(subject)) return id;
  if (/^pull\b.*: Merge made by |^commit \(merge\):/.test(subject)) {
    return (await parentsOf(repository, id))[1];
  }

  const [, command, onto] = REBASED.exec(subject) ?? [];
  if (command !== "rebase") return onto;
  // A pull that stopped at a conflict is finished by `rebase`. Only its start tells which it was.
  const finish = heads.findIndex((entry) =>
    entry.id === id && /^rebase\b.*\(finish\)/.test(entry.subject)
  );
  const start = heads.slice(Math.max(finish, 0)).find((entry) =>
    /^(?:pull|rebase)\b.*\(start\)/.test(entry.subject)
  );
  return finish >= 0 && start?.subject.startsWith("pull") ? onto : undefined;
}
