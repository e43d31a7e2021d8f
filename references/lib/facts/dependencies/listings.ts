/** Which files are manifests and lockfiles, of which project, and what one side of each lists. */
import type { SideName } from "../../base/collections.ts";
import { countBelow, firstOfEach, once, otherSide, remember } from "../../base/collections.ts";
import { folderOf, foldersAbove } from "../../base/paths.ts";
import { lineEndsOf } from "../../base/text.ts";
import type { Change, ChangedFile } from "../../change/read_change.ts";
import { unlessMissing } from "../../git/missing.ts";
import type { Entry, Listed, Reader, Rules } from "../inventory.ts";
import { AS, type Lister, type Location, type Package } from "./packages.ts";
import * as js from "./readers/javascript.ts";
import * as jvm from "./readers/jvm_dotnet.ts";
import * as other from "./readers/others.ts";
import * as python from "./readers/python.ts";

export interface PackageEntry extends Entry {
  readonly package: Package;
  readonly versionLine: number;
  readonly isLocked: boolean;
  /** Whether its file has no other version of the package. */
  readonly isAlone: boolean;
}

const IGNORING_CASE = /^(?:nuget|composer|actions) /;
const DECIDED_ELSEWHERE = { version: "", source: undefined, pin: undefined };
/** Far more than a workspace has. */
const MOST_MANIFESTS = 1000;

/** A conflict, or line ends that git does not count. */
const UNREADABLE = /^<{7} |\r[^\r\n]/m;
/** A comment, or a string or a word and whether it is a key. */
const TOKEN = /#.*|(?:"((?:[^"\\\n]|\\.)*)"?|'([^'\n]*)'|([\w@/-]+))( *[:=.])?/g;

/** A side's packages, and a way to their lines. There is none for a text that cannot be read. */
export async function packagesIn(saved: string | undefined, path: string) {
  const read = formatOf(path)?.read;
  if (saved === undefined || !read || UNREADABLE.test(saved)) return undefined;
  const text = saved.replace(/^\ufeff/, "").replace(/(?<![ \t\r])[ \t\r]+$/gm, "");
  try {
    return { all: text.trim() ? await read(text) : [], lineOf: locator(text) };
  } catch {
    return undefined;
  }
}

/** Each key of a path is sought after the one before it. */
function locator(text: string): (at: Location) => number {
  const lineEnds = once(() => lineEndsOf(text));
  const tokens = once(() => {
    const offsets = new Map<string, number[]>();
    for (const { 1: double, 2: single, 3: bare, 4: binder, index } of text.matchAll(TOKEN)) {
      remember(offsets, bare ?? (binder ? "" : '"') + (double ?? single), () => []).push(index);
    }
    return offsets;
  });
  const next = (from: number, key: string): number => {
    const offsets = tokens().get(key) ?? [];
    return offsets[countBelow(offsets, from + 1)] ?? from;
  };
  return (at) => countBelow(lineEnds(), typeof at === "number" ? at : at.reduce(next, -1));
}

export function packageReader(
  change: Change,
  projects: ReadonlyMap<string, PackageProject>,
): { read: Reader<PackageEntry> } & Rules<PackageEntry> {
  const pairs = new Map(change.files.map(({ pair }) => [pair.change.path, pair]));
  const lists = new Map<string, ReturnType<typeof packagesIn>>();
  const listedIn = (path: string, side: SideName) => {
    const pair = pairs.get(path);
    const text = () => pair ? pair[side]?.text() : change.textOf(side, path);
    return remember(lists, `${pair && side} ${path}`, async () => packagesIn(await text(), path));
  };
  const requirements = new Map<string, Promise<Map<string, Package[]>>>();
  const askedIn = (project: PackageProject, side: SideName) =>
    remember(requirements, `${side} ${project.key}`, async () => {
      const all = await Promise.all(
        project.manifests.slice(0, MOST_MANIFESTS).map(async (path) =>
          (await listedIn(path, side))?.all.map((one) => setAside(one, path, project)) ?? []
        ),
      );
      return Map.groupBy(all.flat().filter(isAskedFor), (one) => keyOf(one, project));
    });

  /** Of a lockfile's thousands, the releases that its other side lacks, or has only indirectly. */
  async function newlyLocked(path: string, side: SideName, project: PackageProject) {
    const [own, other] = await Promise.all([listedIn(path, side), listedIn(path, otherSide(side))]);
    const useOf = (one: Package): string => `${releaseOf(one)} ${one.isDirect} ${one.asked}`;
    const [releases, uses] = [releaseOf, useOf].map((keyOf) => new Set(other?.all.map(keyOf)));
    const changed = own?.all.filter((one) => !uses?.has(useOf(one))) ?? [];
    const mayBeDirect = changed.some(({ isDirect }) => isDirect !== false);
    const asked = mayBeDirect ? await askedIn(project, side) : undefined;
    const all = changed.map((one) =>
      scoped(one, asked?.size ? asked.get(keyOf(one, project)) ?? [] : undefined)
    );
    const lacked = all.filter((one) => !releases?.has(releaseOf(one)));
    return firstOfEach([...all.filter(isAskedFor), ...lacked], releaseOf);
  }

  const read: Reader<PackageEntry> = async (file, side) => {
    const [project, listed] = [projects.get(file.path), await listedIn(file.path, side)];
    if (!project || !listed) return undefined;
    const isLocked = formatOf(file.path)?.isLock ?? false;
    const installed = listed.all.filter((one) => isLocked || !one.isIncidental);
    const versions = firstOfEach(installed, (one) => `${keyOf(one, project)} ${one.version}`);
    const names = Map.groupBy(versions, (one) => keyOf(one, project));
    const packages = isLocked
      ? await newlyLocked(file.path, side, project)
      : listed.all.map((one) => setAside(one, file.path, project));

    const entries = packages.map((one): PackageEntry => {
      const [name, line] = [keyOf(one, project), listed.lineOf(one.at)];
      const versionLine = listed.lineOf(one.versionAt ?? one.at);
      // Of several that are alike, the one on a changed line has taken the step.
      const isChanged = [line, versionLine].some((own) => file.causes.of(side, own));
      return {
        name,
        value: `${one.asker} ${releaseOf({ ...one, name })} ${isChanged}`,
        line,
        versionLine,
        scope: !isLocked && isAskedFor(one) ? project.key : undefined,
        package: names.has(`${name}!`) ? { ...one, ...DECIDED_ELSEWHERE } : one,
        isLocked,
        isAlone: !names.get(name)?.some(({ version }) => version !== one.version),
      };
    });
    const mayHold = unreadLines(file, side, entries);
    return {
      entries: entries.filter(({ name }) => name),
      mayHide: (other) => names.has(other.name) || !other.package.isOverride && mayHold(other),
    };
  };

  return {
    read,
    /** A package neither comes nor goes while its project asks for it, for the same purpose. */
    async serves({ name, file, package: own }, side) {
      const project = projects.get(file.path);
      const others = project && isAskedFor(own) && (await askedIn(project, side)).get(name) || [];
      return others.some(({ scope }) => scope === "runtime" || scope === own.scope);
    },
  };
}

