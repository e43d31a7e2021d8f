import { FORMATS } from "../faces/draw.ts";
import { MODES, ORIENTATION_FORMATS } from "../orient/orientation.ts";
import type { Command, DiffCommand, RecapCommand } from "./command.ts";
import { type Call, type FlagName, type Flags, splitArgs, wrongCall } from "./flags.ts";
import { parseRange } from "./parse_range.ts";

const RANGE_FLAGS: readonly FlagName[] = ["repo", "range", "staged", "cached", "untracked"];
const FACE_FLAGS: readonly FlagName[] = ["handler", "runtime", "visualize", "explicit"];

/** Arguments to one typed command. Whatever can be refused without git is refused here. */
export function parseArgs(args: readonly string[]): Command {
  const call = splitArgs(args);
  const { flags, paths, words: [name, ...words] } = call;
  if (flags.help) return { name: "help" };
  if (flags.version) return { name: "version" };

  const { repo, intent } = flags;
  switch (name) {
    case "brief":
      allowOnly(flags, name, [...RANGE_FLAGS, "intent", "blast"]);
      return { name, repo, range: parseRange(words, flags), paths, intent, blast: flags.blast };
    case "verify": {
      allowOnly(flags, name, RANGE_FLAGS);
      const [file = wrongCall("verify needs a file, or - for standard input"), ...rest] = words;
      const hasRange = rest.length > 0 || Object.keys(flags).some((flag) => flag !== "repo");
      return { name, repo, file, range: hasRange ? parseRange(rest, flags) : undefined, paths };
    }
    case "overlay":
      allowOnly(flags, name, [...RANGE_FLAGS, "graph", "save"]);
      return {
        name,
        repo,
        range: parseRange(words, flags),
        paths,
        graph: flags.graph,
        save: flags.save,
      };
    case "recap":
      return recapCommand({ ...call, words });
    default:
      return diffCommand(call);
  }
}

function diffCommand({ flags, words, paths }: Call): DiffCommand {
  const own: FlagName[] = ["intent", "labels", "format", "budget", "into", "blast"];
  allowOnly(flags, "a diff recap", [...RANGE_FLAGS, ...FACE_FLAGS, ...own]);
  const { repo, intent, labels, into, handler, runtime, visualize, explicit } = flags;
  if (labels === "-" && into === "-") {
    wrongCall("only one of --labels and --into can read standard input");
  }
  return {
    name: "diff",
    repo,
    range: parseRange(words, flags),
    paths,
    intent,
    labels,
    into,
    format: format(flags, into === undefined ? FORMATS : ["markdown", "text"]),
    budget: budget(flags),
    blast: flags.blast,
    handler,
    runtime,
    visualize,
    explicit,
  };
}

function recapCommand({ flags, words, paths }: Call): RecapCommand {
  const [word = "session", target] = words;
  const known = MODES.find((mode) => mode === word.toLowerCase());
  const mode = known ?? "session";
  const own = {
    session: ["rows"],
    arc: ["rows"],
    project: ["roster"],
    commit: [],
    push: [],
    pull: [],
  };
  allowOnly(flags, `recap ${mode}`, ["repo", "format", ...own[mode]]);
  const room = !known ? Infinity : mode === "commit" || mode === "project" ? 2 : 1;
  const [stray] = [...words.slice(room), ...paths];
  if (stray !== undefined) wrongCall(`"${stray}" does not go with recap ${mode}`);
  return {
    name: "recap",
    mode,
    ...known ? { target } : { unknownMode: words.join(" ") },
    repo: flags.repo,
    rows: flags.rows,
    roster: flags.roster,
    format: format(flags, ORIENTATION_FORMATS),
  };
}

function allowOnly(flags: Flags, command: string, allowed: readonly string[]): void {
  const stray = Object.keys(flags).find((flag) => !allowed.includes(flag));
  if (stray) wrongCall(`--${stray} does not go with ${command}`);
}

function format<T extends string>({ format }: Flags, allowed: readonly T[]): T | undefined {
  if (format === undefined) return undefined;
  return allowed.find((choice) => choice === format) ??
    wrongCall(`--format takes one of ${allowed.join(", ")} here, not "${format}"`);
}

function budget({ budget }: Flags): number | undefined {
  if (budget === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(budget)) wrongCall(`--budget takes a number of bytes, not "${budget}"`);
  return Number(budget);
}
