import type { Blast } from "../recap/types.ts";
import { type Codebase, pickerOf } from "./codebase.ts";
import type { Import, Target } from "./resolvers/import_system.ts";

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
  return [...new Map(found.map((one) => [`${one.path}\0${one.missing}`, one])).values()];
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
