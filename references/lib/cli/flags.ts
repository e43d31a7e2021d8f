/** Splits arguments into flags, words and paths. The one module that knows the argument parser. */
import { parseArgs } from "node:util";
import { RecapError } from "../base/errors.ts";

export const FLAGS = {
  staged: { type: "boolean" },
  cached: { type: "boolean" },
  untracked: { type: "boolean" },
  range: { type: "string" },
  repo: { type: "string" },
  intent: { type: "string" },
  labels: { type: "string" },
  format: { type: "string" },
  budget: { type: "string" },
  into: { type: "string" },
  blast: { type: "boolean" },
  graph: { type: "string" },
  save: { type: "boolean" },
  rows: { type: "string" },
  roster: { type: "string" },
  handler: { type: "string" },
  runtime: { type: "string" },
  visualize: { type: "boolean" },
  explicit: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "V" },
} as const;

export type FlagName = keyof typeof FLAGS;
export type Flags = {
  readonly [Name in FlagName]?: typeof FLAGS[Name]["type"] extends "string" ? string : boolean;
};

export interface Call {
  readonly flags: Flags;
  readonly words: readonly string[];
  /** What follows `--`. */
  readonly paths: readonly string[];
}

export function splitArgs(args: readonly string[]): Call {
  // Not strict, because the parser's own errors run to several lines and give the wrong advice.
  const { values, tokens } = parseArgs({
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

export function wrongCall(reason: string): never {
  throw new RecapError(`${reason}; see --help`);
}
