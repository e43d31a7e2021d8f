import { RecapError } from "../base/errors.ts";
import { shortId } from "../recap/ends.ts";
import { nearestBase } from "./default_base.ts";
import type { Ends } from "./diff.ts";
import type { RangeRequest } from "./range_request.ts";
import { emptyObject, type Repository } from "./repository.ts";
import {
  DEEPEN,
  fetchAdvice,
  findCommit,
  isAncestor,
  mergeBases,
  parentsOf,
  resolveCommit,
  type Resolved,
  resolveStart,
} from "./revisions.ts";

type Named = Resolved & { readonly name: string };

export function resolveRange(
  repository: Repository,
  request: RangeRequest,
): Promise<Ends> {
  switch (request.kind) {
    case "worktree":
      return uncommitted(repository, request.base ?? "HEAD", "worktree");
    case "staged":
      return uncommitted(repository, request.base ?? "HEAD", "index");
    case "between":
      return (request.mergeBase ? sinceParting : tips)(repository, request.from, request.to);
    case "branch":
      return (request.untracked ? branchAndWork : branch)(repository, request.base);
    case "commit":
      return commit(repository, request.rev ?? "HEAD");
    case "push":
    case "pull":
      return fromReflog(repository, request.kind);
  }
}

// In a bare repository, git would report every file as deleted from the index.
function requireWorktree({ hasWorktree }: Repository): void {
  if (hasWorktree) return;
  throw new RecapError(
    "there is no working tree here, as in a bare repository; name commits: commit, branch or A..B",
  );
}

async function uncommitted(repository: Repository, name: string, head: string): Promise<Ends> {
  requireWorktree(repository);
  const base = await named(name, resolveStart(repository, name));
  return { base: base.id, head, notes: ambiguities(base) };
}

async function tips(repository: Repository, from: string, to: string): Promise<Ends> {
  const base = await named(from, resolveStart(repository, from));
  const head = await named(to, resolveCommit(repository, to));
  const notes = ambiguities(base, head);
  const fromCommit = base.id !== await emptyObject(repository, "tree");
  const advice: string[] = [];
  if (fromCommit && !await isAncestor(repository, base.id, head.id)) {
    notes.push(`${from} is not an ancestor of ${to}, so its own work shows here reversed`);
    advice.push(`to leave out the work of ${from}, use ${from}...${to}`);
  }
  return { base: base.id, head: head.id, baseName: from, notes, advice };
}

async function sinceParting(repository: Repository, from: string, to: string): Promise<Ends> {
  const base = await named(from, resolveCommit(repository, from));
  return await fromMergeBase(repository, base, await named(to, resolveCommit(repository, to)));
}

async function branch(
  repository: Repository,
  baseName: string | undefined,
): Promise<Ends> {
  const head = await named("HEAD", resolveCommit(repository, "HEAD"));
  const base = baseName === undefined
    ? await nearestBase(repository, { head: head.id })
    : await named(baseName, resolveCommit(repository, baseName));
  if (!base) {
    const fetching = await fetchAdvice(repository);
    throw new RecapError(
      "found no branch that this one could go back to; name the base: branch BASE" +
        (fetching ? `, or ${fetching}` : ""),
    );
  }

  const ends = await fromMergeBase(repository, { ambiguous: false, ...base }, head);
  const choice = `the base is ${base.name} at ${shortId(base.id)}`;
  const advice = baseName === undefined ? ["to name another base, use branch BASE"] : [];
  return { ...ends, notes: [choice, ...ends.notes], advice };
}

async function branchAndWork(
  repository: Repository,
  baseName: string | undefined,
): Promise<Ends> {
  requireWorktree(repository);
  return { ...await branch(repository, baseName), head: "worktree" };
}

async function fromMergeBase(repository: Repository, from: Named, to: Named): Promise<Ends> {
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
  const head = await named(name, resolveCommit(repository, name));
  const [parent, ...others] = await parentsOf(repository, head.id);
  if (parent && repository.shallow && !await findCommit(repository, parent)) {
    throw new RecapError(`the parent of ${name} is missing; ${DEEPEN}`);
  }
  const notes = ambiguities(head);
  if (!parent) notes.push("a root commit, compared with the empty tree");
  if (others.length > 0) notes.push("a merge commit, compared with its first parent");
  return { base: parent ?? await emptyObject(repository, "tree"), head: head.id, notes };
}

async function fromReflog(
  repository: Repository,
  kind: "push" | "pull",
): Promise<Ends> {
  const found = kind === "push"
    ? await (await import("./push_and_pull.ts")).lastPush(repository)
    : await (await import("./push_and_pull.ts")).lastPull(repository);
  if (typeof found === "string") throw new RecapError(`${found}; name the commits, as in A..B`);
  const { base, head, notes, advice }: Ends = found;
  return { base, head, notes, advice };
}

async function named(name: string, resolving: Promise<Resolved>): Promise<Named> {
  return { name, ...await resolving };
}

function ambiguities(...ends: Named[]): string[] {
  return ends
    .filter((end) => end.ambiguous)
    .map(({ name, id }) => `${name} is ambiguous; git took it as ${shortId(id)}`);
}
