/** Lists: ranking, searching and thinning them. */

/** Sorts by falling weight; equals keep their order. */
export function heaviestFirst<T>(items: readonly T[], weigh: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, weight: weigh(item) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ item }) => item);
}

/** Each distinct text, with how often it comes. Ties keep their order. */
export function commonestFirst(texts: readonly string[]): [text: string, count: number][] {
  const counted = Array.from(
    Map.groupBy(texts, String),
    ([text, { length }]): [string, number] => [text, length],
  );
  return heaviestFirst(counted, ([, count]) => count);
}

/** Of the items that share a key, the first. They keep their order. */
export function firstOfEach<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...Map.groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

/** How many of a sorted list's numbers are below a value. */
export function countBelow(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
