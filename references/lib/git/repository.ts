import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { RecapError } from "../base/errors.ts";
import { exists, isFolder } from "../input/stat.ts";
import type { NoDiff } from "../recap/types.ts";
import {
  gitFailure,
  gitLines,
  GitNotInstalled,
  type GitResult,
  type Place,
  runGit,
} from "./run_git.ts";

/** A repository, as the place where git runs: the top of its working tree, if it has one. */
export interface Repository extends Place {
  readonly name: string;
  /** The way from the top to the folder that the caller named: empty, or ending in a slash. */
  readonly prefix: string;
  /** Of this working tree, where there are several. */
  readonly gitFolder: string;
  readonly indexFile: string;
  readonly hasWorktree: boolean;
  readonly shallow: boolean;
}

/** Finds the repository that holds `folder`, or says why there is none. */
export async function findRepository(folder: string): Promise<Repository | NoDiff> {
  if (!isFolder(folder)) {
    throw new RecapError(`${folder} is not a folder; give --repo a folder inside a repository`);
  }
  const here = Deno.realPathSync(folder);
  const args = [
    "rev-parse",
    "--is-inside-work-tree",
    "--is-shallow-repository",
    "--show-cdup",
    "--absolute-git-dir",
  ];
  const result = await askIfRepository({ cwd: here }, args);
  if ("cause" in result) return result;

  // The git folder comes last because its name may hold a newline.
  const [inside, shallow, ...rest] = result.bytes.toString().split("\n").slice(0, -1);
  const hasWorktree = inside === "true";
  const top = hasWorktree ? resolve(here, rest.shift() ?? "") : here;
  const gitFolder = rest.join("\n");
  const indexFile = indexOf(top, gitFolder);
  return {
    cwd: top,
    env: { GIT_INDEX_FILE: indexFile },
    name: basename(basename(top) === ".git" ? dirname(top) : top, ".git"),
    prefix: top === here ? "" : `${relative(top, here).replaceAll(sep, "/")}/`,
    gitFolder,
    indexFile,
    hasWorktree,
    shallow: shallow === "true",
  };
}

/**
 * `git commit -a` stages in another index, and names it to its hooks. One that lies in another git
 * folder was meant for another repository.
 */
function indexOf(top: string, gitFolder: string): string {
  const named = resolve(top, Deno.env.get("GIT_INDEX_FILE") || join(gitFolder, "index"));
  const home = dirname(named);
  const isForeign = exists(join(home, "HEAD")) && Deno.realPathSync(home) !== gitFolder;
  return isForeign ? join(gitFolder, "index") : named;
}

/** Runs git where there may be no git, or no repository. Any other failure is an error. */
export async function askIfRepository(
  place: Place,
  args: readonly string[],
): Promise<GitResult | NoDiff> {
  const result = await runGit(place, args, { allow: [128] }).catch((error: unknown) => {
    if (!(error instanceof GitNotInstalled)) throw error;
  });
  if (!result) return { cause: "git is not installed", next: "install git, or put it on PATH" };
  if (result.code === 0) return result;
  if (!result.stderr.includes("not a git repository (or any")) throw gitFailure(args, result);
  return {
    cause: "this folder is not in a git repository",
    next: "run it inside a repository, or name one with `--repo DIR`",
  };
}

/** For commands that have no card to fall back on. */
export async function requireRepository(folder = "."): Promise<Repository> {
  const repository = await findRepository(folder);
  if ("cause" in repository) throw new RecapError(`${repository.cause}; ${repository.next}`);
  return repository;
}

/** The top of the checkout that a linked worktree belongs to; for any other, its own. */
export async function mainCheckout(repository: Repository): Promise<string> {
  const common = (await gitLines(repository, ["rev-parse", "--git-common-dir"])).join("\n");
  return basename(common) === ".git" ? resolve(repository.cwd, dirname(common)) : repository.cwd;
}

/** The id of the empty tree or blob, which depends on the repository's hash function. */
export async function emptyObject(repository: Place, type: "tree" | "blob"): Promise<string> {
  return (await gitLines(repository, ["hash-object", "-t", type, "--stdin"])).join("");
}
