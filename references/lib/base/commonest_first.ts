import { heaviestFirst } from "./heaviest_first.ts";

/** Each distinct text, with how often it comes. Ties keep their order. */
export function commonestFirst(texts: readonly string[]): [text: string, count: number][] {
  const counted = Array.from(
    Map.groupBy(texts, String),
    ([text, { length }]): [string, number] => [text, length],
  );
  return heaviestFirst(counted, ([, count]) => count);
}
