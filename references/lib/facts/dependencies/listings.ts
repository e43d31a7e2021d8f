/** What one side of each manifest and lockfile lists, for the inventory to compare. */
import { remember } from "../../base/caching.ts";
import type { SideName } from "../../base/sides.ts";
import { lineFinder } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import type { Entry, Reader, Rules } from "../inventory.ts";
import { type Format, formatOf } from "./formats.ts";
import { finder } from "./offsets.ts";
import type { Package } from "./packages.ts";
import { NOT_SHIPPED, type Project } from "./projects.ts";

type Placed = Package & { readonly line: number; readonly versionLine: number };

export interface PackageEntry extends Entry {
  readonly package: Placed;
  readonly isLocked: boolean;
  /** Its name and origin, and those of all that its file lists. */
  readonly release: string;
  readonly releases: ReadonlySet<string>;
}

const IGNORING_CASE = /^(?:nuget|composer|actions) /;

/** A conflict, or line ends that git does not count. */
const UNREADABLE = /^<{7} |\r[^\r\n]/m;

const DECIDED_ELSEWHERE = { version: "", source: undefined, pin: undefined };

/** Far more than a workspace has. */
const MOST_MANIFESTS = 1000;

export async function packagesIn(
  saved: string | undefined,
  format?: Format,
): Promise<Placed[] | undefined> {
  if (saved === undefined || !format?.read || UNREADABLE.test(saved)) return undefined;
  const text = saved.replace(/^\ufeff/, "").replace(/(?<![ \t\r])[ \t\r]+$/gm, "");
  const lineOf = lineFinder(text);
  try {
    const all = text.trim() ? await format.read(text, finder(text)) : [];
    const placed = ({ at, versionAt = at }: Package) => ({
      line: lineOf(at),
      versionLine: lineOf(versionAt),
    });
    return all?.map((one) => Object.assign(one, placed(one)));
  } catch {
    return undefined;
  }
}

export function packageLister(
  change: Change,
  projects: ReadonlyMap<string, Project>,
): { read: Reader<PackageEntry> } & Rules<PackageEntry> {
  const pairs = new Map(change.files.map(({ pair }) => [pair.change.path, pair]));
  const lists = new Map<string, Promise<Placed[] | undefined>>();
  const listedIn = (path: string, side: SideName): Promise<Placed[] | undefined> => {
    const pair = pairs.get(path);
    const text = () => pair ? Promise.resolve(pair[side]?.text()) : change.baseText(path);
    return remember(
      lists,
      `${pair && side} ${path}`,
      async () => packagesIn(await text(), formatOf(path)),
    );
  };
  const requirements = new Map<string, Promise<Map<string, Package[]>>>();
  const askedIn = (project: Project, side: SideName) =>
    remember(requirements, `${side} ${project.key}`, async () => {
      const all = await Promise.all(
        project.manifests.slice(0, MOST_MANIFESTS).map(async (path) =>
          (await listedIn(path, side) ?? []).map((one) => setAside(one, path))
        ),
      );
      return Map.groupBy(all.flat().filter(isAskedFor), (one) => keyOf(one, project));
    });

  const read: Reader<PackageEntry> = async (file, side) => {
    const [project, all] = [projects.get(file.path), await listedIn(file.path, side)];
    if (!project || !all) return undefined;
    const isLocked = formatOf(file.path)?.isLock ?? false;
    const names = new Set(
      all.flatMap((one) => isLocked || !one.isIncidental ? keyOf(one, project) : []),
    );
    const asked = all.every(({ scope }) => scope) ? undefined : await askedIn(project, side);
    const isChanged = ({ line, versionLine }: Placed): boolean =>
      !isLocked && [line, versionLine].some((one) => file.causes.of(side, one));

    const releases = new Set<string>();
    const entries = all.filter(({ name }) => name).map((listed): PackageEntry => {
      const name = keyOf(listed, project);
      const one = listed.scope
        ? setAside(listed, isLocked ? listed.asker : file.path)
        : scoped(listed, asked?.size ? asked.get(name) ?? [] : undefined);
      const release = [name, one.version, one.source, one.pin, one.home].join(" ");
      return {
        name,
        // Of several that are alike, the one on a changed line has taken the step.
        value: `${one.asker} ${release} ${isChanged(one)}`,
        line: one.line,
        scope: !isLocked && isAskedFor(one) ? project.key : undefined,
        package: names.has(`${name}!`) ? { ...one, ...DECIDED_ELSEWHERE } : one,
        isLocked,
        release,
        releases: releases.add(release),
      };
    });
    const hasNewUnknown = all.some((one) => !one.name && isChanged(one));
    const spelt = spelledApart(file, side, all);
    return { entries, mayHide: ({ name }) => hasNewUnknown || names.has(name) || spelt.has(name) };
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

/** The names that open a changed line on which no package was read, as in a table of an unknown tool. */
function spelledApart(
  { blocks }: ChangedFile,
  side: SideName,
  all: readonly Placed[],
): Set<string> {
  const read = new Set(all.map(({ line }) => line));
  const others = blocks.flatMap(({ [side]: { start, lines } }) =>
    lines.filter((_, at) => !read.has(start + at))
  );
  return new Set(others.flatMap((text) => /^\s*["']?([\w@][\w./-]*)/.exec(text)?.[1] ?? []));
}

function keyOf({ name, isOverride }: Package, project: Project): string {
  return (IGNORING_CASE.test(project.key) ? name.toLowerCase() : name) + (isOverride ? "!" : "");
}

function isAskedFor({ scope, isIncidental }: Package): boolean {
  return scope !== "indirect" && !isIncidental;
}

function setAside(one: Placed, path = ""): Placed {
  return one.scope === "runtime" && NOT_SHIPPED.test(path) ? { ...one, scope: "development" } : one;
}

/** A locked package is direct if a manifest asks for it, or if there is none to say otherwise. */
function scoped(one: Placed, requirements?: readonly Package[]): Placed {
  const loosely = (version: string): string => version.replace(/^[\^~=]|(?:\.0)+$/g, "");
  const own = (requirements ?? []).filter(({ version }) =>
    !version || !one.asked || loosely(one.asked) === loosely(version)
  );
  if (requirements && own.length === 0 && !one.isDirect) return { ...one, scope: "indirect" };
  const ships = own.length === 0 || own.some(({ scope }) => scope === "runtime");
  return { ...one, asker: "the project", scope: ships ? "runtime" : "development" };
}
