/** Work that is done once, or once for many. */

/** Makes a function that does its work on the first call, and gives the same answer ever after. */
export function once<T>(work: () => T): () => T {
  let done: { readonly value: T } | undefined;
  return () => (done ??= { value: work() }).value;
}

interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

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
