import { oneLine } from "../recap/text.ts";
import type { Commit } from "../recap/types.ts";
import { gitLines, type Place } from "./run_git.ts";

/**
 * Commits, newest first. Unlike `git log`, this has no setting that adds lines or re-encodes them.
 *
 * @param selection Object ids and options for `git rev-list`; never a name that a user typed.
 */
export async function listCommits(
  place: Place,
  selection: readonly string[],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%H %ct %s"];
  const lines = await gitLines(place, ["rev-list", ...format, ...selection, "--", ...paths]);
  return lines.map((line) => {
    const [id = "", seconds, ...subject] = line.split(" ");
    return { id, time: new Date(Number(seconds) * 1000), subject: oneLine(subject.join(" ")) };
  });
}

export async function countCommits(place: Place, selection: readonly string[]): Promise<number> {
  return Number(await gitLines(place, ["rev-list", "--count", ...selection, "--"]));
}
