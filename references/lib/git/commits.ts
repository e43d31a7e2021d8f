/** Questions about commits. A name that a user typed goes no further than `findCommit`. */
import { RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import { oneLine } from "../base/text.ts";
import { isUncommitted } from "../recap/identity.ts";
import type { Commit } from "../recap/types.ts";
import { hiddenThroughout, knownSecretsOf } from "../secrets/known_secrets.ts";
import { redact } from "../secrets/redact.ts";
import { hasLettersAndDigits } from "../secrets/values.ts";
import type { Comparison } from "./diff.ts";
import { unlessMissing } from "./missing.ts";
import type { Repository } from "./repository.ts";
import type { GitPlace, GitResult } from "./run_git.ts";
import { gitLines, NOT_FETCHED, nulFields, runGit, scratchFolder } from "./run_git.ts";

/** Unlike `git log`, `rev-list` has no setting that adds lines or re-encodes them. */
const FORMAT = "--format=%H %ct %aN%n%s%n%b%x00";
const LIST = ["rev-list", "--no-commit-header", "--encoding=UTF-8", FORMAT];

const MOST_COMMITS = 1000;

/** As Conventional Commits has it: a `!` after the type, or a footer. */
const BREAKING = {
  subject: /^\w+(?:\([^)]*\))?!:|^\W*BREAKING\b/,
  body: /^BREAKING[ -]CHANGES?:(?!\s*(?:none|no|n\/a)\b\W*$)/m,
};

/** Commits, newest first, without their messages' secrets. The selection is as for `revList`. */
export async function listCommits(
  place: GitPlace,
  selection: readonly string[],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  const listed = await runGit(place, [...LIST, ...selection, "--", ...paths]);
  return await withoutOwnSecrets(place, parseCommits(listed));
}

/** Git is asked about so many words of some messages, the newest first. */
const MOST_SUSPECTS = 200;

/** A message may repeat a password that its own commit puts in or takes out. */
export async function withoutOwnSecrets(place: GitPlace, commits: Commit[]): Promise<Commit[]> {
  const suspects = commits.flatMap(({ id, subject, body }) =>
    `${subject} ${body}`.match(/\w[^\s"'`=:]{6,98}\w/g)?.filter(hasLettersAndDigits)
      .map((word) => ({ id, pattern: word.replace(/\W/g, ".") })) ?? []
  ).slice(0, MOST_SUSPECTS);
  if (suspects.length === 0) return commits;
  const search = ["-p", "--no-prefix", `-G${suspects.map(({ pattern }) => pattern).join("|")}`];
  const patches = await diffTrees(place, [...new Set(suspects.map(({ id }) => id))], search);
  const files = patches.toString().split(/^diff --git .* /m).map((patch) => ({
    path: patch.slice(0, patch.indexOf("\n")),
    texts: { after: patch.replace(/^[-+ ]/gm, "") },
  }));
  return hiddenThroughout(commits, knownSecretsOf(files));
}

/** Each commit against its first parent. Git stops at the first that a partial clone lacks. */
async function diffTrees(place: GitPlace, ids: string[], output: readonly string[]) {
  const args = ["diff-tree", "--stdin", "-r", "--root", "--diff-merges=first-parent", ...output];
  // Git would read the index, and to expand a sparse one is to write.
  const indexless = { ...place, env: { ...place.env, GIT_INDEX_FILE: "" } };
  return (await runGit(indexless, args, { stdin: ids, refusals: [NOT_FETCHED] })).bytes;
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
export async function headCommits(folders: readonly string[]): Promise<Map<string, Commit>> {
  // Outside any repository, no settings of one can add to the list.
  using scratch = scratchFolder();
  const key = "diffRecap.repository";
  const place = { cwd: scratch.path, config: folders.map((folder) => `${key}=${folder}`) };
  const args = ["for-each-repo", `--config=${key}`, "--", ...LIST, "-1", "HEAD", "--"];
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

/** The first commits of a selection with the paths that each changes, and how many there are. */
export async function logOf(place: GitPlace, selection: readonly string[]) {
  const commits = await listCommits(place, [`--max-count=${MOST_COMMITS}`, ...selection]);
  const ids = commits.map(({ id }) => id);
  const bytes = await diffTrees(place, ids, ["-z", "--always", "--name-only", "--no-renames"]);
  const paths = new Map<string, string[]>();
  let own: string[] = [];
  for (const field of nulFields(bytes)) {
    if (field === ids[paths.size]) paths.set(field, own = []);
    else own.push(storedPath(field));
  }
  const total = ids.length < MOST_COMMITS ? ids.length : await countCommits(place, ...selection);
  return { commits: commits.map((commit) => ({ ...commit, paths: paths.get(commit.id) })), total };
}

export const DEEPEN = "deepen this shallow clone with git fetch --unshallow";

export interface Resolved {
  readonly name: string;
  readonly id: string;
  /** As the commit itself has them. Git reports none at the edge of a shallow clone. */
  readonly parents?: readonly string[];
  /** Whether several refs have the name, so that git had to choose. */
  readonly ambiguous?: boolean;
}

const COMMIT = /^(\w+) commit \d+\ntree \w+\n((?:parent \w+\n)*)/;

/** The commit that `name` stands for, if this clone has it. */
export async function findCommit(place: GitPlace, name: string): Promise<Resolved | undefined> {
  if (name.startsWith("-")) {
    throw new RecapError(`"${name}" cannot be a revision, because it starts with a dash`);
  }
  if (/[\n\0]/.test(name)) return undefined;
  // `:/text` is always a commit, and would take the suffix as more text to search for.
  const stdin = [name.startsWith(":/") ? name : `${name}^{commit}`];
  const refusals = [/log for .* is empty/, NOT_FETCHED];
  const { bytes, stderr } = await runGit(place, ["cat-file", "--batch"], { stdin, refusals });
  const [, id, parentLines = ""] = COMMIT.exec(bytes.toString()) ?? [];
  const parents = parentLines.match(/(?<=parent )\w+/g) ?? [];
  return id ? { name, id, parents, ambiguous: stderr.includes("ambiguous") } : undefined;
}

/** `git merge-base` gives the same, but where there is none it exits as if it had failed. */
export async function mergeBases(repository: Repository, a: string, b: string): Promise<string[]> {
  const lines = await gitLines(repository, ["rev-parse", `${a}...${b}`, "--"]);
  return lines.flatMap((line) => line.startsWith("^") ? line.slice(1) : []);
}

export async function isAncestor(repository: Repository, a: string, of: string): Promise<boolean> {
  return (await mergeBases(repository, a, of)).includes(a);
}

/** @param selection Object ids and options for `git rev-list`; never a name that a user typed. */
export function revList(place: GitPlace, ...selection: string[]): Promise<string[]> {
  return gitLines(place, ["rev-list", ...selection, "--"]);
}

export async function countCommits(place: GitPlace, ...selection: string[]): Promise<number> {
  return Number(await revList(place, "--count", ...selection));
}
