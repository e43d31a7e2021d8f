/** Questions about commits. A name that a user typed goes no further than `resolveCommit`. */
import { RecapError } from "../base/errors.ts";
import { shortRef } from "./reflog.ts";
import { emptyObject, type Repository } from "./repository.ts";
import { gitLines, NOT_FETCHED, readSettings, runGit } from "./run_git.ts";

export const DEEPEN = "deepen this shallow clone with git fetch --unshallow";

export interface Resolved {
  readonly id: string;
  /** Whether several refs have the name, so that git had to choose. */
  readonly ambiguous: boolean;
}

/** How git says that a name stands for nothing in this clone. */
const NO_SUCH_REVISION = [/Needed a single revision/, /log for .* is empty/, NOT_FETCHED];

async function revParse(repository: Repository, name: string): Promise<Resolved | undefined> {
  const args = ["rev-parse", "--verify", "--end-of-options", name];
  const { code, bytes, stderr } = await runGit(repository, args, { refusals: NO_SUCH_REVISION });
  const id = bytes.toString().trim();
  // `^HEAD` is answered with `^<id>`, which would turn a diff round.
  if (code === 0 && /^[0-9a-f]+$/.test(id)) return { id, ambiguous: stderr.includes("ambiguous") };
}

/** The commit that `name` stands for, if this clone has it. */
export async function findCommit(
  repository: Repository,
  name: string,
): Promise<Resolved | undefined> {
  if (name.startsWith("-")) {
    throw new RecapError(`"${name}" cannot be a revision, because it starts with a dash`);
  }
  // `:/text` would take the suffix as more text to search for.
  const target = name.startsWith(":/") ? (await revParse(repository, name))?.id : name;
  return target ? await revParse(repository, `${target}^{commit}`) : undefined;
}

export async function resolveCommit(repository: Repository, name: string): Promise<Resolved> {
  return await findCommit(repository, name) ?? await unknownRevision(repository, name);
}

/** Where a diff starts: a commit, or the empty tree, which is also what an unborn HEAD holds. */
export async function resolveStart(repository: Repository, name: string): Promise<Resolved> {
  const commit = await findCommit(repository, name);
  if (commit) return commit;
  const empty = await emptyObject(repository, "tree");
  const isEmpty = name === "HEAD"
    ? await isUnborn(repository)
    : name.length >= 7 && empty.startsWith(name);
  return isEmpty ? { id: empty, ambiguous: false } : await unknownRevision(repository, name);
}

/** A HEAD that names a lost commit is damaged, not unborn. */
async function isUnborn(repository: Repository): Promise<boolean> {
  if (await revParse(repository, "HEAD")) return false;
  const refusals = [/not a symbolic ref|No such ref/];
  return (await runGit(repository, ["symbolic-ref", "HEAD"], { refusals })).code === 0;
}

async function unknownRevision(repository: Repository, name: string): Promise<never> {
  if (name === "HEAD" && await isUnborn(repository)) {
    throw new RecapError("this branch has no commits yet; recap its files with --untracked");
  }
  const copies = await gitLines(repository, [
    "for-each-ref",
    "--format=%(refname)",
    `refs/remotes/*/${name.replace(/[*?[\\]/g, "\\$&")}`,
  ]);
  const copy = copies.find((ref) => ref === `refs/remotes/origin/${name}`) ?? copies[0];
  const fetching = await fetchAdvice(repository);
  const wayOut = copy
    ? `did you mean ${shortRef(copy)}?`
    : fetching
    ? `check the name, or ${fetching}`
    : "check the name or fetch it; a path goes after --";
  throw new RecapError(`unknown revision "${name}"; ${wayOut}`);
}

/** How to complete a clone that lacks history or branches. A plain fetch brings neither. */
export async function fetchAdvice(repository: Repository): Promise<string | undefined> {
  const [narrow] = (await fetchRules(repository)).filter(({ branches }) => !branches.includes("*"));
  if (!narrow) return repository.shallow ? DEEPEN : undefined;
  const fetch = `git fetch ${narrow.remote}${repository.shallow ? " --unshallow" : ""} ` +
    `'+refs/heads/*:refs/remotes/${narrow.remote}/*'`;
  const deepen = repository.shallow ? "deepen this shallow clone and " : "";
  return `${deepen}get the other branches with ${fetch}`;
}

/** The branches that a plain fetch takes from each remote: by name, or `*` for all. */
export async function fetchRules(
  repository: Repository,
): Promise<{ remote: string; branches: string[] }[]> {
  const rules = (await readSettings(repository, /^remote\..*\.fetch$/))
    .map((rule) => /^remote\.(.*)\.fetch \+?refs\/(?:heads\/)?([^:]*)/.exec(rule.join(" ")))
    .filter((rule) => rule !== null);
  return [...Map.groupBy(rules, ([, remote = ""]) => remote)]
    .map(([remote, own]) => ({ remote, branches: own.map(([, , branch = ""]) => branch) }));
}

/** Read from the commit itself, because git reports no parents at the edge of a shallow clone. */
export async function parentsOf(repository: Repository, id: string): Promise<string[]> {
  const lines = await gitLines(repository, ["cat-file", "commit", id]);
  const afterTree = lines.slice(1);
  return afterTree
    .slice(0, afterTree.findIndex((line) => !line.startsWith("parent ")))
    .map((line) => line.slice("parent ".length));
}

/** `git merge-base` gives the same, but where there is none it exits as if it had failed. */
export async function mergeBases(repository: Repository, a: string, b: string): Promise<string[]> {
  const lines = await gitLines(repository, ["rev-parse", `${a}...${b}`, "--"]);
  return lines.flatMap((line) => line.startsWith("^") ? line.slice(1) : []);
}

export async function isAncestor(repository: Repository, a: string, of: string): Promise<boolean> {
  return (await mergeBases(repository, a, of)).includes(a);
}
