/** `overlay`: marks the change on a knowledge graph, or else on one that is made from imports. */
import { RecapError } from "../../base/errors.ts";
import { pathsOf } from "../../base/paths.ts";
import { plural } from "../../base/text.ts";
import { Codebase, importsOf, isUse } from "../../blast/codebase.ts";
import { jsonText } from "../../faces/json.ts";
import { findCommit } from "../../git/commits.ts";
import { type Comparison, diff } from "../../git/diff.ts";
import { BLAST_FILES, gapsFrom, unlessMissing } from "../../git/missing.ts";
import { requireRepository } from "../../git/repository.ts";
import { nulFields } from "../../git/run_git.ts";
import { openSnapshot } from "../../git/snapshot.ts";
import { computeDiffOverlay, openGraph, saveDiffOverlay } from "../../overlay/overlay.ts";
import { DATA_FOLDERS, type KnowledgeGraph } from "../../overlay/overlay.ts";
import type { Protocol, Reply } from "../../protocol.ts";
import { shortId } from "../../recap/identity.ts";
import type { Recap } from "../../recap/types.ts";
import type { Command } from "../parse_args.ts";

export async function overlay(command: Command, gated: Protocol["gatedRecap"]): Promise<Reply> {
  const repository = await requireRepository(command.repo);
  if (command.save && !repository.hasWorktree) {
    throw new RecapError("there is no working tree to save the overlay in; drop --save");
  }
  const known = await openGraph(repository, command.graph);
  const { root = repository.cwd, prefix = "" } = known ?? {};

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
  if (!made) return ["the knowledge graph names no commit of this clone, so it may be out of date"];

  const data = DATA_FOLDERS.map((name) => `:(exclude,literal)${prefix}${name}`);
  const project = [`:(literal)${prefix || "."}`, ...data];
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

/** As much of a knowledge graph as an overlay needs: the imports into and out of changed files. */
async function importGraph(comparison: Comparison, recap: Recap): Promise<KnowledgeGraph> {
  const { importers = [], dangling = [] } = recap.derived?.blast ?? {};
  const outward = importsFrom(comparison, recap.rows.map(({ path }) => path));
  const pairs = [
    ...importers.flatMap(({ path, imports }) => imports.map((target) => [path, target] as const)),
    ...dangling.map(({ path, missing }) => [path, missing] as const),
    ...await unlessMissing(comparison, outward, BLAST_FILES) ?? [],
  ];
  const paths = [...new Set([...recap.rows.flatMap(pathsOf), ...pairs.flat()])];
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
