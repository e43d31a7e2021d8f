/** The manifests and lockfiles that are known, how each is read, and which belong together. */
import { remember } from "../../base/caching.ts";
import { folderOf, foldersAbove } from "../../base/paths.ts";
import type { Change } from "../../change/change.ts";
import { unlessMissing } from "../../git/missing.ts";
import type { Lister } from "./packages.ts";
import * as js from "./readers/javascript.ts";
import * as jvm from "./readers/jvm_dotnet.ts";
import * as other from "./readers/others.ts";
import * as python from "./readers/python.ts";

interface PackageFile {
  readonly ecosystem: string;
  readonly isLock: boolean;
  /** A file with no lister is still a place where a package may have gone. */
  readonly read?: Lister;
}

const TABLE: readonly [string, "manifest" | "lock", RegExp, Lister?][] = [
  ["npm", "manifest", /package\.json/, js.packageJson],
  ["npm", "manifest", /pnpm-workspace\.yaml/, js.pnpmWorkspace],
  ["npm", "manifest", /deno\.jsonc?|import_map\.json/, js.denoJson],
  ["npm", "lock", /package-lock\.json|npm-shrinkwrap\.json/, js.packageLock],
  ["npm", "lock", /pnpm-lock\.yaml/, js.pnpmLock],
  ["npm", "lock", /yarn\.lock/, js.yarnLock],
  ["npm", "lock", /deno\.lock/, js.denoLock],
  ["npm", "lock", /bun\.lockb/],
  ["npm", "lock", /bun\.lock/, js.bunLock],
  ["cargo", "manifest", /Cargo\.toml/, other.cargoToml],
  ["cargo", "lock", /Cargo\.lock/, other.cargoLock],
  ["go", "manifest", /go\.mod/, other.goMod],
  ["go", "lock", /go(?:\.work)?\.sum/],
  ["pip", "manifest", /pyproject\.toml/, python.pyproject],
  ["pip", "manifest", /[^/]*constraints[^/]*\.(?:txt|in)/, python.constraints],
  ["pip", "manifest", /(?:[^/]*requirements|requirements\/)[^/]*\.(?:txt|in)/, python.requirements],
  ["pip", "manifest", /Pipfile/, python.pipfile],
  ["pip", "manifest", /setup\.(?:py|cfg)|tox\.ini|environment\.ya?ml|hatch\.toml/],
  ["pip", "lock", /Pipfile\.lock/, python.pipfileLock],
  ["pip", "lock", /(?:uv|poetry|pdm)\.lock|pylock\.(?:[^./]+\.)?toml/, python.pythonLock],
  ["bundler", "manifest", /Gemfile|gems\.rb|[^/]+\.gem(?:spec|file)/, other.gemfile],
  ["bundler", "lock", /(?:Gemfile|[^/]+\.gemfile)\.lock|gems\.locked/, other.gemfileLock],
  ["maven", "manifest", /pom\.xml/, jvm.pom],
  ["maven", "manifest", /[^/]+\.versions\.toml/, jvm.gradleCatalog],
  ["maven", "manifest", /[^/]+\.gradle(?:\.kts)?/, jvm.gradleScript],
  ["maven", "lock", /[^/]*gradle\.lockfile/],
  ["composer", "manifest", /composer\.json/, other.composerJson],
  ["composer", "lock", /composer\.lock/, other.composerLock],
  ["nuget", "manifest", /[^/]+\.(?:(?:cs|fs|vb)proj|props|targets)/, jvm.msBuild],
  ["nuget", "manifest", /packages\.config|paket\.(?:dependencies|references)/],
  ["nuget", "lock", /packages\.lock\.json/],
  ["actions", "manifest", /(?:\.github\/workflows\/[^/]+|action)\.ya?ml/, other.actions],
];

const FORMATS = TABLE.map(([ecosystem, role, name, read]) => (
  { files: new RegExp(`(?:^|/)(?:${name.source})$`), ecosystem, isLock: role === "lock", read }
));

export function formatOf(path: string, only?: string): PackageFile | undefined {
  return FORMATS.find(({ files, ecosystem }) =>
    ecosystem === (only ?? ecosystem) && files.test(path)
  );
}

export interface PackageProject {
  readonly key: string;
  /** Changed or not. */
  readonly manifests: string[];
}

/** The manifests whose packages do not ship with the product. */
export const NOT_SHIPPED =
  /(?:^|[/_.-])(?:dev|tests?|testing|docs?|examples?|playgrounds?|fixtures?|bench\w*|e2e|templates?|lint\w*|typing|ci|build(?!\.(?:gradle|props|targets))|tools|scripts|fuzz|samples?|vendor-bin)(?:$|[/_.-])/i;

/** The manifests that no workspace takes in. */
const STANDS_ALONE = /(?:^|\/)(?:go\.mod|Gemfile|Pipfile|requirements\.txt)$/;

/** The folder that a file speaks for. */
function homeOf(path: string): string {
  return folderOf(path).replace(/(?<=^|\/)(?:requirements|gradle)\/$/, "");
}

/** By the path of each manifest and lockfile, in the ecosystems that a change touches. */
export async function projectsOf(change: Change): Promise<Map<string, PackageProject>> {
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
function placed(ecosystem: string, all: readonly string[]): [string, PackageProject][] {
  const paths = all.filter((path) => formatOf(path, ecosystem) && !path.includes("node_modules/"));
  const locks = new Set(paths.filter((path) => formatOf(path)?.isLock));
  const alone = paths.filter((path) => STANDS_ALONE.test(path) && !NOT_SHIPPED.test(path));
  const [roots, homes] = [new Set([...locks, ...alone].map(homeOf)), new Set(paths.map(homeOf))];
  const projects = new Map<string, PackageProject>();
  return paths.map((path) => {
    const above = foldersAbove(homeOf(path));
    const root = above.find((one) => roots.has(one)) ?? above.findLast((one) => homes.has(one));
    const key = `${ecosystem} ${root}`;
    const project = remember(projects, key, () => ({ key, manifests: [] }));
    if (!locks.has(path)) project.manifests.push(path);
    return [path, project];
  });
}
