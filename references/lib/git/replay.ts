/** Replays what a branch once held onto its present base, in a scratch repository. */
import { delimiter, join } from "node:path";
import { RecapError } from "../base/errors.ts";
import { gitQuoted, rawPath, storedPath } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import { exists } from "../input/read_input.ts";
import { readAttributes } from "./attributes.ts";
import { isAncestor, mergeBases, revList } from "./commits.ts";
import type { Ends } from "./diff.ts";
import { resolveCommit } from "./range_request.ts";
import { gitPath, type Repository } from "./repository.ts";
import type { GitPlace } from "./run_git.ts";
import { gitLines, nulFields, requireGit, runGit, scratchFolder } from "./run_git.ts";

/** To take a branch's commits one by one costs three git processes for each. */
const MOST_PICKS = 100;

/** The sides to compare: what was last seen stands for the base. Dispose of `since` afterwards. */
export async function replay(repository: Repository, name: string, ends: Ends) {
  const { id: seen } = await resolveCommit(repository, name);
  const since = { base: ends.base, lastSeen: seen };
  const partings = await mergeBases(repository, ends.base, seen);
  if (partings.includes(ends.base)) return { repository, ends: { ...ends, base: seen }, since };
  if (partings.length === 0) {
    throw new RecapError("--last-seen names a commit that shares no history with the base");
  }
  await requireGit(repository, "2.38", "--last-seen");

  const { path, [Symbol.dispose]: dispose } = scratchFolder();
  try {
    const scratch = await scratchRepository(repository, path);
    const env = { ...repository.env, ...alsoSeeing(repository, join(path, "objects")) };
    return {
      repository: { ...repository, env },
      ends: { ...ends, base: await replayedTree(repository, scratch, seen, ends) },
      since: { ...since, [Symbol.dispose]: dispose },
    };
  } catch (error) {
    dispose();
    if (!/unable to read|could not read/i.test(String(error))) throw error;
    const advice = `git log -p ${ends.base}..${seen} and git diff ${seen}...${ends.base}`;
    throw new RecapError(`--last-seen needs files that this clone lacks; run ${advice} once`);
  }
}

/**
 * One merge is nearly always enough. Where that has conflicts, the author's git may have met none,
 * so it is done again in the way that theirs did it.
 */
async function replayedTree(repository: Repository, scratch: GitPlace, seen: string, ends: Ends) {
  const { base, head } = ends;
  const { tree, conflicts } = await merge(scratch, base, seen);
  if (conflicts.length === 0) return tree;

  const attributes = await readAttributes(repository, conflicts, (name) => name === "merge");
  unite(scratch, conflicts.filter((path) => attributes.get(path)?.get("merge") === "union"));
  // A union puts our lines first. To a merge, ours are the branch's; to a rebase, the base's.
  return await isAncestor(repository, seen, head)
    ? (await merge(scratch, seen, base)).tree
    : await rebased(scratch, seen, base);
}

/** As `git rebase` does it. If that would stop at a conflict, it is one merge after all. */
async function rebased(scratch: GitPlace, seen: string, base: string): Promise<string> {
  const [baseTree = ""] = await gitLines(scratch, ["rev-parse", `${base}^{tree}`]);
  const listing = ["--topo-order", "--parents", "--cherry-pick", "--right-only"];
  const lines = await revList(scratch, ...listing, `${base}...${seen}`);
  const own = lines.map((line) => line.split(" "));
  // A rebase drops whatever a merge commit changed by itself, and that loss must show.
  const isOneLine = own.every((ids) => ids.length === 2);
  if (!isOneLine || own.length > MOST_PICKS) return (await merge(scratch, base, seen)).tree;

  // The base may hold the first commits squashed, as when the branch below this one was merged.
  const picks: string[] = [];
  let held: string | undefined;
  for (const [commit = ""] of own) {
    const { tree, conflicts } = await merge(scratch, base, commit);
    if (tree === baseTree && conflicts.length === 0) {
      held = commit;
      break;
    }
    picks.unshift(commit);
  }

  let tree = baseTree;
  for (const commit of picks) {
    const picked = await merge(scratch, await commitOf(scratch, tree, `${commit}^`), commit);
    if (picked.conflicts.length > 0) {
      const onto = held ? await commitOf(scratch, baseTree, base, held) : base;
      return (await merge(scratch, onto, seen)).tree;
    }
    tree = picked.tree;
  }
  return tree;
}

/** A commit's parents choose the merge base, which `merge-tree` cannot be told before git 2.40. */
async function commitOf(scratch: GitPlace, tree: string, ...parents: string[]): Promise<string> {
  const args = ["commit-tree", "-m", "replay", ...parents.flatMap((id) => ["-p", id]), tree];
  return (await gitLines(scratch, args)).join("");
}

/** With conflicts, the tree has their markers, so that how they were resolved shows. */
async function merge(scratch: GitPlace, ours: string, theirs: string) {
  const args = ["merge-tree", "--write-tree", "--no-messages", "--name-only", "-z", ours, theirs];
  const { bytes, stderr } = await runGit(scratch, args, { maySayNo: true });
  const [tree, ...conflicts] = nulFields(bytes);
  if (!tree) throw new RecapError(`git merge-tree failed: ${stderr.trim() || "exit 1"}`);
  return { tree, conflicts: conflicts.map(storedPath) };
}

/** A repository that sees another's objects and none of its settings, so no merge driver can run. */
async function scratchRepository(repository: Repository, path: string): Promise<GitPlace> {
  const empty = {
    cwd: path,
    env: { GIT_DIR: path, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
    config: [
      "core.attributesFile=/dev/null",
      "merge.conflictStyle=merge",
      "user.name=diff-recap",
      "user.email=diff-recap@example.invalid",
    ],
  };
  await runGit(empty, ["init", "--bare", "--template=", `--object-format=${repository.hash}`]);
  const objects = await gitPath(repository, "--git-path", "objects");
  const shallow = await gitPath(repository, "--git-path", "shallow");
  if (exists(shallow)) Deno.copyFileSync(shallow, join(path, "shallow"));
  return { ...empty, env: { ...empty.env, ...alsoSeeing(repository, objects) } };
}

function alsoSeeing({ env }: Repository, store: string): GitPlace["env"] {
  const stores = [quoted(store), env?.GIT_ALTERNATE_OBJECT_DIRECTORIES];
  return { GIT_ALTERNATE_OBJECT_DIRECTORIES: stores.filter(Boolean).join(delimiter) };
}

/** Marks files `merge=union` in the scratch repository. */
function unite({ cwd }: GitPlace, paths: readonly string[]): void {
  const pattern = (path: string): string =>
    gitQuoted(`/${rawPath(path).replace(/[*?[\\]/g, "\\$&")}`).replace(/^[^"].*/, '"$&"');
  const lines = paths.map((path) => `${pattern(path)} merge=union\n`);
  Deno.mkdirSync(join(cwd, "info"));
  Deno.writeTextFileSync(join(cwd, "info/attributes"), lines.join(""));
}
