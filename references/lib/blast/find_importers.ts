/** Finds the files that import a changed one, directly or through re-exports. */
import { type Codebase, isUse, type Link, pickerOf, wordsIn } from "./codebase.ts";
import { type ChangedNames, type Reach, Tracer } from "./trace.ts";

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
  const tracer = new Tracer(code, names, conduits);
  return new Map(
    [...candidates.difference(changed)]
      .map((path) => [path, tracer.reachOf(path)] as const)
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
    await code.parseImports(found, hops === 0 ? undefined : mayUseChange);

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
