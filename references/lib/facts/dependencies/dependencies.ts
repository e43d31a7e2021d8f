/** The packages that came, went or took a step, from manifests and lockfiles. */
import { type Both, firstOfEach, heaviestFirst, parted } from "../../base/collections.ts";
import { firstFew, named, namedPath } from "../../base/text.ts";
import type { Change, ChangedFile } from "../../change/read_change.ts";
import { isTestInput, kindOf } from "../../recap/kinds.ts";
import { redact, type Redacted } from "../../secrets/redact.ts";
import { type Inventory, type Listed, type Rules, takeInventory } from "../inventory.ts";
import { defineSort, oncePerChange, type Position, positionOf } from "../sort.ts";
import { formatOf, type PackageEntry, packageReader, projectsOf, releaseOf } from "./listings.ts";
import { isElsewhere, type Package, toldFrom } from "./packages.ts";

const MOST_NAMED = 3;

const examined = oncePerChange(async (change) => {
  const [files, projects] = [change.files.filter(isCompared), await projectsOf(change)];
  const { read, serves } = packageReader(change, projects);
  const inventory = await takeInventory(change, files, read, { likenesses: LIKENESSES, serves });
  const steps = [...stepsIn(inventory), ...change.files.flatMap(submoduleStep)];
  const byProject = Map.groupBy(steps, ({ wording }) => projects.get(wording.file));

  const unread = new Set(inventory.unread);
  const byFile = Map.groupBy(steps, ({ wording }): string => wording.file);
  const noteOn = (file: ChangedFile): string | undefined => {
    if (unread.has(file) && formatOf(file.path)?.read) return "dependencies could not be read from";
    const isTold = byFile.has(file.path) ||
      byProject.get(projects.get(file.path))?.some(({ wording }) => !wording.isLocked);
    if (!isLockfile(file) || file.git.identical || isTold) return undefined;
    return isCompared(file)
      ? "no step of a package could be told from"
      : "packages were not compared in";
  };
  const notes = [...Map.groupBy(change.files, noteOn)].flatMap(([words, own]) =>
    words ? `${words} ${firstFew(own.map(({ path }) => namedPath(path)))}` : []
  );
  return { byFile, stated: ranked([...byProject.values()].flatMap(withoutEchoes)), notes };
});

/** Many projects mark theirs as generated. */
function isLockfile({ path, kind }: ChangedFile): boolean {
  const byName = kind === "generated" ? kindOf({ path, binary: false }) : kind;
  return kind !== "vendored" && (formatOf(path)?.isLock ?? byName === "lockfile");
}

function isCompared({ git: { status, path, identical }, kind }: ChangedFile): boolean {
  const format = formatOf(path);
  // A lockfile that comes or goes changes the tool, and no version.
  const hasSteps = format && !identical &&
    !(format.isLock && ("AD".includes(status) || !format.read));
  return !!hasSteps && kind !== "vendored" && !isTestInput(path) &&
    (kind !== "tests" || status === "M");
}

export async function stepsByFile(change: Change): Promise<Map<string, PackageStep[]>> {
  const { byFile } = await examined(change);
  return new Map([...byFile].map(([path, own]) => [path, ranked(withoutEchoes(own))]));
}

export const packages = defineSort<PackageStep>({
  // A tool or an indirect package is news only where its code now comes from elsewhere.
  find: async (change) =>
    (await examined(change)).stated.map((step) => {
      const { scope, file, isFromElsewhere = false } = step.wording;
      // A catalog does not say what a package is for.
      const ships = scope === "runtime" && !(step.from === null && file.endsWith(".versions.toml"));
      return { ...step, isListed: ships || isFromElsewhere };
    }),
  phrase: phrasePackage,
  lines: (facts) => [{ facts, text: phrasePackages(facts, MOST_NAMED) }],
  unexamined: async (change) => (await examined(change)).notes,
});

const major = ({ package: one }: PackageEntry): string | undefined => numbersIn(one.version)[0];

/** Of several entries with one name, those of one section are paired, and then the nearest. */
const LIKENESSES: Rules<PackageEntry>["likenesses"] = [
  (entry) => `${entry.package.asker} ${releaseOf(entry.package)}`,
  (entry) => entry.package.asker?.concat(` ${major(entry)}`),
  (entry) => entry.package.asker,
  (entry) => releaseOf(entry.package),
  major,
];

function stepsIn({ kept, gone, come }: Inventory<PackageEntry>): PackageStep[] {
  const counts = ({ package: one }: PackageEntry) => !one.isIncidental || one.isOverride;
  return [
    ...kept.filter(isStep).map((pair) => stepOf(pair.after, pair)),
    ...come.filter(counts).map((after) => stepOf(after, { after })),
    ...gone.filter(counts).map((before) => stepOf(before, { before })),
  ];
}

function isStep({ before, after }: Both<PackageEntry>): boolean {
  const [old, now] = [before.package, after.package];
  const [from, to] = [toldFrom(old, now), toldFrom(now, old)];
  if (!from || !to || from === to) return false;
  // Beside a pinned commit, a manifest's version is only a remark.
  if (!after.isLocked) return !old.pin || old.pin !== now.pin || old.source !== now.source;
  // A lockfile's several versions of a package come and go for other packages' reasons.
  const isDirect = old.scope !== "indirect" && now.scope !== "indirect";
  return isDirect || before.isAlone && after.isAlone || major(before) === major(after);
}

