/** Splits arguments into flags, words and paths. The one module that knows the argument parser. */
import { parseArgs } from "node:util";
import { RecapError } from "../base/errors.ts";
import { DECLARED, type Flags } from "./flags.ts";

const OPTIONS = Object.fromEntries(
  [...DECLARED].map(([name, { value, short }]) =>
    [name, { type: value ? "string" : "boolean", ...short && { short } }] as const
  ),
);

export interface Call {
  readonly flags: Flags;
  readonly words: readonly string[];
  /** What follows `--`. */
  readonly paths: readonly string[];
}

/** Not strict, because the parser's own errors run to several lines and give the wrong advice. */
const parsed = (args: readonly string[]) =>
  parseArgs({ args: [...args], options: OPTIONS, strict: false, tokens: true });

/** The word that may name a command, even where the call is wrong. */
export function firstWord(args: readonly string[]): string | undefined {
  const first = parsed(args).tokens.find(({ kind }) => kind !== "option");
  return first?.kind === "positional" ? first.value : undefined;
}

export function splitArgs(args: readonly string[]): Call {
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
      if (!flag.value) {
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
