import { countBelow } from "../base/lists.ts";
import { type Both, both, otherSide, type SideName, SIDES } from "../base/sides.ts";
import type { FilePair } from "../git/file_pairs.ts";
import type { Block } from "../git/hunks.ts";
import type { FileChange, Kind } from "../recap/types.ts";
import type { GitPath } from "../secrets/quotable.ts";
import { redact } from "../secrets/redact.ts";
import type { Language } from "../syntax/languages.ts";
import type { Claims, LineCauses } from "./line_causes.ts";
import type { OpenedFile } from "./open_files.ts";
import type { ParsedSide } from "./parsed_side.ts";
import { SideText } from "./side_text.ts";

/** What was read of a file. One that was not examined has no blocks and no texts. */
export interface Contents {
  readonly blocks: readonly Block[];
  readonly texts: Both<string | undefined>;
  /** Absent where the file is, and on both sides unless each was parsed. */
  readonly parsed: Both<ParsedSide | undefined>;
}

/** A file as the rules that prove causes have it. Nobody else can claim a line. */
export type OpenFile = ChangedFile<Claims>;

/** One file of a change, read. Lines are counted from 0. */
export class ChangedFile<Causes extends LineCauses = LineCauses> implements Contents {
  readonly pair: FilePair;
  readonly git: FileChange;
  readonly path: GitPath;
  readonly kind: Kind;
  readonly language?: Language;
  readonly blocks: Contents["blocks"];
  readonly texts: Contents["texts"];
  readonly parsed: Contents["parsed"];
  /** The same, but only where the trees are sound enough to prove a cause. */
  readonly provable: Contents["parsed"];
  readonly #redacted: Partial<Record<SideName, SideText>> = {};
  #starts?: Both<number[]>;

  constructor({ pair, kind, language }: OpenedFile, contents: Contents, readonly causes: Causes) {
    [this.pair, this.git, this.path] = [pair, pair.change, pair.change.path as GitPath];
    [this.kind, this.language] = [kind, language];
    ({ blocks: this.blocks, texts: this.texts, parsed: this.parsed } = contents);
    const isSound = !language?.isOnlyOutlined &&
      SIDES.every((side) => !this.parsed[side]?.syntax.broken);
    this.provable = both((side) => isSound ? this.parsed[side] : undefined);
  }

  pathOn(side: SideName): GitPath {
    return (side === "before" && this.git.oldPath || this.path) as GitPath;
  }

  /** A side as it may be quoted. */
  text(side: SideName): SideText {
    const path = this.pathOn(side);
    return this.#redacted[side] ??= new SideText(redact(this.texts[side] ?? "", path), path);
  }

  /** Where an unchanged line is on the other side. */
  counterpartOf(side: SideName, line: number): number {
    const block = this.#blockFrom(side, line);
    const endOn = (own: SideName): number => block ? block[own].start + block[own].lines.length : 0;
    return line - endOn(side) + endOn(otherSide(side));
  }

  /** The block that a changed line is in. */
  blockAt(side: SideName, line: number): Block | undefined {
    return this.causes.of(side, line) && this.#blockFrom(side, line);
  }

  /** The last block that starts at or above a line. */
  #blockFrom(side: SideName, line: number): Block | undefined {
    this.#starts ??= both((side) => this.blocks.map((block) => block[side].start));
    return this.blocks[countBelow(this.#starts[side], line + 1) - 1];
  }
}
