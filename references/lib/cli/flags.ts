/** Every flag, declared once: parsing, the commands' types and `--help` all come from here. */
import { FORMATS } from "../faces/draw.ts";

/** `recap` stands for all of its modes. */
export type Taker = "diff" | "brief" | "verify" | "overlay" | "hook" | "recap" | `recap ${string}`;

export interface Flag {
  /** The commands that take it. */
  readonly with: readonly Taker[];
  /** What `--help` calls its value. A switch has none. */
  readonly value?: string;
  readonly short?: string;
  /** Its line in `--help`, in the list named. Any other flag is shown where it is used. */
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
  blast: {
    with: ["diff", "brief"],
    help: ["options", "add the files that use what changed"],
  },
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
} as const satisfies Record<string, Flag>;

type Table = typeof FLAGS;

/** The flags as they were given. */
export type Flags = {
  readonly [Name in keyof Table]?: Table[Name] extends { value: string } ? string : boolean;
};

/** The flags that a command takes. */
export type FlagsOf<Command extends Taker> = {
  [Name in keyof Flags as Command & Table[Name]["with"][number] extends never ? never : Name]:
    Flags[Name];
};

export const DECLARED: ReadonlyMap<string, Flag> = new Map(Object.entries(FLAGS));
