import { storedPath } from "../base/paths.ts";
import { oneLine } from "../base/text.ts";
import { isUncommitted } from "../recap/identity.ts";
import type { Commit } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import type { Comparison } from "./diff.ts";
import { unlessMissing } from "./missing.ts";
import {
  type GitResult,
  lineInput,
  NOT_FETCHED,
  nulFields,
  type Place,
  runGit,
} from "./run_git.ts";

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
  return parseCommits(await runGit(place, [...LIST, ...selection, "--", ...paths]));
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

/**
 * The HEADs of many repositories in one call, since git starts a git faster than Deno does. Git stops
 * at the first that fails, for whatever reason, and the rest are left for the caller to ask.
 */
export async function headCommits(
  { cwd }: Place,
  folders: readonly string[],
): Promise<Map<string, Commit>> {
  const key = "diffRecap.repository";
  const place = { cwd, config: folders.map((folder) => `${key}=${folder}`) };
  const args = ["for-each-repo", `--config=${key}`, "--", ...LIST, "--max-count=1", "HEAD", "--"];
  const commits = await runGit(place, args, { refusals: [/^/] }).then(parseCommits, () => []);
  return new Map(commits.map((commit, at) => [folders[at] ?? "", commit]));
}

function parseCommits({ bytes }: GitResult): Commit[] {
  return bytes.toString().split("\0\n").slice(0, -1).map((entry) => {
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
  });
}

/** By commit, the paths that it changes. Git stops at the first whose trees a partial clone lacks. */
export async function touchedPaths(
  place: Place,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  const output = ["-r", "-z", "--root", "--always", "--name-only", "--no-renames"];
  const args = ["diff-tree", "--stdin", "--diff-merges=first-parent", ...output];
  const stdin = lineInput(ids);
  // Git would read the index, and to expand a sparse one is to write.
  const indexless = { ...place, env: { ...place.env, GIT_INDEX_FILE: "" } };
  const { bytes } = await runGit(indexless, args, { stdin, refusals: [NOT_FETCHED] });
  const paths = new Map<string, string[]>();
  let own: string[] = [];
  for (const field of nulFields(bytes)) {
    if (field === ids[paths.size]) paths.set(field, own = []);
    else own.push(storedPath(field));
  }
  return paths;
}
