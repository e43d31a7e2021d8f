/** Commits, with their messages' secrets hidden. */
import { oneLine } from "../base/text.ts";
import { isUncommitted } from "../recap/identity.ts";
import type { Commit } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import type { Comparison } from "./diff.ts";
import { unlessMissing } from "./missing.ts";
import { type Place, runGit } from "./run_git.ts";

/** Unlike `git log`, `rev-list` has no setting that adds lines or re-encodes them. */
const LIST = [
  "rev-list",
  "--no-commit-header",
  "--encoding=UTF-8",
  "--format=%H %ct %aN%n%s%n%b%x00",
];

export const MOST_COMMITS = 1000;

/** As Conventional Commits has it: a `!` after the type, or a footer. */
const BREAKING = {
  subject: /^\w+(?:\([^)]*\))?!:|^\W*BREAKING\b/,
  body: /^BREAKING[ -]CHANGES?:(?!\s*(?:none|no|n\/a)\b\W*$)/m,
};

/** Commits, newest first. The selection is of ids and options, as for `revList`. */
export async function listCommits(
  place: Place,
  selection: readonly string[],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  const { bytes } = await runGit(place, [...LIST, ...selection, "--", ...paths]);
  return bytes.toString().split("\0\n").slice(0, -1).map(parseCommit);
}

/** The commits that a comparison covers, without merges. */
export async function commitsIn(comparison: Comparison): Promise<Commit[]> {
  const { repository, ends: { base, head }, since, paths } = comparison;
  const ends = since
    ? ["--cherry-pick", "--right-only", `${since.lastSeen}...${head}`, `^${since.base}`]
    : ["--ignore-missing", isUncommitted(head) ? "HEAD" : head, `^${base}`];
  const selection = ["--no-merges", `--max-count=${MOST_COMMITS}`, ...ends];
  const commits = listCommits(repository, selection, paths);
  return await unlessMissing(comparison, commits, "the files of some commits") ?? [];
}

function parseCommit(entry: string): Commit {
  const [, id = "", seconds, author = "", subject = "", body = ""] =
    /^(\w+) (\S*) ([^\n]*)\n([^\n]*)\n([^]*)/.exec(entry) ?? [];
  return {
    id,
    time: new Date(Number(seconds) * 1000),
    author: oneLine(author),
    subject: oneLine(redact(subject)),
    body: redact(body),
    breaking: BREAKING.subject.test(subject) || BREAKING.body.test(body),
  };
}
