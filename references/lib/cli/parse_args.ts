/** What the command line can ask for, and how its arguments ask. */
import { FORMATS, type OutputFormat } from "../faces/draw.ts";
import type { RangeRequest } from "../git/range_request.ts";
import {
  type Mode,
  MODES,
  ORIENTATION_FORMATS,
  type OrientationFormat,
} from "../orient/orientation.ts";
import {
  type Arguments,
  DECLARED,
  type Flags,
  type FlagsOf,
  splitArgs,
  type Taker,
  wrongCall,
} from "./flags.ts";
import { parseRange } from "./parse_range.ts";

/** A command's flags as they were given, but for those that parsing has made more of. */
type WithFlags<Name extends Taker, Own> = Omit<FlagsOf<Name>, keyof Own> & Readonly<Own>;

/** Which change a command is about. */
interface Selection {
  readonly range: RangeRequest;
  readonly paths: readonly string[];
}

export type DiffCommand = WithFlags<
  "diff",
  Selection & { name: "diff"; format?: OutputFormat; budget?: number }
>;

export type BriefCommand = WithFlags<"brief", Selection & { name: "brief"; page?: number }>;

export type OverlayCommand = WithFlags<"overlay", Selection & { name: "overlay" }>;

export type VerifyCommand = WithFlags<"verify", {
  name: "verify";
  file: string;
  /** The default is the range that the recap names. */
  range?: RangeRequest;
  paths: readonly string[];
}>;

export type RecapCommand = WithFlags<"recap" | `recap ${Mode}`, {
  name: "recap";
  mode: Mode;
  /** The word that was given for a mode, where it is none. */
  unknownMode?: string;
  /** A revision for `commit`; a tag, a path or `all` for `project`. */
  target?: string;
  /** The folder after `project all`. */
  within?: string;
  /** What was given in place of a mode, as in `A..B`. */
  commits?: RangeRequest;
  format?: OrientationFormat;
}>;

export type Command =
  | { readonly name: "help" | "version" | "hook" }
  | DiffCommand
  | BriefCommand
  | VerifyCommand
  | OverlayCommand
  | RecapCommand;

/** Arguments to one typed command. Whatever can be refused without git is refused here. */
export function parseArgs(args: readonly string[]): Command {
  const call = splitArgs(args);
  const { flags, paths, words: [name, ...words] } = call;
  if (flags.help) return { name: "help" };
  if (flags.version) return { name: "version" };
  const whole = name === "overlay" ? name : flags.into !== undefined && "--into";
  if (whole && flags["last-seen"] !== undefined) {
    wrongCall(`${whole} is about a whole branch, and does not go with --last-seen`);
  }

  switch (name) {
    case "brief": {
      refuseStrays(flags, name);
      const page = fromOne(flags.page, "--page takes a page's number, from 1");
      return { ...flags, name, range: parseRange(words, flags), paths, page };
    }
    case "overlay":
      refuseStrays(flags, name);
      return { ...flags, name, range: parseRange(words, flags), paths };
    case "verify": {
      refuseStrays(flags, name);
      const [file = wrongCall("verify needs a file, or - for standard input"), ...rest] = words;
      const hasRange = rest.length > 0 || Object.keys(flags).some((flag) => flag !== "repo");
      return { ...flags, name, file, range: hasRange ? parseRange(rest, flags) : undefined, paths };
    }
    case "hook":
      refuseStrays(flags, name);
      if (words.length + paths.length > 0) wrongCall("hook takes no range and no paths");
      return { name };
    case "recap":
      return recapCommand({ ...call, words });
    default:
      return diffCommand(call);
  }
}

function diffCommand({ flags, words, paths }: Arguments): DiffCommand {
  refuseStrays(flags, "diff");
  if ([flags.labels, flags.into, flags.under].filter((file) => file === "-").length > 1) {
    wrongCall("only one of --labels, --into and --under can read standard input");
  }
  for (const flag of ["fresh", "under"]) {
    if (flag in flags && flags.into === undefined) wrongCall(`--${flag} goes with --into`);
  }
  return {
    ...flags,
    name: "diff",
    range: parseRange(words, flags),
    paths,
    format: format(flags, flags.into === undefined ? FORMATS : ["markdown", "text"]),
    budget: fromOne(flags.budget, "--budget takes a number of bytes"),
  };
}

function recapCommand({ flags, words, paths }: Arguments): RecapCommand {
  const [word = "session", target, within] = words;
  const known = MODES.find((mode) => mode === word.toLowerCase());
  const mode = known ?? "session";
  refuseStrays(flags, `recap ${mode}`);
  const isRange = /^\S*\.\.\S*$/.test(word) && /\w/.test(word) && target === undefined;
  if (flags.since !== undefined && (words.length > 0 || flags.rows !== undefined)) {
    wrongCall("--since goes with recap alone");
  }
  const isAll = mode === "project" && target?.toLowerCase() === "all" && flags.roster === undefined;
  const room = !known ? Infinity : isAll ? 3 : mode === "commit" || mode === "project" ? 2 : 1;
  const [stray] = [...words.slice(room), ...paths];
  if (stray !== undefined) wrongCall(`"${stray}" does not go with recap ${mode}`);
  return {
    ...flags,
    name: "recap",
    mode,
    ...known
      ? { target, within }
      : isRange
      ? { commits: parseRange(words, {}) }
      : { unknownMode: words.join(" ") },
    format: format(flags, ORIENTATION_FORMATS),
  };
}

function refuseStrays(flags: Flags, command: Taker): void {
  const stray = Object.keys(flags)
    .find((flag) => !DECLARED.get(flag)?.with.some((taker) => command.startsWith(taker)));
  if (stray) {
    wrongCall(`--${stray} does not go with ${command === "diff" ? "a diff recap" : command}`);
  }
}

function format<T extends string>({ format }: Flags, allowed: readonly T[]): T | undefined {
  if (format === undefined) return undefined;
  return allowed.find((choice) => choice === format) ??
    wrongCall(`--format takes one of ${allowed.join(", ")} here, not "${format}"`);
}

function fromOne(given: string | undefined, wanted: string): number | undefined {
  if (given === undefined) return undefined;
  return /^[1-9]\d*$/.test(given) ? Number(given) : wrongCall(`${wanted}, not "${given}"`);
}
