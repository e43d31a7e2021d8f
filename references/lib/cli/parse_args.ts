/** What the command line can ask for, and how its arguments ask. */
import { FORMATS, type OutputFormat } from "../faces/draw.ts";
import type { RangeRequest } from "../git/range_request.ts";
import { DECLARED, type Flags, splitArgs, type Taker, wrongCall } from "./flags.ts";

/** Any other first word belongs to the range of a plain recap. */
const COMMANDS = ["brief", "verify", "overlay", "hook", "recap"] as const;
const MODES = ["session", "arc", "commit", "push", "pull", "project"] as const;

/** A call's flags as they were given, but for those that parsing has made more of. */
export interface Command extends Omit<Flags, "range" | "format" | "budget" | "page"> {
  readonly name: typeof COMMANDS[number] | "diff" | "help" | "version";
  /** `verify` and `recap` may have none. */
  readonly range?: RangeRequest;
  readonly paths: readonly string[];
  readonly format?: OutputFormat;
  readonly budget?: number;
  readonly page?: number;
  readonly mode?: typeof MODES[number];
  /** The words that were given for a mode, where they are none. */
  readonly unknownMode?: string;
  /** The file to verify; the revision of `recap commit`; a project's tag, its path or `all`. */
  readonly target?: string;
  /** The folder after `recap project all`. */
  readonly within?: string;
}

/** Arguments to one command. Whatever can be refused without git is refused here. */
export function parseArgs(args: string[]): Command {
  const { flags, words, paths } = splitArgs(args);
  if (flags.help || flags.version) return { name: flags.help ? "help" : "version", paths };
  const name = COMMANDS.find((name) => name === words[0]) ?? "diff";
  const rest = name === "diff" ? words : words.slice(1);
  const mode = MODES.find((mode) => mode === (rest[0] ?? "session").toLowerCase());
  refuseMixtures(flags, name === "recap" ? `recap ${mode ?? "session"}` : name);

  const command: Command = {
    ...flags,
    name,
    paths,
    range: undefined,
    format: formatFor(name, flags),
    budget: fromOne(flags.budget, "--budget takes a number of bytes"),
    page: fromOne(flags.page, "--page takes a page's number, from 1"),
  };
  switch (name) {
    case "recap":
      return recapCommand({ ...command, mode }, rest);
    case "hook":
      if (rest.length + paths.length > 0) wrongCall("hook takes no range and no paths");
      return command;
    case "verify": {
      const [target = wrongCall("verify needs a file, or - for standard input"), ...ends] = rest;
      const hasRange = ends.length > 0 || Object.keys(flags).some((flag) => flag !== "repo");
      return { ...command, target, range: hasRange ? parseRange(ends, flags) : undefined };
    }
    default:
      return { ...command, range: parseRange(rest, flags) };
  }
}

function recapCommand(command: Command, words: readonly string[]): Command {
  const { mode, since, rows, roster, paths } = command;
  const [word = "", target, within] = words;
  if (since !== undefined && (words.length > 0 || rows !== undefined)) {
    wrongCall("--since goes with recap alone");
  }
  const isAll = mode === "project" && target?.toLowerCase() === "all" && roster === undefined;
  const room = !mode ? Infinity : isAll ? 3 : mode === "commit" || mode === "project" ? 2 : 1;
  const [stray] = [...words.slice(room), ...paths];
  if (stray !== undefined) wrongCall(`"${stray}" does not go with recap ${mode ?? "session"}`);
  if (mode) return { ...command, target, within };
  const isRange = /^\S*\.\.\S*$/.test(word) && /\w/.test(word) && target === undefined;
  if (isRange) return { ...command, range: parseRange(words, {}) };
  return { ...command, unknownMode: words.join(" ") };
}

