import { gitLines, type Place, runGit } from "./run_git.ts";

export interface ReflogEntry {
  readonly ref: string;
  /** The n of `ref@{n}`. */
  readonly index: number;
  readonly seconds: number;
  /** What the ref became. */
  readonly id: string;
  /** A subject repeats a command's arguments, a URL's password included, so it is never shown. */
  readonly subject: string;
}

/** @param selection A full ref name, or `--remotes`. Each ref's entries come newest first. */
export async function readReflog(place: Place, selection: string): Promise<ReflogEntry[]> {
  const format = ["--no-show-signature", "--date=unix", "--format=%gD %H %gs"];
  const args = ["log", "--walk-reflogs", ...format, "--ignore-missing", selection, "--"];
  const counts = new Map<string, number>();
  return (await gitLines(place, args)).flatMap((line) => {
    const [, name, seconds, id = "", subject = ""] = /^(\S+)@\{(\d+)\} (\w+) ?(.*)/s.exec(line) ??
      [];
    if (!name) return [];
    const ref = selection === "--remotes"
      ? name.replace(/^(?:refs\/remotes\/)?/, "refs/remotes/")
      : selection;
    const index = counts.get(ref) ?? 0;
    counts.set(ref, index + 1);
    return [{ ref, index, seconds: Number(seconds), id, subject }];
  });
}

/**
 * What the ref was before an entry: nothing if the entry created it. Git is asked, because the list
 * lacks the value that a clone began with.
 */
export async function valueBefore(
  place: Place,
  { ref, index }: ReflogEntry,
): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", `${ref}@{${index + 1}}`];
  const refusals = [/log for .* only has \d+ entries/];
  const { code, bytes, stderr } = await runGit(place, args, { refusals });
  // Across a removed entry, some versions of git answer with an older value, and warn.
  return code === 0 && !stderr.includes("has gap") ? bytes.toString().trim() : undefined;
}

export interface Branch {
  readonly ref: string;
  readonly name: string;
  /** Full ref names, or empty. */
  readonly upstream: string;
  readonly pushesTo: string;
}

/** The branch that HEAD is on, unless it is detached or unborn. */
export async function currentBranch(place: Place): Promise<Branch | undefined> {
  const format = "--format=%(HEAD) %(refname) %(upstream) %(push)";
  const current = (await gitLines(place, ["for-each-ref", format, "refs/heads"]))
    .find((line) => line.startsWith("*"));
  const [, ref, upstream = "", pushesTo = ""] = current?.split(" ") ?? [];
  return ref ? { ref, name: shortRef(ref), upstream, pushesTo } : undefined;
}

export function shortRef(ref: string): string {
  return ref.replace(/^refs\/\w+\//, "");
}

/**
 * A branch's pushes, newest first: those to a branch of the same name, or to the upstream if what
 * went there was made here. With no branch, every push on record.
 */
export async function ownPushes(place: Place, branch?: Branch): Promise<ReflogEntry[]> {
  const [remotes, own] = await Promise.all([
    readReflog(place, "--remotes"),
    branch ? readReflog(place, branch.ref) : [],
  ]);
  const made = new Set(own.slice(0, -1).map(({ id }) => id));
  const isOwn = ({ ref, id }: ReflogEntry): boolean =>
    !branch || shortRef(ref).replace(/^[^/]+\//, "") === branch.name ||
    [branch.upstream, branch.pushesTo].includes(ref) && made.has(id);
  return remotes.filter((entry) => isPush(entry) && !entry.ref.endsWith("/HEAD") && isOwn(entry))
    .sort((a, b) => b.seconds - a.seconds);
}

export function isPush({ subject }: ReflogEntry): boolean {
  return subject === "update by push";
}
