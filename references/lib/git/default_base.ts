/** Chooses the branch that work most likely goes back to, where the caller names none. */
import { type Branch, currentBranch, ownPushes, type ReflogEntry, shortRef } from "./reflog.ts";
import type { Repository } from "./repository.ts";
import { countCommits, fetchRules, findCommit } from "./revisions.ts";
import { gitLines } from "./run_git.ts";

export interface Base {
  readonly ref: string;
  readonly name: string;
  readonly id: string;
}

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
  const remotes = [...found.keys()].flatMap((ref) =>
    /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []
  );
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
