import { rawPath, storedPath } from "../base/paths.ts";
import type { Attributes } from "../recap/types.ts";
import type { Repository } from "./repository.ts";
import { nulFields, nulInput, runGit } from "./run_git.ts";
import { withIndex } from "./scratch_index.ts";

/** The attributes that bear on a file's kind or flags, for the files that have any. */
export async function readAttributes(
  repository: Repository,
  paths: readonly string[],
): Promise<Map<string, Attributes>> {
  const stdin = nulInput(paths.map(rawPath));
  const args = ["check-attr", "--all", "-z", "--stdin"];
  const { bytes } = await withIndex(repository, (place) => runGit(place, args, { stdin }));
  const fields = nulFields(bytes);

  const byPath = new Map<string, Map<string, string>>();
  for (let at = 0; at < fields.length; at += 3) {
    const [name = "", attribute = "", value = ""] = fields.slice(at, at + 3);
    const isBinary = attribute === "diff" && value === "unset";
    if (!isBinary && attribute !== "filter" && !attribute.startsWith("linguist-")) continue;
    const path = storedPath(name);
    byPath.set(path, (byPath.get(path) ?? new Map<string, string>()).set(attribute, value));
  }
  return byPath;
}
