/** Arguments to one typed command. The one module that knows the argument parser. */
import { parseArgs as parse } from "node:util";
import { type Format, FORMATS } from "../faces/draw.ts";
import type { RangeRequest } from "../git/range_request.ts";
import { RecapError } from "../recap/errors.ts";
import { parseRange } from "./parse_range.ts";

export const FLAGS = {
  staged: { type: "boolean" },
  cached: { type: "boolean" },
  untracked: { type: "boolean" },
  range: { type: "string" },
  repo: { type: "string" },
  intent: { type: "string" },
  labels: { type: "string" },
  format: { type: "string" },
  handler: { type: "string" },
  runtime: { type: "string" },
  visualize: { type: "boolean" },
  explicit: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "V" },
} as const;

type FlagName = keyof typeof FLAGS;
type Flags = { [N in FlagName]?: typeof FLAGS[N]["type"] extends "string" ? string : boolean };

export interface DiffCommand {
  readonly name: "diff";
  readonly repo?: string;
  readonly range: RangeRequest;
  readonly paths: readonly string[];
  readonly intent?: string;
  /** A file's name, or `-`. */
  readonly labels?: string;
  readonly format?: Format;
  readonly handler?: string;
  readonly runtime?: string;
  readonly visualize?: boolean;
  readonly explicit?: boolean;
}

export type Command = { readonly name: "help" } | { readonly name: "version" } | DiffCommand;

export function parseArgs(args: readonly string[]): Command {
  const { flags, words, paths } = tokenise(args);
  if (flags.help) return { name: "help" };
  if (flags.version) return { name: "version" };
  const { repo, intent, labels, handler, runtime, visualize, explicit } = flags;
  return {
    name: "diff",
    repo,
    range: parseRange(words, { ...flags, staged: flags.staged || flags.cached }),
    paths,
    intent,
    labels,
    format: oneOf("format", flags.format, FORMATS),
    handler,
    runtime,
    visualize,
    explicit,
  };
}

function tokenise(args: readonly string[]): { flags: Flags; words: string[]; paths: string[] } {
  // Not strict, because the parser's own errors run to several lines and give the wrong advice.
  const { values, tokens } = parse({
    args: [...args],
    options: FLAGS,
    strict: false,
    tokens: true,
  });
  const words: string[] = [];
  const paths: string[] = [];
  const seen = new Set<string>();
  let positionals = words;
  for (const token of tokens) {
    if (token.kind === "option-terminator") positionals = paths;
    else if (token.kind === "positional") positionals.push(token.value);
    else {
      const { name, rawName, value, inlineValue } = token;
      if (!Object.hasOwn(FLAGS, name)) wrongCall(`unknown option ${rawName}`);
      if (FLAGS[name as FlagName].type === "boolean") {
        if (value !== undefined) wrongCall(`${rawName} takes no value`);
      } else if (value === undefined || !inlineValue && /^--\S*$/.test(value)) {
        wrongCall(`${rawName} needs a value`);
      } else if (seen.has(name)) wrongCall(`${rawName} is given twice`);
      seen.add(name);
    }
  }
  return { flags: values as Flags, words, paths };
}

function oneOf<T extends string>(
  flag: FlagName,
  value: string | undefined,
  allowed: readonly T[],
): T | undefined {
  if (value === undefined) return undefined;
  return allowed.find((choice) => choice === value) ??
    wrongCall(`--${flag} takes one of ${allowed.join(", ")}, not "${value}"`);
}

function wrongCall(reason: string): never {
  throw new RecapError(`${reason}; see --help`);
}
