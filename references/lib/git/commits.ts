import { oneLine } from "../base/text.ts";
import type { Commit } from "../recap/types.ts";
import { gitLines, GitNotInstalled, type Place } from "./run_git.ts";

/** Unlike `git log`, this has no setting that adds lines or re-encodes them. */
const LIST = ["rev-list", "--no-commit-header", "--encoding=UTF-8", "--format=%H %ct %s"];

/**
 * Commits, newest first.
 *
 * @param selection Object ids and options for `git rev-list`; never a name that a user typed.
 */
export async function listCommits(
  place: Place,
  selection: readonly string[],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  return (await gitLines(place, [...LIST, ...selection, "--", ...paths])).map(parseCommit);
}

export async function countCommits(place: Place, selection: readonly string[]): Promise<number> {
  return Number(await gitLines(place, ["rev-list", "--count", ...selection, "--"]));
}

/**
 * The HEADs of many repositories in one call, since git starts a git faster than Deno does. It stops
 * at the first that has none to give, and the rest are left out.
 */
export async function headCommits(
  { cwd }: Place,
  folders: readonly string[],
): Promise<Map<string, Commit>> {
  const key = "diffRecap.repository";
  const place = { cwd, config: folders.map((folder) => `${key}=${folder}`) };
  const args = ["for-each-repo", `--config=${key}`, "--", ...LIST, "--max-count=1", "HEAD", "--"];
  const lines = await gitLines(place, args, { allow: [1, 128] })
    .catch((error: unknown) => error instanceof GitNotInstalled ? [] : Promise.reject(error));
  return new Map(lines.map((line, at) => [folders[at] ?? "", parseCommit(line)]));
}

function parseCommit(line: string): Commit {
  const [id = "", seconds, ...subject] = line.split(" ");
  return { id, time: new Date(Number(seconds) * 1000), subject: oneLine(subject.join(" ")) };
}
