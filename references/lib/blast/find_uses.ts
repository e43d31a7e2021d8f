/** Says which changed names each importer uses, and claims no more than its text shows. */
import type { AffectedNames } from "./affected_names.ts";
import type { Codebase } from "./codebase.ts";
import type { Reach } from "./trace.ts";

export interface Uses {
  /** Changed names, or the paths of files that are used whole. */
  readonly names: readonly string[];
  /** It names the classes of changed members, and none of the members. */
  readonly isRemote: boolean;
}

/** By path, for the importers that use any. */
export async function findUses(
  code: Codebase,
  reaches: ReadonlyMap<string, Reach>,
  affected: ReadonlyMap<string, AffectedNames>,
): Promise<Map<string, Uses>> {
  const taken = [...reaches]
    .map(([path, reach]) => ({ path, changed: changedIn(reach, affected) }))
    .filter(({ changed }) => changed.length > 0);
  const spelt = await code.wordsAmong(
    new Set(taken.flatMap(({ changed }) => changed.flatMap(({ member }) => member ?? []))),
    taken.flatMap(({ path, changed }) => changed.some(({ member }) => member) ? path : []),
  );
  return new Map(taken.map(({ path, changed }) => {
    const isNamed = ({ member }: Changed): boolean => !member || !!spelt.get(path)?.has(member);
    const named = changed.filter(isNamed);
    const owners = new Set(changed.map(({ top }) => top))
      .difference(new Set(named.map(({ top }) => top)));
    const names = [...new Set([...named.map(({ name }) => name), ...owners])];
    return [path, { names, isRemote: named.length === 0 }];
  }));
}

interface Changed {
  readonly name: string;
  /** What the importer takes, to come by it. */
  readonly top: string;
  /** Its own name, where it belongs to a class. */
  readonly member?: string;
}

function changedIn(
  { direct, uses }: Reach,
  affected: ReadonlyMap<string, AffectedNames>,
): Changed[] {
  return [...new Set([...direct, ...uses.keys()])].flatMap((path) => {
    const { touched } = affected.get(path) ?? {};
    const whole = { name: path, top: path };
    if (!touched) return whole;
    return [...uses.get(path) ?? ["default"]].flatMap((top) =>
      [...touched.get(top) ?? []].map((name) =>
        top === "default"
          ? whole
          : { name, top, member: name === top ? undefined : name.split(".").at(-1) }
      )
    );
  });
}
