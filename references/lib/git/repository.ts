/** The repository: where it is, what a path typed in it means, its branch and its remote. */
import { createHash } from "node:crypto";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { RecapError } from "../base/errors.ts";
import { exists, isFolder } from "../input/read_input.ts";
import type { NoDiff } from "../recap/types.ts";
import { gitLines, type GitPlace, NoRepository, readSettings } from "./run_git.ts";

/** A repository, as the place where git runs: the top of its working tree, if it has one. */
export interface Repository extends GitPlace {
  readonly name: string;
  /** The way from the top to the folder that the caller named: empty, or ending in a slash. */
  readonly prefix: string;
  /** Of this working tree, where there are several. */
  readonly gitFolder: string;
  readonly indexFile: string;
  readonly hasWorktree: boolean;
  readonly shallow: boolean;
  readonly hash: "sha1" | "sha256";
  /** The working tree of dotfiles is a whole home folder, and its owner has told git not to list it. */
  readonly hidesUntracked: boolean;
}

/** By these variables, a hook or a keeper of dotfiles tells git where the parts of its repository are. */
const LOCATORS = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_SHALLOW_FILE",
];

/** The locators that are set. With any, git does not go by the current folder alone. */
export function locators(): [string, string][] {
  return Object.entries(Deno.env.toObject()).filter(([name]) => LOCATORS.includes(name));
}

/** The repository that holds `folder`, or why there is none. */
export function findRepository(folder?: string): Promise<Repository | NoDiff> {
  return requireRepository(folder).catch((error: unknown) => {
    if (!(error instanceof NoRepository)) throw error;
    return { cause: error.cause, next: error.next };
  });
}

