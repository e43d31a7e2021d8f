/** `Deno.exit` skips `finally` blocks, and it is how an interrupted run ends. */

let pending = 0;
let watcher: ((isAnyPending: boolean) => void) | undefined;

/** Runs `cleanUp` if the process exits before the result is disposed of. */
export function onExit(cleanUp: () => void): Disposable {
  addEventListener("unload", cleanUp);
  if (pending++ === 0) watcher?.(true);
  return {
    [Symbol.dispose]() {
      removeEventListener("unload", cleanUp);
      if (--pending === 0) watcher?.(false);
    },
  };
}

/** Tells `listener` whenever there comes to be something to clean up, or nothing. */
export function watchCleanUps(listener: typeof watcher): void {
  watcher = listener;
}
