import { pathsOf } from "../base/paths.ts";
import { Codebase, isUse } from "../blast/codebase.ts";
import { importsOf } from "../blast/resolvers/table.ts";
import type { Comparison } from "../git/diff.ts";
import { BLAST_FILES, unlessMissing } from "../git/missing.ts";
import { openSnapshot } from "../git/snapshot.ts";
import type { Blast, FileChange } from "../recap/types.ts";
import type { KnowledgeGraph } from "./overlay.ts";

/** As much of a knowledge graph as an overlay needs: the imports into and out of changed files. */
export async function importGraph(
  comparison: Comparison,
  changes: readonly FileChange[],
  blast?: Blast,
): Promise<KnowledgeGraph> {
  const { importers = [], dangling = [] } = blast ?? {};
  const pairs = [
    ...importers.flatMap(({ path, imports }) => imports.map((target) => [path, target] as const)),
    ...dangling.map(({ path, missing }) => [path, missing] as const),
    ...await unlessMissing(comparison, importsFrom(comparison, changes), BLAST_FILES) ?? [],
  ];

  const changed = changes.flatMap(pathsOf);
  const idOf = (path: string): string => `file:${path}`;
  return {
    nodes: [...new Set([...changed, ...pairs.flat()])].map((path) => ({
      id: idOf(path),
      filePath: path,
    })),
    edges: pairs.map(([from, to]) => ({ source: idOf(from), target: idOf(to) })),
  };
}

async function importsFrom(
  { repository, ends }: Comparison,
  changes: readonly FileChange[],
): Promise<[from: string, to: string][]> {
  const pairs: [string, string][] = [];
  const snapshot = await openSnapshot(repository, ends.head);
  for (const [entry, paths] of Map.groupBy(changes.map(({ path }) => path), importsOf)) {
    if (!entry) continue;
    const code = await Codebase.open(entry, { ...snapshot, parsed: new Map() });
    await code.parse(paths);
    const links = paths.flatMap((from) =>
      code.links(from).filter(isUse).map((link) => ({ from, ...link }))
    );
    await code.parse([...new Set(links.map((link) => link.byName ? link.paths : []))].flat());
    for (const { from, paths, name, byName, import: imported } of links) {
      for (const to of paths) {
        if (!byName || code.answers(to, name, imported)) pairs.push([from, to]);
      }
    }
  }
  return pairs;
}