/** Refuses the flags that do not go with the command, or with one another. */
function refuseMixtures(flags: Flags, command: Taker): void {
  const whole = command === "overlay" ? command : flags.into !== undefined && "--into";
  if (whole && flags["last-seen"] !== undefined) {
    wrongCall(`${whole} is about a whole branch, and does not go with --last-seen`);
  }
  for (const flag of Object.keys(flags)) {
    if (DECLARED.get(flag)?.with.some((taker) => command.startsWith(taker))) continue;
    wrongCall(`--${flag} does not go with ${command === "diff" ? "a diff recap" : command}`);
  }
  if ([flags.labels, flags.into, flags.under].filter((file) => file === "-").length > 1) {
    wrongCall("only one of --labels, --into and --under can read standard input");
  }
  for (const flag of ["fresh", "under"]) {
    if (flag in flags && flags.into === undefined) wrongCall(`--${flag} goes with --into`);
  }
}

function formatFor(name: Command["name"], { format, into }: Flags): OutputFormat | undefined {
  if (format === undefined) return undefined;
  const forDiff = into === undefined ? FORMATS : ["markdown", "text"] as const;
  const allowed = name === "recap" ? ["text", "markdown", "json"] as const : forDiff;
  return allowed.find((choice) => choice === format) ??
    wrongCall(`--format takes one of ${allowed.join(", ")} here, not "${format}"`);
}

function fromOne(given: string | undefined, wanted: string): number | undefined {
  if (given === undefined) return undefined;
  return /^[1-9]\d*$/.test(given) ? Number(given) : wrongCall(`${wanted}, not "${given}"`);
}

/**
 * Reads a range from the words and flags that ask for it.
 *
 * ```ts
 * assert.deepEqual(parseRange(["v2^!"], {}), { kind: "commit", rev: "v2" });
 * ```
 */
export function parseRange(words: readonly string[], flags: Flags): RangeRequest {
  const { staged = flags.cached, untracked, "last-seen": lastSeen } = flags;
  const asked = fromWords(words, flags.range);
  if (lastSeen === "" || lastSeen && asked.kind !== "branch") {
    wrongCall("--last-seen takes a revision and goes with branch: branch --last-seen REV");
  }
  const request = { ...asked, ...lastSeen && { lastSeen } };
  if (!staged && !untracked) return request;
  if (staged && untracked) wrongCall("give --staged or --untracked, not both");
  if (untracked && request.kind === "branch") return { ...request, untracked };
  const flag = staged ? "--staged" : "--untracked";
  if (request.kind !== "worktree") wrongCall(`${flag} is about uncommitted work, not commits`);
  return staged ? { kind: "staged", base: request.base } : { ...request, untracked };
}

/** Reads back the range that a recap names. */
export function parseSpec(spec: string): RangeRequest {
  const { words, flags } = splitArgs(wordsOfSpec(spec));
  return parseRange(words, flags);
}

/** A spec as arguments. Only its revision can hold spaces, as `:/fix the pump` does. */
export function wordsOfSpec(spec: string): string[] {
  const [, before = "", revision = "", after = "", lastSeen] =
    /^((?:(?:branch|commit|--staged|--cached|--range)(?: |$))*)(.*?)( --untracked| ?--last-seen (.*))?$/s
      .exec(spec) ?? [];
  return [...before.split(" "), revision, ...lastSeen ? ["--last-seen", lastSeen] : [after.trim()]]
    .filter(Boolean);
}

function fromWords(words: readonly string[], revision?: string): RangeRequest {
  const [first, second] = words;
  if (revision === "" || words.includes("")) {
    wrongCall("the range is empty: name a revision, or leave it out");
  }
  const room = revision !== undefined ? 0 : first === "branch" || first === "commit" ? 2 : 1;
  const stray = words[room];
  if (stray) wrongCall(`unexpected "${stray}": give one range, and put paths after --`);
  if (first === "branch") return { kind: "branch", base: second };
  if (first === "commit") return { kind: "commit", rev: second };
  if (first === "push" || first === "pull") return { kind: first };

  const text = revision ?? first;
  if (text?.endsWith("^!")) return { kind: "commit", rev: text.slice(0, -2) };
  const [, from, dots, to] = text?.match(/^(.*?)(\.\.\.?)(.*)$/s) ?? [];
  if (!dots) return { kind: "worktree", base: text };
  return { kind: "between", from: from || "HEAD", to: to || "HEAD", mergeBase: dots === "..." };
}
