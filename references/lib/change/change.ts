import type { Comparison } from "../git/diff.ts";
import type { Commit } from "../recap/types.ts";
import type { MovedText } from "./causes/moved_text.ts";
import type { ChangedFile } from "./changed_file.ts";
import type { DefinitionMatches } from "./definitions/matches.ts";
import type { Edit } from "./edits/edit.ts";
import type { Repeat } from "./edits/repeats.ts";

/** A change, read once. Every line has its cause, and nothing here can be altered. */
export interface Change extends Disposable {
  readonly comparison: Comparison;
  /** In git's order. */
  readonly files: readonly ChangedFile[];
  readonly commits: readonly Commit[];
  readonly definitions: DefinitionMatches;
  readonly repeats: readonly Repeat[];
  readonly movedText: readonly MovedText[];
  /** The files that a budget left out. */
  readonly overBudget: { readonly unparsed: number; readonly unexamined: number };
  /** By path, why a parser gave up on a file that may well be valid. */
  readonly parserFailures: ReadonlyMap<string, string>;
  /** Of the lines that are to read, and of those that are `repeated`. */
  editsOf(file: ChangedFile): readonly Edit[];
  /** Every file that the change starts from, changed or not. Ask through `unlessMissing`. */
  basePaths(): Promise<ReadonlySet<string>>;
  /** The text of one of `basePaths`, likewise. All that are asked for at once come from one git. */
  baseText(path: string): Promise<string | undefined>;
}
