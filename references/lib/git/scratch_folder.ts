import { join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { reasonOf } from "../input/read_input.ts";

/** A temporary folder for what git would otherwise write in the repository. */
export interface ScratchFolder extends Disposable {
  /** Absolute, since git runs in another folder than this process. */
  readonly path: string;
  /** For any git that reads the working tree: the LFS clean filter stores what it reads. */
  readonly config: readonly string[];
}

export function scratchFolder(): ScratchFolder {
  const outer = makeFolder();
  const remove = (): void => Deno.removeSync(outer, { recursive: true });
  const listener = onExit(remove);
  // TMPDIR may lie in the working tree, and nothing under this name ever counts as untracked.
  const path = join(outer, ".git");
  Deno.mkdirSync(path);
  return {
    path,
    config: [`lfs.storage=${join(path, "lfs")}`],
    [Symbol.dispose]() {
      listener[Symbol.dispose]();
      remove();
    },
  };
}

function makeFolder(): string {
  const setting = Deno.env.get("TMPDIR");
  try {
    // Deno takes an empty TMPDIR for the current folder.
    const dir = setting === "" ? "/tmp" : undefined;
    return resolve(Deno.makeTempDirSync({ dir, prefix: "diff-recap-" }));
  } catch (error) {
    throw new RecapError(
      `cannot make a temporary folder in ${setting || "the usual place"}: ${reasonOf(error)}; ` +
        "set TMPDIR to a folder that can be written",
    );
  }
}

let pending = 0;
let watcher: ((isAnyPending: boolean) => void) | undefined;

/** Runs `cleanUp` if `Deno.exit`, which skips `finally`, comes before the result is disposed of. */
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
