/** Decides which files a brief quotes, and which of their lines. */
import { heaviestFirst } from "../base/lists.ts";
import { both, type SideName } from "../base/sides.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { type Edit, placeOf } from "../change/edits/edit.ts";
import { type PlacedLine, placedLines } from "../git/hunks.ts";
import type { Gated } from "../protocol.ts";
import { toRead } from "../recap/causes.ts";
import type { Kind, Recap, Row } from "../recap/types.ts";
import { linesOf, NOTHING, redact, type Redacted, reshaped } from "../secrets/redact.ts";
import { weightOfRow } from "../view/fold/entry.ts";
import { headerOf, isToRead, type Passage, passagesIn, signed } from "./passages.ts";
import { inReadingOrder } from "./reading_order.ts";

/** Far more files than a brief can show, and far more lines than one file's share holds. */
const MOST = { files: 200, lines: 2000, lineLength: 240 };

/** A file's lines to read, as hunks that each start with a header. */
export interface Sample {
  readonly row: Row;
  /** Where there is no room for all, the lowest get a place. */
  readonly turn: number;
  readonly edits: readonly Edit[];
  readonly hunks: readonly (readonly Redacted[])[];
  /** Whether these are all of them. */
  readonly whole: boolean;
}

/** In reading order. The kinds take turns for a place, so that a sweep's one setting has one. */
export function samplesOf(
  recap: Recap,
  rows: readonly Row[],
  { files, editsOf }: NonNullable<Gated["change"]>,
): Promise<Sample[]> {
  const byPath = new Map<string, ChangedFile>(files.map((file) => [file.path, file]));
  const wanted = rows.filter((row) => toRead(row) > 0 && row.kind !== "asset");
  const ranked = inReadingOrder(heaviestFirst(wanted, weightOfRow), recap);
  const ahead = new Map<Kind, number>();
  const queue = ranked.map((row) => {
    const at = ahead.get(row.kind) ?? 0;
    ahead.set(row.kind, at + 1);
    return { row, turn: row.kind === "source" ? at / 3 : at };
  });
  const chosen = new Set(inTurn(queue).slice(0, MOST.files).map(({ row }) => row));
  return Promise.all(queue.flatMap(({ row, turn }) => {
    const file = byPath.get(row.path);
    return file && chosen.has(row) ? sampleOf(row, file, editsOf(file), turn) : [];
  }));
}

export function inTurn<T extends Pick<Sample, "turn">>(samples: readonly T[]): T[] {
  return heaviestFirst(samples, ({ turn }) => -turn);
}

async function sampleOf(
  row: Row,
  file: ChangedFile,
  edits: readonly Edit[],
  turn: number,
): Promise<Sample> {
  const patch = await file.pair.patch();
  const placed = patch.hunks.map((hunk) => ({ hunk, lines: placedLines(hunk) }));
  const routine = both((side) => routineLines(file, side));
  const isTelling = (line: PlacedLine): boolean =>
    isToRead(file, line) && line.text.trim() !== "" &&
    !(line.side && routine[line.side].has(line[line.side]));
  const isWanted = placed.some(({ lines }) => lines.some(isTelling))
    ? isTelling
    : (line: PlacedLine) => isToRead(file, line);

  let room = MOST.lines;
  const hunks = placed.flatMap(({ hunk, lines }) => passagesIn(hunk, lines, isWanted, 1)).flatMap(
    (passage) => {
      const lines = quoted(file, passage, room);
      room -= passage.lines.length;
      return lines.length > 1 ? [lines] : [];
    },
  );
  return { row, turn, edits, hunks, whole: patch.whole && room >= 0 };
}

/** A header, and at most so many lines. Git's own header is not used, since it may end in half a key. */
function quoted(file: ChangedFile, passage: Passage, most: number): Redacted[] {
  const shown = passage.lines.slice(0, Math.max(0, most));
  const texts = file.blocks.length > 0
    ? shown.map((line) => file.text(line.side ?? "after").lines[line[line.side ?? "after"]])
    : linesOf(redact(shown.map(({ text }) => text.replace(/\n?$/, "\n")).join(""), file.path));
  const first = shown.find(({ side }) => side);
  const within = first?.side && file.blocks.length > 0
    ? placeOf({ file, side: first.side, line: first[first.side] })
    : NOTHING;
  return [
    reshaped(within, (text) => headerOf({ ...passage, within: text && ` ${text}` })),
    ...shown.flatMap((line, at) =>
      texts[at] === undefined
        ? []
        : reshaped(texts[at], (text) => clipped(signed({ ...line, text })))
    ),
  ];
}

const LICENCE = /\b(?:copyright|licen[cs]ed?|SPDX)\b/i;
const OPENING_COMMENT = /^(?:#!.*\n|<\?php\s*)?(?:\s*\/\*[^]*?\*\/|(?:[ \t]*(?:\/\/|#|--).*\n)+)/;

/** A file's imports, and the licence at its top. */
function routineLines(file: ChangedFile, side: SideName): Set<number> {
  const [source, edit] = [file.provable[side], file.blocks[0]];
  const top = source?.syntax.text ??
    (edit?.[side].start === 0 ? edit[side].lines.slice(0, 100).join("") : "");
  const [comment = ""] = OPENING_COMMENT.exec(top) ?? [];
  return new Set([
    ...LICENCE.test(comment) ? comment.trimEnd().split("\n").keys() : [],
    ...source?.syntax.imports().flatMap((statement) => source.linesOf(statement)) ?? [],
  ]);
}

function clipped(line: string): string {
  return line.length > MOST.lineLength ? `${line.slice(0, MOST.lineLength).toWellFormed()}…` : line;
}
