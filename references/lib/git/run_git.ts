/** The only code that starts git, and the cleaning up after it. */
import { CommandBuilder, type CommandContext } from "dax";
import { Buffer } from "node:buffer";
import { join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { reasonOf } from "../input/read_input.ts";
import { MissingObjects } from "./missing.ts";

/** Settings that would change a count, run a program or write to the git directory. */
const PINNED_CONFIG = [
  // Up to git 2.35.1, `false` here is the name of a program to run.
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "hook.post-index-change.enabled=false",
  "core.splitIndex=false",
  // To collapse an index, git would write trees to the object store.
  "index.sparse=false",
  "core.ignoreStat=false",
  "core.bigFileThreshold=512m",
  "core.quotePath=true",
  // Before git 2.42, `true` here beats --no-replace-objects.
  "core.useReplaceRefs=false",
  "diff.context=3",
  "diff.default.binary=auto",
  "diff.autoRefreshIndex=true",
  "diff.suppressBlankEmpty=false",
].flatMap((setting) => ["-c", setting]);

const PINNED_ENV = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone must fail rather than fetch. Older gits obey only the second.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
};

/** The variables that locate git or carry its user's settings, `safe.directory` among them. */
const INHERITED = /^GIT_(?:CONFIG_|ATTR_NOSYSTEM|EXEC_PATH|CEILING_DIR|DISCOVERY_)/;
/** Variables that choose the repository come with the place. `--allow-run` refuses a loader's. */
const DROPPED = /^(?:GIT|LD|DYLD)_/;

/** How git says that a partial clone lacks an object. */
export const NOT_FETCHED = /promisor remote|lazy fetching disabled|transport '.*' not allowed/;

const OLDEST_GIT = "2.33";

/** Where git runs, and with what. */
export interface GitPlace {
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly config?: readonly string[];
}

export interface CallOptions {
  /** Bytes, or lines such as object ids. */
  readonly stdin?: Uint8Array | string[];
  /** In place of the settings that the place has. */
  readonly config?: readonly string[];
  /** Whether exit code 1 is an answer, so long as git reports no error with it. */
  readonly maySayNo?: boolean;
  /** The errors that are answers, by git's words. Its exit code is the same for a broken disk. */
  readonly refusals?: readonly RegExp[];
  /** Takes the output as it comes, in place of the result's `bytes`. */
  readonly onOutput?: (chunk: Buffer) => void;
}

export interface GitResult {
  readonly code: number;
  readonly bytes: Buffer;
  readonly stderr: string;
}

/** There is no git, or no repository. A recap says so on its card; to the rest it is an error. */
export class NoRepository extends RecapError {
  constructor(override readonly cause: string, readonly next: string) {
    super(`${cause}; ${next}`);
  }
}

/** Runs git to its end. A git that fails or is killed is an error, never a shorter output. */
export async function runGit(
  place: GitPlace,
  args: readonly string[],
  { stdin, config = place.config ?? [], maySayNo, refusals = [], onOutput }: CallOptions = {},
): Promise<GitResult> {
  const settings = config.flatMap((setting) => ["-c", setting]);
  const kept = Object.entries(Deno.env.toObject())
    .filter(([name]) => !DROPPED.test(name) || INHERITED.test(name));
  const input = Array.isArray(stdin) ? Buffer.from([...stdin, ""].join("\n")) : stdin;

  const chunks: Buffer[] = [];
  const take = onOutput ?? ((chunk: Buffer) => chunks.push(chunk));
  const writeSync = (chunk: Uint8Array): number => {
    take(Buffer.from(chunk));
    return chunk.length;
  };

  const { code, stderr } = await new CommandBuilder()
    .registerCommand("git", (context) => spawnGit(context, input))
    .command(["git", ...settings, ...args])
    .cwd(place.cwd)
    .clearEnv()
    .env({ ...Object.fromEntries(kept), ...PINNED_ENV, ...place.env })
    .stdin("null")
    .stdout({ writeSync })
    .stderr("piped")
    .noThrow();

  const isAnswer = code === 0 || refusals.some((words) => words.test(stderr)) ||
    maySayNo && code === 1 && !/^(?:fatal|error): /m.test(stderr);
  if (isAnswer) return { code, bytes: Buffer.concat(chunks), stderr };
  if (stderr.includes("not a git repository (or any")) {
    const next = "run it inside a repository, or name one with `--repo DIR`";
    throw new NoRepository("this folder is not in a git repository", next);
  }
  await requireGit(place, OLDEST_GIT, "diff-recap");
  if (NOT_FETCHED.test(stderr)) throw new MissingObjects();
  const reason = stderr.replace(/^(?:fatal|error): /gm, "").trim() || "it gave no reason";
  throw new RecapError(`git ${args[0]} failed: ${reason} (exit ${code})`);
}

