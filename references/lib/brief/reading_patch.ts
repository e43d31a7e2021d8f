/** The passages that have lines to read, in order: `--format patch`, on which the brief builds. */
import { Buffer, isUtf8 } from "node:buffer";
import type { Both, SideName } from "../base/collections.ts";
import { pathsOf } from "../base/paths.ts";
import { firstFew, shownPath, visible } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { eachLine, type Hunk, parsePatch, readPatches } from "../git/file_pairs.ts";
import type { Gated, RecapResult } from "../protocol.ts";
import { type Kind, MOST_STATED, type Recap } from "../recap/types.ts";

/** Lines of context, as many as `git diff` gives. */
export const CONTEXT = 3;

export const SIGNS = { before: "-", after: "+" } as const;

/** A line of a hunk, as `eachLine` hands it over. */
export type PlacedLine = Both<number> & { readonly side?: SideName; readonly text: string };

/** A hunk's lines, with the changed ones that stand together in one list, and each other alone. */
export function runsIn(hunk: Hunk): PlacedLine[][] {
  const runs: PlacedLine[][] = [];
  eachLine(hunk, (side, text, numbers) => {
    if (!side || !runs.at(-1)?.[0]?.side) runs.push([]);
    runs.at(-1)?.push({ side, text, ...numbers });
  });
  return runs;
}

export function isToRead(file: ChangedFile, line: PlacedLine): boolean {
  return line.side !== undefined && file.causes.isToRead(line.side, line[line.side]);
}

/** Each stretch of `lines` that is within `reach` of a wanted one. */
export function passagesIn(
  lines: readonly PlacedLine[],
  isWanted: (line: PlacedLine) => boolean,
  reach: number,
): PlacedLine[][] {
  const spans: { start: number; end: number }[] = [];
  lines.forEach((line, at) => {
    if (!isWanted(line)) return;
    const last = spans.at(-1);
    if (last && at - reach <= last.end) last.end = at + reach + 1;
    else spans.push({ start: Math.max(0, at - reach), end: at + reach + 1 });
  });
  return spans.map(({ start, end }) => lines.slice(start, end));
}

/** A line of the list may stand for a sweep, of which a few files show enough. */
const FILES_TO_A_LINE = 3;

const KINDS_IN_ORDER: readonly Kind[] = ["source", "tests", "config", "docs"];

/** The files of the list's facts, then the others by kind. */
export function inReadingOrder(files: readonly ChangedFile[], { derived }: Recap): ChangedFile[] {
  const stated = derived?.statements.slice(0, MOST_STATED)
    .flatMap(({ facts }) => [...new Set(facts.map(({ path }) => path))].slice(0, FILES_TO_A_LINE));
  const leading = (stated ?? []).flatMap((path) =>
    files.find(({ git }) => path && pathsOf(git).includes(path)) ?? []
  );
  const byKind = KINDS_IN_ORDER.flatMap((kind) => files.filter((file) => file.kind === kind));
  return [...new Set([...leading, ...byKind, ...files])];
}

/** A unified diff of only the edits that have lines to read. */
export async function readingPatch(gated: Gated): Promise<Omit<RecapResult, "data">> {
  const { recap, comparison, change } = gated;
  const toRead = change?.files.filter(({ causes }) => causes.totals.read > 0) ?? [];
  const wanted = inReadingOrder(toRead, recap);
  if (!comparison || wanted.length === 0) {
    const warnings = [recap.noDiff?.cause ?? "no line needs reading"];
    return { output: "", bytes: new Uint8Array(), warnings };
  }
  const printed = await readPatches(comparison, CONTEXT, wanted.map(({ git }) => git));
  const lines = wanted.filter(({ git }) => printed(git).whole).flatMap((file) => {
    // Unless it was examined, a patch is git's own, which for a change of type has two headers.
    if (file.blocks.length === 0) return printed(file.git).raw.split("\n");
    const { header, hunks } = parsePatch(printed(file.git), "raw");
    return header.concat(hunks.flatMap((hunk) => linesToRead(file, hunk)));
  });
  const cut = wanted.filter(({ git }) => !printed(git).whole);
  const tooLarge = firstFew(cut.map(({ path }) => shownPath(path)));
  return {
    output: lines.map((line) => `${harmless(asText(line))}\n`).join(""),
    bytes: Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1"),
    warnings: tooLarge ? [`too large to show, and to be read whole: ${tooLarge}`] : [],
  };
}

/** An edit with nothing to read is left as it was, and so may serve as another's context. */
function linesToRead(file: ChangedFile, hunk: Hunk): string[] {
  const lines = runsIn(hunk).flatMap((run) =>
    run.some((line) => isToRead(file, line))
      ? run
      : run.filter(({ side }) => side !== "after").map((line) => ({ ...line, side: undefined }))
  );
  return passagesIn(lines, ({ side }) => side !== undefined, CONTEXT).flatMap((passage) => [
    `@@ ${rangeOf(passage, "before")} ${rangeOf(passage, "after")} @@` +
    hunk.header.replace(/^@@.*?@@/, ""),
    ...passage.flatMap(({ side, text }) => {
      const signed = (side ? SIGNS[side] : " ") + text;
      return text.endsWith("\n") ? signed.slice(0, -1) : [signed, "\\ No newline at end of file"];
    }),
  ]);
}

/** `-12,7`, as a hunk's header has it. */
function rangeOf(lines: readonly PlacedLine[], side: SideName): string {
  const { length } = lines.filter((line) => (line.side ?? side) === side);
  const first = (lines[0]?.[side] ?? 0) + (length > 0 ? 1 : 0);
  return SIGNS[side] + (length === 1 ? first : `${first},${length}`);
}

/** A line that is not UTF-8 has its bytes spelled out, as in `caf<E9>`, so that a change shows. */
function asText(raw: string): string {
  const bytes = Buffer.from(raw, "latin1");
  const spelt = (byte: string): string => `<${byte.charCodeAt(0).toString(16).toUpperCase()}>`;
  return isUtf8(bytes) ? bytes.toString() : raw.replace(/[\x80-\xff]/g, spelt);
}

/** A terminal would obey an escape sequence. What only lays text out is kept. */
function harmless(line: string): string {
  return line.replace(/[^\t\f\ufeff\r]+|\r(?!$)/g, visible);
}
