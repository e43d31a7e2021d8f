/** One file of a change, read: its two trees, and the cause of each changed line. */
import { countBelow } from "../base/lists.ts";
import { type Both, both, type SideName } from "../base/sides.ts";
import type { FilePair } from "../git/file_pairs.ts";
import type { Block } from "../git/hunks.ts";
import { CAUSES, noCauses } from "../recap/causes.ts";
import type { Cause, FileChange, Kind } from "../recap/types.ts";
import type { GitPath } from "../secrets/redact.ts";
import type { Language } from "../syntax/languages.ts";
import type { Tree } from "../syntax/tree.ts";
import type { OpenedFile } from "./open_files.ts";

export class ChangedFile {
  readonly pair: FilePair;
  readonly git: FileChange;
  readonly path: GitPath;
  readonly kind: Kind;
  readonly isGenerated: boolean;
  readonly language?: Language;
  readonly causes: LineCauses;
  #starts?: Both<number[]>;

  /**
   * @param trees Absent where the file is. A file that was not examined has none, and no blocks.
   * @param hasGrammar Whether the language's own parser made the trees, and not the small one.
   * @param isSearched Whether the file is within the budget for edits.
   */
  constructor(
    { pair, kind, language, isGenerated }: OpenedFile,
    readonly blocks: readonly Block[] = [],
    readonly trees: Partial<Both<Tree>> = {},
    readonly hasGrammar = false,
    public isSearched = false,
  ) {
    [this.pair, this.git, this.path] = [pair, pair.change, pair.change.path as GitPath];
    [this.kind, this.language, this.isGenerated] = [kind, language, isGenerated];
    this.causes = new LineCauses(this.git, isGenerated ? "generated" : "read", blocks);
  }

  get texts(): Both<string | undefined> {
    return both((side) => this.trees[side]?.text);
  }

  /** Whether the trees are sound enough to prove a cause. */
  get isProvable(): boolean {
    const { before, after = before } = this.trees;
    return this.hasGrammar && !before?.reading.isBroken && !after?.reading.isBroken &&
      (before ?? after)?.reading.slips === after?.reading.slips;
  }

  pathOn(side: SideName): GitPath {
    return (side === "before" && this.git.oldPath || this.path) as GitPath;
  }

  /** The block that a changed line is in. */
  blockAt(side: SideName, line: number): Block | undefined {
    this.#starts ??= both((side) => this.blocks.map((block) => block[side].start));
    return this.causes.of(side, line) && this.blocks[countBelow(this.#starts[side], line + 1) - 1];
  }

  /** A side's changed lines without their comments: those of one block, or of all. */
  changedCode(side: SideName, blocks = this.blocks): string {
    const tree = this.trees[side];
    return blocks.map(({ [side]: { start, lines: { length } } }) =>
      length > 0 ? tree?.codeIn(tree.spanOf(start, start + length - 1)) : ""
    ).join("\n");
  }
}

/** The numbers of a block's lines on one side. */
export function linesOf({ start, lines }: Block[SideName]): number[] {
  return lines.map((_, at) => start + at);
}

/** A changed line is one to read until a rule claims it, on proof. */
export class LineCauses {
  readonly totals = noCauses();
  /** By line, one more than the cause's place in `CAUSES`. */
  readonly #causes: Both<Uint8Array>;

  constructor({ added, removed }: FileChange, cause: Cause, blocks: readonly Block[]) {
    this.totals[cause] = added + removed;
    this.#causes = { before: unclaimed(blocks, "before"), after: unclaimed(blocks, "after") };
  }

  /** An unchanged line has none. */
  of(side: SideName, line: number): Cause | undefined {
    const own = this.#causes[side][line];
    return own === STUCK ? "read" : own ? CAUSES[own - 1] : undefined;
  }

  /** Whether a line that git shows as changed is one to read. */
  isToRead(side: SideName, line: number): boolean {
    return this.totals.generated === 0 && (this.of(side, line) ?? "read") === "read";
  }

  /** The first claim on a line holds. */
  claim(side: SideName, line: number, cause: Cause): void {
    if (this.#causes[side][line] !== 1) return;
    this.#causes[side][line] = CAUSES.indexOf(cause) + 1;
    this.totals.read--;
    this.totals[cause]++;
  }
}

/** A line to read that no rule may claim. */
const STUCK = 0xff;

function unclaimed(blocks: readonly Block[], side: SideName): Uint8Array {
  const last = blocks.at(-1)?.[side];
  const causes = new Uint8Array(last ? last.start + last.lines.length : 0);
  for (const { [side]: { start, lines } } of blocks) {
    // Decoding puts this for a byte that is not UTF-8, and two may stand for different bytes.
    lines.forEach((line, at) => causes[start + at] = line.includes("\ufffd") ? STUCK : 1);
  }
  return causes;
}
