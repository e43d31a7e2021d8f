/** `overlay`: finds and reads a knowledge graph, or makes one from imports, and marks the change. */
import { basename, dirname, join, resolve } from "node:path";
import { RecapError } from "../../base/errors.ts";
import { foldersAbove, pathsOf } from "../../base/paths.ts";
import { plural } from "../../base/text.ts";
import { Codebase, importsOf, isUse } from "../../blast/codebase.ts";
import { jsonText } from "../../faces/json.ts";
import { findCommit } from "../../git/commits.ts";
import { type Comparison, diff } from "../../git/diff.ts";
import { BLAST_FILES, gapsFrom, unlessMissing } from "../../git/missing.ts";
import { gitPath, type Repository, requireRepository } from "../../git/repository.ts";
import { nulFields } from "../../git/run_git.ts";
import { openSnapshot } from "../../git/snapshot.ts";
import { fieldsOf, stringOf } from "../../input/loose.ts";
import { exists, parseJson, readText } from "../../input/read_input.ts";
import {
  computeDiffOverlay,
  DATA_FOLDERS,
  dataFolderOf,
  insideRoot,
  type KnowledgeGraph as Graph,
  projectPath,
  saveDiffOverlay,
} from "../../overlay/overlay.ts";
import type { Protocol, Reply } from "../../protocol.ts";
import { shortId } from "../../recap/identity.ts";
import type { Recap } from "../../recap/types.ts";
import type { Command } from "../parse_args.ts";

export async function overlay(command: Command, gated: Protocol["gatedRecap"]): Promise<Reply> {
  const repository = await requireRepository(command.repo);
  if (command.save && !repository.hasWorktree) {
    throw new RecapError("there is no working tree to save the overlay in; drop --save");
  }
  const location = command.graph === undefined
    ? await findGraph(repository)
    : locateGraph(repository, command.graph);
  const { root = repository.cwd, prefix = "" } = location ?? {};
  const known = location && readGraph(location);

  const { recap, comparison } = await gated({ blast: !known, countsOnly: Boolean(known) });
  if (!comparison) throw new RecapError("the repository has gone");
  const graph = known ?? await importGraph(comparison, recap);
  const changedFiles = recap.rows
    .flatMap(pathsOf)
    .flatMap((path) => path.startsWith(prefix) ? path.slice(prefix.length) : []);
  const result = computeDiffOverlay(graph, changedFiles, comparison.ends.baseName);

  const warnings = [
    ...known ? await staleness(comparison, prefix, known.commit) : [],
    ...gapsFrom(comparison).map((gap) => `partial: ${gap}`),
  ];
  if (command.save) saveDiffOverlay(root, result);
  return { output: jsonText(result), warnings };
}

/** A warning, where the project's files are not those that the graph was made from. */
async function staleness(comparison: Comparison, prefix: string, commit = ""): Promise<string[]> {
  const made = /^[\da-f]{7,}$/i.test(commit) && await findCommit(comparison.repository, commit);
  if (!made) {
    return ["the knowledge graph names no commit of this clone, so it may be older than the code"];
  }

  const project = [
    `:(literal)${prefix || "."}`,
    ...DATA_FOLDERS.map((name) => `:(exclude,literal)${prefix}${name}`),
  ];
  const since = { ...comparison, paths: project, ends: { ...comparison.ends, base: made.id } };
  const listing = diff(since, ["--name-only", "-z"]);
  const listed = await unlessMissing(comparison, listing, "the graph's commit");
  const differing = listed ? nulFields(listed.bytes).length : 0;
  if (!differing) return [];
  return [
    `the knowledge graph is older than the code, or of another branch: it was made at ` +
    `${shortId(made.id)}, which differs in ${plural(differing, "file")}; build it again`,
  ];
}

/** A graph's file, and the project that it describes. */
interface GraphLocation {
  readonly file: string;
  readonly root: string;
  /** The way from the top of the repository to the project: empty, or ending in a slash. */
  readonly prefix: string;
}

/** The nearest graph at or above the caller's folder, here or else in the main checkout. */
async function findGraph(repository: Repository): Promise<GraphLocation | undefined> {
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
function locateGraph({ cwd }: Repository, file: string): GraphLocation {
  const folder = dirname(exists(file) ? Deno.realPathSync(file) : file);
  const isInProject = DATA_FOLDERS.some((name) => name === basename(folder));
  const way = isInProject && insideRoot(cwd, dirname(folder)) || ".";
  return { file, root: resolve(cwd, way), prefix: way === "." ? "" : `${way}/` };
}

/** Models write these graphs, so a bad node or edge is dropped, as their own loader drops it. */
function readGraph({ file, root }: GraphLocation): Graph & { commit?: string } {
  const { nodes, edges = [], project } = fieldsOf(parseJson(readText(file, "graph"), file));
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
async function importGraph(comparison: Comparison, { rows, derived }: Recap): Promise<Graph> {
  const { importers = [], dangling = [] } = derived?.blast ?? {};
  const outward = importsFrom(comparison, rows.map(({ path }) => path));
  const pairs = [
    ...importers.flatMap(({ path, imports }) => imports.map((target) => [path, target] as const)),
    ...dangling.map(({ path, missing }) => [path, missing] as const),
    ...await unlessMissing(comparison, outward, BLAST_FILES) ?? [],
  ];
  const paths = [...new Set([...rows.flatMap(pathsOf), ...pairs.flat()])];
  return {
    nodes: paths.map((filePath) => ({ id: `file:${filePath}`, filePath })),
    edges: pairs.map(([from, to]) => ({ source: `file:${from}`, target: `file:${to}` })),
  };
}

async function importsFrom({ repository, ends }: Comparison, changed: readonly string[]) {
  const pairs: [from: string, to: string][] = [];
  const snapshot = await openSnapshot(repository, ends.head);
  for (const [load, paths] of Map.groupBy(changed, importsOf)) {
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
