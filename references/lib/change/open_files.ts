/** What can be told of each file before it is read: its kind, its language and its size. */
import { heldThroughout } from "../git/attributes.ts";
import type { Comparison } from "../git/diff.ts";
import { type FilePair, filePairs, glimpse, type Side } from "../git/file_pairs.ts";
import { isMachineMade, kindOf } from "../recap/kinds.ts";
import type { Attributes, FileChange, Kind } from "../recap/types.ts";
import { type Language, languageOf } from "../syntax/languages.ts";
import { hasGeneratedHeader } from "./generated_header.ts";

export interface OpenedFile {
  readonly pair: FilePair;
  readonly kind: Kind;
  /** There is none unless each side that the file has is text in this one language. */
  readonly language?: Language;
  /** Of each side, in bytes. There are none unless it is text that was edited by hand. */
  readonly sizes: readonly number[];
}

interface Glimpse {
  readonly size: number;
  readonly saysGenerated: boolean;
}

export async function openFiles(
  comparison: Comparison,
  changes: readonly FileChange[],
  todays: ReadonlyMap<string, Attributes>,
): Promise<OpenedFile[]> {
  const attributes = await heldThroughout(comparison, changes, todays);
  const files = filePairs(comparison, changes).map((pair) => {
    const { change } = pair;
    const kind = kindOf(change, attributes.get(change.path));
    const isEditedByHand = change.added + change.removed > 0 && !isMachineMade(kind);
    return { pair, kind, sides: isEditedByHand ? textSides(pair) : [] };
  });
  const edited = files.filter(({ sides }) => sides.length > 0);

  // Git works on the hunks and on the files' starts while the parsers load.
  const glimpses = new Map<Side, Glimpse>();
  await Promise.all([
    glimpse(comparison, edited.flatMap(({ sides }) => sides), (side, { size, bytes }) => {
      glimpses.set(side, { size, saysGenerated: hasGeneratedHeader(bytes.toString(), side.path) });
    }),
    edited[0]?.pair.patch(),
    ...new Set(edited.map(({ pair }) => languageOf(pair.change.path))).values().map((language) =>
      language?.parser()
    ),
  ]);

  return files.map(({ pair, kind, sides }) => {
    const starts = sides.map((side) => glimpses.get(side));
    // Otherwise, adding the header would hide the edit that came with it.
    const saysGenerated = starts.length > 0 && starts.every((start) => start?.saysGenerated);
    const [language, other = language] = sides.map(({ path }) => languageOf(path) ?? null);
    const own = saysGenerated ? kindOf(pair.change, attributes.get(pair.change.path), true) : kind;
    return {
      pair,
      kind: own,
      language: language && language === other ? language : undefined,
      sizes: isMachineMade(own) ? [] : starts.map((start) => start?.size ?? Infinity),
    };
  });
}

/** Every side that a change has, unless one of them is not text. */
export function textSides({ change: { status, unmerged }, before, after }: FilePair): Side[] {
  const sides = [before, after].filter((side) => side !== undefined);
  return !unmerged && sides.length === (status === "A" || status === "D" ? 1 : 2) ? sides : [];
}