/** A git that cannot say its version is given the benefit of the doubt. */
export async function requireGit(place: GitPlace, version: string, needer: string): Promise<void> {
  const [said = ""] = await gitLines(place, ["--version"], { refusals: [/^/] });
  const own = /\d+\.[\d.]*\d/.exec(said)?.[0];
  if (own && own.localeCompare(version, "en", { numeric: true }) < 0) {
    throw new RecapError(`${needer} needs git ${version} or later, and this is git ${own}`);
  }
}

/** Git's output as lines of text. */
export async function gitLines(...call: Parameters<typeof runGit>): Promise<string[]> {
  return (await runGit(...call)).bytes.toString().split("\n").slice(0, -1);
}

/** The fields of `-z` output, each a raw string (see `base/paths.ts`). */
export function nulFields(bytes: Buffer): string[] {
  return bytes.toString("latin1").split("\0").slice(0, -1);
}

/** Raw strings as `-z` input. */
export function nulInput(fields: readonly string[]): Uint8Array {
  return Buffer.from(fields.map((field) => `${field}\0`).join(""), "latin1");
}

/** Stands in for dax's own spawning, which reports a killed process as a success. */
async function spawnGit(context: CommandContext, input?: Uint8Array): Promise<{ code: number }> {
  const { cwd, env, stdout, stderr } = context;
  const args = ["--no-replace-objects", ...PINNED_CONFIG, ...context.args];
  const stdin = input ? "piped" : "null";
  // Unlike `kill`, a signal does not throw for a git that has just ended.
  const stop = new AbortController();
  const streams = { stdin, stdout: "piped", stderr: "piped", signal: stop.signal } as const;
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command("git", { args, cwd, env, clearEnv: true, ...streams }).spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new NoRepository("git is not installed", "install git, or put it on PATH");
  }
  using _ = cleanedUpBy(() => stop.abort());
  const [{ code }] = await Promise.all([
    child.status,
    // A git that stops reading has failed, and its exit code says why.
    input && ReadableStream.from([input]).pipeTo(child.stdin).catch(() => {}),
    drain(child.stdout, stdout),
    drain(child.stderr, stderr),
  ]);
  return { code };
}

async function drain(from: ReadableStream, to: CommandContext["stdout"]): Promise<void> {
  for await (const chunk of from) await to.writeAll(chunk);
}

/**
 * The settings whose keys match, as `key value`, in the order that git reads them: a later one
 * overrides. Sections and names are in lower case.
 */
export async function readSettings(place: GitPlace, keys: RegExp): Promise<string[]> {
  // Asked for one key, git would say "not set" with the exit code of a failure.
  const { bytes } = await runGit(place, ["config", "--list", "-z"]);
  return bytes.toString().split("\0").filter((entry) => keys.test(entry.replace(/\n.*/s, "")))
    .map((entry) => entry.replace("\n", " "));
}

/** A temporary folder for what git would otherwise write in the repository. */
export function scratchFolder() {
  const outer = makeFolder();
  // TMPDIR may lie in the working tree, and nothing under this name ever counts as untracked.
  const path = join(outer, ".git");
  Deno.mkdirSync(path);
  // For any git that reads the working tree: the LFS clean filter stores what it reads.
  const config = [`lfs.storage=${join(path, "lfs")}`];
  return { path, config, ...cleanedUpBy(() => Deno.removeSync(outer, { recursive: true })) };
}

/** The path is absolute, since git runs in another folder than this process. */
function makeFolder(): string {
  // Deno takes an empty TMPDIR for the current folder.
  const dir = Deno.env.get("TMPDIR") === "" ? "/tmp" : Deno.env.get("TMPDIR");
  try {
    return resolve(Deno.makeTempDirSync({ dir, prefix: "diff-recap-" }));
  } catch (error) {
    const fault = `cannot make a temporary folder in ${dir ?? "the usual place"}`;
    const wayOut = "set TMPDIR to a folder that can be written";
    throw new RecapError(`${fault}: ${reasonOf(error)}; ${wayOut}`);
  }
}

let pending = 0;
let watcher: ((isAnyPending: boolean) => void) | undefined;

/** Runs `cleanUp` on disposal, or before that on `Deno.exit`, which skips `finally`. */
function cleanedUpBy(cleanUp: () => void): Disposable {
  addEventListener("unload", cleanUp);
  if (pending++ === 0) watcher?.(true);
  return {
    [Symbol.dispose]() {
      removeEventListener("unload", cleanUp);
      cleanUp();
      if (--pending === 0) watcher?.(false);
    },
  };
}

/** Tells `listener` whenever there comes to be something to clean up, or nothing. */
export function watchCleanUps(listener: typeof watcher): void {
  watcher = listener;
}
