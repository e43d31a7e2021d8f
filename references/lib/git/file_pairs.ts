/** Changes whose content loads when it is asked for. What is asked together shares one git. */
import type { Buffer } from "node:buffer";
import { batched, type Both, once, type SideName } from "../base/collections.ts";
import { decode, gitQuoted, rawPath } from "../base/paths.ts";
import type { FileChange } from "../recap/types.ts";
import { type Comparison, diff, type Printed } from "./diff.ts";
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

export interface Hunk {
  readonly header: string;
  /** Each with its sign, and with no line feed. */
  readonly lines: readonly string[];
}

/** Lines that follow one another on one side. The file's first line is 0. */
export interface LineRun {
  readonly start: number;
  /** Each with its line ending, if it has one. */
  readonly lines: readonly string[];
}

/** Removed lines and the added lines that replace them, with no unchanged line between. */
export type Block = Both<LineRun>;

/**
 * The lines above the first hunk, the hunks, and whether those are all of them.
 *
 * @param form In the raw form each byte is one character, so that none is lost.
 */
export function parsePatch({ raw, whole }: Printed, form?: "raw") {
  const text = form || !/[\x80-\xff]/.test(raw) ? raw : decode(raw);
  const header: string[] = [];
  const hunks: { header: string; lines: string[] }[] = [];
  let lines = header;
  for (const line of text.split("\n")) {
    if (line.startsWith("@@")) hunks.push({ header: line, lines: lines = [] });
    else if (line.startsWith("diff ")) (lines = header).push(line);
    else lines.push(line);
  }
  return { header, hunks, whole };
}

/**
 * Hands over each line of a hunk: the side that alone has it, if any; its text, with its line
 * ending; and on each side its number, or that of the line which follows it there.
 */
export function eachLine(
  { header, lines }: Hunk,
  take: (side: SideName | undefined, text: string, numbers: Both<number>) => void,
): void {
  // A side with no lines is numbered by the line above it.
  const [before = 0, after = 0] = header.split(" ", 3).slice(1)
    .map((side) => Math.abs(parseInt(side)) - (side.endsWith(",0") ? 0 : 1));
  const numbers = { before, after };
  lines.forEach((line, at) => {
    if (line[0] === "\\") return;
    const side = line[0] === "-" ? "before" : line[0] === "+" ? "after" : undefined;
    take(side, line.slice(1) + (lines[at + 1]?.[0] === "\\" ? "" : "\n"), numbers);
    if (side !== "after") numbers.before++;
    if (side !== "before") numbers.after++;
  });
}

export function blocksIn(hunk: Hunk): Block[] {
  const blocks: Block[] = [];
  let open: Both<{ start: number; lines: string[] }> | undefined;
  eachLine(hunk, (side, text, numbers) => {
    if (side && !open) {
      // Made by `both`, this many long-lived objects would slow the collection of all its others.
      const { before, after } = numbers;
      open = { before: { start: before, lines: [] }, after: { start: after, lines: [] } };
      blocks.push(open);
    }
    if (side) open?.[side].lines.push(text);
    else open = undefined;
  });
  return blocks;
}

/** The new side of a file, from its old side and all of its hunks. */
export function applyHunks(text: string, hunks: readonly Hunk[]): string {
  const old = text.split(/(?<=\n)/);
  let [result, at] = ["", 0];
  for (const { before, after } of hunks.flatMap(blocksIn)) {
    result += old.slice(at, before.start).join("") + after.lines.join("");
    at = before.start + before.lines.length;
  }
  return result + old.slice(at).join("");
}

/** Every line of a hunk starts with a sign or a space, so none can pass for a header. */
const HEADER = "\ndiff --git ";

/** A patch that is too large, or comes after too many, keeps only its start. */
const MOST_BYTES = { each: 32 * 1024 * 1024, all: 64 * 1024 * 1024 };

/** Room for two of the longest paths, fully escaped. */
const LONGEST_HEADER = 40_000;

const NAMING = ["--full-index", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short"];

/**
 * Each change's patch, from one git process. No file costs more memory than `MOST_BYTES`.
 *
 * @param context Lines around each change. With none, git may count other lines than its numstat.
 * @param wanted The only changes to keep.
 */
export async function readPatches(
  comparison: Comparison,
  context: 1 | 3,
  wanted?: readonly FileChange[],
): Promise<(change: FileChange) => Printed> {
  const wantedNames = wanted && new Set(wanted.map(namesOf));
  const byNames = new Map<string, Printed>();
  let held = 0;

  function keep(patch: string): void {
    const names = patch.slice(0, LONGEST_HEADER).split("\n", 1).join();
    if (wantedNames?.has(names) === false || !names) return;
    // A change of type comes as two patches with one header.
    const earlier = byNames.get(names);
    const fits = patch.length <= MOST_BYTES.each && held + patch.length <= MOST_BYTES.all;
    // A slice that is not copied would keep all the rest in memory.
    const kept = fits ? patch : structuredClone(patch.slice(0, LONGEST_HEADER));
    const raw = earlier ? earlier.raw + HEADER + kept : HEADER.slice(1) + kept;
    byNames.set(names, { raw, whole: fits && earlier?.whole !== false });
    held += kept.length;
  }

  // A header may be split between two chunks, so the end of each waits for the next.
  let [open, waiting] = ["", "\n"];
  function onOutput(chunk: Buffer): void {
    const parts = (waiting + chunk.toString("latin1")).split(HEADER);
    const last = parts.pop() ?? "";
    for (const part of parts) {
      keep(open + part);
      open = "";
    }
    if (open.length <= MOST_BYTES.each) open += last.slice(0, -HEADER.length);
    waiting = last.slice(-HEADER.length);
  }

  await diff(comparison, [`-U${context}`, "--inter-hunk-context=0", ...NAMING], { onOutput });
  keep(open + waiting.slice(0, -1));
  return (change) => byNames.get(namesOf(change)) ?? { raw: "", whole: false };
}

/** `a/old b/new`, as a patch's header has them. */
function namesOf({ path, oldPath = path }: FileChange): string {
  return `${gitQuoted(`a/${rawPath(oldPath)}`)} ${gitQuoted(`b/${rawPath(path)}`)}`;
}

/** By path, each file's own change, without context or places, which a rebase moves. */
export async function ownChanges(comparison: Comparison, changes: readonly FileChange[]) {
  const printed = await readPatches(comparison, 1, changes);
  return new Map(changes.map((change) => {
    const { path, status, newMode, newId, binary } = change;
    const { hunks, whole } = parsePatch(printed(change));
    const own = hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)));
    return [path, [status, newMode, ...whole && !binary ? own : [newId]].join("\n")];
  }));
}
