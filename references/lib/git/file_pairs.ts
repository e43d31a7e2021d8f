/** Changes whose content loads when it is asked for. What is asked together shares one git process. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { batched } from "../base/batched.ts";
import { once } from "../base/once.ts";
import type { Change } from "../recap/types.ts";
import { type Content, readBlobs } from "./blobs.ts";
import type { Comparison } from "./diff.ts";
import { applyHunks, parsePatch, type Patch } from "./hunks.ts";
import { LONGEST_HEADER, type PatchBytes, readPatches } from "./patches.ts";

/** Enough for a licence and the line after it. */
const GLIMPSE_BYTES = 2048;
const LARGEST_TEXT = 32 * 1024 * 1024;

/** A regular file of text, on one side of a change. */
export interface Side {
  readonly path: string;
  /** Its size and its first bytes. There are none if it cannot be read. */
  glimpse(): Promise<Content | undefined>;
  /** There is none if it is too large. */
  text(): Promise<string | undefined>;
}

export interface FilePair {
  readonly change: Change;
  /** Absent where the file is, and for a binary file, a link or a submodule. */
  readonly before?: Side;
  readonly after?: Side;
  patch(): Promise<Patch>;
  /** The new side's object id. For a file on disk, git works it out and does not store it. */
  newId(): Promise<string>;
}

interface Blob {
  readonly path: string;
  readonly id: string;
}

export function filePairs(comparison: Comparison, changes: readonly Change[]): FilePair[] {
  const { repository } = comparison;
  const patches = once(() => readPatches(comparison, changes, 1));
  const loader = (most: number): (blob: Blob) => Promise<Content | undefined> =>
    batched(async (blobs) => {
      const contents = new Map<Blob, Content>();
      await readBlobs(repository, blobs, most, (blob, content) => contents.set(blob, content));
      return contents;
    });
  const [loadStart, loadAll] = [loader(GLIMPSE_BYTES), loader(LARGEST_TEXT)];

  const stored = (blob: Blob): Side => ({
    path: blob.path,
    glimpse: once(() => loadStart(blob)),
    text: once(async () => {
      const content = await loadAll(blob);
      return content && content.size <= LARGEST_TEXT ? content.bytes.toString() : undefined;
    }),
  });

  /** Its text is made from the hunks, so that it is what git compared, after any filter. */
  const onDisk = (change: Change, before: Side | undefined, patch: FilePair["patch"]): Side => ({
    path: change.path,
    glimpse: once(() => Promise.resolve(glimpseOf(join(repository.cwd, change.path)))),
    text: once(async () => {
      const [old, { hunks, whole }] = await Promise.all([before ? before.text() : "", patch()]);
      return old !== undefined && whole ? applyHunks(old, hunks) : undefined;
    }),
  });

  const isStored = comparison.ends.head !== "worktree";
  return changes.map((change) => {
    const { path, oldPath = path, oldId } = change;
    const printed = async (): Promise<PatchBytes> => (await patches()).get(path) ?? NO_PATCH;
    const patch = once(async () => parsePatch(await printed()));
    const newId = async (): Promise<string> =>
      isStored
        ? change.newId
        : /^index \w+\.\.(\w+)/m.exec((await printed()).bytes.toString("latin1", 0, LONGEST_HEADER))
          ?.[1] ?? oldId;

    const isText = (mode: string): boolean => mode.startsWith("100") && !change.binary;
    const before = isText(change.oldMode) ? stored({ path: oldPath, id: oldId }) : undefined;
    const after = isStored ? stored({ path, id: change.newId }) : onDisk(change, before, patch);
    return { change, before, after: isText(change.newMode) ? after : undefined, patch, newId };
  });
}

const NO_PATCH = { bytes: Buffer.alloc(0), whole: false };

function glimpseOf(path: string): Content | undefined {
  try {
    using file = Deno.openSync(path);
    const bytes = Buffer.alloc(GLIMPSE_BYTES);
    return { size: file.statSync().size, bytes: bytes.subarray(0, file.readSync(bytes) ?? 0) };
  } catch {
    // It has gone since git looked, or its name is not text.
    return undefined;
  }
}
