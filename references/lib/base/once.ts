/** Makes a function that does its work on the first call, and gives the same answer ever after. */
export function once<T>(work: () => T): () => T {
  let done: { readonly value: T } | undefined;
  return () => (done ??= { value: work() }).value;
}
