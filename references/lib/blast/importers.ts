/** Who imports a changed file, directly or through re-exports, and which imports now dangle. */
import { firstOfEach, remember } from "../base/collections.ts";
import type { Blast } from "../recap/types.ts";
import { type Codebase, isUse, type Link, pickerOf, wordsIn } from "./codebase.ts";
import type { Import } from "./imports.ts";

/** What one unchanged file takes from the changed ones. */
export interface Reach {
  /** The changed files that it imports itself. */
  readonly direct: Set<string>;
  /** Each changed file that it reaches by any way, to the top-level names that it uses there. */
  readonly uses: Map<string, Set<string>>;
}

/** Each changed file to the names that it offers, or did before: an importer may still ask. */
type ChangedNames = ReadonlyMap<string, ReadonlySet<string>>;

/** A file that passes names on without spelling them has one of these. */
const STAR_EXPORT = /\b(?:export|import)\s*(?:type\s*)?\*|::\s*\*/;

/** @param removed Each changed file to the names that it has lost. */
export async function findImporters(code: Codebase, removed: ChangedNames) {
  await code.parse(removed.keys());
  const names: ChangedNames = new Map(Array.from(removed, ([path, lost]) => {
    const { offers, imports = [] } = code.module(path) ?? {};
    const passedOn = imports.flatMap(({ exportedAs: name = "*" }) => name === "*" ? [] : name);
    return [path, new Set([...offers?.keys() ?? [], ...passedOn, ...lost])];
  }));
  const { candidates, conduits } = await discover(code, names);
  const reachOf = tracer(code, names, conduits);
  return new Map(
    [...candidates.difference(names)]
      .map((path) => [path, reachOf(path)] as const)
      .filter(([, { direct, uses }]) => direct.size + uses.size > 0),
  );
}

/**
 * Parses outward from the changed files. The conduits are those, and every file that passes on
 * something of a conduit's; the candidates are all files that seem to import a conduit.
 */
async function discover(code: Codebase, changed: ChangedNames) {
  const candidates = new Set<string>();
  const conduits = new Set(changed.keys());
  const names = new Set([...changed.values()].flatMap((own) => [...own]));
  const mayUseChange = (text: string): boolean =>
    names.has("default") || STAR_EXPORT.test(text) || !names.isDisjointFrom(wordsIn(text));

  for (let frontier = new Set(conduits), hops = 0; frontier.size > 0; hops++) {
    const pick = pickerOf(frontier);
    const intoFrontier = (link: Link): boolean => isUse(link) && pick(link).length > 0;
    const found = [...code.skims.keys()].filter((one) => code.likelyLinks(one).some(intoFrontier));
    await code.parse(found, hops === 0 ? undefined : mayUseChange);

    const next = new Set<string>();
    for (const path of found) {
      candidates.add(path);
      for (const { import: { exportedAs } } of code.links(path).filter(intoFrontier)) {
        if (!exportedAs) continue;
        names.add(exportedAs);
        if (!conduits.has(path)) next.add(path);
        conduits.add(path);
      }
    }
    frontier = next;
  }
  return { candidates, conduits };
}

/**
 * Makes a function that follows a file's imports, through any re-exports, to the changed files.
 *
 * @param conduits The changed files, and those that pass something of theirs on; all parsed.
 */
