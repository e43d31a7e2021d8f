/** Every flag, declared once: parsing, the commands' types and `--help` all come from here. */
import { parseArgs } from "node:util";
import { RecapError } from "../base/errors.ts";
import { FORMATS } from "../faces/draw.ts";

/** `recap` stands for all of its modes. */
export type Taker = "diff" | "brief" | "verify" | "overlay" | "hook" | "recap" | `recap ${string}`;

export interface FlagSpec {
  /** The commands that take the flag. */
  readonly with: readonly Taker[];
  /** What `--help` calls its value. A switch has none. */
  readonly value?: string;
  readonly short?: string;
  /** The flag's line in `--help`, in the list named. Any other flag is shown where it is used. */
  readonly help?: readonly [list: "uncommitted" | "revisions" | "options", text: string];
}

const RANGED = ["diff", "brief", "verify", "overlay"] as const;

export const FLAGS = {
  untracked: { with: RANGED, help: ["uncommitted", "the same, counting untracked files too"] },
  staged: { with: RANGED, help: ["uncommitted", "the index against HEAD (also --cached)"] },
  cached: { with: RANGED },
  range: {
    with: RANGED,
    value: "X",
    help: ["revisions", "X as a revision, even where it spells a command"],
  },
  "last-seen": {
    with: RANGED,
    value: "REV",
    help: ["revisions", "with branch: only what its author has changed since REV"],
  },
  repo: {
    with: [...RANGED, "recap"],
    value: "DIR",
    help: ["options", "the repository that holds DIR, whatever GIT_DIR says"],
  },
  intent: { with: ["diff", "brief"], value: "TEXT", help: ["options", "what the change is for"] },
  labels: {
    with: ["diff"],
    value: "FILE|-",
    help: ["options", "words for files and groups, in YAML or JSON"],
  },
  format: {
    with: ["diff", "recap"],
    value: "FORMAT",
    help: ["options", `${FORMATS.slice(0, -1).join(", ")} or ${FORMATS.at(-1)}`],
  },
  blast: { with: ["diff", "brief"], help: ["options", "add the files that use what changed"] },
  "counts-only": { with: ["diff"], help: ["options", "read no file's content: only git's rows"] },
  budget: {
    with: ["diff"],
    value: "BYTES",
    help: ["options", "sum up rows until the output fits"],
  },
  into: {
    with: ["diff", "brief"],
    value: "FILE|-",
    help: ["options", "print this description with its recap added or refreshed"],
  },
  under: {
    with: ["diff"],
    value: "FILE",
    help: ["options", "with --into: also step back under this text, not printed"],
  },
  fresh: { with: ["diff"], help: ["options", "with --into: keep none of the old recap's words"] },
  page: { with: ["brief"], value: "N", help: ["options", "with brief: a further page of it"] },
  graph: { with: ["overlay"], value: "FILE" },
  save: { with: ["overlay"] },
  rows: { with: ["recap session", "recap arc"], value: "FILE|-" },
  since: { with: ["recap session"], value: "DATE" },
  roster: { with: ["recap project"], value: "FILE" },
  handler: { with: ["diff"], value: "WHO" },
  runtime: { with: ["diff"], value: "WHERE" },
  visualize: { with: ["diff"] },
  explicit: { with: ["diff"] },
  help: { with: [], short: "h", help: ["options", "this text"] },
  version: { with: [], short: "V", help: ["options", "the version"] },
} as const satisfies Record<string, FlagSpec>;

type Declared = typeof FLAGS;

/** The flags as they were given. */
export type Flags = {
  readonly [Name in keyof Declared]?: Declared[Name] extends { value: string } ? string : boolean;
};

export const DECLARED: ReadonlyMap<string, FlagSpec> = new Map(Object.entries(FLAGS));

const OPTIONS = Object.fromEntries(
  [...DECLARED].map(([name, { value, short }]) =>
    [name, { type: value ? "string" : "boolean", ...short && { short } }] as const
  ),
);

/** Not strict, because the parser's own errors run to several lines and give the wrong advice. */
const parsed = (args: string[]) =>
  parseArgs({ args, options: OPTIONS, strict: false, tokens: true });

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
