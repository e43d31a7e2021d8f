/** Changes whose content loads when it is asked for. What is asked together shares one git. */
import { batched, once } from "../base/caching.ts";
import type { FileChange } from "../recap/types.ts";
import type { Comparison } from "./diff.ts";
import { applyHunks, parsePatch, readPatches } from "./hunks.ts";
import { type Content, readFiles } from "./snapshot.ts";

/** Enough for a licence and the line after it. */
const GLIMPSE_BYTES = 2048;
/** The bytes that a glimpse keeps, so that git need not be asked for most texts a second time. */
const MOST_KEPT = { each: 512 * 1024, all: 64 * 1024 * 1024 };
const LARGEST_TEXT = 32 * 1024 * 1024;

/** Where all the pairs of one change get their content. */
interface Loaders {
  /** Whether the working tree is the new side. */
  readonly isOnDisk: boolean;
  readonly patches: () => ReturnType<typeof readPatches>;
  readonly text: (side: Side) => Promise<string | undefined>;
}

export function filePairs(comparison: Comparison, changes: readonly FileChange[]): FilePair[] {
  const { repository, ends, printed } = comparison;
  const loaders: Loaders = {
    isOnDisk: ends.head === "worktree",
    patches: once(async () => printed ?? await readPatches(comparison, 1, changes)),
    text: batched(async (sides) => {
      const texts = new Map<Side, string>();
      await readFiles(repository, sides, LARGEST_TEXT, (side, { size, bytes }) => {
        if (size <= LARGEST_TEXT) texts.set(side, bytes.toString());
      });
      return texts;
    }),
  };
  return changes.map((change) => new FilePair(change, loaders));
}

/** Hands over the size and the first bytes of each side that can be read. */
export async function glimpse(
  { repository }: Comparison,
  sides: readonly Side[],
  take: (side: Side, start: Content) => void,
): Promise<void> {
  let room = MOST_KEPT.all;
  await readFiles(repository, sides, MOST_KEPT.each, (side, { size, bytes }) => {
    if (side.id && size === bytes.length && (room -= size) >= 0) side.keep(bytes.toString());
    take(side, { size, bytes: bytes.subarray(0, GLIMPSE_BYTES) });
  });
}

/** A class, because a change may have 100,000 files, and closures for each would fill memory. */
export class FilePair {
  /** Absent where the file is, and for a binary file, a link or a submodule. */
  readonly before?: Side;
  readonly after?: Side;

  constructor(readonly change: FileChange, private readonly loaders: Loaders) {
    const { path, oldPath = path, oldId, newId, oldMode, newMode, binary } = change;
    const isText = (mode: string): boolean => mode.startsWith("100") && !binary;
    if (isText(oldMode)) this.before = new Side(oldPath, oldId, loaders.text);
    if (!isText(newMode)) return;
    this.after = loaders.isOnDisk
      ? new Side(path, undefined, () => this.#patched())
      : new Side(path, newId, loaders.text);
  }

  /** The patch is parsed at each call, since those of a large change would fill memory. */
  async patch() {
    return parsePatch((await this.loaders.patches())(this.change));
  }

  /** The new side's object id. For a file on disk, git works it out and does not store it. */
  async newId(): Promise<string> {
    if (!this.loaders.isOnDisk) return this.change.newId;
    const { raw } = (await this.loaders.patches())(this.change);
    return /^index \w+\.\.(\w+)/m.exec(raw)?.[1] ?? this.change.oldId;
  }

  /** A file on disk is made from its hunks, so that it is what git compared, after any filter. */
  async #patched(): Promise<string | undefined> {
    const [old, { hunks, whole }] = await Promise.all([this.before?.text() ?? "", this.patch()]);
    return old !== undefined && whole ? applyHunks(old, hunks) : undefined;
  }
}

/** A regular file of text, on one side of a change. One that is on disk has no id. */
export class Side {
  #text?: Promise<string | undefined>;

  constructor(
    readonly path: string,
    readonly id: string | undefined,
    private readonly load: Loaders["text"],
  ) {}

  /** A file that is too large has no text. */
  text(): Promise<string | undefined> {
    return this.#text ??= this.load(this);
  }

  keep(text: string): void {
    this.#text = Promise.resolve(text);
  }
}
