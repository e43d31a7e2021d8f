/** What can be told of each file before it is read: its kind, its language and its size. */
import { foldersAbove } from "../base/paths.ts";
import { heldThroughout } from "../git/attributes.ts";
import type { Comparison } from "../git/diff.ts";
import { type FilePair, filePairs, glimpse, type Side } from "../git/file_pairs.ts";
import { unlessMissing } from "../git/missing.ts";
import { isMachineMade, kindOf, VENDORING_MANIFESTS } from "../recap/kinds.ts";
import type { Gathered, Kind } from "../recap/types.ts";
import { type Language, languageOf } from "../syntax/languages.ts";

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
 * import assert from "node:assert/strict";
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
