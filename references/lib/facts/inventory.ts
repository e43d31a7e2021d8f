/** Compares what two sides list. Nothing else decides that something is gone, or is new. */
import { type Both, both, once, otherSide, type SideName, SIDES } from "../base/collections.ts";
import { wordsOf } from "../base/text.ts";
import type { Change, ChangedFile, DefinedName } from "../change/read_change.ts";
import { unlessMissing } from "../git/missing.ts";
import { isMachineMade } from "../recap/kinds.ts";
import { languageOf } from "../syntax/languages.ts";

export interface Entry {
  readonly name: string;
  /** Of several with one name, those with one value are paired first. */
  readonly value?: string;
  /** From 0. */
  readonly line: number;
  /** The definition that it is, by which it is followed when it moves or is renamed. */
  readonly defined?: DefinedName;
  /** In whichever file, an entry of the same name and scope serves in its place. */
  readonly scope?: string;
}

export type Listed<E> = E & { readonly file: ChangedFile; readonly side: SideName };

/** What one side of one file has. */
export interface Listing<E> {
  readonly entries: readonly E[];
  /** Whether it may have one of the other side's entries, in a way that the reader cannot see. */
  mayHide?(entry: Listed<E>): boolean;
}

/** It sees one side only, and gives nothing where it cannot read that. */
export type Reader<E> = (
  file: ChangedFile,
  side: SideName,
) => Listing<E> | undefined | Promise<Listing<E> | undefined>;

/** For entries that come many to a name, and in many files. */
export interface Rules<E> {
  /** Those in one file that differ in value are paired by each of these keys in turn. */
  readonly likenesses?: readonly ((entry: E) => string | undefined)[];
  /** Whether a side has what serves in an entry's place, in any file, changed or not. */
  serves?(entry: Listed<E>, side: SideName): Promise<boolean>;
}

/** An entry that may be on the other side unseen is in none of the three. */
export interface Inventory<E> {
  readonly kept: readonly Both<Listed<E>>[];
  readonly gone: readonly Listed<E>[];
  readonly come: readonly Listed<E>[];
  readonly unread: readonly ChangedFile[];
}

export async function takeInventory<E extends Entry>(
  { definitions, comparison }: Change,
  files: readonly ChangedFile[],
  read: Reader<E>,
  { likenesses = [], serves }: Rules<E> = {},
): Promise<Inventory<E>> {
  const readIfHere: Reader<E> = (file, side) => unlessMissing(comparison, read(file, side));
  const listed = await Promise.all(files.map((file) => listingsOf(file, readIfHere)));
  const listings = new Map(files.map((file, at) => [file, listed[at]]));
  const entriesOf = (file: ChangedFile, side: SideName): Listed<E>[] =>
    listings.get(file)?.[side]?.entries.map((entry) => ({ ...entry, file, side })) ?? [];
  const left = both((side) => new Set(files.flatMap((file) => entriesOf(file, side))));

  const inOrder = [...left.after];
  const pairs = [
    ...pairOff(left, ({ file, name, value }) => `${file.path}\0${name}\0${value}`),
    ...likenesses.flatMap((likeness) =>
      pairOff(left, (entry) => likeness(entry)?.concat(`\0${entry.file.path}\0${entry.name}`))
    ),
    ...pairOff(left, ({ file, name }) => `${file.path}\0${name}`),
    ...pairOff(left, ({ defined }) => definitions.matchOf(defined)),
    ...pairOff(left, ({ name, scope }) => scope === undefined ? scope : `${scope}\0${name}`),
  ];
  const pairOf = new Map(pairs.map((pair) => [pair.after, pair]));
  await Promise.all(SIDES.flatMap((side) =>
    [...left[side]].map(async (entry) => {
      const isServed = serves && unlessMissing(comparison, serves(entry, otherSide(side)));
      if (serves && await isServed !== false) left[side].delete(entry);
    })
  ));

  const unreadOn = both((side) => files.filter((file) => !listings.get(file)?.[side]));
  const unreadWords = both((side) => once(() => changedWords(unreadOn[side], side)));
  const isOnlyOnItsSide = (entry: Listed<E>): boolean => {
    const other = otherSide(entry.side);
    // A member is looked for where its owner went.
    const home = definitions.matchOf(entry.defined?.owner)?.[other].file ?? entry.file;
    const listing = (listings.get(home) ?? listings.get(entry.file))?.[other];
    const words = wordsOf(entry.defined?.definition.name ?? entry.name);
    return listing !== undefined && !listing.mayHide?.(entry) &&
      !(words[0] && words.every((word) => unreadWords[other]().has(word)));
  };
  return {
    kept: inOrder.flatMap((entry) => pairOf.get(entry) ?? []),
    gone: [...left.before].filter(isOnlyOnItsSide),
    come: [...left.after].filter(isOnlyOnItsSide),
    unread: [...new Set(SIDES.flatMap((side) => unreadOn[side]))],
  };
}

/** A side on which the file is absent has nothing, and hides nothing. */
async function listingsOf<E>(file: ChangedFile, read: Reader<E>) {
  const [before, after] = await Promise.all([
    file.git.status === "A" ? { entries: [] } : read(file, "before"),
    file.git.status === "D" ? { entries: [] } : read(file, "after"),
  ]);
  return { before, after };
}

/** Takes out the entries that share a key, one for one and in their order. */
function pairOff<T>(left: Both<Set<T>>, keyOf: (entry: T) => unknown): Both<T>[] {
  const waiting = Map.groupBy([...left.before].reverse(), keyOf);
  waiting.delete(undefined);
  return [...left.after].flatMap((after) => {
    const before = waiting.get(keyOf(after))?.pop();
    if (!before) return [];
    left.before.delete(before);
    left.after.delete(after);
    return { before, after };
  });
}

function changedWords(files: readonly ChangedFile[], side: SideName): Set<string> {
  const lines = files.flatMap(({ blocks }) => blocks.flatMap((block) => block[side].lines));
  return new Set(wordsOf(lines.join("\n")));
}

/** With those that have no grammar, since a Java class may have been rewritten in Kotlin. */
export function filesWithNames({ files }: Change): ChangedFile[] {
  return files.filter(({ path, kind, git, trees }) =>
    !isMachineMade(kind) && git.added + git.removed > 0 &&
    (languageOf(path) || (trees.after ?? trees.before)?.definitions.length)
  );
}
