/** For the facts that are known by how one side spells them, on its changed lines. */
import { once } from "../base/caching.ts";
import { firstOfEach } from "../base/lists.ts";
import { namedPath } from "../base/paths.ts";
import { both, otherSide, type SideName, SIDES } from "../base/sides.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import type { ChangedFile } from "../change/changed_file.ts";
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

/** @param hint Few changes have the words that it looks for, and the others cost no more. */
export function speltIn(
  files: readonly ChangedFile[],
  hint: RegExp,
  spellings: readonly Spelling[],
): Spelt[] {
  return files.filter(bearsFacts).flatMap((file) =>
    SIDES.flatMap((side) => {
      const tree = file.trees[side];
      const found = file.blocks.flatMap(({ [side]: { start: first, lines } }) => {
        if (!tree) return [];
        const { start, end } = tree.spanOf(
          Math.max(0, first - REACH),
          first + lines.length - 1 + REACH,
        );
        if (!hint.test(tree.text.slice(start, end))) return [];
        return spellings.flatMap(({ pattern, files, isComment = false }) => {
          const text = files?.test(tree.path) === false
            ? ""
            : (isComment ? tree.text : tree.code).slice(start, end);
          return [...text.matchAll(pattern)].flatMap(({ 0: words, index, indices }): Spelt | [] => {
            const span = { start: start + index, end: start + index + words.length };
            const own = tree.linesOf(span);
            const isEmptied = lines.length === 0 && own.includes(first - 1) && own.includes(first);
            if (!isEmptied && !own.some((line) => file.causes.of(side, line) === "read")) return [];
            const node = tree.nodeAt(span.start);
            const isText = node.type === "string" && node.start < span.start && !files ||
              node.parent?.type === "line";
            if (isText || isComment !== (node.type === "comment")) return [];
            const groups = Object.entries(indices?.groups ?? {}).flatMap(([name, own]) =>
              own ? [[name, shown(tree, { start: start + own[0], end: start + own[1] })]] : []
            );
            return {
              file,
              side,
              line: own[0] ?? 0,
              node,
              text: isComment
                ? shown(tree, span)
                : quote(tree.root.leavesIn(span).filter(({ type }) => type !== "comment"), 200),
              groups: Object.fromEntries(groups),
            };
          });
        });
      });
      return firstOfEach(found, ({ node, text }) => `${node.start} ${node.isLeaf && text}`).sort((
        a,
        b,
      ) => a.node.start - b.node.start);
    })
  );
}

/** `dry-run`, `dry_run` and `dryRun` are one word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().replace(/[-_]/g, "").match(/[\w\x80-\uffff]+/g) ?? [];
}

/** The words that may be parts of a path. */
export function segmentsOf(text: string): string[] {
  return wordsOf(text.match(/(?<=["'/:])[\w-]+/g)?.join() ?? "").map((word) => `/${word}`);
}

const changedWords = oncePerChange(({ files }) =>
  both((side) =>
    once(() => {
      const own = files.filter(({ kind }) => kind === "source" || kind === "config");
      const code = own.map((file) => file.changedCode(side)).join("\n");
      return new Set([...wordsOf(code), ...segmentsOf(code)]);
    })
  )
);

/** Something goes only if its words are in no added node, and comes only if they are in no removed one. */
export function isOnlyOn(side: SideName, words: readonly string[], change: Change): boolean {
  return words.some((word) => !changedWords(change)[otherSide(side)]().has(word));
}

/** Whether code that none of some spellings covers stands in a spelling's place on the other side. */
export function isReplaced({ file, side, line }: Spelt, all: readonly Spelt[]): boolean {
  const [block, other] = [file.blockAt(side, line), otherSide(side)];
  return block !== undefined && /\w/.test(file.changedCode(other, [block])) &&
    !all.some((one) =>
      one.side === other && one.file === file && file.blockAt(other, one.line) === block
    );
}

/** `adds the route X in a.ts`, or `adds 5 routes: X, Y, Z and 2 more`. A file is named if all share it. */
export function phraseEntries(
  verb: string,
  noun: string,
  names: string[],
  paths: string[],
): string {
  const [path, other] = new Set(paths);
  const what = names.length > 1 ? `${plural(names.length, noun)}:` : `the ${noun}`;
  return `${verb} ${what} ${firstFew(names, 3)}` + (path && !other ? ` in ${namedPath(path)}` : "");
}
