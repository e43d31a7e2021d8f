/** Every flag, declared once: parsing and the type of a command both come from here. */
import { parseArgs } from "node:util";
import { RecapError } from "../base/errors.ts";

/** `recap` stands for all of its modes. */
export type Taker = "diff" | "brief" | "verify" | "overlay" | "hook" | "recap" | `recap ${string}`;

interface FlagSpec {
  readonly type: "string" | "boolean";
  /** The commands that take the flag. */
  readonly with: readonly Taker[];
  readonly short?: string;
}

const RANGED = ["diff", "brief", "verify", "overlay"] as const;

export const FLAGS = {
  untracked: { type: "boolean", with: RANGED },
  staged: { type: "boolean", with: RANGED },
  cached: { type: "boolean", with: RANGED },
  range: { type: "string", with: RANGED },
  "last-seen": { type: "string", with: RANGED },
  repo: { type: "string", with: [...RANGED, "recap"] },
  intent: { type: "string", with: ["diff", "brief"] },
  labels: { type: "string", with: ["diff"] },
  format: { type: "string", with: ["diff", "recap"] },
  blast: { type: "boolean", with: ["diff", "brief"] },
  "counts-only": { type: "boolean", with: ["diff"] },
  budget: { type: "string", with: ["diff"] },
  into: { type: "string", with: ["diff", "brief"] },
  under: { type: "string", with: ["diff"] },
  fresh: { type: "boolean", with: ["diff"] },
  page: { type: "string", with: ["brief"] },
  graph: { type: "string", with: ["overlay"] },
  save: { type: "boolean", with: ["overlay"] },
  rows: { type: "string", with: ["recap session", "recap arc"] },
  since: { type: "string", with: ["recap session"] },
  roster: { type: "string", with: ["recap project"] },
  handler: { type: "string", with: ["diff"] },
  runtime: { type: "string", with: ["diff"] },
  visualize: { type: "boolean", with: ["diff"] },
  explicit: { type: "boolean", with: ["diff"] },
  help: { type: "boolean", with: [], short: "h" },
  version: { type: "boolean", with: [], short: "V" },
} as const satisfies Record<string, FlagSpec>;

/** The flags as they were given. */
export type Flags = {
  readonly [Name in keyof typeof FLAGS]?: typeof FLAGS[Name]["type"] extends "string" ? string
    : boolean;
};

export const DECLARED: ReadonlyMap<string, FlagSpec> = new Map(Object.entries(FLAGS));

/** Not strict, because the parser's own errors run to several lines and give the wrong advice. */
const parsed = (args: string[]) => parseArgs({ args, options: FLAGS, strict: false, tokens: true });

/** The word that may name a command, even where the call is wrong. */
export function firstWord(args: string[]): string | undefined {
  const first = parsed(args).tokens.find(({ kind }) => kind !== "option");
  return first?.kind === "positional" ? first.value : undefined;
}

/** The paths are what follows `--`. */
export function splitArgs(args: string[]): { flags: Flags; words: string[]; paths: string[] } {
  const { values, tokens } = parsed(args);
  const words: string[] = [];
  const paths: string[] = [];
  const seen = new Set<string>();
  let positionals = words;
  for (const token of tokens) {
    if (token.kind === "option-terminator") positionals = paths;
    else if (token.kind === "positional") positionals.push(token.value);
    else {
      const { name, rawName, value, inlineValue } = token;
      const flag = DECLARED.get(name) ?? wrongCall(`unknown option ${rawName}`);
      if (flag.type === "boolean") {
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
