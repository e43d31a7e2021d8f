import { Buffer } from "node:buffer";
import { join } from "node:path";
import { exists } from "../input/stat.ts";
import { shortRef } from "./reflog.ts";
import type { Repository } from "./repository.ts";
import { gitLines } from "./run_git.ts";

type Worktree = Pick<Repository, "cwd" | "gitFolder">;

export type Operation = "rebase" | "git am" | "merge" | "cherry-pick" | "revert" | "bisect";

/** What each leaves in the git folder. Capitals ending in `_HEAD` are refs, and need not be files. */
const TRACES: readonly (readonly [Operation, string])[] = [
  ["rebase", "rebase-merge"],
  ["rebase", "rebase-apply/rebasing"],
  ["git am", "rebase-apply/applying"],
  ["merge", "MERGE_HEAD"],
  ["cherry-pick", "CHERRY_PICK_HEAD"],
  ["revert", "REVERT_HEAD"],
  ["bisect", "BISECT_LOG"],
];

/** What git has begun in this working tree, and is waiting to finish. */
export async function operationsInProgress(repository: Worktree): Promise<Operation[]> {
  // One listing costs less than asking for each name that is not there, and a roster has many.
  const listed = Array.from(Deno.readDirSync(repository.gitFolder), ({ name }) => name);
  const has = (trace: string): boolean =>
    listed.some((name) => trace.startsWith(name)) && exists(join(repository.gitFolder, trace));
  const refs = has("reftable") ? await storedRefs(repository) : [];
  const found = TRACES.filter(([, trace]) => has(trace) || refs.includes(trace));
  // Between two of its commits, a series leaves only its list of steps.
  if (has("sequencer/todo")) {
    const todo = Deno.readTextFileSync(join(repository.gitFolder, "sequencer/todo"));
    found.push([todo.startsWith("revert") ? "revert" : "cherry-pick", todo]);
  }
  return [...new Set(found.map(([operation]) => operation))];
}

/** The branch that a rebase or a bisection has left, and will come back to. */
export function branchLeft({ gitFolder }: Worktree): string | undefined {
  const file = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"].map((name) =>
    join(gitFolder, name)
  ).find(exists);
  return file && shortRef(Deno.readTextFileSync(file).trim());
}

async function storedRefs(repository: Worktree): Promise<string[]> {
  const refs = TRACES.map(([, trace]) => trace).filter((trace) => trace.endsWith("_HEAD"));
  const stdin = Buffer.from(refs.map((ref) => `${ref} ${ref}\n`).join(""));
  return await gitLines(repository, ["cat-file", "--batch-check=%(rest)"], { stdin });
}
