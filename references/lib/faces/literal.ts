/** Keeps other people's text literal once GitHub has rendered it. */

import type { Text } from "../view/document.ts";

/** What Markdown gives a meaning to, and the starts of mentions, issues, emoji and maths. */
const SYNTAX = /[\\`*_~[\]<>|#@$]|[&:]./;
/** Plain letters that a host links all the same: an address, an issue, a request, a commit. */
const LINKED = /www\.|\bgh-\d|[!%]\w|\b(?=[a-f]*\d)[\da-f]{7,}\b/i;
/** At the start of a line: a list, a rule, or one of GitLab's quick actions. */
const OPENER = /^(?:\d+[.)]|[-+=]+|\/.*)$/;

const GUARDS = { own: String, words: literal, code: codeSpan };

/** Spans as inline Markdown. */
export function inline(text: Text): string {
  return text.map(({ role, text, strong }) =>
    strong ? `**${GUARDS[role](text)}**` : GUARDS[role](text)
  ).join("");
}

/**
 * Puts code spans round the words that need them. A backslash would not do: it stops no mention.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(literal("fixes #12 in Map<T>"), "fixes `#12` in `Map<T>`");
 * ```
 */
export function literal(text: string): string {
  return text.replace(
    /[^ ]+/g,
    (word, at: number) =>
      SYNTAX.test(word) || LINKED.test(word) || at === 0 && OPENER.test(word)
        ? codeSpan(word)
        : word,
  );
}

function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  // Markdown strips one space from each end of a span that has both.
  const pad = /^`|`$|^ .*[^ ].* $/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
}

/** What a code span shows. */
function spanText(span: string): string {
  const inside = span.replace(/^(`+)(.*)\1$/s, "$2");
  return /^ .*[^ ].* $/s.test(inside) ? inside.slice(1, -1) : inside;
}

/** Lines in a code fence that none of them can close. */
export function fenced(lines: readonly string[]): string {
  const body = lines.join("\n");
  const ticks = backticksAround(body, 3);
  return `${ticks}\n${body}\n${ticks}`;
}

function backticksAround(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** A row of a table, from cells that `inline` made. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map(escapePipes).join(" | ")} |`;
}

/**
 * A pipe ends a cell even in a code span, which is where every pipe is by now. After a backslash
 * no escape survives there, so the span is closed round the pipe.
 */
function escapePipes(cell: string): string {
  if (!cell.includes("|")) return cell;
  return cell.replace(/(`+)(.+?)(?<!`)\1(?!`)/g, (span, _ticks, inside: string) => {
    const pieces = inside.includes("\\|") ? spanText(span).split("|") : [];
    const rebuilt = pieces.map((piece) => piece && codeSpan(piece)).join("|");
    return (rebuilt || span).replaceAll("|", "\\|");
  });
}
