/** Small tools for lists, for work that is done once, and for the two sides of a change. */

export function sumOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** Sorts by falling weight; equals keep their order. */
export function heaviestFirst<T>(items: readonly T[], weigh: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, weight: weigh(item) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ item }) => item);
}

/** Each distinct text, with how often it comes. Ties keep their order. */
export function commonestFirst(texts: readonly string[]): [text: string, count: number][] {
  const groups = heaviestFirst([...Map.groupBy(texts, String)], ([, same]) => same.length);
  return groups.map(([text, same]) => [text, same.length]);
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

/** Makes a function that does its work on the first call, and gives the same answer ever after. */
export function once<T>(work: () => T): () => T {
  let done: { readonly value: T } | undefined;
  return () => (done ??= { value: work() }).value;
}

type Store<K, V> = Pick<Map<K, V>, "get"> & { set(key: K, value: V): unknown };

/** The value under `key`, made and stored first if there is none. Older Denos lack `getOrInsert`. */
export function remember<K, V>(store: Store<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = store.get(key);
  if (value === undefined) store.set(key, value = make());
  return value;
}

/** Makes a function that loads one thing. All that are asked for together share one call. */
export function batched<Key, Value>(
  loadAll: (keys: readonly Key[]) => Promise<ReadonlyMap<Key, Value>>,
): (key: Key) => Promise<Value | undefined> {
  let batch: { keys: Set<Key>; loaded: Promise<ReadonlyMap<Key, Value>> } | undefined;
  return async (key) => {
    if (!batch) {
      const keys = new Set<Key>();
      const loaded = new Promise((resolve) => setTimeout(resolve)).then(() => {
        batch = undefined;
        return loadAll([...keys]);
      });
      batch = { keys, loaded };
    }
    batch.keys.add(key);
    return (await batch.loaded).get(key);
  };
}

export const SIDES = ["before", "after"] as const;

export type SideName = typeof SIDES[number];

export type Both<T> = Readonly<Record<SideName, T>>;

export function both<T>(make: (side: SideName) => T): Both<T> {
  return { before: make("before"), after: make("after") };
}

export function otherSide(side: SideName): SideName {
  return side === "before" ? "after" : "before";
}

/** The items that pass a test, and the others. */
export function parted<T>(items: readonly T[], test: (item: T) => unknown): [T[], T[]] {
  const groups = Map.groupBy(items, (item) => Boolean(test(item)));
  return [groups.get(true) ?? [], groups.get(false) ?? []];
}

/** How many items two lists share at their start, and then how many of the rest at their end. */
export function sharedEnds<T>({ before, after }: Both<readonly T[]>, same = Object.is) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && same(before[head], after[head])) head++;
  while (head + tail < most && same(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return { head, tail };
}
