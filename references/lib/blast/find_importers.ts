/** Finds the files that import a changed one, directly or through re-exports. */
import { type Codebase, type Link, pickerOf, wordsIn } from "./codebase.ts";
import { remember } from "./remember.ts";

/** What one unchanged file takes from the changed ones. */
export interface Reach {
  readonly direct: ReadonlySet<string>;
  readonly indirect: ReadonlySet<string>;
  /** Each changed file that it reaches, to the top-level names that it uses there. */
  readonly uses: ReadonlyMap<string, ReadonlySet<string>>;
}

/** A file that passes names on without spelling them has one of these. */
const STAR_EXPORT = /\b(?:export|import)\s*(?:type\s*)?\*|::\s*\*/;

/** @param removed Names that each changed file had before: an importer may still ask for them. */
export async function findImporters(
  code: Codebase,
  changed: ReadonlySet<string>,
  removed: ReadonlyMap<string, readonly string[]>,
): Promise<Map<string, Reach>> {
  await code.parse(changed);
  const offered = (path: string, name = ""): boolean =>
    code.offers(path, name) || (removed.get(path)?.includes(name) ?? false);
  const { candidates, conduits } = await discover(code, changed, [...removed.values()].flat());
  const pick = pickerOf(conduits);
  const passedOn = new Map(
    [...conduits].map((path) => [path, code.links(path).filter((link) => link.import.exportedAs)]),
  );

  function reachOf(path: string): Reach {
    const reach = {
      direct: new Set<string>(),
      indirect: new Set<string>(),
      uses: new Map<string, Set<string>>(),
    };
    const words = code.module(path)?.words ?? [];
    const seen = new Set<string>();

    /** Follows a name from a file to the changed files that define it. No name means any word. */
    function follow(file: string, name?: string): void {
      if (seen.has(`${file}\0${name}`)) return;
      seen.add(`${file}\0${name}`);
      if (name === undefined) {
        for (const word of words) follow(file, word);
        return;
      }
      const isOwn = offered(file, name);
      if (isOwn && changed.has(file)) {
        reach.indirect.add(file);
        remember(reach.uses, file, () => new Set()).add(
          code.module(file)?.offers.get(name) ?? name,
        );
      }
      for (const link of passedOn.get(file) ?? []) {
        const { exportedAs } = link.import;
        const byStar = exportedAs === "*" && !isOwn && name !== "default";
        if (!byStar && exportedAs !== name) continue;
        for (const next of pick(link)) {
          if (!byStar && changed.has(next)) reach.indirect.add(next);
          follow(next, byStar ? name : link.name);
        }
      }
    }

    for (const link of code.links(path).filter(isUse)) {
      for (const file of pick(link)) {
        const isMeant = !link.byName || offered(file, link.name) ||
          code.answers(file, link.name, link.import);
        if (file === path || !isMeant) continue;
        if (changed.has(file)) reach.direct.add(file);
        follow(file, link.name);
        // A barrel's `export *` passes on every name, and spells none.
        if (link.import.exportedAs === "*") {
          for (const name of namesBehind(file)) follow(file, name);
        }
      }
    }
    return { ...reach, indirect: reach.indirect.difference(reach.direct) };
  }

  function namesBehind(file: string): string[] {
    return changed.has(file)
      ? []
      : [...changed].flatMap((path) => [...code.module(path)?.offers.keys() ?? []]);
  }

  const reaches = [...candidates.difference(changed)].map((path) => [path, reachOf(path)] as const);
  return new Map(reaches.filter(([, { direct, indirect }]) => direct.size + indirect.size > 0));
}

function isUse(link: Link): boolean {
  return !link.import.declaresOnly;
}

/**
 * Parses outward from the changed files. The conduits are those, and every file that passes on
 * something of a conduit's; the candidates are all files that seem to import a conduit.
 */
async function discover(
  code: Codebase,
  changed: ReadonlySet<string>,
  removed: readonly string[],
): Promise<{ candidates: Set<string>; conduits: Set<string> }> {
  const candidates = new Set<string>();
  const conduits = new Set(changed);
  const names = new Set([
    ...removed,
    ...[...changed].flatMap((path) => [...code.module(path)?.offers.keys() ?? []]),
  ]);
  const mayUseChange = (text: string): boolean =>
    names.has("default") || STAR_EXPORT.test(text) || !names.isDisjointFrom(wordsIn(text));

  for (let frontier = changed; frontier.size > 0;) {
    const pick = pickerOf(frontier);
    const intoFrontier = (link: Link): boolean => isUse(link) && pick(link).length > 0;
    const found = [...code.skims.keys()].filter((path) =>
      code.likelyLinks(path).some(intoFrontier)
    );
    await code.parseImports(found, frontier === changed ? undefined : mayUseChange);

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
