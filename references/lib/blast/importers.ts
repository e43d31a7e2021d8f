/** Finds the files that import a changed one, directly or through re-exports, and what they take. */
import { remember } from "../base/caching.ts";
import { type Codebase, isUse, type Link, pickerOf, wordsIn } from "./codebase.ts";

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

/** @param removed The names that each changed file has lost. */
export async function findImporters(
  code: Codebase,
  changed: ReadonlySet<string>,
  removed: ReadonlyMap<string, readonly string[]>,
): Promise<Map<string, Reach>> {
  await code.parse(changed);
  const names: ChangedNames = new Map([...changed].map((path) => {
    const { offers = new Map<string, string>(), imports = [] } = code.module(path) ?? {};
    const passedOn = imports.flatMap(({ exportedAs = "*" }) =>
      exportedAs === "*" ? [] : exportedAs
    );
    return [path, new Set([...offers.keys(), ...passedOn, ...removed.get(path) ?? []])];
  }));
  const { candidates, conduits } = await discover(code, names);
  const reachOf = tracer(code, names, conduits);
  return new Map(
    [...candidates.difference(changed)]
      .map((path) => [path, reachOf(path)] as const)
      .filter(([, { direct, uses }]) => direct.size + uses.size > 0),
  );
}

/**
 * Parses outward from the changed files. The conduits are those, and every file that passes on
 * something of a conduit's; the candidates are all files that seem to import a conduit.
 */
async function discover(
  code: Codebase,
  changed: ChangedNames,
): Promise<{ candidates: Set<string>; conduits: Set<string> }> {
  const candidates = new Set<string>();
  const conduits = new Set(changed.keys());
  const names = new Set([...changed.values()].flatMap((own) => [...own]));
  const mayUseChange = (text: string): boolean =>
    names.has("default") || STAR_EXPORT.test(text) || !names.isDisjointFrom(wordsIn(text));

  for (let frontier = new Set(conduits), hops = 0; frontier.size > 0; hops++) {
    const pick = pickerOf(frontier);
    const intoFrontier = (link: Link): boolean => isUse(link) && pick(link).length > 0;
    const found = [...code.skims.keys()].filter((path) =>
      code.likelyLinks(path).some(intoFrontier)
    );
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
    const [direct, uses, seen] = [
      new Set<string>(),
      new Map<string, Set<string>>(),
      new Set<string>(),
    ];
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
