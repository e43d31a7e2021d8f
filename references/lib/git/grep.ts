/** Searches every file of one side for words. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { exists } from "../input/read_input.ts";
import type { Repository } from "./repository.ts";
import { type Place, runGit } from "./run_git.ts";
import { withIndex } from "./scratch_index.ts";

const GREP = "grep -F -i -a -h --no-color --no-recurse-submodules -f -".split(" ");

/**
 * The words that no tracked file holds, in any case. If a file cannot be read, there are none.
 *
 * @param side A commit id, `index` or `worktree`.
 * @param words In lower-case ASCII.
 */
export async function absentWords(
  repository: Repository,
  side: string,
  words: readonly string[],
): Promise<string[]> {
  if (words.length === 0) return [];
  // A sparse checkout has only some of its files on the disk.
  const isSparse = exists(join(repository.gitFolder, "info/sparse-checkout"));
  const where = side === "worktree" && !isSparse
    ? []
    : [side === "worktree" || side === "index" ? "--cached" : side];

  const stdin = Buffer.from(words.join("\n"));
  let [absent, tail] = [[...words], ""];
  function onOutput(chunk: Buffer): void {
    // A word may be split between two chunks.
    const text = tail + chunk.toString("latin1").toLowerCase();
    absent = absent.filter((word) => !text.includes(word));
    tail = text.slice(-stdin.length);
  }
  const search = (place: Place) =>
    runGit(place, [...GREP, ...where, "--"], { stdin, allow: [1], onOutput });
  const { stderr } = await withIndex(repository, search);
  // Git goes on past a file that it cannot read.
  return /^error: /m.test(stderr) ? [] : absent;
}
