/** From two lists of packages to the steps between them. */
import { commonestFirst } from "../../base/commonest_first.ts";
import { heaviestFirst } from "../../base/heaviest_first.ts";
import { type Both, both, otherSide, type SideName, SIDES } from "../../base/sides.ts";
import type { Package, Scope } from "./packages.ts";

export interface Step {
  readonly name: string;
  readonly from: string | null;
  readonly to: string | null;
  readonly scope: Scope;
}

export function stepsBetween(packages: Both<readonly Package[]>): Step[] {
  const part = (isIndirect: boolean): Both<Package[]> =>
    both((side) => packages[side].filter(({ scope }) => (scope === "indirect") === isIndirect));
  const names = both((side) => new Set(packages[side].map(({ name }) => name)));
  const direct = stepsBy(part(false), ({ name, member = "" }) => `${name} ${member}`).flatMap(
    (step) => {
      // What was indirect before, or is now, has neither come nor gone.
      const isOnBothSides = SIDES.every((side) => names[side].has(step.name));
      return isOnBothSides && (step.from === null || step.to === null) ? [] : step;
    },
  );
  const stated = new Set(direct.map(({ name }) => name));
  const rest = stepsBy(
    both((side) => packages[side].filter(({ name }) => !stated.has(name))),
    ({ name }) => name,
  );
  return [
    ...direct,
    ...rest.filter(({ name, from, to }) =>
      from !== null && to !== null || !SIDES.every((side) => names[side].has(name))
    ),
  ];
}

function stepsBy(packages: Both<readonly Package[]>, keyOf: (one: Package) => string): Step[] {
  const groups = both((side) => Map.groupBy(packages[side], keyOf));
  return [...new Set([...groups.after.keys(), ...groups.before.keys()])].flatMap((key) => {
    const all = both((side) => groups[side].get(key) ?? []);
    const { before: gone, after: come } = both((side) => {
      const others = new Set(all[otherSide(side)].map(identityOf));
      const own = new Map(all[side].map((one) => [identityOf(one), one]));
      return [...own.values()].filter((one) => !others.has(identityOf(one)));
    });
    const steps = gone.map((old) =>
      stepOf(old, nearest(old, come.length > 0 ? come : joinedBy(old, all)))
    );
    const isIncidental = SIDES.some((side) =>
      all[side].length === 0 && all[otherSide(side)][0]?.isIncidental
    );
    if (isIncidental) return [];
    return gone.length > 0 ? steps : come.slice(0, 1).map((now) => stepOf(undefined, now));
  }).filter(({ name, from, to }) => name && from !== "" && to !== "");
}

/**
 * The versions already there that an old one went over to. Its users may just have gone, so another
 * must be listed more often than it was, or be one that a lockfile can merge it into.
 */
function joinedBy(old: Package, all: Both<readonly Package[]>): Package[] {
  const listed = both((side) => new Map(commonestFirst(all[side].map(identityOf))));
  const times = (side: SideName, one: Package): number => listed[side].get(identityOf(one)) ?? 0;
  return all.after.filter((now) =>
    times("after", now) > times("before", now) ||
    old.scope === "indirect" && sizeOf({ from: old.version, to: now.version }) > 0
  );
}

function identityOf({ version, pin }: Package): string {
  return `${version} ${pin}`;
}

function nearest({ version: from }: Package, others: readonly Package[]): Package | undefined {
  return heaviestFirst(others, ({ version: to }) => sizeOf({ from, to }))[0];
}

function stepOf(old?: Package, now?: Package): Step {
  const { name = "", scope = "runtime" } = now ?? old ?? {};
  const shown = (one?: Package): string | null =>
    (old?.version === now?.version && one?.pin || one?.version) ?? null;
  return { name, from: shown(old), to: shown(now), scope };
}

function numbersIn(version: string): number[] {
  return (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? "").split(".").map(Number);
}

/** 0 for a major step, 1 for a minor one, and so on. A package that comes or goes is between them. */
export function sizeOf({ from, to }: Pick<Step, "from" | "to">): number {
  if (from === null || to === null) return 0.5;
  const [old, now] = [numbersIn(from), numbersIn(to)];
  const at = old.findIndex((number, at) => number !== now[at]);
  return at < 0 ? old.length : at;
}
