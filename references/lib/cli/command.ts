/** What the command line can ask for. */
import type { RangeRequest } from "../git/range_request.ts";
import type { Mode, OrientationFormat } from "../orient/orientation.ts";
import type { RecapOptions } from "../protocol.ts";

/** Which change a command is about. */
interface Selection {
  readonly repo?: string;
  readonly range: RangeRequest;
  readonly paths: readonly string[];
}

/** `labels` and `into` are names of files, or `-`. */
export interface DiffCommand extends Omit<RecapOptions, "labels"> {
  readonly name: "diff";
  readonly labels?: string;
  readonly into?: string;
}

export interface BriefCommand extends Selection {
  readonly name: "brief";
  readonly intent?: string;
  readonly blast?: boolean;
}

export interface VerifyCommand extends Omit<Selection, "range"> {
  readonly name: "verify";
  readonly file: string;
  /** The default is the range that the recap names. */
  readonly range?: RangeRequest;
}

export interface OverlayCommand extends Selection {
  readonly name: "overlay";
  readonly graph?: string;
  readonly save?: boolean;
}

export interface RecapCommand {
  readonly name: "recap";
  readonly mode: Mode;
  /** The word that was given for a mode, where it is none. */
  readonly unknownMode?: string;
  /** A revision for `commit`; a tag, a path or `all` for `project`. */
  readonly target?: string;
  readonly repo?: string;
  readonly rows?: string;
  readonly roster?: string;
  readonly format?: OrientationFormat;
}

export type Command =
  | { readonly name: "help" }
  | { readonly name: "version" }
  | DiffCommand
  | BriefCommand
  | VerifyCommand
  | OverlayCommand
  | RecapCommand;
