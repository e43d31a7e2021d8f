/** The steps that an inventory of packages shows, and which of them are worth stating. */
import { firstOfEach, heaviestFirst } from "../../base/lists.ts";
import type { Both } from "../../base/sides.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { redact } from "../../secrets/redact.ts";
import type { Inventory, Listed, Rules } from "../inventory.ts";
import { positionOf } from "../sort.ts";
import { type PackageEntry, releaseOf } from "./listings.ts";
import { isElsewhere, toldFrom } from "./origins.ts";
import type { PackageStep } from "./phrases.ts";

const major = ({ package: one }: PackageEntry): string | undefined => numbersIn(one.version)[0];

/** Of several entries with one name, those of one section are paired, and then the nearest. */
export const LIKENESSES: Rules<PackageEntry>["likenesses"] = [
  (entry) => `${entry.package.asker} ${releaseOf(entry.package)}`,
  (entry) => entry.package.asker?.concat(` ${major(entry)}`),
  (entry) => entry.package.asker,
  (entry) => releaseOf(entry.package),
  major,
];

export function stepsIn({ kept, gone, come }: Inventory<PackageEntry>): PackageStep[] {
  const counts = ({ package: one }: PackageEntry) => !one.isIncidental || one.isOverride;
  return [
    ...kept.filter(isStep).map(({ before, after }) => stepOf(after, before, after)),
    ...come.filter(counts).map((entry) => stepOf(entry, undefined, entry)),
    ...gone.filter(counts).map((entry) => stepOf(entry, entry, undefined)),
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

function stepOf(
  entry: Listed<PackageEntry>,
  before?: PackageEntry,
  after?: PackageEntry,
): PackageStep {
  const { package: { name, isOverride }, isLocked } = entry;
  const [old, now] = [before?.package, after?.package];
  const scope = isLocked && old?.scope === "indirect" ? old.scope : entry.package.scope;
  return {
    type: "dependency",
    ...positionOf(old && now ? { ...entry, line: entry.versionLine } : entry),
    name: redact(name),
    from: old ? redact(toldFrom(old, now)) : null,
    to: now ? redact(toldFrom(now, old)) : null,
    direct: scope !== "indirect",
    wording: {
      file: entry.file.path,
      scope,
      isLocked,
      isOverride,
      isFromElsewhere: old && now && isElsewhere(old, now),
    },
  };
}

export function submoduleStep(
  { path, git: { oldMode, newMode, oldId, newId } }: ChangedFile,
): PackageStep[] {
  const [from, to] = [redact(oldId.slice(0, 7)), redact(newId.slice(0, 7))];
  if (oldMode !== "160000" || newMode !== oldMode || from === to || !/[^0]/.test(to)) return [];
  const wording = { file: path, scope: "runtime", isLocked: true } as const;
  return [{
    type: "dependency",
    path,
    side: "after",
    name: redact(path),
    from,
    to,
    direct: true,
    wording,
  }];
}

/** Of one project's steps. A lockfile's versions stand for a manifest's ranges, but hide no major step. */
export function withoutEchoes(steps: readonly PackageStep[]): PackageStep[] {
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
export function ranked(steps: readonly PackageStep[]): PackageStep[] {
  const scopes: readonly unknown[] = ["runtime", "development", "indirect"];
  const weigh = (step: PackageStep) => -10 * scopes.indexOf(step.wording.scope) - sizeOf(step);
  return firstOfEach(
    heaviestFirst(steps, weigh),
    (step) => `${keyOf(step)} ${step.to && step.from} ${step.to}`,
  );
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
