/** Understand-Anything's two files: the knowledge graph, and the overlay that marks a change on it. */
import { basename, dirname, join, posix, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { foldersAbove } from "../base/paths.ts";
import { gitPath, type Repository } from "../git/repository.ts";
import { exists, fieldsOf, parseJson, readText, reasonOf, stringOf } from "../input/read_input.ts";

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
  const changed = new Set(graph.nodes.flatMap(({ id, filePath }) => files.has(filePath) ? id : []));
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

const FILE = "diff-overlay.json";

/** Other ids may hold what only looks like a path, as `endpoint:/api/users` does. */
const ID_OF_A_PATH = /^(?:file|function|class|config|document):$/;

/**
 * Writes `diff-overlay.json` into the project's data folder, whole or not at all. An absolute path
 * in it is saved from the root, or as its last segment where it is outside.
 *
 * @throws {RecapError} If it cannot be written.
 */
export function saveDiffOverlay(projectRoot: string, overlay: DiffOverlay): void {
  const cleanId = (id: string): string => {
    const [, type = "", path = ""] = /^(\w\w+:)?(.*)$/s.exec(id) ?? [];
    if (!isAbsolute(path)) return id;
    const isPath = type === "" || ID_OF_A_PATH.test(type) || insideRoot(projectRoot, path);
    return isPath ? type + projectPath(projectRoot, path) : id;
  };
  const clean: DiffOverlay = {
    ...overlay,
    changedFiles: overlay.changedFiles.map((path) => projectPath(projectRoot, path)),
    changedNodeIds: overlay.changedNodeIds.map(cleanId),
    affectedNodeIds: overlay.affectedNodeIds.map(cleanId),
  };

  const folder = dataFolderOf(projectRoot);
  const draft = join(folder, `.${crypto.randomUUID()}.tmp`);
  try {
    if (!exists(folder)) Deno.mkdirSync(folder);
    Deno.writeTextFileSync(draft, `${JSON.stringify(clean, null, 2)}\n`);
    Deno.renameSync(draft, join(folder, FILE));
  } catch (error) {
    if (exists(draft)) Deno.removeSync(draft);
    throw new RecapError(`cannot save ${join(folder, FILE)}: ${reasonOf(error)}`);
  }
}

/**
 * Reads the project's `diff-overlay.json`, or gives null where it has none.
 *
 * @throws {RecapError} If the file is damaged.
 */
export function loadDiffOverlay(projectRoot: string): DiffOverlay | null {
  const file = join(dataFolderOf(projectRoot), FILE);
  if (!exists(file)) return null;
  const overlay = fieldsOf(parseJson(readText(file, "overlay"), file));
  const isText = (value: unknown): boolean => typeof value === "string";
  const damaged = [
    ...["version", "generatedAt"].filter((key) => !isText(overlay[key])),
    ...["changedFiles", "changedNodeIds", "affectedNodeIds"]
      .filter((key) => !Array.isArray(overlay[key]) || !overlay[key].every(isText)),
  ];
  if (damaged.length === 0) return overlay as unknown as DiffOverlay;
  throw new RecapError(`${file} is damaged: it has no usable ${damaged.join(", ")}; save it again`);
}

/** The graph in `file`, or the nearest at or above the caller's folder, here or in the main checkout. */
export async function openGraph(repo: Repository, file?: string) {
  if (file !== undefined) {
    // A graph that is not in a project's data folder is taken to describe the whole repository.
    const folder = dirname(exists(file) ? Deno.realPathSync(file) : file);
    const isInProject = DATA_FOLDERS.some((name) => name === basename(folder));
    const way = isInProject && insideRoot(repo.cwd, dirname(folder)) || ".";
    return readGraph(file, resolve(repo.cwd, way), way === "." ? "" : `${way}/`);
  }
  const common = await gitPath(repo, "--git-common-dir");
  for (const top of [repo.cwd, ...basename(common) === ".git" ? [dirname(common)] : []]) {
    for (const prefix of foldersAbove(repo.prefix)) {
      const usual = join(dataFolderOf(resolve(top, prefix)), "knowledge-graph.json");
      if (exists(usual)) return readGraph(usual, resolve(top, prefix), prefix);
    }
  }
}

/**
 * A graph with its project, and the commit that it was made from. Models write these graphs, so a
 * bad node or edge is dropped, as their own loader drops it.
 *
 * @param prefix The way from the top of the repository to `root`: empty, or ending in a slash.
 */
function readGraph(file: string, root: string, prefix: string) {
  const { nodes, edges = [], project } = fieldsOf(parseJson(readText(file, "graph"), file));
  const usable = (Array.isArray(nodes) ? nodes : []).map(fieldsOf).flatMap(({ id, filePath }) => {
    const path = stringOf(filePath)?.replace(/^\.\//, "");
    return typeof id === "string" ? [{ id, filePath: path && projectPath(root, path) }] : [];
  });
  if (usable.length === 0 || !Array.isArray(edges)) {
    throw new RecapError(`${file} is not a knowledge graph: it needs lists of nodes and edges`);
  }
  const ids = new Set<unknown>(usable.map(({ id }) => id));
  const sound = edges.map(fieldsOf)
    .filter(({ source, target }) => ids.has(source) && ids.has(target))
    .map(({ source, target }) => ({ source: String(source), target: String(target) }));
  const commit = stringOf(fieldsOf(project).gitCommitHash);
  return { nodes: usable, edges: sound, root, prefix, commit };
}

/** Where Understand-Anything keeps its files. The old name is first: wherever it exists, it wins. */
export const DATA_FOLDERS = [".understand-anything", ".ua"] as const;

function dataFolderOf(projectRoot: string): string {
  const [legacy, current] = DATA_FOLDERS;
  return join(projectRoot, exists(join(projectRoot, legacy)) ? legacy : current);
}

/** On any system, since a graph may have been made on another. */
function isAbsolute(path: string): boolean {
  return /^(?:[A-Za-z]:)?[\\/]/.test(path);
}

/** The path from the root, if it is inside. Whole segments decide: `/app-old` is not in `/app`. */
function insideRoot(projectRoot: string, absolute: string): string | undefined {
  const tidy = (path: string): string => posix.join(path.replaceAll("\\", "/"), "/");
  const root = tidy(isAbsolute(projectRoot) ? projectRoot : resolve(projectRoot));
  const path = tidy(absolute);
  return path.startsWith(root) ? path.slice(root.length, -1) || "." : undefined;
}

/** A path that tells nothing of the machine: from the root, or else its last segment. */
function projectPath(projectRoot: string, path: string): string {
  if (!isAbsolute(path)) return path;
  return insideRoot(projectRoot, path) ?? posix.basename(path.replaceAll("\\", "/"));
}
