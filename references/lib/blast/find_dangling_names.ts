import type { Blast } from "../recap/types.ts";
import type { Codebase } from "./codebase.ts";
import type { Reach } from "./trace.ts";

/**
 * Finds the imports that ask by name for what a file has lost, and that nothing else answers.
 *
 * @param lost By changed file.
 */
export async function findDanglingNames(
  code: Codebase,
  lost: ReadonlyMap<string, ReadonlySet<string>>,
  reaches: ReadonlyMap<string, Reach>,
): Promise<Blast["dangling_names"]> {
  const losers = [...lost].filter(([, { size }]) => size > 0);
  const isOfferedElsewhere = (name: string, from: string): boolean =>
    lost.keys().some((path) => path !== from && code.offers(path, name));
  const suspects = (losers.length > 0 ? [...reaches.keys(), ...lost.keys()] : []).flatMap((path) =>
    code.links(path).flatMap(({ name = "", paths }) =>
      losers.flatMap(([from, names]) => {
        if (!names.has(name) || from === path) return [];
        // Through a barrel's star, the name may come from wherever it has moved to.
        const isThroughStar = reaches.get(path)?.uses.get(from)?.has(name) &&
          !isOfferedElsewhere(name, from);
        return paths.includes(from) || isThroughStar
          ? { path, name, from, others: paths.filter((one) => one !== from) }
          : [];
      })
    )
  );
  await code.parse(suspects.flatMap(({ others }) => others));
  const found = suspects.filter(({ name, others }) =>
    !others.some((other) => code.offers(other, name))
  );
  return [
    ...new Map(found.map(({ path, name, from }) => [`${path}\0${name}`, { path, name, from }]))
      .values(),
  ];
}
