/** Replays what a branch once held onto its present base, in a scratch repository. */
import { delimiter, join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { gitQuoted, quoted, rawPath, storedPath } from "../base/paths.ts";
import { exists } from "../input/read_input.ts";
import { readAttributes } from "./attributes.ts";
import type { Ends } from "./diff.ts";
import type { Repository } from "./repository.ts";
import { isAncestor, mergeBases } from "./revisions.ts";
import { gitFailure, gitLines, nulFields, type Place, requireGit, runGit } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";

/** A tree or a commit, and the repository as it must be to see it. Disposing of it takes it away. */
export interface Replayed extends Partial<Disposable> {
  readonly id: string;
  readonly repository: Repository;
}

/** To take a branch's commits one by one costs three git processes for each. */
const MOST_PICKS = 100;

export async function replay(
  repository: Repository,
  seen: string,
  ends: Ends,
): Promise<Replayed> {
  const partings = await mergeBases(repository, ends.base, seen);
  if (partings.includes(ends.base)) return { id: seen, repository };
  if (partings.length === 0) {
    throw new RecapError(
      "--last-seen names a commit that shares no history with this branch's base",
    );
  }
  await requireGit(repository, "2.38", "--last-seen");

  const scratch = await scratchRepository(repository);
  try {
    const id = await replayedTree(repository, scratch, seen, ends);
    return { id, repository: scratch.seenFrom, [Symbol.dispose]: scratch[Symbol.dispose] };
  } catch (error) {
    scratch[Symbol.dispose]();
    throw error;
  }
}

/**
 * One merge is nearly always enough. Where that has conflicts, the author's git may have met none,
 * so it is done again in the way that theirs did it.
 */
async function replayedTree(
  repository: Repository,
  scratch: ScratchRepository,
  seen: string,
  { base, head }: Ends,
): Promise<string> {
  const { tree, conflicts } = await merge(scratch, base, seen);
  if (conflicts.length === 0) return tree;

  const attributes = await readAttributes(repository, conflicts, (name) => name === "merge");
  const united = conflicts.filter((path) => attributes.get(path)?.get("merge") === "union");
  setAttribute(scratch, united, "merge=union");
  // A union puts our lines first. To a merge, ours are the branch's; to a rebase, the base's.
  return await isAncestor(repository, seen, head)
    ? (await merge(scratch, seen, base)).tree
    : await rebased(scratch, seen, base);
}

/** As `git rebase` does it. If that would stop at a conflict, it is one merge after all. */
async function rebased(scratch: Place, seen: string, base: string): Promise<string> {
  const [baseTree = ""] = await gitLines(scratch, ["rev-parse", `${base}^{tree}`]);
  const listing = ["--topo-order", "--parents", "--cherry-pick", "--right-only"];
  const own = (await gitLines(scratch, ["rev-list", ...listing, `${base}...${seen}`, "--"]))
    .map((line) => line.split(" "));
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

/** Its parents choose the merge base, which `merge-tree` cannot be told before git 2.40. */
async function commitOf(scratch: Place, tree: string, ...parents: string[]): Promise<string> {
  const args = ["commit-tree", "-m", "replay", ...parents.flatMap((id) => ["-p", id]), tree];
  return (await gitLines(scratch, args)).join("");
}

/** With conflicts, the tree has their markers, so that how they were resolved shows. */
async function merge(
  scratch: Place,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const args = ["merge-tree", "--write-tree", "--no-messages", "--name-only", "-z", ours, theirs];
  const result = await runGit(scratch, args, { allow: [1] });
  const [tree, ...conflicts] = nulFields(result.bytes);
  if (!tree) throw gitFailure(args, result);
  return { tree, conflicts: conflicts.map(storedPath) };
}

/** A repository that sees another's objects and none of its settings, so no merge driver can run. */

export interface ScratchRepository extends Place, Disposable {
  /** The real repository, as it must be to see what was made here. */
  readonly seenFrom: Repository;
}

export async function scratchRepository(repository: Repository): Promise<ScratchRepository> {
  const ask = async (...args: string[]): Promise<string> =>
    (await gitLines(repository, ["rev-parse", ...args])).join("\n");
  const [format, objects, common] = await Promise.all([
    ask("--show-object-format"),
    ask("--git-path", "objects"),
    ask("--git-common-dir"),
  ]);
  const { path, [Symbol.dispose]: dispose } = scratchFolder();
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
  await gitLines(empty, ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`])
    .catch((error: unknown) => {
      dispose();
      throw error;
    });
  const shallow = resolve(repository.cwd, common, "shallow");
  if (exists(shallow)) Deno.copyFileSync(shallow, join(path, "shallow"));

  const alsoSeeing = (store: string) => ({
    GIT_ALTERNATE_OBJECT_DIRECTORIES: [
      quoted(store),
      repository.env?.GIT_ALTERNATE_OBJECT_DIRECTORIES,
    ]
      .filter(Boolean).join(delimiter),
  });
  return {
    ...empty,
    env: { ...empty.env, ...alsoSeeing(resolve(repository.cwd, objects)) },
    seenFrom: { ...repository, env: { ...repository.env, ...alsoSeeing(join(path, "objects")) } },
    [Symbol.dispose]: dispose,
  };
}

/** Gives each of these files one attribute there. */
export function setAttribute(
  { cwd }: ScratchRepository,
  paths: readonly string[],
  attribute: string,
): void {
  const pattern = (path: string): string =>
    gitQuoted(`/${rawPath(path).replace(/[*?[\\]/g, "\\$&")}`).replace(/^[^"].*/, '"$&"');
  Deno.mkdirSync(join(cwd, "info"));
  Deno.writeTextFileSync(
    join(cwd, "info/attributes"),
    paths.map((path) => `${pattern(path)} ${attribute}\n`).join(""),
  );
}