function stepOf(entry: Listed<PackageEntry>, sides: Partial<Both<PackageEntry>>): PackageStep {
  const { package: { name, isOverride }, isLocked } = entry;
  const [old, now] = [sides.before?.package, sides.after?.package];
  const isFromElsewhere = old && now && isElsewhere(old, now);
  const scope = isLocked && old?.scope === "indirect" ? old.scope : entry.package.scope;
  return {
    type: "dependency",
    ...positionOf(old && now ? { ...entry, line: entry.versionLine } : entry),
    name: redact(name),
    from: old ? redact(toldFrom(old, now)) : null,
    to: now ? redact(toldFrom(now, old)) : null,
    direct: scope !== "indirect",
    wording: { file: entry.file.path, scope, isLocked, isOverride, isFromElsewhere },
  };
}

function submoduleStep({ path, git }: ChangedFile): PackageStep | [] {
  const { oldMode, newMode, oldId, newId } = git;
  const [from, to] = [redact(oldId.slice(0, 7)), redact(newId.slice(0, 7))];
  if (oldMode !== "160000" || newMode !== oldMode || from === to || !/[^0]/.test(to)) return [];
  const wording = { file: path, scope: "runtime", isLocked: true } as const;
  const step = { name: redact(path), from, to, direct: true };
  return { type: "dependency", path, side: "after", ...step, wording };
}

/** Of one project's steps. A lockfile's versions stand for a manifest's ranges, but hide no major step. */
function withoutEchoes(steps: readonly PackageStep[]): PackageStep[] {
  const echoes = (step: PackageStep, other: PackageStep): boolean =>
    (step.from === null) === (other.from === null) && (step.to === null) === (other.to === null) &&
    (sizeOf(step) > 0 || sizeOf(other) === 0);
  return [...Map.groupBy(steps, keyOf).values()].flatMap((all) => {
    const direct = all.filter(({ direct }) => direct);
    const locked = direct.filter(({ wording }) => wording.isLocked);
    const own = direct.filter((step) =>
      step.wording.isLocked || !locked.some((one) => echoes(step, one))
    );
    return own.length > 0 ? own : all;
  });
}

/** Runtime before development and major before minor. A step that many files take is one. */
function ranked(steps: readonly PackageStep[]): PackageStep[] {
  const scopes: readonly unknown[] = ["runtime", "development", "indirect"];
  const weigh = (step: PackageStep) => -10 * scopes.indexOf(step.wording.scope) - sizeOf(step);
  const identity = (step: PackageStep) => `${keyOf(step)} ${step.to && step.from} ${step.to}`;
  return firstOfEach(heaviestFirst(steps, weigh), identity);
}

function keyOf({ name, wording }: PackageStep): string {
  return name.toLowerCase() + (wording.isOverride ? "!" : "");
}

function numbersIn(version: string): string[] {
  return (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? "").split(".");
}

/** 0 for a major step or another source, 1 for a minor one, and so on. Coming or going is between. */
function sizeOf({ from, to, wording }: PackageStep): number {
  if (from === null || to === null) return 0.5;
  if (wording.isFromElsewhere) return 0;
  const [old, now] = [numbersIn(from), numbersIn(to)];
  const at = old.findIndex((number, at) => number !== now[at]);
  return at < 0 ? old.length : at;
}

/** A package that came, went or changed. A side on which it is absent is null. */
export interface PackageStep extends Omit<Position, "line"> {
  readonly type: "dependency";
  /** A submodule has none. */
  readonly line?: number;
  readonly name: Redacted;
  readonly from: Redacted | null;
  readonly to: Redacted | null;
  readonly direct: boolean;
  readonly isListed?: boolean;
  readonly wording: Pick<Package, "scope" | "isOverride"> & {
    /** The file's present path. */
    readonly file: Position["path"];
    readonly isLocked: boolean;
    readonly isFromElsewhere?: boolean;
  };
}

/** Two long addresses most often differ at their ends. */
function shown(version: string): string {
  const cut = version.replace(/^(.{30}).{2,}(.{39})$/su, "$1…$2");
  return /^(?=[v^~]?\d|[\da-f]{7}$)[\w.^~+-]{1,24}$/.test(version) ? version : named(cut, 70);
}

function phrasePackage({ name, from, to, wording }: PackageStep): string {
  const what = (wording.isOverride ? "the override " : "") + named(name);
  if (to === null) return `drops ${what}`;
  if (from !== null) return `${what} ${shown(from)} → ${shown(to)}`;
  return to && to !== "*" ? `adds ${what} ${shown(to)}` : `adds ${what}`;
}

/** Indirect packages are not named, unless a few are all that there is, or a source changes. */
export function phrasePackages(steps: readonly PackageStep[], most: number): string {
  const [own, others] = parted(steps, ({ direct, wording }) => direct || wording.isFromElsewhere);
  const isFew = own.length === 0 && others.length <= most;
  const phrases = (isFew ? others : own).slice(0, most)
    .map((step) => phrasePackage(step) + (step.direct ? "" : " (indirect)"));
  if (own.length > most) return `${phrases.join(", ")}, and other changes of packages`;
  if (isFew || others.length === 0) return phrases.join(", ");
  return [...phrases, `${phrases.length > 0 ? "and " : ""}changes indirect packages`].join(", ");
}
