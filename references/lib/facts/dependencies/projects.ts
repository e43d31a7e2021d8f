/** Which manifests and lockfiles belong together. */
import { remember } from "../../base/caching.ts";
import { folderOf, foldersAbove } from "../../base/paths.ts";
import type { Change } from "../../change/change.ts";
import { unlessMissing } from "../../git/missing.ts";
import { formatOf } from "./formats.ts";

export interface Project {
  readonly key: string;
  /** Changed or not. */
  readonly manifests: string[];
}

/** Nothing that is asked for in these ships with the product. */
export const NOT_SHIPPED =
  /(?:^|[/_.-])(?:dev|tests?|testing|docs?|examples?|playgrounds?|fixtures?|bench\w*|e2e|templates?|lint\w*|typing|ci|build(?!\.(?:gradle|props|targets))|tools|scripts|fuzz|samples?|vendor-bin)(?:$|[/_.-])/i;

/** No workspace takes these in. */
const STANDS_ALONE = /(?:^|\/)(?:go\.mod|Gemfile|Pipfile|requirements\.txt)$/;

/** The folder that a file speaks for. */
function homeOf(path: string): string {
  return folderOf(path).replace(/(?<=^|\/)(?:requirements|gradle)\/$/, "");
}

/** By the path of each manifest and lockfile, in the ecosystems that a change touches. */
export async function projectsOf(change: Change): Promise<Map<string, Project>> {
  const changed = change.files.map(({ path }) => path);
  const ecosystems = [...new Set(changed.flatMap((path) => formatOf(path)?.ecosystem ?? []))];
  const base = ecosystems.every((one) => one === "actions")
    ? []
    : await unlessMissing(change.comparison, change.basePaths());
  if (!base) return new Map();
  const renamed = new Set(change.files.flatMap(({ git }) => git.status === "R" && git.oldPath));
  const all = new Set([...[...base].filter((path) => !renamed.has(path)), ...changed]);
  return new Map(ecosystems.flatMap((ecosystem) => placed(ecosystem, [...all])));
}

/** A file's project is at the nearest lockfile above it, or else at the outermost manifest. */
function placed(ecosystem: string, all: readonly string[]): [string, Project][] {
  const paths = all.filter((path) => formatOf(path, ecosystem) && !path.includes("node_modules/"));
  const locks = new Set(paths.filter((path) => formatOf(path)?.isLock));
  const alone = paths.filter((path) => STANDS_ALONE.test(path) && !NOT_SHIPPED.test(path));
  const [roots, homes] = [new Set([...locks, ...alone].map(homeOf)), new Set(paths.map(homeOf))];
  const projects = new Map<string, Project>();
  return paths.map((path) => {
    const above = foldersAbove(homeOf(path));
    const root = above.find((one) => roots.has(one)) ?? above.findLast((one) => homes.has(one));
    const key = `${ecosystem} ${root}`;
    const project = remember(projects, key, () => ({ key, manifests: [] }));
    if (!locks.has(path)) project.manifests.push(path);
    return [path, project];
  });
}
