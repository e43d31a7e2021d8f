/** What one side of each manifest and lockfile lists, for the inventory to compare. */
import { once, remember } from "../../base/caching.ts";
import { countBelow, firstOfEach } from "../../base/lists.ts";
import { otherSide, type SideName } from "../../base/sides.ts";
import { lineFinder } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import type { Entry, Listed, Reader, Rules } from "../inventory.ts";
import { formatOf, NOT_SHIPPED, type PackageProject } from "./formats.ts";
import { AS, type Location, type Package } from "./packages.ts";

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
  const lineOf = once(() => lineFinder(text));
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
  return (at) => lineOf()(typeof at === "number" ? at : at.reduce(next, -1));
}

export function packageReader(
  change: Change,
  projects: ReadonlyMap<string, PackageProject>,
): { read: Reader<PackageEntry> } & Rules<PackageEntry> {
  const pairs = new Map(change.files.map(({ pair }) => [pair.change.path, pair]));
  const lists = new Map<string, ReturnType<typeof packagesIn>>();
  const listedIn = (path: string, side: SideName) => {
    const pair = pairs.get(path);
    const text = () => pair ? pair[side]?.text() : change.baseText(path);
    return remember(lists, `${pair && side} ${path}`, async () => packagesIn(await text(), path));
  };
  const requirements = new Map<string, Promise<Map<string, Package[]>>>();
  const askedIn = (project: PackageProject, side: SideName) =>
    remember(requirements, `${side} ${project.key}`, async () => {
      const all = await Promise.all(
        project.manifests.slice(0, MOST_MANIFESTS).map(async (path) =>
          (await listedIn(path, side))?.all.map((one) => setAside(one, path)) ?? []
        ),
      );
      return Map.groupBy(all.flat().filter(isAskedFor), (one) => keyOf(one, project));
    });

  /** Of a lockfile's thousands, the releases that its other side lacks, or has only indirectly. */
  async function newlyLocked(
    path: string,
    side: SideName,
    project: PackageProject,
  ): Promise<Package[]> {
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
    const names = Map.groupBy(
      listed.all.filter((one) => isLocked || !one.isIncidental),
      (one) => keyOf(one, project),
    );
    const packages = isLocked
      ? await newlyLocked(file.path, side, project)
      : listed.all.map((one) => setAside(one, file.path));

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

function setAside(one: Package, path: string): Package {
  return one.scope === "runtime" && NOT_SHIPPED.test(path) ? { ...one, scope: "development" } : one;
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
