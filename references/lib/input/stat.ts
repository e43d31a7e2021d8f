/** For code that every run loads, which `node:fs` would slow by some milliseconds. */

export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory ?? false;
}

/** Zero for what is not there. */
export function modifiedAt(path: string): number {
  return statOf(path)?.mtime?.getTime() ?? 0;
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return undefined;
  }
}
