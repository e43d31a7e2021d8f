/** `--format patch`: a unified diff of only the edits that have lines to read. */
import { Buffer, isUtf8 } from "node:buffer";
import { shownPath } from "../base/paths.ts";
import type { SideName } from "../base/sides.ts";
import { firstFew, visible } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { type Hunk, parsePatch, type PlacedLine, readPatches, runsIn } from "../git/hunks.ts";
import type { Gated, RecapResult } from "../protocol.ts";
import { CONTEXT, inReadingOrder, isToRead, passagesIn, SIGNS } from "./passages.ts";

export async function readingPatch(
  { recap, comparison, change }: Gated,
): Promise<Omit<RecapResult, "data">> {
  const wanted = inReadingOrder(
    change?.files.filter(({ causes }) => causes.totals.read > 0) ?? [],
    recap,
  );
  if (!comparison || wanted.length === 0) {
    const warnings = [recap.noDiff?.cause ?? "no line needs reading"];
    return { output: "", bytes: new Uint8Array(), warnings };
  }
  const printed = await readPatches(comparison, wanted.map(({ git }) => git), CONTEXT);
  const tooLarge: string[] = [];
  const lines = wanted.flatMap((file) => {
    const { path } = file.git;
    const bytes = printed.get(path);
    if (!bytes?.whole) {
      tooLarge.push(shownPath(path));
      return [];
    }
    // Unless it was examined, a patch is git's own, which for a change of type has two headers.
    if (file.blocks.length === 0) return bytes.bytes.toString("latin1").split("\n").slice(0, -1);
    const { header, hunks } = parsePatch(bytes, "latin1");
    return header.concat(hunks.flatMap((hunk) => linesToRead(file, hunk)));
  });
  return {
    output: lines.map((line) => `${harmless(asText(line))}\n`).join(""),
    bytes: Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1"),
    warnings: tooLarge.length > 0
      ? [`too large to show, and to be read whole: ${firstFew(tooLarge)}`]
      : [],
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
  if (isUtf8(bytes)) return bytes.toString();
  return raw.replace(
    /[\x80-\xff]/g,
    (byte) => `<${byte.charCodeAt(0).toString(16).toUpperCase()}>`,
  );
}

/** A terminal would obey an escape sequence. What only lays text out is kept. */
function harmless(line: string): string {
  return line.replace(
    /\r$|[^\t\f\ufeff\r]+|\r/g,
    (part, at: number) => part === "\r" && at === line.length - 1 ? part : visible(part),
  );
}
