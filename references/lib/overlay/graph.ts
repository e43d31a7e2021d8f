/** A project's knowledge graph: found and read, or else made from its imports. */
import { basename, dirname, join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { foldersAbove, pathsOf } from "../base/paths.ts";
import { Codebase, importsOf, isUse } from "../blast/codebase.ts";
import type { Comparison } from "../git/diff.ts";
import { BLAST_FILES, unlessMissing } from "../git/missing.ts";
import { gitPath, type Repository } from "../git/repository.ts";
import { openSnapshot } from "../git/snapshot.ts";
import { fieldsOf, stringOf } from "../input/loose.ts";
import { exists, parseJson, readText } from "../input/read_input.ts";
import type { Blast, FileChange } from "../recap/types.ts";
import {
  DATA_FOLDERS,
  dataFolderOf,
  insideRoot,
  type KnowledgeGraph,
  projectPath,
} from "./overlay.ts";

/** A graph's file, and the project that it describes. */
export interface GraphLocation {
  readonly file: string;
  readonly root: string;
  /** The way from the top of the repository to the project: empty, or ending in a slash. */
  readonly prefix: string;
}

export interface Graph extends KnowledgeGraph {
  /** The commit that it was made from, as it names it. */
  readonly commit?: string;
}

/** The nearest graph at or above the caller's folder, here or else in the main checkout. */
export async function findGraph(repository: Repository): Promise<GraphLocation | undefined> {
  const common = await gitPath(repository, "--git-common-dir");
  return [repository.cwd, ...basename(common) === ".git" ? [dirname(common)] : []]
    .flatMap((top) =>
      foldersAbove(repository.prefix).map((prefix) => {
        const root = resolve(top, prefix);
        return { file: join(dataFolderOf(root), "knowledge-graph.json"), root, prefix };
      })
    )
    .find(({ file }) => exists(file));
}

/** A graph that is not in a project's data folder is taken to describe the whole repository. */
export function locateGraph({ cwd }: Repository, file: string): GraphLocation {
  const folder = dirname(exists(file) ? Deno.realPathSync(file) : file);
  const isInProject = DATA_FOLDERS.some((name) => name === basename(folder));
  const way = isInProject && insideRoot(cwd, dirname(folder)) || ".";
  return { file, root: resolve(cwd, way), prefix: way === "." ? "" : `${way}/` };
}

/** Models write these graphs, so a bad node or edge is dropped, as their own loader drops it. */
export async function readGraph({ file, root }: GraphLocation): Promise<Graph> {
  const { nodes, edges = [], project } = fieldsOf(parseJson(await readText(file, "graph"), file));
  const usable = (Array.isArray(nodes) ? nodes : []).map(fieldsOf).flatMap(({ id, filePath }) => {
    const path = stringOf(filePath)?.replace(/^\.\//, "");
    return typeof id === "string" ? [{ id, filePath: path && projectPath(root, path) }] : [];
  });
  if (usable.length === 0 || !Array.isArray(edges)) {
    throw new RecapError(`${file} is not a knowledge graph: it needs lists of nodes and edges`);
  }
  const ids = new Set<unknown>(usable.map(({ id }) => id));
  return {
    nodes: usable,
    edges: edges.map(fieldsOf)
      .filter(({ source, target }) => ids.has(source) && ids.has(target))
      .map(({ source, target }) => ({ source: String(source), target: String(target) })),
    commit: stringOf(fieldsOf(project).gitCommitHash),
  };
}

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
  const paths = [...new Set([...changes.flatMap(pathsOf), ...pairs.flat()])];
  return {
    nodes: paths.map((filePath) => ({ id: `file:${filePath}`, filePath })),
    edges: pairs.map(([from, to]) => ({ source: `file:${from}`, target: `file:${to}` })),
  };
}

async function importsFrom(
  { repository, ends }: Comparison,
  changes: readonly FileChange[],
): Promise<[from: string, to: string][]> {
  const pairs: [string, string][] = [];
  const snapshot = await openSnapshot(repository, ends.head);
  for (const [load, paths] of Map.groupBy(changes.map(({ path }) => path), importsOf)) {
    if (!load) continue;
    const code = await Codebase.open(load, snapshot);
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
