/** For the facts that are known by how one side spells them, on its changed lines. */
import { both, firstOfEach, once, otherSide, type SideName, SIDES } from "../base/collections.ts";
import { wordsOf } from "../base/text.ts";
import type { Change, ChangedFile } from "../change/read_change.ts";
import type { Block, LineRun } from "../git/file_pairs.ts";
import type { Redacted } from "../secrets/redact.ts";
import type { Node } from "../syntax/tree.ts";
import { bearsFacts } from "./places.ts";
import { quote, shown } from "./quotes.ts";
import { oncePerChange } from "./sort.ts";

/** A test runs each example. With `files`, a spelling holds only in those, and in their strings too. */
export interface Spelling {
  readonly pattern: RegExp;
  readonly example: string;
  readonly files?: RegExp;
  readonly isComment?: boolean;
}

export function spelling(source: string, example: string, more?: Partial<Spelling>): Spelling {
  return { pattern: new RegExp(source, "dgm"), example, ...more };
}

/** One place where a spelling stands. */
export interface Spelt {
  readonly file: ChangedFile;
  readonly side: SideName;
  readonly line: number;
  /** The leaf that the spelling starts in. */
  readonly node: Node;
  readonly text: Redacted;
  readonly groups: Partial<Record<string, Redacted>>;
}

/** A spelling may start or end so many lines away from a changed one. */
const REACH = 2;

/** @param hint Few blocks have the words that it looks for, and the others cost no more. */
export function speltIn(files: readonly ChangedFile[], hint: RegExp, table: Spelling[]): Spelt[] {
  const found: Spelt[] = [];
  for (const file of files.filter(bearsFacts)) {
    for (const side of SIDES) {
      const all = file.blocks.flatMap((block) => speltBy(file, side, block[side], hint, table));
      const distinct = firstOfEach(all, ({ node, text }) => `${node.start} ${node.isLeaf && text}`);
      for (const one of distinct.sort((a, b) => a.node.start - b.node.start)) found.push(one);
    }
  }
  return found;
}

function speltBy(file: ChangedFile, side: SideName, run: LineRun, hint: RegExp, table: Spelling[]) {
  const tree = file.trees[side];
  const near = tree?.spanOf(run.start - REACH, run.start + run.lines.length - 1 + REACH);
  if (!tree || !near || !hint.test(tree.text.slice(near.start, near.end))) return [];
  const { start } = near;
  const spanOf = ([from = 0, to = 0]: number[] = []) => ({ start: start + from, end: start + to });
  return table.flatMap(({ pattern, files, isComment = false }) => {
    if (files?.test(tree.path) === false) return [];
    const matches = (isComment ? tree.text : tree.code).slice(start, near.end).matchAll(pattern);
    return [...matches].flatMap(({ indices }): Spelt | [] => {
      const span = spanOf(indices?.[0]);
      const lines = tree.linesOf(span);
      const isEmptied = run.lines.length === 0 && lines.slice(1).includes(run.start);
      if (!isEmptied && !lines.some((line) => file.causes.of(side, line) === "read")) return [];
      const node = tree.nodeAt(span.start);
      const isInString = node.type === "string" && node.start < span.start && !files;
      if (isInString || node.parent?.type === "line" || isComment !== (node.type === "comment")) {
        return [];
      }
      const leaves = tree.root.leavesIn(span).filter(({ type }) => type !== "comment");
      const text = isComment ? shown(tree, span) : quote(leaves, 200);
      const named = Object.entries(indices?.groups ?? {}).filter(([, at]) => at);
      const groups = Object.fromEntries(named.map(([name, at]) => [name, shown(tree, spanOf(at))]));
      return { file, side, line: lines[0] ?? 0, node, text, groups };
    });
  });
}

/** Whether a comment of some words comes with a spelling. */
export function givesAReason({ file, side, line, text }: Spelt): boolean {
  const lines = file.blockAt(side, line)?.[side].lines.join("") ?? "";
  return /(?:#|\/[/*]).*(?:\w+ ){3}/.test(lines.replace(text, "# "));
}

/** The words that may be parts of a path. */
export function segmentsOf(text: string): string[] {
  return wordsOf(text.match(/(?<=["'/:])[\w-]+/g)?.join() ?? "").map((word) => `/${word}`);
}

const changedWords = oncePerChange(({ files }) =>
  both((side) =>
    once(() => {
      const own = files.filter(({ kind }) => kind === "source" || kind === "config");
      const isOfTests = (file: ChangedFile, block: Block) =>
        file.trees[side]?.definitionAt(block[side].start)?.forTests;
      const code = own.map((file) =>
        file.changedCode(side, file.blocks.filter((block) => !isOfTests(file, block)))
      ).join("\n");
      return new Set([...wordsOf(code), ...segmentsOf(code)]);
    })
  )
);

/** Something goes only if its words are in no added node, and comes only if they are in no removed one. */
export function isOnlyOn(side: SideName, words: readonly string[], change: Change): boolean {
  return words.some((word) => !changedWords(change)[otherSide(side)]().has(word));
}

/** Whether the source or the configuration has a word on its changed lines of one side alone. */
export function isNewsOn(side: SideName, word: string, change: Change): boolean {
  return changedWords(change)[side]().has(word) && isOnlyOn(side, [word], change);
}

/** Whether code that none of some spellings covers stands in a spelling's place on the other side. */
export function isReplaced({ file, side, line }: Spelt, all: readonly Spelt[]): boolean {
  const [block, other] = [file.blockAt(side, line), otherSide(side)];
  return block !== undefined && /\w/.test(file.changedCode(other, [block])) &&
    !all.some((one) =>
      one.side === other && one.file === file && file.blockAt(other, one.line) === block
    );
}
