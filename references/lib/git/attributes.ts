/** Git attributes: today's, and those of a commit. */
import { dirname, join } from "node:path";
import { fileName, folderOf, foldersAbove, rawPath, storedPath } from "../base/paths.ts";
import { isUncommitted } from "../recap/identity.ts";
import { HIDING_ATTRIBUTES, isSet } from "../recap/kinds.ts";
import type { Attributes, FileChange } from "../recap/types.ts";
import type { Comparison } from "./diff.ts";
import { unlessMissing } from "./missing.ts";
import type { Repository } from "./repository.ts";
import { nulFields, nulInput, scratchFolder } from "./run_git.ts";
import { openSnapshot } from "./snapshot.ts";
import { runOnIndex } from "./worktree.ts";

function bearsOnRow(attribute: string, value: string): boolean {
  const isBinary = attribute === "diff" && value === "unset";
  return isBinary || attribute === "filter" || attribute.startsWith("linguist-");
}

/** For the files that have any, the attributes wanted: by default, those of a kind or a flag. */
export async function readAttributes(
  repository: Repository,
  paths: readonly string[],
  isWanted = bearsOnRow,
): Promise<Map<string, Attributes>> {
  const stdin = nulInput(paths.map(rawPath));
  const args = ["check-attr", "--all", "-z", "--stdin"];
  const fields = nulFields((await runOnIndex(repository, args, { stdin })).bytes);

  const byPath = new Map<string, Map<string, string>>();
  for (let at = 0; at < fields.length; at += 3) {
    const [name = "", attribute = "", value = ""] = fields.slice(at, at + 3);
    if (!isWanted(attribute, value)) continue;
    const path = storedPath(name);
    byPath.set(path, (byPath.get(path) ?? new Map<string, string>()).set(attribute, value));
  }
  return byPath;
}

/**
 * Today's attributes, by path. But one that takes a file out of reading is kept only if it is set at
 * both ends of the change too, and is unset if it is at either. So no change can hide itself.
 */
export async function heldThroughout(
  comparison: Comparison,
  changes: readonly FileChange[],
  today: ReadonlyMap<string, Attributes>,
): Promise<ReadonlyMap<string, Attributes>> {
  const { repository, ends: { base, head } } = comparison;
  const mayDiffer = changes.some(({ path }) =>
    fileName(path) === ".gitattributes" ||
    HIDING_ATTRIBUTES.some((name) => isSet(today.get(path)?.get(name)))
  );
  if (!mayDiffer) return today;

  async function readAt(end: string, paths: string[]): Promise<Map<string, Attributes>> {
    using asThen = await unlessMissing(comparison, withAttributesAt(repository, end, paths));
    return asThen ? await readAttributes(asThen, paths) : new Map();
  }
  const [before, after] = await Promise.all([
    readAt(base, changes.map(({ path, oldPath = path }) => oldPath)),
    isUncommitted(head) ? today : readAt(head, changes.map(({ path }) => path)),
  ]);
  return new Map(changes.map(({ path, oldPath = path }) => {
    const held = new Map(today.get(path));
    for (const name of HIDING_ATTRIBUTES) {
      const values = [held, before.get(oldPath), after.get(path)].map((own) => own?.get(name));
      if (values.some((value) => isSet(value) === false)) held.set(name, "unset");
      else if (!values.every(isSet)) held.delete(name);
    }
    return [path, held];
  }));
}

/**
 * Git takes attributes from the working tree. This is the repository with those of a commit.
 *
 * @param paths The only files that will be asked about.
 */
export async function withAttributesAt(
  repository: Repository,
  commit: string,
  paths?: readonly string[],
): Promise<Repository & Disposable> {
  const snapshot = await openSnapshot(repository, commit);
  const folders = paths && new Set(paths.flatMap(foldersAbove));
  const files = [...snapshot.paths].filter((path) =>
    fileName(path) === ".gitattributes" && !path.split("/").includes("..") &&
    (folders?.has(folderOf(path)) ?? true)
  );
  const texts = new Map<string, string>();
  await snapshot.read(files, (path, text) => texts.set(path, text));
  const { path: cwd, [Symbol.dispose]: dispose } = scratchFolder();
  for (const [path, text] of texts) {
    Deno.mkdirSync(dirname(join(cwd, path)), { recursive: true });
    Deno.writeTextFileSync(join(cwd, path), text);
  }
  const indexFile = join(cwd, ".no-index");
  const located = { GIT_DIR: repository.gitFolder, GIT_WORK_TREE: cwd, GIT_INDEX_FILE: indexFile };
  const env = { ...repository.env, ...located };
  return { ...repository, cwd, indexFile, env, [Symbol.dispose]: dispose };
}
