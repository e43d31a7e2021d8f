/**
 * Tells a comment that is only for people from one that a tool may obey. No list of directives is
 * ever complete, so this goes by shape, and what does not look like prose is code.
 */
import { anyOf } from "../base/text.ts";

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

export interface CommentLine {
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
 * import assert from "node:assert/strict";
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
