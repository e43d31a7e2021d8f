/** A tree without its layout. Two streams are the same only for the same program, or the same data. */
import { remember } from "../base/caching.ts";
import { countBelow } from "../base/lists.ts";
import { readCommentLine } from "./comments.ts";
import { type Node, opensLine, type Span, type Tree } from "./tree.ts";

/** Pieces of text, and the line that each is on. */
export interface Stream {
  readonly texts: string[];
  readonly lines: number[];
}

/** No token spans two lines, so that a difference is always found on the line that has it. */
export interface Tokens extends Stream {
  /** For each token, a hash of the types of the nodes that it stands in. */
  readonly nestings: number[];
  /** The lines of comments that are prose. Any other comment is among the tokens. */
  readonly prose: Stream;
}

/** A shorter node is as quick to walk, and git may have paired it with another like it. */
const SHORTEST_PASSED_OVER = 100;
/** A shebang or an encoding holds only on these. */
const FIRST_LINES = 2;
const BLANK_LINE_BELOW = /[ \t\r]*\n[ \t\r]*\n/y;
/** Parsers skip a byte order mark and some programs do not. `#!/bin/sh\r` names another program. */
const OPENING = /^\ufeff?(?:#![^\n]*)?/;

const NUMBERS = new Map<string, number>();

function mixed(hash: number, name: string): number {
  const number = remember(NUMBERS, name, () => NUMBERS.size + 1);
  return Math.imul(hash ^ hash >>> 15, 0x01000193) + number | 0;
}

/** @param isUntouched Whether a span is known to be the same text on the other side. */
export function tokensOf(tree: Tree, isUntouched: (span: Span) => boolean): Tokens {
  const { text } = tree;
  const tokens: Tokens = { texts: [], lines: [], nestings: [], prose: { texts: [], lines: [] } };
  const { texts, lines, nestings, prose } = tokens;
  /** A suppression covers these lines, so where they begin and end is more than layout. */
  const suppressed: number[] = [];
  /** The line below a comment that is code. A tag, a doctest or an expected output runs on. */
  let runsOnTo = -1;

  /** With no line, the token opens a node, and takes the line of the next. */
  function add(token: string, nesting: number, line?: number): void {
    texts.push(token);
    nestings.push(nesting);
    while (line !== undefined && lines.length < texts.length) lines.push(line);
  }

  function write(node: Node, outer: number): void {
    if (node.type === "comment") return writeComment(node, outer);
    if (node.isLayout && node.isLeaf) return;
    if (node.field) add(node.field, outer);
    if (node.isLeaf || node.meaning !== undefined) return writeValue(node, outer);
    if (!node.isLayout) add(node.type, outer);
    if (!node.isLayout && node.end - node.start >= SHORTEST_PASSED_OVER && isUntouched(node)) {
      return add(node.text, outer, node.line);
    }
    const inner = node.isLayout ? outer : mixed(mixed(outer, node.type), node.field);
    for (const child of node.children) write(child, inner);
  }

  /** Where a meaning cannot be cut into its lines, each line stands for all of it. */
  function writeValue({ text, line, meaning = text }: Node, nesting: number): void {
    if (!text.includes("\n")) return add(meaning, nesting, line);
    const [pieces, own] = [text.split(/(?<=\n)/), meaning.split(/(?<=\n)/)];
    pieces.forEach((_, at) => add(own[at] ?? meaning, nesting, line + at));
  }

  /** From its first line that is not prose, a comment is code, and so is the place that it has. */
  function writeComment(comment: Node, nesting: number): void {
    let { start, line } = comment;
    const isAlone = opensLine(text, start);
    // As in `/* GraphQL */`, a comment before a string says what language that is in.
    const isTag = /^\/ ?["'`]/.test(text.slice(comment.end - 1, comment.end + 2));
    let isCode = isTag || isAlone && line === runsOnTo;
    for (const piece of comment.text.replace(/\n$/, "").split("\n")) {
      const { text: words, isProse, isSuppression } = readCommentLine(piece);
      isCode ||= !isProse;
      if (isCode) {
        BLANK_LINE_BELOW.lastIndex = start + piece.length;
        const isParted = isAlone && BLANK_LINE_BELOW.test(text);
        const place = isAlone && line < FIRST_LINES ? [line, start === 0] : "";
        add(`${piece.replace(/^\s+(?=\*)/, "").trimEnd()} ${isParted} ${place}`, nesting, line);
        if (isAlone) runsOnTo = line + 1;
        if (isSuppression) suppressed.push(isAlone ? line + 1 : line);
      } else {
        prose.texts.push(words);
        prose.lines.push(line);
      }
      [start, line] = [start + piece.length + 1, line + 1];
    }
  }

  const [opening] = OPENING.exec(text) ?? [];
  if (opening) add(opening, 0, 0);
  for (const node of tree.root.children) write(node, 0);
  while (lines.length < texts.length) lines.push(lines.at(-1) ?? 0);
  for (const line of suppressed) {
    const [first, next] = [countBelow(lines, line), countBelow(lines, line + 1)];
    for (const edge of first < next ? [first, next - 1] : []) texts[edge] += "\n";
  }
  return tokens;
}

/** What counts on one line: no layout and no prose, and of a long string its part there. */
export function tokensOn(tree: Tree, line: number): string[] {
  const { start, end } = tree.spanOf(line);
  return tree.root.leavesIn({ start, end: end + 1 }).flatMap((leaf) => {
    const own = tree.text.slice(Math.max(start, leaf.start), Math.min(end + 1, leaf.end));
    if (leaf.type !== "comment") return leaf.isLayout ? [] : own;
    return readCommentLine(own).isProse ? [] : own.trim();
  });
}
