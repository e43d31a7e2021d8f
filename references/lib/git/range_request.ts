/** What was asked for, and the two object ids that it stands for. */
import { RecapError } from "../base/errors.ts";
import { shortId } from "../recap/identity.ts";
import { DEEPEN, findCommit, isAncestor, mergeBases, type Resolved } from "./commits.ts";
import type { Ends } from "./diff.ts";
import { emptyObject, fetchRules, type Repository } from "./repository.ts";
import { gitLines, runGit } from "./run_git.ts";

/** What to compare, before git has been asked. */
export type RangeRequest =
  /** The working tree against `base`, or against HEAD. */
  | { readonly kind: "worktree"; readonly base?: string; readonly untracked?: boolean }
  /** The index against `base`, or against HEAD. */
  | { readonly kind: "staged"; readonly base?: string }
  /** `from..to`: the two tips. With `mergeBase`, `from...to`: from where they parted. */
  | {
    readonly kind: "between";
    readonly from: string;
    readonly to: string;
    readonly mergeBase?: boolean;
    readonly lastSeen?: string;
  }
  /**
   * What a pull request shows: HEAD from where it left `base`, or the default branch. With
   * `lastSeen`, only what its author has changed since then. With `untracked`, on to the working
   * tree and its new files.
   */
  | {
    readonly kind: "branch";
    readonly base?: string;
    readonly lastSeen?: string;
    readonly untracked?: boolean;
  }
  /** One commit, HEAD by default, against its first parent. */
  | { readonly kind: "commit"; readonly rev?: string }
  /** What the current branch's last push sent, or its last pull brought. */
  | { readonly kind: "push" | "pull" };

/** Words that the command line takes as commands, not as revisions. */
const COMMAND_WORDS = "branch commit push pull brief verify overlay recap hook".split(" ");

/**
 * The words that ask for a range on the command line.
 *
 * ```ts
 * assert.equal(specOf({ kind: "branch", base: "main" }), "branch main");
 * assert.equal(specOf({ kind: "worktree", untracked: true }), "HEAD --untracked");
 * ```
 */
export function specOf(request: RangeRequest): string {
  const words = (...parts: (string | false | undefined)[]): string =>
    parts.filter(Boolean).join(" ");
  const revision = (rev = ""): string => words(COMMAND_WORDS.includes(rev) && "--range", rev);
  switch (request.kind) {
    case "worktree":
      return words(revision(request.base ?? "HEAD"), request.untracked && "--untracked");
    case "staged":
      return words("--staged", revision(request.base));
    case "between":
      return `${request.from}${request.mergeBase ? "..." : ".."}${request.to}`;
    case "branch": {
      const { base, untracked, lastSeen: seen } = request;
      return words("branch", base, untracked && "--untracked", seen && `--last-seen ${seen}`);
    }
    case "commit":
      return words("commit", request.rev);
    case "push":
    case "pull":
      return request.kind;
  }
}

export async function resolveRange(repository: Repository, request: RangeRequest): Promise<Ends> {
  const { kind } = request;
  const isOnDisk = kind === "worktree" || kind === "branch" && request.untracked;
  // In a bare repository, git would report every file as deleted from the index.
  if ((isOnDisk || kind === "staged") && !repository.hasWorktree) {
    throw new RecapError("there is no working tree here; name commits: commit, branch or A..B");
  }
  switch (kind) {
    case "worktree":
    case "staged": {
      const base = await resolveCommit(repository, request.base ?? "HEAD", true);
      return { base: base.id, head: isOnDisk ? "worktree" : "index", notes: ambiguities(base) };
    }
    case "between": {
      const from = await resolveCommit(repository, request.from, !request.mergeBase);
      const to = await resolveCommit(repository, request.to);
      return (request.mergeBase ? fromMergeBase : tips)(repository, from, to);
    }
    case "branch":
      return { ...await branch(repository, request.base), ...isOnDisk && { head: "worktree" } };
    case "commit":
      return commit(repository, request.rev ?? "HEAD");
    case "push":
    case "pull": {
      const { lastPush, lastPull } = await import("./branches.ts");
      const found = await (kind === "push" ? lastPush : lastPull)(repository);
      if (typeof found === "string") throw new RecapError(`${found}; name the commits, as in A..B`);
      return found;
    }
  }
}

async function tips(repository: Repository, from: Resolved, to: Resolved): Promise<Ends> {
  const ends = { base: from.id, head: to.id, baseName: from.name, notes: ambiguities(from, to) };
  const isEmpty = from.id === emptyObject(repository, "tree");
  if (isEmpty || await isAncestor(repository, from.id, to.id)) return ends;
  const note = `${from.name} is not an ancestor of ${to.name}, so its own work shows here reversed`;
  const advice = `to leave out the work of ${from.name}, use ${from.name}...${to.name}`;
  return { ...ends, notes: [...ends.notes, note], advice: [advice] };
}

