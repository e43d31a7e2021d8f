/** Keeps other people's text literal once GitHub has rendered it. */

/** A word with nothing in it that Markdown, or GitHub after it, gives a meaning to. */
const PLAIN_WORD =
  /^(?:[("'“‘]*[\p{L}\p{N}\p{M}.°][\p{L}\p{N}\p{M}\p{Pd}'’,.;/+=%?!°()、。，]*["”:]?[.,;)°]*|[→—–·])$/u;
/** Plain letters that GitHub links all the same: an address, an issue, a commit. */
const LINKED = /\bwww\.|\bgh-\d|\b(?=[a-f]*\d)[\da-f]{7,}\b/i;
/** At the start of a line, this begins a list. */
const LIST_MARKER = /^\d+[.)]$/;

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
      PLAIN_WORD.test(word) && !LINKED.test(word) && !(at === 0 && LIST_MARKER.test(word))
        ? word
        : codeSpan(word),
  );
}

export function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  // Markdown strips one space from each end of a span that has both.
  const pad = /^`|`$|^ .*[^ ].* $/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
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
