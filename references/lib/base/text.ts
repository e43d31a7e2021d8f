/** Other people's words, made safe to print. */

/** Characters that a terminal or a browser obeys instead of showing, and those XML forbids. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** Spells out each unprintable character, as in `<U+202E>`. */
export function visible(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (char) => `<U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

/**
 * Puts text on one line, with single spaces and nothing unprintable.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(oneLine(" ring\n  the \x07"), "ring the <U+0007>");
 * ```
 */
export function oneLine(text: string): string {
  return visible(text.replace(/[\t\n\r\p{Zs}]+/gu, " ")).trim();
}

/** `1 file`, `2 files`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few items, then how many are left: `a, b and 7 more`. */
export function firstFew(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
