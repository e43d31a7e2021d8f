/** The steps that an inventory of packages shows, and which of them are worth stating. */
import { firstOfEach, heaviestFirst } from "../../base/lists.ts";
import type { SideName } from "../../base/sides.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import type { Inventory, Listed, Rules } from "../inventory.ts";
import { type PackageEntry, releaseOf } from "./listings.ts";
import { isElsewhere, toldFrom } from "./origins.ts";
import type { Package } from "./packages.ts";
import type { PackageStep } from "./phrases.ts";

export interface Step {
  readonly name: string;
  /** One for all the spellings of the name, and another for its override. */
  readonly key: string;
  readonly from: string | null;
  readonly to: string | null;
  readonly scope?: Package["scope"];
  readonly wording?: PackageStep["wording"];
  readonly isLocked: boolean;
  readonly file: ChangedFile;
  readonly side: SideName;
  /** A submodule has none. */
  readonly line?: number;
}

const leading = (count: number) => ({ package: { version } }: PackageEntry): string =>
  numbersIn(version).slice(0, count).join();

/** Of several entries with one name, those of one section are paired, and then the nearest versions. */
export const LIKENESSES: Rules<PackageEntry>["likenesses"] = [
  (entry) => `${entry.package.asker} ${releaseOf(entry.package)}`,
  (entry) => entry.isLocked ? `${entry.package.scope} ${leading(1)(entry)}` : entry.package.asker,
  (entry) => releaseOf(entry.package),
  leading(2),
  leading(1),
];

export function stepsIn({ kept, gone, come }: Inventory<PackageEntry>): Step[] {
  const stepOf = (entry: Listed<PackageEntry>, from: string | null, to: string | null): Step => {
    const { name: key, package: { name, scope, isOverride }, isLocked, file, side } = entry;
    const line = from && to ? entry.versionLine : entry.line;
    return { name, key, from, to, scope, isLocked, file, side, line, wording: { isOverride } };
  };
  const counts = ({ package: one }: PackageEntry) => !one.isIncidental || one.isOverride;
  return [
    ...kept.flatMap(({ before: { package: old }, after }) => {
      const now = after.package;
      // Beside a pinned commit, a manifest's version is only a remark.
      if (!after.isLocked && old.pin && old.pin === now.pin && old.source === now.source) return [];
      const step = stepOf(after, toldFrom(old, now), toldFrom(now, old));
      const scope = after.isLocked && old.scope === "indirect" ? old.scope : now.scope;
      const wording = { ...step.wording, isFromElsewhere: isElsewhere(old, now) };
      return step.from && step.to && step.from !== step.to ? { ...step, scope, wording } : [];
    }),
    ...come.filter(counts).map((entry) => stepOf(entry, null, toldFrom(entry.package))),
    ...gone.filter(counts).map((entry) => stepOf(entry, toldFrom(entry.package), null)),
  ];
}

/** Of one project's steps. A lockfile's versions stand for a manifest's ranges, but hide no major step. */
export function withoutEchoes(steps: readonly Step[]): Step[] {
  return [...Map.groupBy(steps, ({ key }) => key).values()].flatMap((all) => {
    const direct = all.filter(({ scope }) => scope !== "indirect");
    const locked = direct.filter(({ isLocked }) => isLocked);
    const echoes = (step: Step, other: Step): boolean =>
      (step.from === null) === (other.from === null) &&
      (step.to === null) === (other.to === null) &&
      (sizeOf(step) > 0 || sizeOf(other) === 0);
    const own = direct.filter((step) => step.isLocked || !locked.some((one) => echoes(step, one)));
    return own.length > 0 ? own : all;
  });
}

/** Runtime before development and major before minor. A step that many files take is one. */
export function ranked(steps: readonly Step[]): Step[] {
  const scopes: readonly unknown[] = ["runtime", "development", "indirect"];
  const ordered = heaviestFirst(steps, (step) => -10 * scopes.indexOf(step.scope) - sizeOf(step));
  return firstOfEach(ordered, ({ key, from, to }) => [key, to && from, to ?? "gone"].join("\0"));
}

function numbersIn(version: string): string[] {
  return (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? "").split(".");
}

/** 0 for a major step or another source, 1 for a minor one, and so on. Coming or going is between. */
function sizeOf({ from, to, wording }: Step): number {
  if (from === null || to === null) return 0.5;
  if (wording?.isFromElsewhere) return 0;
  const [old, now] = [numbersIn(from), numbersIn(to)];
  const at = old.findIndex((number, at) => number !== now[at]);
  return at < 0 ? old.length : at;
}
