import { firstFew, named, plural } from "../../base/text.ts";
import type { Redacted } from "../../secrets/redact.ts";
import type { Position } from "../sort.ts";
import type { Package } from "./packages.ts";

/** A package that came, went or changed. A side on which it is absent is null. */
export interface PackageStep extends Omit<Position, "line"> {
  readonly type: "dependency";
  /** A submodule has none. */
  readonly line?: number;
  readonly name: Redacted;
  readonly from: Redacted | null;
  readonly to: Redacted | null;
  readonly direct: boolean;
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

export function phrasePackage({ name, from, to, wording }: PackageStep): string {
  const what = (wording.isOverride ? "the override " : "") + named(name);
  if (to === null) return `drops ${what}`;
  if (from !== null) return `${what} ${shown(from)} → ${shown(to)}`;
  return to && to !== "*" ? `adds ${what} ${shown(to)}` : `adds ${what}`;
}

/** Indirect packages are only counted, unless a few are all that there is, or a source changes. */
export function phrasePackages(steps: readonly PackageStep[], most: number): string {
  const isNamed = (step: PackageStep) => step.direct || step.wording.isFromElsewhere;
  const others = steps.filter((step) => !isNamed(step));
  const phrases = steps.filter(isNamed).map((step) =>
    phrasePackage(step) + (step.direct ? "" : " (indirect)")
  );
  if (others.length === 0) return firstFew(phrases, most);
  const all = (side: "from" | "to"): boolean => others.every((step) => step[side] === null);
  const verb = all("from") ? "adds" : all("to") ? "drops" : "changes";
  const count = new Set(others.map(({ name }) => name)).size;
  const counted = `${verb} ${plural(count, "indirect package")}`;
  if (phrases.length > 0) return `${firstFew(phrases, most)}, and ${counted}`;
  return steps.length > most ? counted : `${firstFew(steps.map(phrasePackage))} (indirect)`;
}
