/** A tree without its layout. Two streams are the same only for the same program, or the same data. */
import { countBelow, remember } from "../base/collections.ts";
import { anyOf } from "../base/text.ts";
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

// A comment is only for people, or else a tool may obey it. No list of directives is ever complete,
// so this goes by shape, and what does not look like prose is code.

const ignoringCase = (...patterns: RegExp[]): RegExp => new RegExp(anyOf(...patterns), "iu");

/** What opens a line of a comment, and what closes its last. Rust's `//!` documents a module. */
const SIGNS = /^\s*(\/\/(?:\/|!(?= |$))?|#+(?= |$)|#|\/\*+(?!\/)|\*(?!\/))?(.*?)(\*+\/)?\s*$/s;

/** Nothing, or a rule across the page. */
const WORDLESS = /^(?:[-=*#_/+.\s]{4,}|-*|[^\0-\x7f\p{L}]+)$/u;

/** A word, a number or a quotation, perhaps after a bullet or a bracket. */
const LEAD =
  /^(?:[-*] |[-=*#]{2,} )?\(?(?:["'“]|\[?`(?!`)|\p{L}[\p{L}\p{M}\d_'’./-]*(?:\(\))?(?:[.,;!?)"]*(?: |$)|[^\0-\x7f])|\d)/u;

/** Leads that are words, and yet start no sentence: `SBATCH`, `pyre-fixme`, Go's `//export`. */
const TOOLS_LEAD = /^(?:\p{Lu}[\p{Lu}\d_]+(?!\p{L})|[a-z\d]+-[a-z])/u;
const GO_PRAGMA = /^\s*\/\/(?:export|extern|line|sys(?:nb)?)\s/;

/** What turns a check off, wherever it stands: `istanbul ignore`, `noqa`, `pragma: no cover`. */
const SUPPRESSION = ignoringCase(
  /(?:^[^\s,]+ |\w[-:_] ?)(?:ignore|disable|enable|suppress|restore|skip)(?![a-z])/,
  /\w[-:_] ?(?:expect-|allow\b|excl_|fixme|no[ -]?c[ho])/,
  /^\S+ (?:on|off)$|^(?:lgtm|falls? ?thr(?:ough|u))\b|^no default$/,
  // Of the words that begin with "no", these are English.
  /\bno(?![tnrwvm]|de|body|is|o[np]|un|pe\b)[a-z]{2}/,
);

const NEVER_IN_PROSE = ignoringCase(
  // A tag, a second comment, a setting or a statement.
  /\s@[a-z]|\s#\s*[a-z]|\w:[a-z]|[a-z]=\S|^\S+ [-+]?= |-\*-|[{}]$|\);$/,
  // `key: value` ends the line, or has a short key that begins it.
  /^\S+(?: [a-z-]+)?:(?: |$)|\w: [\w-]+$/,
  // A word with only a quotation, as in Go's `want "unused"`.
  /^[a-z]+ ["`].*["`]$/,
  // These pass for prose. Python, ESLint, Databricks and what folds generated files read them.
  /coding[:=]|^(?:eslint|globals?|exported) [\w$]+(?:[,:]|$)|^Databricks notebook/,
  /generated|do not edit/,
);

/** What may end a comment unseen, or turn the text after it round. */
const UNSEEN = /[^\P{Cc}\t]|[\u2028-\u202e\u2066-\u2069]|\\u+[\da-f]{4}/iu;

/** Nobody writes a longer line of prose, and the patterns would be slow on it. */
const LONGEST = 2000;

interface CommentLine {
  /** The line's signs and words, the same however they are spaced. */
  readonly text: string;
  readonly isProse: boolean;
  /** A suppression bears on the line that it ends, or on the next. */
  readonly isSuppression: boolean;
}

/**
 * One line of a comment, with its signs.
 *
 * ```ts
 * assert.ok(readCommentLine("# Waits for the lock.").isProse);
 * assert.ok(!readCommentLine("#SBATCH --gpus=1").isProse);
 * ```
 */
export function readCommentLine(line: string): CommentLine {
  if (line.length > LONGEST) return { text: line, isProse: false, isSuppression: false };
  const [, opening = "", inside = "", closing = ""] = SIGNS.exec(line) ?? [];
  const body = inside.trim();
  const words = body.replace(/`[^`]+`/g, "`a`").replace(/<?https?:\S+/g, "link");
  const isSuppression = SUPPRESSION.test(words);
  // Rust runs what is indented in its documentation.
  const isExample = /^\/\/[/!]$/.test(opening) && /^(?: {4}| ?\t)/.test(inside);
  const isProse = WORDLESS.test(body) ||
    LEAD.test(words) && !TOOLS_LEAD.test(words) && !NEVER_IN_PROSE.test(words) &&
      !isSuppression && !isExample && !GO_PRAGMA.test(line) && !UNSEEN.test(inside);
  return { text: `${opening} ${body} ${closing}`, isProse, isSuppression };
}
