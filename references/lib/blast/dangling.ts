/** The imports that a change leaves with nothing to answer them. */
import { firstOfEach } from "../base/lists.ts";
import type { Blast } from "../recap/types.ts";
import { type Codebase, pickerOf } from "./codebase.ts";
import type { Reach } from "./importers.ts";
import type { Import, Target } from "./imports.ts";

/**
 * Finds imports that led to a file which is gone, and that nothing answers now. Each is resolved in
 * both revisions, because a lost module may fall back on its parent instead of failing.
 *
 * @param renamedFrom A renamed file's new path to its old one.
 */
export async function findDangling(
  before: Codebase,
  after: Codebase,
  gone: ReadonlySet<string>,
  renamedFrom: ReadonlyMap<string, string>,
): Promise<Blast["dangling"]> {
  const pick = pickerOf(gone);
  const lostBy = (path: string, imports: readonly Import[] = []): Lost[] =>
    imports.flatMap((imported) => {
      const then = before.resolve(renamedFrom.get(path) ?? path, imported);
      if (!then || pick(then).length === 0) return [];
      return [{ path, then, now: after.resolve(path, imported) }];
    });

  const suspects = [...after.skims].filter(([path, { imports }]) =>
    lostBy(path, imports).length > 0
  );
  await after.parse(suspects.map(([path]) => path));
  let lost = suspects.flatMap(([path]) => lostBy(path, after.module(path)?.imports));

  await before.parse(lost.flatMap(({ then }) => then.byName ? pick(then) : []));
  const missingIn = ({ then }: Lost): readonly string[] =>
    pick(then).filter((file) => !then.byName || before.offers(file, then.name));
  lost = lost.filter((one) => missingIn(one).length > 0 && !isRedirected(one));

  await after.parse(lost.flatMap(({ now }) => now?.paths ?? []));
  const found = lost
    .filter(({ now }) => !now?.paths.some((file) => after.offers(file, now.name)))
    .flatMap((one) => missingIn(one).map((missing) => ({ path: one.path, missing })));
  return firstOfEach(found, ({ path, missing }) => `${path}\0${missing}`);
}

interface Lost {
  readonly path: string;
  readonly then: Target;
  readonly now?: Target;
}

/** Whether the import simply leads to another file now, as when `x.ts` became `x/index.ts`. */
function isRedirected({ then, now }: Lost): boolean {
  if (!now || now.paths.length === 0 || now.byName) return false;
  return now.name === undefined || now.name === then.name;
}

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
  return firstOfEach(found, ({ path, name }) => `${path}\0${name}`).map(({ others: _, ...one }) =>
    one
  );
}