async function branch(repository: Repository, baseName?: string): Promise<Ends> {
  const head = await resolveCommit(repository, "HEAD");
  const base = baseName === undefined
    ? await (await import("./branches.ts")).nearestBase(repository, head.id)
    : await resolveCommit(repository, baseName);
  if (!base) {
    const wayOut = `name the base: branch BASE${await orFetch(repository)}`;
    throw new RecapError(`found no branch that this one could go back to; ${wayOut}`);
  }
  const ends = await fromMergeBase(repository, base, head);
  const choice = `the base is ${base.name} at ${shortId(base.id)}`;
  const advice = baseName === undefined ? ["to name another base, use branch BASE"] : [];
  return { ...ends, notes: [choice, ...ends.notes], advice };
}

async function fromMergeBase(repository: Repository, from: Resolved, to: Resolved): Promise<Ends> {
  const [base, ...others] = await mergeBases(repository, from.id, to.id);
  if (!base) {
    const wayOut = repository.shallow ? DEEPEN : `${from.name}..${to.name} compares their tips`;
    throw new RecapError(`${from.name} and ${to.name} have no merge base; ${wayOut}`);
  }
  const notes = ambiguities(from, to);
  if (others.length > 0) notes.push("there are several merge bases; this starts from git's first");
  return { base, head: to.id, baseName: from.name, notes };
}

async function commit(repository: Repository, name: string): Promise<Ends> {
  const head = await resolveCommit(repository, name);
  const [parent, ...others] = head.parents ?? [];
  if (parent && repository.shallow && !await findCommit(repository, parent)) {
    throw new RecapError(`the parent of ${name} is missing; ${DEEPEN}`);
  }
  const notes = ambiguities(head);
  if (!parent) notes.push("a root commit, compared with the empty tree");
  if (others.length > 0) notes.push("a merge commit, compared with its first parent");
  return { base: parent ?? emptyObject(repository, "tree"), head: head.id, notes };
}

function ambiguities(...ends: Resolved[]): string[] {
  return ends
    .filter((end) => end.ambiguous)
    .map(({ name, id }) => `${name} is ambiguous; git took it as ${shortId(id)}`);
}

/** @param mayBeEmpty A diff may start from the empty tree, which is also what an unborn HEAD holds. */
export async function resolveCommit(
  repository: Repository,
  name: string,
  mayBeEmpty = false,
): Promise<Resolved> {
  const commit = await findCommit(repository, name);
  if (commit) return commit;
  const id = emptyObject(repository, "tree");
  const isUnborn = name === "HEAD" && await hasUnbornHead(repository);
  if (mayBeEmpty && (isUnborn || name.length >= 7 && id.startsWith(name))) return { name, id };
  if (isUnborn) throw new RecapError("there are no commits yet; recap the files with --untracked");

  const pattern = `refs/remotes/*/${name.replace(/[*?[\\]/g, "\\$&")}`;
  const listing = ["for-each-ref", "--format=%(refname:lstrip=2)", pattern];
  const copies = await gitLines(repository, listing);
  const copy = copies.find((ref) => ref === `origin/${name}`) ?? copies[0];
  if (copy) throw new RecapError(`unknown revision "${name}"; did you mean ${copy}?`);
  const wayOut = await orFetch(repository) || " or fetch it; a path goes after --";
  throw new RecapError(`unknown revision "${name}"; check the name${wayOut}`);
}

/** A HEAD that names a lost commit is damaged, not unborn. */
async function hasUnbornHead(repository: Repository): Promise<boolean> {
  const refusals = [/Needed a single revision|not a symbolic ref|No such ref/];
  const has = async (...args: string[]) =>
    (await runGit(repository, args, { refusals })).code === 0;
  return !await has("rev-parse", "--verify", "HEAD") && has("symbolic-ref", "HEAD");
}

/** `, or …`: how to complete a clone that lacks history or branches. A plain fetch brings neither. */
async function orFetch(repository: Repository): Promise<string> {
  const rules = await fetchRules(repository);
  const whole = rules.filter(({ branch }) => branch === "*").map(({ remote }) => remote);
  const { remote } = rules.find(({ remote }) => !whole.includes(remote)) ?? {};
  if (!remote) return repository.shallow ? `, or ${DEEPEN}` : "";
  const fetch = `git fetch ${remote}${repository.shallow ? " --unshallow" : ""} ` +
    `'+refs/heads/*:refs/remotes/${remote}/*'`;
  const deepen = repository.shallow ? "deepen this shallow clone and " : "";
  return `, or ${deepen}get the other branches with ${fetch}`;
}
