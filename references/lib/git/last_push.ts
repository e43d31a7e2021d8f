/** `@{push}..HEAD` is what is not pushed yet. What was pushed is only in the remote's reflog. */
import {
  type Branch,
  currentBranch,
  readReflog,
  type ReflogEntry,
  shortRef,
  valueBefore,
} from "./reflog.ts";
import { emptyObject, type Repository } from "./repository.ts";
import { defaultBase, findCommit, isAncestor, mergeBases } from "./revisions.ts";

export interface Push {
  readonly base: string;
  readonly head: string;
  /** The remote-tracking branch, such as `origin/main`. */
  readonly to: string;
  readonly kind: "ordinary" | "forced" | "first";
  /** What a reader must know about the kind. */
  readonly notes: readonly string[];
}

/** The current branch's last push, or why there is none to tell of. */
export async function lastPush(repository: Repository): Promise<Push | string> {
  const branch = await currentBranch(repository);
  const pushes = (await readReflog(repository, "--remotes"))
    .filter(({ ref, subject }) => subject === "update by push" && !ref.endsWith("/HEAD"))
    .sort((a, b) => b.seconds - a.seconds);
  const entry = branch ? await ownPush(repository, branch, pushes) : pushes[0];
  if (!entry) {
    return branch && !branch.upstream
      ? `${branch.name} has no upstream, and no push is on record`
      : "no push is on record in this clone";
  }

  const [head, to] = [entry.id, shortRef(entry.ref)];
  const base = await valueBefore(repository, entry);
  if (!base) return { head, to, kind: "first", ...await startOfFirstPush(repository, entry) };
  if (await isAncestor(repository, base, head)) {
    return { base, head, to, kind: "ordinary", notes: [] };
  }
  return {
    base,
    head,
    to,
    kind: "forced",
    notes: [`a forced push, compared with what ${to} held before`],
  };
}

/** To a branch of the same name; or else to the upstream, if what went there was made here. */
async function ownPush(
  repository: Repository,
  branch: Branch,
  pushes: readonly ReflogEntry[],
): Promise<ReflogEntry | undefined> {
  const made = new Set((await readReflog(repository, branch.ref)).slice(0, -1).map(({ id }) => id));
  return pushes.find(({ ref, id }) =>
    shortRef(ref).replace(/^[^/]+\//, "") === branch.name ||
    [branch.upstream, branch.pushesTo].includes(ref) && made.has(id)
  );
}

/** The remote had no such branch, so the push began where it left the default one as that stood. */
async function startOfFirstPush(
  repository: Repository,
  { ref, id, seconds }: ReflogEntry,
): Promise<Pick<Push, "base" | "notes">> {
  const to = shortRef(ref);
  const trunk = await defaultBase(
    repository,
    (other) => other.startsWith("refs/remotes/") && other !== ref,
  );
  const then = trunk &&
    (await findCommit(repository, `refs/remotes/${trunk.name}@{@${seconds} +0000}`) ?? trunk);
  const [parting] = then ? await mergeBases(repository, then.id, id) : [];
  const from = parting ? `where it left ${trunk?.name}` : "the empty tree";
  return {
    base: parting ?? await emptyObject(repository, "tree"),
    notes: [`the first push of ${to} on record, taken from ${from}`],
  };
}
