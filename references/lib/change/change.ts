import type { Comparison } from "../git/diff.ts";
import type { Commit } from "../recap/types.ts";
import type { ChangedFile } from "./changed_file.ts";
import type { Definitions } from "./definitions.ts";
import type { Edit } from "./edits.ts";

/** A change, read once. Every line has its cause. */
export interface Change extends Disposable {
  readonly comparison: Comparison;
  /** In git's order. */
  readonly files: readonly ChangedFile[];
  readonly commits: readonly Commit[];
  readonly definitions: Definitions;
  /** Sentences on the files that a budget left out, or that a parser gave up on. */
  readonly notes: readonly string[];
  /** Those in the lines that are to read, and in the lines that are `repeated`. */
  editsOf(file: ChangedFile): readonly Edit[];
  /** Every file that the change starts from, changed or not. Ask through `unlessMissing`. */
  basePaths(): Promise<ReadonlySet<string>>;
  /** The text of one of `basePaths`, likewise. All that are asked for at once come from one git. */
  baseText(path: string): Promise<string | undefined>;
}
