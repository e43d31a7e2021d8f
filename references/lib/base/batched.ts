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
