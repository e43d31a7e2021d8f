/** Reads both sides of a change, and gives every changed line its cause. */
import { type Both, heaviestFirst, type SideName, SIDES, sumOf } from "../base/collections.ts";
import { pathsOf } from "../base/paths.ts";
import { firstFew, plural, shownPath } from "../base/text.ts";
import { commitsIn } from "../git/commits.ts";
import type { Comparison } from "../git/diff.ts";
import { type Block, blocksIn } from "../git/file_pairs.ts";
import { baseFiles, LARGEST_SOURCE } from "../git/snapshot.ts";
import type { Commit, Gathered } from "../recap/types.ts";
import { type Parser, parseWith, Unparsed } from "../syntax/parser.ts";
import { parsePlain } from "../syntax/plain/parser.ts";
import type { Tree } from "../syntax/tree.ts";
import { claimFormatting } from "./causes/formatting.ts";
import { claimMovedDefinitions, claimMovedImports } from "./causes/moved.ts";
import { claimRepeated } from "./causes/repeated.ts";
import { ChangedFile, type OpenedFile, openFiles } from "./changed_file.ts";
import { type DefinedName, Definitions } from "./definitions.ts";
import { type Edit, findEdits } from "./edits.ts";

export type { ChangedFile, DefinedName, Edit };

/** Of all files, both sides together. No budget is in time, so every machine gives one result. */
const MOST = {
  changedLines: 500_000,
  bytesRead: 200_000_000,
  bytesParsed: 8_000_000,
  blocks: 25_000,
  linesOfLargeEdits: 10_000,
};
/** In lines to read. The label of a file with more only names things, and needs no edits for that. */
const LARGE_EDIT = 100;

interface Contents {
  readonly blocks: readonly Block[];
  readonly texts: Both<string | undefined>;
}

export async function readChange(
  comparison: Comparison,
  gathered: Pick<Gathered, "changes" | "attributes">,
  progress?: (step: string, done: number, total: number) => void,
): Promise<Change> {
  const base = baseFiles(comparison);
  const [opened, commits] = await Promise.all([
    openFiles(comparison, gathered, base.basePaths),
    commitsIn(comparison),
  ]);
  const edited = opened.filter(({ sizes }) => sizes.length > 0);
  const loaded = await load(toExamine(edited));
  const parsable = edited.filter((file) => file.language && loaded.has(file));
  const affordable = new Set(toParse(parsable));

  const searchable = new Set(
    within(MOST.blocks, [...loaded.keys()], (file) => loaded.get(file)?.blocks.length ?? 0),
  );

  const files: ChangedFile[] = [];
  const failures: { why: string; path: string }[] = [];
  for (const one of opened) {
    progress?.("reading", files.length + 1, opened.length);
    const contents = loaded.get(one);
    const parser = affordable.has(one) ? await one.language?.parser() : undefined;
    const exact = contents && parser && treesOf(parser, one, contents);
    const hasGrammar = exact !== undefined && !(exact instanceof Unparsed);
    const trees = hasGrammar
      ? exact
      : contents && treesOf(searchable.has(one) ? parsePlain : parseNothing, one, contents);
    const why = [exact, trees].find((result) => result instanceof Unparsed)?.message;
    if (why) failures.push({ why, path: shownPath(one.pair.change.path) });
    const sound = trees instanceof Unparsed ? {} : trees;
    const file = new ChangedFile(one, contents?.blocks, sound, hasGrammar, searchable.has(one));
    claimFormatting(file);
    claimMovedImports(file);
    // Few nodes are asked of a file in which no edit is looked for, and most ask for none.
    const hasEdits = file.isSearched && file.causes.totals.read > 0;
    if (!hasEdits) SIDES.forEach((side) => file.trees[side]?.forgetNodes());
    files.push(file);
  }
  const definitions = new Definitions(files);
  claimMovedDefinitions(definitions);
  const searched = toSearch(files.filter(({ isSearched }) => isSearched));
  for (const file of files) file.isSearched = searched.has(file);
  const edits = new Map(searched.values().map((file) => [file, findEdits(file, definitions)]));
  claimRepeated(edits);
  const byPath = new Map(files.flatMap((file) => pathsOf(file.git).map((path) => [path, file])));

  return {
    comparison,
    files,
    commits,
    definitions,
    editsOf: (file) => edits.get(file) ?? [],
    notes: [
      ...noteOn(parsable.length - affordable.size, NOT_PARSED),
      ...noteOn(loaded.size - searched.size, NOT_SEARCHED),
      ...noteOn(edited.length - loaded.size, NOT_EXAMINED),
      ...Map.groupBy(failures, ({ why }) => why).entries().map(([why, own]) =>
        `not parsed (${why}), and so left to read: ${firstFew(own.map(({ path }) => path))}`
      ),
    ],
    basePaths: base.basePaths,
    async textOf(side, path) {
      const file = byPath.get(path);
      if (!file) return await base.baseText(path);
      return file.pathOn(side) === path ? await file.pair[side]?.text() : undefined;
    },
    [Symbol.dispose]() {
      for (const { trees } of files) SIDES.forEach((side) => trees[side]?.[Symbol.dispose]());
    },
  };
}