function tracer(code: Codebase, changed: ChangedNames, conduits: ReadonlySet<string>) {
  const conduitsOf = pickerOf(conduits);
  const reexports = new Map(
    [...conduits].map((path) => [path, code.links(path).filter((link) => link.import.exportedAs)]),
  );
  return (path: string): Reach => {
    const { direct, uses }: Reach = { direct: new Set(), uses: new Map() };
    const seen = new Set<string>();
    const usesIn = (file: string): Set<string> => remember(uses, file, () => new Set());

    /** With no name, the importer has the whole module, and any of its words may be one. */
    function follow(file: string, name?: string): void {
      if (seen.has(`${file}\0${name}`)) return;
      seen.add(`${file}\0${name}`);
      if (name === undefined) {
        return code.module(path)?.words?.forEach((word) => follow(file, word));
      }
      if (changed.get(file)?.has(name)) {
        usesIn(file).add(code.module(file)?.offers.get(name) ?? name);
      }
      for (const link of reexports.get(file) ?? []) {
        const { exportedAs } = link.import;
        const byStar = exportedAs === "*" && name !== "default" && !code.offers(file, name);
        for (const next of byStar || exportedAs === name ? conduitsOf(link) : []) {
          if (!byStar && changed.has(next)) usesIn(next);
          follow(next, byStar ? name : link.name);
        }
      }
    }

    for (const link of code.links(path).filter(isUse)) {
      const { name, byName, import: imported } = link;
      for (const file of conduitsOf(link)) {
        const answers = !byName || changed.get(file)?.has(name ?? "") ||
          code.answers(file, name, imported);
        if (file === path || !answers) continue;
        if (changed.has(file)) direct.add(file);
        // In Go, a type's method may stand in another file than the type.
        if (changed.has(file) && byName && name) usesIn(file).add(name);
        follow(file, name);
        // A barrel's `export *` passes on every name, and spells none.
        if (imported.exportedAs !== "*" || changed.has(file)) continue;
        for (const names of changed.values()) names.forEach((own) => follow(file, own));
      }
    }
    return { direct, uses };
  };
}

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
  renamedFrom: ReadonlyMap<string, string | undefined>,
): Promise<Blast["dangling"]> {
  const pick = pickerOf(gone);
  const lostBy = (path: string, imports: readonly Import[] = []) =>
    imports.flatMap((imported) => {
      const then = before.resolve(renamedFrom.get(path) ?? path, imported);
      return then && pick(then)[0] ? { path, then, now: after.resolve(path, imported) } : [];
    });
  const suspects = [...after.skims].flatMap(([path, { imports }]) =>
    lostBy(path, imports)[0]?.path ?? []
  );
  await after.parse(suspects);

  const lost = suspects.flatMap((path) => lostBy(path, after.module(path)?.imports))
    // An import may simply lead to another file now, as when `x.ts` became `x/index.ts`.
    .filter(({ then, now }) => !now?.paths[0] || now.byName || now.name && now.name !== then.name);
  await before.parse(lost.flatMap(({ then }) => then.byName ? pick(then) : []));
  const missed = lost.flatMap(({ path, then, now }) =>
    pick(then).filter((file) => !then.byName || before.offers(file, then.name))
      .map((missing) => ({ path, missing, now }))
  );
  await after.parse(missed.flatMap(({ now }) => now?.paths ?? []));
  const found = missed.flatMap(({ now, ...one }) =>
    now?.paths.some((file) => after.offers(file, now.name)) ? [] : one
  );
  return firstOfEach(found, ({ path, missing }) => `${path}\0${missing}`);
}

/** Finds the imports that ask by name for what a file has lost, and that nothing else answers. */
export async function findDanglingNames(
  code: Codebase,
  lost: ChangedNames,
  reaches: ReadonlyMap<string, Reach>,
): Promise<Blast["dangling_names"]> {
  const losers = new Map<string, string[]>();
  for (const [from, own] of lost) {
    own.forEach((name) => remember(losers, name, () => []).push(from));
  }
  const suspects = (losers.size > 0 ? [...reaches.keys(), ...lost.keys()] : []).flatMap((path) =>
    code.links(path).flatMap(({ name = "", paths }) =>
      (losers.get(name) ?? []).filter((from) => from !== path).flatMap((from) => {
        // Through a barrel's star, the name may come from wherever it has moved to.
        const isThroughStar = reaches.get(path)?.uses.get(from)?.has(name) &&
          !lost.keys().some((other) => other !== from && code.offers(other, name));
        const others = paths.filter((one) => one !== from);
        return paths.includes(from) || isThroughStar ? { path, name, from, others } : [];
      })
    )
  );
  await code.parse(suspects.flatMap(({ others }) => others));
  const found = suspects.flatMap(({ others, ...one }) =>
    others.some((other) => code.offers(other, one.name)) ? [] : one
  );
  return firstOfEach(found, ({ path, name }) => `${path}\0${name}`);
}
