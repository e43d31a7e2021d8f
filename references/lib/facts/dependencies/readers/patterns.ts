/** For formats that are read by pattern, since no small library parses them. */
import { countBelow } from "../../../base/lists.ts";

/** What each match of a pattern gives, from its groups and its offset. */
export function matched<T>(
  text: string,
  pattern: RegExp,
  read: (groups: string[], at: number) => T | T[],
): T[] {
  return [...text.matchAll(pattern)].flatMap((match) => read(match, match.index));
}

/**
 * A text for patterns to read, which must have its format's mark. Some patterns take time by the
 * square of a line's length, so a line that no person or tool writes is refused too.
 */
export function checked(text: string, mark = /^/): string {
  if (mark.test(text) && text.split("\n").every(({ length }) => length < 10_000)) return text;
  throw new SyntaxError("not of this format");
}

/** Takes out comments and the like, and keeps every offset. */
export function without(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => found.replace(/./g, " "));
}

/** Gives the match of a pattern that an offset lies in. */
export function around(pattern: RegExp, text: string): (at: number) => RegExpExecArray | undefined {
  const all = [...text.matchAll(pattern)];
  const starts = all.map(({ index }) => index);
  return (at) => {
    const last = all[countBelow(starts, at + 1) - 1];
    return last && at < last.index + last[0].length ? last : undefined;
  };
}
