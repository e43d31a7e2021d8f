/**
 * Runs `cleanUp` if the process exits before the result is disposed of. `Deno.exit` skips
 * `finally` blocks, and it is how an interrupted run ends.
 */
export function onExit(cleanUp: () => void): Disposable {
  addEventListener("unload", cleanUp);
  return { [Symbol.dispose]: () => removeEventListener("unload", cleanUp) };
}
