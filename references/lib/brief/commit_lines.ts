/** As many of a range's commits as fit, the most telling first. */
import { heaviestFirst } from "../base/lists.ts";
import { plural } from "../base/text.ts";
import type { Commit } from "../recap/types.ts";
import { asData, sizeOf } from "./lines.ts";

const TRAILER = /^(?:[A-Z][\w-]*-by|Change-Id): /i;

export function commitLines(commits: readonly Commit[], bytes: number): string[] {
  const ranked = heaviestFirst(
    commits,
    ({ breaking, subject }) => 2 * Number(breaking) + Number(/^feat/i.test(subject)),
  );
  const shown = new Map<Commit, string[]>();
  const spend = (commit: Commit, line: string, reserve: number): boolean => {
    const own = asData(line.slice(0, 160).toWellFormed());
    if (bytes - sizeOf([own]) < reserve) return false;
    bytes -= sizeOf([own]);
    shown.set(commit, [...shown.get(commit) ?? [], own]);
    return true;
  };
  // Subjects may take two thirds of the room, and bodies share what is left.
  const forBodies = bytes / 3;
  ranked.every((commit) => spend(commit, commit.subject, forBodies));
  const withBodies = [...shown.keys()].filter(({ body }) => body.trim());
  withBodies.forEach((commit, at) => {
    const reserve = bytes - Math.max(300, bytes / (withBodies.length - at));
    commit.body.split("\n").filter((line) => line.trim() && !TRAILER.test(line))
      .every((line) => spend(commit, `  ${line}`, Math.max(0, reserve)));
  });
  const left = commits.length - shown.size;
  return [
    ...commits.flatMap((commit) => shown.get(commit) ?? []),
    ...left > 0 ? [`(${plural(left, "other commit")} left out)`] : [],
  ];
}
