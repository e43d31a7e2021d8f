/** The parts of an Understand-Anything knowledge graph that an overlay reads. */
export interface KnowledgeGraph {
  readonly nodes: readonly { readonly id: string; readonly filePath?: string }[];
  readonly edges: readonly { readonly source: string; readonly target: string }[];
}

/** What Understand-Anything's dashboard reads from `diff-overlay.json`. */
export interface DiffOverlay {
  version: "1.0.0";
  baseBranch?: string;
  /** ISO 8601. */
  generatedAt: string;
  /** Relative to the project's root, those with no node included. */
  changedFiles: string[];
  /** Every node whose `filePath` is a changed file, in the graph's order. */
  changedNodeIds: string[];
  /** The unchanged nodes one edge away from those, either way, in the edges' order. */
  affectedNodeIds: string[];
}

/**
 * Marks a change on a graph. It reads nothing but its arguments and the clock.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const nodes = [{ id: "a", filePath: "a.ts" }, { id: "b", filePath: "b.ts" }];
 * const overlay = computeDiffOverlay({ nodes, edges: [{ source: "b", target: "a" }] }, ["a.ts"]);
 * assert.deepEqual([overlay.changedNodeIds, overlay.affectedNodeIds], [["a"], ["b"]]);
 * ```
 */
export function computeDiffOverlay(
  graph: KnowledgeGraph,
  changedFiles: readonly string[],
  baseBranch?: string,
): DiffOverlay {
  const files = new Set<string | undefined>(changedFiles);
  const changed = new Set(
    graph.nodes.filter((node) => files.has(node.filePath)).map(({ id }) => id),
  );
  const affected = graph.edges
    .filter(({ source, target }) => changed.has(source) !== changed.has(target))
    .map(({ source, target }) => changed.has(source) ? target : source);
  return {
    version: "1.0.0",
    ...baseBranch && { baseBranch },
    generatedAt: new Date().toISOString(),
    changedFiles: [...changedFiles],
    changedNodeIds: [...changed],
    affectedNodeIds: [...new Set(affected)],
  };
}
