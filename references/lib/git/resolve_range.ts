/** From what was asked for to two object ids. */
import { RecapError } from "../base/errors.ts";
import { shortId } from "../recap/ends.ts";
import type { Ends } from "./diff.ts";
import type { RangeRequest } from "./range_request.ts";
import { emptyObject, type Repository } from "./repository.ts";
import {
  DEEPEN,
  fetchAdvice,
  findCommit,
  isAncestor,
  mergeBases,
  resolveCommit,
  type Resolved,
  resolveStart,
} from "./revisions.ts";

export async function resolveRange(repository: Repository, request: RangeRequest): Promise<Ends> {
  const { kind } = request;
  const isOnDisk = kind === "worktree" || kind === "branch" && request.untracked;
  // In a bare repository, git would report every file as deleted from the index.
  if ((isOnDisk || kind === "staged") && !repository.hasWorktree) {
    throw new RecapError(
      "there is no working tree here, as in a bare repository; name commits: commit, branch or A..B",
    );
  }
  switch (kind) {
    case "worktree":
    case "staged": {
      const base = await resolveStart(repository, request.base ?? "HEAD");
      return { base: base.id, head: isOnDisk ? "worktree" : "index", notes: ambiguities(base) };
    }
    case "between": {
      const start = request.mergeBase ? resolveCommit : resolveStart;
      const from = await start(repository, request.from);
      const to = await resolveCommit(repository, request.to);
      return (request.mergeBase ? fromMergeBase : tips)(repository, from, to);
    }
    case "branch":
      return { ...await branch(repository, request.base), ...isOnDisk && { head: "worktree" } };
    case "commit":
      return commit(repository, request.rev ?? "HEAD");
    case "push":
    case "pull": {
      const { lastPush, lastPull } = await import("./push_and_pull.ts");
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
  ends.notes.push(
    `${from.name} is not an ancestor of ${to.name}, so its own work shows here reversed`,
  );
  return {
    ...ends,
    advice: [`to leave out the work of ${from.name}, use ${from.name}...${to.name}`],
  };
}

async function branch(repository: Repository, baseName?: string): Promise<Ends> {
  const head = await resolveCommit(repository, "HEAD");
  const base = baseName === undefined
    ? await (await import("./default_base.ts")).nearestBase(repository, head.id)
    : await resolveCommit(repository, baseName);
  if (!base) {
    const fetching = await fetchAdvice(repository);
    throw new RecapError(
      "found no branch that this one could go back to; name the base: branch BASE" +
        (fetching ? `, or ${fetching}` : ""),
    );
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
