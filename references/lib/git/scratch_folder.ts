import { join } from "node:path";
import { onExit } from "./on_exit.ts";

/** A temporary folder for what git would otherwise write in the repository. */
export interface ScratchFolder extends Disposable {
  readonly path: string;
  /** For any git that reads the working tree: the LFS clean filter stores what it reads. */
  readonly config: readonly string[];
}

export function scratchFolder(): ScratchFolder {
  const path = Deno.makeTempDirSync({ prefix: "diff-recap-" });
  const remove = (): void => Deno.removeSync(path, { recursive: true });
  const listener = onExit(remove);
  return {
    path,
    config: [`lfs.storage=${join(path, "lfs")}`],
    [Symbol.dispose]() {
      listener[Symbol.dispose]();
      remove();
    },
  };
}
