/** Where Understand-Anything keeps its files, and how paths are written in them. */
import { join, posix, resolve } from "node:path";
import { exists } from "../input/read_input.ts";

/** The old name first: wherever it exists, it wins. */
export const DATA_FOLDERS = [".understand-anything", ".ua"] as const;

export function dataFolderOf(projectRoot: string): string {
  const [legacy, current] = DATA_FOLDERS;
  return join(projectRoot, exists(join(projectRoot, legacy)) ? legacy : current);
}

/** On any system, since a graph may have been made on another. */
export function isAbsolute(path: string): boolean {
  return /^(?:[A-Za-z]:)?[\\/]/.test(path);
}

/** The path from the root, if it is inside. Whole segments decide: `/app-old` is not in `/app`. */
export function insideRoot(projectRoot: string, absolute: string): string | undefined {
  const tidy = (path: string): string => posix.join(path.replaceAll("\\", "/"), "/");
  const [root, path] = [isAbsolute(projectRoot) ? projectRoot : resolve(projectRoot), absolute].map(
    tidy,
  );
  return root && path?.startsWith(root) ? path.slice(root.length, -1) || "." : undefined;
}

/** A path that tells nothing of the machine: from the root, or else its last segment. */
export function projectPath(projectRoot: string, path: string): string {
  if (!isAbsolute(path)) return path;
  return insideRoot(projectRoot, path) ?? posix.basename(path.replaceAll("\\", "/"));
}