/** With no folder, the repository is the one that git would use. */
export async function requireRepository(folder?: string): Promise<Repository> {
  if (folder !== undefined && !isFolder(folder)) {
    throw new RecapError(`${folder} is not a folder; give --repo a folder inside a repository`);
  }
  const here = Deno.realPathSync(folder ?? ".");
  const place = { cwd: here, env: Object.fromEntries(folder === undefined ? locators() : []) };
  const [inside, shallow, hash, ...rest] = await gitLines(place, [
    "rev-parse",
    "--is-inside-work-tree",
    "--is-shallow-repository",
    "--show-object-format",
    "--show-cdup",
    "--absolute-git-dir",
  ]);
  // From outside, the way up is the tree's whole path or nothing, and a path may hold a newline.
  const wayUp = inside === "true"
    ? rest.slice(0, 1)
    : await gitLines(place, ["rev-parse", "--show-cdup"]);
  const hasWorktree = wayUp.length > 0;
  const top = resolve(here, wayUp.join("\n"));
  const gitFolder = rest.slice(wayUp.length).join("\n");
  const indexFile = indexOf(top, gitFolder);
  // Git runs at the top, where a relative path would lead elsewhere, or a search find nothing.
  const isLocated = Object.keys(place.env).length > 0;
  const fixed = hasWorktree && (isLocated || inside !== "true") &&
    { GIT_DIR: gitFolder, GIT_WORK_TREE: top };
  const home = hasWorktree ? top : gitFolder;
  const shown = isLocated ? await readSettings(place, /^status\.showuntrackedfiles$/) : [];
  return {
    cwd: top,
    env: { ...place.env, ...fixed, GIT_INDEX_FILE: indexFile },
    name: basename(basename(home) === ".git" ? dirname(home) : home, ".git"),
    prefix: inside !== "true" || top === here ? "" : `${relative(top, here).replaceAll(sep, "/")}/`,
    gitFolder,
    indexFile,
    hasWorktree,
    shallow: shallow === "true",
    hash: hash === "sha256" ? hash : "sha1",
    hidesUntracked: / (?:no|false|off|0)$/i.test(shown.at(-1) ?? ""),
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

/** The id of the empty tree or blob. */
export function emptyObject({ hash }: Repository, type: "tree" | "blob"): string {
  return createHash(hash).update(`${type} 0\0`).digest("hex");
}

/** One answer of `git rev-parse`, as an absolute path: `--git-common-dir`, say. */
export async function gitPath(repository: Repository, ...question: string[]): Promise<string> {
  const lines = await gitLines(repository, ["rev-parse", ...question]);
  return resolve(repository.cwd, lines.join("\n"));
}

const MAGIC = /^:(?:\([^)]*\)|[/!^]*:?)/;
const FROM_TOP = /^:(?:[!^]*\/|\((?:.*,)?top[,)])/;
const OUTSIDE = /^\.\.(?:[/\\]|$)/;
const WILDCARD = /[*?[\\]/g;

/**
 * Rewrites a pathspec typed in a subfolder so that it means the same from the top. A recap shows
 * its filter, and the reader may stand anywhere.
 *
 * ```ts
 * assert.equal(fromTop({ cwd: "/app", prefix: "src/" }, ":!*.md"), ":!src/*.md");
 * ```
 */
export function fromTop({ cwd, prefix }: Pick<Repository, "cwd" | "prefix">, spec: string): string {
  if (spec === "") throw new RecapError("a path after -- is empty; use . for everything");
  const magic = spec.match(MAGIC)?.[0] ?? "";
  const pattern = spec.slice(magic.length);
  if (FROM_TOP.test(magic)) return spec;

  // Git matches the folder literally, even where the pattern is a glob.
  const isGlob = pattern.search(WILDCARD) >= 0 && !magic.includes("literal");
  const path = isAbsolute(pattern)
    ? relative(cwd, throughLinks(cwd, pattern)).replaceAll(sep, "/") || "."
    : posix.join(isGlob ? prefix.replace(WILDCARD, "\\$&") : prefix, pattern);
  if (OUTSIDE.test(path)) throw new RecapError(`${spec} is outside the repository`);
  return magic + (path.startsWith(":") ? "./" : "") + path;
}

/** Follows symlinks as far as the repository. One inside it is a file like any other. */
function throughLinks(top: string, path: string): string {
  const segments = join(path).split(sep);
  for (let depth = 2; depth <= segments.length; depth++) {
    const start = segments.slice(0, depth).join(sep);
    if (!exists(start)) break;
    const real = Deno.realPathSync(start);
    if (!OUTSIDE.test(relative(top, real))) return join(real, ...segments.slice(depth));
  }
  return path;
}

export type Branch = NonNullable<Awaited<ReturnType<typeof currentBranch>>>;

/** The branch that HEAD is on, unless it is detached or unborn. What git lacks of it is empty. */
export async function currentBranch(place: GitPlace) {
  // Three full ref names, and then the name or the address that `git push` would use.
  const format = "--format=%(HEAD) %(refname) %(upstream) %(push) %(push:remotename)";
  const current = (await gitLines(place, ["for-each-ref", format, "refs/heads"]))
    .find((line) => line.startsWith("*"));
  const [, ref, upstream = "", pushesTo = "", remote = ""] = current?.split(" ") ?? [];
  return ref ? { ref, name: shortRef(ref), upstream, pushesTo, remote } : undefined;
}

export function shortRef(ref: string): string {
  return ref.replace(/^refs\/\w+\//, "");
}

/** Where a repository is published: a remote's address, less its scheme, port, user and password. */
export interface Remote {
  readonly host: string;
  /** Such as `owner/name`. */
  readonly project: string;
}

const AS_URL = /^[a-z+]+:\/\/(?:[^/]*@)?([\w.-]+)(?::\d*)?\/(.*)/i;
const AS_SCP = /^(?:[^/]*@)?([\w.-]+):\/?(.*)/;
const PROJECT = /^[\w.-]+(?:\/[\w.-]+)+$/;

/**
 * Where `git push` would send the current branch, since only there will its commits be. Git has
 * applied any `insteadOf` and `pushInsteadOf`, and contacts nobody.
 */
export async function readRemote(place: GitPlace): Promise<Remote | undefined> {
  const [lines, on] = await Promise.all([gitLines(place, ["remote", "-v"]), currentBranch(place)]);
  const chosen = on
    ? on.remote || await holderOf(place, on.name)
    : (await readSettings(place, /^remote\.pushdefault$/)).at(-1)?.replace(/^\S* ?/, "") ?? "";
  const remotes = Map.groupBy(lines.map((line) => line.split(/\s/)), ([name]) => name);
  // `gh pr checkout` gives the branch a fork's address in place of a remote's name.
  if (!remotes.has(chosen) && chosen.includes(":")) return remoteAt(chosen);
  const [fetching = [], ...pushing] = remotes.get(chosen) ?? remotes.get("origin") ??
    remotes.values().next().value ?? [];
  // A push address may be a word that forbids pushing, or an SSH alias such as `work:owner/name`.
  return [...pushing, fetching].map(([, address = ""]) => remoteAt(address))
    .find((remote) => remote?.host.includes("."));
}

/** A branch that was pushed with no `-u` belongs to the one remote that has it. */
async function holderOf(place: GitPlace, branch: string): Promise<string> {
  const listing = ["for-each-ref", "--format=%(refname)", `refs/remotes/*/${branch}`];
  const [only, other] = await gitLines(place, listing);
  return !other && only?.split("/")[2] || "";
}

function remoteAt(address: string): Remote | undefined {
  const [, host, path = ""] = AS_URL.exec(address) ?? AS_SCP.exec(address) ?? [];
  const project = path.replace(/(?:\.git)?\/?$/, "");
  return host && PROJECT.test(project) ? { host: host.toLowerCase(), project } : undefined;
}

/** The branches that a plain fetch takes from each remote: by name, or `*` for all. */
export async function fetchRules(repository: Repository): Promise<Record<string, string>[]> {
  const rule = /^remote\.(?<remote>.*)\.fetch \+?refs\/(?:heads\/)?(?<branch>[^:]*)/;
  const settings = await readSettings(repository, /^remote\..*\.fetch$/);
  return settings.map((setting) => rule.exec(setting)?.groups).filter((own) => own !== undefined);
}
