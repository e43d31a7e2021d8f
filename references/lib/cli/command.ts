/** What the command line can ask for. */
import type { OutputFormat } from "../faces/draw.ts";
import type { RangeRequest } from "../git/range_request.ts";
import type { Mode, OrientationFormat } from "../orient/orientation.ts";
import type { FlagsOf, Taker } from "./flags.ts";

/** A command's flags as they were given, but for those that parsing has made more of. */
type Parsed<Name extends Taker, Own> = Omit<FlagsOf<Name>, keyof Own> & Readonly<Own>;

/** Which change a command is about. */
interface Selection {
  readonly range: RangeRequest;
  readonly paths: readonly string[];
}

export type DiffCommand = Parsed<
  "diff",
  Selection & { name: "diff"; format?: OutputFormat; budget?: number }
>;

export type BriefCommand = Parsed<"brief", Selection & { name: "brief"; page?: number }>;

export type OverlayCommand = Parsed<"overlay", Selection & { name: "overlay" }>;

export type VerifyCommand = Parsed<"verify", {
  name: "verify";
  file: string;
  /** The default is the range that the recap names. */
  range?: RangeRequest;
  paths: readonly string[];
}>;

export type RecapCommand = Parsed<"recap" | `recap ${Mode}`, {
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
  | { readonly name: "help" }
  | { readonly name: "version" }
  | { readonly name: "hook" }
  | DiffCommand
  | BriefCommand
  | VerifyCommand
  | OverlayCommand
  | RecapCommand;
