/** One file of a change: whether a program wrote it, its two trees, and each changed line's cause. */
import { type Both, both, countBelow, type SideName } from "../base/collections.ts";
import { foldersAbove } from "../base/paths.ts";
import { heldThroughout } from "../git/attributes.ts";
import type { Comparison } from "../git/diff.ts";
import { type Block, type FilePair, filePairs, glimpse, type Side } from "../git/file_pairs.ts";
import { unlessMissing } from "../git/missing.ts";
import { CAUSES, noCauses } from "../recap/tally.ts";
import { isMachineMade, kindOf, VENDORING_MANIFESTS } from "../recap/kinds.ts";
import type { Cause, FileChange, Gathered, Kind } from "../recap/types.ts";
import type { GitPath } from "../secrets/redact.ts";
import { type Language, languageOf } from "../syntax/languages.ts";
import type { Tree } from "../syntax/tree.ts";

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

  get isOnBothSides(): boolean {
    return this.git.status !== "A" && this.git.status !== "D";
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

export interface OpenedFile {
  readonly pair: FilePair;
  readonly kind: Kind;
  /** Proved to be a program's work, so that none of its lines is to read. */
  readonly isGenerated: boolean;
  /** There is none unless each side that the file has is text in this one language. */
  readonly language?: Language;
  /** Of each side, in bytes. There are none unless the file is text that was edited by hand. */
  readonly sizes: readonly number[];
}

export async function openFiles(
  comparison: Comparison,
  { changes, attributes: todays }: Pick<Gathered, "changes" | "attributes">,
  basePaths: () => Promise<ReadonlySet<string>>,
): Promise<OpenedFile[]> {
  const attributes = await heldThroughout(comparison, changes, todays);
  const files = filePairs(comparison, changes).map((pair) => {
    const [{ change }, own] = [pair, attributes.get(pair.change.path)];
    const kind = kindOf(change, own);
    const isSure = isMachineMade(kind) && isMachineMade(kindOf(change, own, "no folder"));
    const isEditedByHand = change.added + change.removed > 0 && !isSure;
    return { pair, kind, isSure, sides: isEditedByHand ? textSides(pair) : [] };
  });
  const edited = files.filter(({ sides }) => sides.length > 0);
  const mayBeVendored = edited.some(({ kind }) => kind === "vendored");

  // Git works on the hunks and on the files' starts while the parsers load.
  const starts = new Map<Side, { size: number; saysGenerated: boolean }>();
  const [inBase] = await Promise.all([
    mayBeVendored ? unlessMissing(comparison, basePaths()) : undefined,
    glimpse(comparison, edited.flatMap(({ sides }) => sides), (side, { size, bytes }) => {
      starts.set(side, { size, saysGenerated: hasGeneratedHeader(bytes.toString(), side.path) });
    }),
    edited[0]?.pair.patch(),
    ...new Set(edited.map(({ pair }) => languageOf(pair.change.path)?.parser())),
  ]);
  const changed = new Set(changes.map(({ path }) => path));
  // A manifest that comes with the change speaks only for the files that come with it.
  const isVendored = ({ change: { path, status } }: FilePair): boolean =>
    foldersAbove(path).flatMap((folder) => VENDORING_MANIFESTS.map((name) => folder + name))
      .some((manifest) =>
        (inBase?.has(manifest) || status === "A" && changed.has(manifest)) &&
        kindOf({ path: manifest, binary: false }) === "vendored"
      );

  return files.map(({ pair, kind, isSure, sides }) => {
    const own = sides.map((side) => starts.get(side));
    // Otherwise, adding the header would hide the edit that came with it.
    const hasHeader = own.length > 0 && own.every((start) => start?.saysGenerated);
    const byHeader = hasHeader
      ? kindOf(pair.change, attributes.get(pair.change.path), "header")
      : kind;
    const isGenerated = isSure || hasHeader && isMachineMade(byHeader) ||
      kind === "vendored" && isVendored(pair);
    const [language, other = language] = sides.map(({ path }) => languageOf(path) ?? null);
    return {
      pair,
      kind: byHeader,
      isGenerated,
      language: language && language === other ? language : undefined,
      sizes: isGenerated ? [] : own.map((start) => start?.size ?? Infinity),
    };
  });
}

/** Every side that a change has, unless one of them is not text. */
function textSides({ change: { status, unmerged }, before, after }: FilePair): Side[] {
  const sides = [before, after].filter((side) => side !== undefined);
  return !unmerged && sides.length === (status === "A" || status === "D" ? 1 : 2) ? sides : [];
}

/** The comments at the very top. A generator's own source has the same words, but further down. */
const TOP = /^(?:\s*(?:(?:\/\/|#|--|;|<\?(?:php|xml)).*|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)))+/;
/** There, `#` begins a heading. */
const MARKDOWN = /\.(?:mdx?|markdown)$/;
const TOP_OF_MARKDOWN = /^(?:\s*<!--[^]*?(?:-->|$))+/;

const r = String.raw;
const CLAUSE_END = r`(?=\s*(?:[^\w\s]|$))`;
/** The word is said of the file, and not as in "generated ids". */
const GENERATED = r`(?:auto-? ?|automatically )?generated(?: automatically)?(?: file| code)?` +
  r`(?: (?:by|from|with|using|via)\b|${CLAUSE_END})`;
/** The warning is about the file too, and not as in "do not change their length". */
const HANDS_OFF =
  r`(?:do not|don't|should not be|never) (?:manually )?(?:edit|modif|change|make changes to)\w*` +
  r`(?: (?:it|this(?: file)?|manually|directly|by hand))*(?: unless|${CLAUSE_END})`;
const THIS_FILE = r`this (?:\w+ )?file (?:is|was|has been) `;

const SAYS_SO = new RegExp(
  r`^[^\w@]*(?:(?:warning|note|caution)\W+)?(?:` + [
    r`@generated\b`,
    r`auto-generated ?\/?>`,
    r`this (?:\w+ )?file is (?=auto|generated auto)${GENERATED}`,
    `(?:${THIS_FILE}|code |file )?${GENERATED}[^]{0,160}${HANDS_OFF}`,
    `${HANDS_OFF}.{0,80}\\b${GENERATED}`,
  ].join("|") + ")",
  "im",
);

/** A scaffold says that it was generated too, and that it is now its owner's. */
const INVITES_EDITS =
  /feel free|safe to (?:edit|modif)|\b(?:can|may|please) (?:be )?(?:edit|modif|adjust|customi)|as (?:needed|you)/i;

/**
 * Whether the start of a file says that a program wrote it, and will again.
 *
 * ```ts
 * assert.ok(hasGeneratedHeader("// Code generated by stringer. DO NOT EDIT.\n", "a.go"));
 * assert.ok(!hasGeneratedHeader("# Generated by Django 5.1 on 2026-01-02\n", "a.py"));
 * ```
 */
export function hasGeneratedHeader(start: string, path: string): boolean {
  if (!/generated/i.test(start)) return false;
  const [top = ""] = (MARKDOWN.test(path) ? TOP_OF_MARKDOWN : TOP).exec(start) ?? [];
  const found = SAYS_SO.exec(top);
  return found !== null && !INVITES_EDITS.test(top.slice(found.index, found.index + 300));
}
