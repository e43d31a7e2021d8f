import { Buffer } from "node:buffer";
import { join } from "node:path";
import { exists } from "../input/stat.ts";
import type { Repository } from "./repository.ts";
import { gitLines } from "./run_git.ts";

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
export async function operationsInProgress(repository: Repository): Promise<Operation[]> {
  const has = (name: string): boolean => exists(join(repository.gitFolder, name));
  const refs = has("reftable") ? await storedRefs(repository) : [];
  const found = TRACES.filter(([, trace]) => has(trace) || refs.includes(trace));
  // Between two of its commits, a series leaves only its list of steps.
  if (has("sequencer/todo")) {
    const todo = Deno.readTextFileSync(join(repository.gitFolder, "sequencer/todo"));
    found.push([todo.startsWith("revert") ? "revert" : "cherry-pick", todo]);
  }
  return [...new Set(found.map(([operation]) => operation))];
}

async function storedRefs(repository: Repository): Promise<string[]> {
  const refs = TRACES.map(([, trace]) => trace).filter((trace) => trace.endsWith("_HEAD"));
  const stdin = Buffer.from(refs.map((ref) => `${ref} ${ref}\n`).join(""));
  return await gitLines(repository, ["cat-file", "--batch-check=%(rest)"], { stdin });
}