const NOT_PARSED = "not parsed, being past the budget of 8 MB in all and 2 MiB a side; " +
  "what was not examined counts as lines to read";
const NOT_SEARCHED = "not searched for edits or repeats, being the largest of a very large change";
const NOT_EXAMINED = "not examined, being past the budget for hunks; all their lines are to read";

const parseNothing: Parser = () => ({ nodes: () => [] });

function noteOn(count: number, what: string): string[] {
  return count > 0 ? [`${plural(count, "file")} ${what}`] : [];
}

/** The smallest changes come first. */
function toExamine(files: readonly OpenedFile[]): OpenedFile[] {
  const smallestFirst = heaviestFirst(files, (file) => -sizeOf(file));
  return within(MOST.bytesRead, within(MOST.changedLines, smallestFirst, sizeOf), bytes);
}

/** Source comes first, and then whatever explains most lines for its size. */
function toParse(files: readonly OpenedFile[]): OpenedFile[] {
  const worth = (file: OpenedFile): number =>
    Number(file.kind === "source") + sizeOf(file) / bytes(file);
  const small = files.filter(({ sizes }) => Math.max(...sizes) <= LARGEST_SOURCE);
  return within(MOST.bytesParsed, heaviestFirst(small, worth), bytes);
}

/** A file that comes or goes whole has nothing to pair, and so costs nothing. */
function toSearch(files: readonly ChangedFile[]): Set<ChangedFile> {
  const costOf = ({ isOnBothSides, causes: { totals } }: ChangedFile): number =>
    isOnBothSides && totals.read > LARGE_EDIT ? totals.read : 0;
  const affordable = new Set(
    within(MOST.linesOfLargeEdits, heaviestFirst(files, (file) => -costOf(file)), costOf),
  );
  return new Set(files.filter((file) => affordable.has(file)));
}

/** In changed lines. */
export function sizeOf({ pair: { change } }: Pick<OpenedFile, "pair">): number {
  return change.added + change.removed;
}

function bytes({ sizes }: OpenedFile): number {
  return sizes.reduce((sum, size) => sum + size, 0);
}

function within<T>(budget: number, items: readonly T[], costOf: (item: T) => number): T[] {
  return items.filter((item) => costOf(item) <= budget && (budget -= costOf(item)) >= 0);
}

/** Leaves a file out unless its texts and its hunks are all there, and are those that git counted. */
async function load(files: readonly OpenedFile[]): Promise<Map<OpenedFile, Contents>> {
  // Texts that are asked for together come from one git. Patches take turns, to spare memory.
  await Promise.all(files.flatMap(({ pair }) => SIDES.map((side) => pair[side]?.text())));
  const loaded = new Map<OpenedFile, Contents>();
  for (const file of files) {
    const { pair } = file;
    const texts = { before: await pair.before?.text(), after: await pair.after?.text() };
    const { hunks, whole } = await pair.patch();
    const blocks = whole ? hunks.flatMap(blocksIn) : [];
    const count = sumOf(blocks, ({ before, after }) => before.lines.length + after.lines.length);
    const hasTexts = SIDES.every((side) => !pair[side] || texts[side] !== undefined);
    if (hasTexts && count === sizeOf(file)) loaded.set(file, { blocks, texts });
  }
  return loaded;
}

/** One parser reads both sides, or neither, so that their nodes can be compared. */
function treesOf(
  parser: Parser,
  { pair }: OpenedFile,
  { blocks, texts }: Contents,
): Both<Tree | undefined> | Unparsed {
  const before = pair.before && parseWith(parser, texts.before ?? "", pair.before.path);
  if (before instanceof Unparsed) return before;
  const after = pair.after &&
    parseWith(parser, texts.after ?? "", pair.after.path, before && { tree: before, blocks });
  if (!(after instanceof Unparsed)) return { before, after };
  before?.[Symbol.dispose]();
  return after;
}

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
  /** Any file's text on a side, likewise. All that are asked for at once come from one git. */
  textOf(side: SideName, path: string): Promise<string | undefined>;
}
