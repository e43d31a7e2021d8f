import { RecapError } from "../../base/errors.ts";
import { pathsOf } from "../../base/paths.ts";
import { plural } from "../../base/text.ts";
import { jsonText } from "../../faces/json.ts";
import { findCommit } from "../../git/commits.ts";
import { type Comparison, diff } from "../../git/diff.ts";
import { gapsFrom, unlessMissing } from "../../git/missing.ts";
import { requireRepository } from "../../git/repository.ts";
import { nulFields } from "../../git/run_git.ts";
import {
  findGraph,
  type GraphLocation,
  importGraph,
  locateGraph,
  readGraph,
} from "../../overlay/graph.ts";
import { computeDiffOverlay, DATA_FOLDERS, saveDiffOverlay } from "../../overlay/overlay.ts";
import type { Protocol } from "../../protocol.ts";
import { shortId } from "../../recap/identity.ts";
import type { OverlayCommand } from "../parse_args.ts";
import { type Reply, showProgress } from "../terminal.ts";

export async function overlay(command: OverlayCommand, { gatedRecap }: Protocol): Promise<Reply> {
  const repository = await requireRepository(command.repo);
  if (command.save && !repository.hasWorktree) {
    throw new RecapError("there is no working tree to save the overlay in; drop --save");
  }
  const location = command.graph === undefined
    ? await findGraph(repository)
    : locateGraph(repository, command.graph);
  const { root = repository.cwd, prefix = "" } = location ?? {};
  const known = location && await readGraph(location);

  const { recap, comparison } = await gatedRecap({
    ...command,
    blast: !known,
    countsOnly: Boolean(known),
    onProgress: showProgress,
  });
  if (!comparison) throw new RecapError("the repository has gone");
  const graph = known ?? await importGraph(comparison, recap.rows, recap.derived?.blast);
  const changedFiles = recap.rows
    .flatMap(pathsOf)
    .flatMap((path) => path.startsWith(prefix) ? path.slice(prefix.length) : []);
  const result = computeDiffOverlay(graph, changedFiles, comparison.ends.baseName);

  const warnings = [
    ...location ? await staleness(comparison, location, known?.commit) : [],
    ...gapsFrom(comparison).map((gap) => `partial: ${gap}`),
  ];
  if (command.save) saveDiffOverlay(root, result);
  return { output: jsonText(result), warnings };
}

/** A warning, where the project's files are not those that the graph was made from. */
async function staleness(
  comparison: Comparison,
  { prefix }: GraphLocation,
  commit = "",
): Promise<string[]> {
  const made = /^[\da-f]{7,}$/i.test(commit) && await findCommit(comparison.repository, commit);
  if (!made) {
    return ["the knowledge graph names no commit of this clone, so it may be older than the code"];
  }

  const project = [
    `:(literal)${prefix || "."}`,
    ...DATA_FOLDERS.map((name) => `:(exclude,literal)${prefix}${name}`),
  ];
  const since = { ...comparison, paths: project, ends: { ...comparison.ends, base: made.id } };
  const listed = await unlessMissing(
    comparison,
    diff(since, ["--name-only", "-z"]),
    "the graph's commit",
  );
  const differing = listed ? nulFields(listed.bytes).length : 0;
  if (!differing) return [];
  return [
    `the knowledge graph is older than the code, or of another branch: it was made at ` +
    `${shortId(made.id)}, which differs in ${plural(differing, "file")}; build it again`,
  ];
}
