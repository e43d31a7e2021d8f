/** What the protocol in `mod.ts` takes and gives. Commands are handed it, and never import it. */
import type { Change } from "./change/read_change.ts";
import type { OutputFormat } from "./faces/draw.ts";
import type { RecapData } from "./faces/json.ts";
import type { Terminal } from "./faces/terminal.ts";
import type { Comparison } from "./git/diff.ts";
import type { RangeRequest } from "./git/range_request.ts";
import type { Leftover, Recap } from "./recap/types.ts";

/** Words for a recap, in the shape of a labels file. There is no field for a number. */
export interface LabelsData {
  /** The labels are refused unless the diff still has this digest. */
  readonly digest?: string;
  /** A pull request's text, in Markdown. The output is this text, unaltered, with the recap below. */
  readonly description?: string;
  /** One line to open the recap. */
  readonly summary?: string;
  /** Group name to its summary, in display order. */
  readonly groups?: Readonly<Record<string, string>>;
  /** A path, a folder or a glob, to a label or to a group and a label. */
  readonly files?: Readonly<
    Record<string, string | { readonly group?: string; readonly label?: string }>
  >;
}

/** Each of these is the command line's option of the same name. */
export interface RecapOptions {
  /** A folder inside the repository. The default is the repository that git would use. */
  readonly repo?: string;
  /** The default is the working tree against HEAD. */
  readonly range?: RangeRequest;
  /** Git pathspecs, relative to `repo`. */
  readonly paths?: readonly string[];
  /** What the change is for. Without it, nothing states a purpose. */
  readonly intent?: string;
  /** Labels, or the text of a labels file. */
  readonly labels?: LabelsData | string;
  /** Reads no file's content, and so gives no causes, facts or symbols. */
  readonly countsOnly?: boolean;
  /** Also finds the files that import a changed one. */
  readonly blast?: boolean;
  /** Called as the files are read. */
  readonly onProgress?: (step: string, done: number, total: number) => void;
  /** Asks for one face outright, whoever the caller is. */
  readonly format?: OutputFormat;
  /** Folds rows until a face for people takes at most this many bytes. */
  readonly budget?: number;
  /** Who reads the output: `agent`, or `human`, for whom the text is folded to fit a chat. */
  readonly handler?: string;
  /** Where the caller runs. Only `claude-code` can show the widget. */
  readonly runtime?: string;
  /** Whether the caller has the widget tool. */
  readonly visualize?: boolean;
  /** Whether the person asked for this recap themselves. */
  readonly explicit?: boolean;
}

/** A recap that the gate has accepted. */
export interface RecapResult {
  /** The chosen face, as the command prints it. */
  readonly output: string;
  /** For the format `patch`, git's own bytes. `output` then spells out those that are not text. */
  readonly bytes?: Uint8Array;
  /** The same recap as data, with every row. */
  readonly data: RecapData;
  /** Remarks on the inputs, which the command prints on stderr. */
  readonly warnings: readonly string[];
  /** What else to ask for, such as how to list every file. It follows the recap, on stderr. */
  readonly advice?: readonly string[];
}

/** What a command has to say. Where there are `bytes`, only a terminal gets the `output`. */
export type Reply = Pick<RecapResult, "output"> & Partial<RecapResult> & { exitCode?: number };

/** A recap that has passed the gate, before any face is drawn. */
export interface Gated {
  readonly recap: Recap;
  readonly record: string;
  /** For asking git more about the same two sides. There is none outside a repository. */
  readonly comparison?: Comparison;
  /** What was read of the code. */
  readonly change?: Pick<Change, "files" | "editsOf">;
  readonly leftover?: Leftover;
  readonly warnings: readonly string[];
}

/** What only the command line asks for. */
export interface Call extends RecapOptions {
  /** A description, to be given its recap. The words of any that it has are kept. */
  readonly description?: Uint8Array;
  /** Gives those words up. */
  readonly fresh?: boolean;
  /** Text that the reader has seen already, as a comment's has the pull request's description. */
  readonly under?: string;
  /** Where the text goes straight to a person. */
  readonly terminal?: Terminal;
}

export interface Protocol {
  readonly diffRecap: (options: Call) => Promise<RecapResult>;
  readonly gatedRecap: (options: Call) => Promise<Gated>;
}