/**
 * Whether the changed lines on which no package was read may hold one of the other side's. They may
 * if they have its name, or if they took its place with new words, as `dynamic = ["dependencies"]`.
 */
function unreadLines(
  { blocks, causes }: ChangedFile,
  side: SideName,
  entries: readonly PackageEntry[],
): (other: Listed<PackageEntry>) => boolean {
  if (entries.some(({ name, line }) => !name && causes.of(side, line))) return () => true;
  const read = new Set(entries.map(({ line }) => line));
  const [words, replaced] = [new Set<string>(), new Set<number>()];
  for (const { before, [side]: { start, lines } } of blocks) {
    const unread = lines.filter((_, at) => !read.has(start + at));
    const [own, old] = [wordsIn(unread), new Set(wordsIn(before.lines))];
    own.forEach((word) => words.add(word));
    if (unread.length < lines.length || own.every((word) => old.has(word))) continue;
    before.lines.forEach((_, at) => replaced.add(before.start + at));
  }
  return ({ name, line }) => replaced.has(line) || wordsIn([name]).every((word) => words.has(word));
}

/** `Flask_Login` and `flask-login` are one word. A comment has none. */
function wordsIn(lines: readonly string[]): string[] {
  const code = lines.join("").replace(/(?<!\S)(?:#|\/\/|<!--).*/g, "");
  return code.toLowerCase().replace(/[_.]/g, "-").match(/[a-z][\w-]*/g) ?? [];
}

function keyOf({ name, isOverride }: Package, project: PackageProject): string {
  return (IGNORING_CASE.test(project.key) ? name.toLowerCase() : name) + (isOverride ? "!" : "");
}

export function releaseOf({ name, version, source, pin, home }: Package): string {
  return `${name} ${version} ${source} ${pin} ${home}`;
}

function isAskedFor({ scope, isIncidental }: Package): boolean {
  return scope !== "indirect" && !isIncidental;
}

/** A gem ships what its gemspec asks for, and not its Gemfile. */
function setAside(one: Package, path: string, { manifests }: PackageProject): Package {
  const isOfAGem = path === "Gemfile" && manifests.some((own) => /^[^/]+\.gemspec$/.test(own));
  const isAside = isOfAGem || NOT_SHIPPED.test(path.replace(/(?<=[a-z])(?=Tests)/g, "."));
  return one.scope === "runtime" && isAside ? { ...one, scope: "development" } : one;
}

/** A locked package is direct if a manifest asks for it, or if there is none to say otherwise. */
function scoped(one: Package, requirements?: readonly Package[]): Package {
  if (one.scope) return one;
  const loosely = (version: string): string => version.replace(/^[\^~=]|(?:\.0)+$/g, "");
  const own = (requirements ?? []).filter(({ version }) =>
    !version || !one.asked || loosely(one.asked) === loosely(version)
  );
  if (!(one.isDirect ?? (!requirements || own.length > 0))) return { ...one, ...AS.indirect };
  const ships = own.length === 0 || own.some(({ scope }) => scope === "runtime");
  return { ...one, asker: "the project", scope: ships ? "runtime" : "development" };
}

/** A file with no lister is still a place where a package may have gone. */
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

export function formatOf(path: string, only?: string): typeof FORMATS[number] | undefined {
  return FORMATS.find((one) => (!only || one.ecosystem === only) && one.files.test(path));
}

export interface PackageProject {
  readonly key: string;
  /** Changed or not. */
  readonly manifests: string[];
}

/** The manifests whose packages do not ship with the product. */
const NOT_SHIPPED =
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
