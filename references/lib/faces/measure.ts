/** How many terminal columns a text takes. */
export type Measure = (text: string) => number;

/** Latin, Greek and Cyrillic letters and the faces' own signs: one column each. */
const NARROW = /^[\t\n -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027→−Σ✓◆◌┌└↳─]*$/;

/** A measure that is right for `texts`. The library is slow to load, so it waits for a need. */
export async function measureFor(texts: readonly string[]): Promise<Measure> {
  if (texts.every((text) => NARROW.test(text))) return (text) => text.length;
  const { default: stringWidth } = await import("string-width");
  return (text) => NARROW.test(text) ? text.length : stringWidth(text);
}

/** The greatest size among some items, of which there may be too many for `Math.max`. */
export function greatest<T>(items: readonly T[], sizeOf: (item: T) => number): number {
  return items.reduce((most, item) => Math.max(most, sizeOf(item)), 0);
}

export function padded(text: string, width: number, measure: Measure): string {
  return text + " ".repeat(Math.max(0, width - measure(text)));
}

/** Splits text after as many characters as fit in `width`, and never before the first. */
function splitAt(text: string, width: number, measure: Measure): [string, string] {
  let head = "";
  for (const char of text) {
    if (head && measure(head + char) > width) break;
    head += char;
  }
  return [head, text.slice(head.length)];
}

/** Text cut to `width`, with an ellipsis where it was cut. */
export function clipped(text: string, width: number, measure: Measure): string {
  return measure(text) <= width ? text : `${splitAt(text, width - measure("…"), measure)[0]}…`;
}

/** Keeps the end, which is the telling part of a path, and of its folders only whole words. */
export function clippedAtStart(text: string, width: number, measure: Measure): string {
  const reversed = (own: string): string => [...own].reverse().join("");
  const cut = reversed(clipped(reversed(text), width, measure));
  return cut === text ? text : cut.replace(/^…[^/_ -]+(?=\S*\/)/, "…");
}

/**
 * Breaks text into lines of at most `width`: after a late dot, or at a space, or after a slash.
 *
 * ```ts
 * assert.deepEqual(wrapped("water on a timer", 8, (text) => text.length), ["water on", "a timer"]);
 * ```
 */
export function wrapped(text: string, width: number, measure: Measure): string[] {
  const lines: string[] = [];
  for (let rest = text; rest;) {
    const [head, tail] = splitAt(rest, width, measure);
    const dot = rest.lastIndexOf(" · ", head.length - 2) + 2;
    const space = Math.max(0, rest.lastIndexOf(" ", head.length));
    const gap = dot > Math.max(2, head.length / 2) ? dot : space || head.lastIndexOf("/") + 1;
    const end = tail && gap || head.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return lines;
}
