/** Decides which files a brief quotes, and which of their lines. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import { both, type SideName } from "../base/sides.ts";
import type { Account } from "../facts/causes/account.ts";
import { type PlacedLine, placedLines } from "../git/hunks.ts";
import { toRead } from "../recap/causes.ts";
import type { Row } from "../recap/types.ts";
import { weightOfRow } from "../view/fold/entry.ts";
import { headerOf, isToRead, passagesIn, signed } from "./passages.ts";

/** Far more files than a brief can show, and far more lines than one file's share holds. */
const MOST = { files: 200, lines: 2000, lineLength: 240 };

/** A file's lines to read, as hunks that each start with a header. */
export interface Sample {
  readonly row: Row;
  readonly hunks: readonly (readonly string[])[];
  /** Whether these are all of them. */
  readonly whole: boolean;
}

/** The kinds take turns, so that the one setting behind a sweep of the source is not last. */
export function samplesOf(rows: readonly Row[], accounts: readonly Account[]): Promise<Sample[]> {
  const byPath = new Map(accounts.map((account) => [account.file.change.path, account]));
  const files = rows.flatMap((row) => {
    const account = byPath.get(row.path);
    return account && toRead(row) > 0 && row.kind !== "asset" ? { row, account } : [];
  });
  const ranked = heaviestFirst(files, ({ row }) => weightOfRow(row));
  const turns = [...Map.groupBy(ranked, ({ row }) => row.kind)].flatMap(([kind, own]) =>
    own.map((file, at) => ({ ...file, turn: kind === "source" ? at / 3 : at }))
  );
  const chosen = heaviestFirst(turns, ({ turn }) => -turn).slice(0, MOST.files);
  return Promise.all(chosen.map(({ row, account }) => sampleOf(row, account)));
}

async function sampleOf(row: Row, account: Account): Promise<Sample> {
  const patch = await account.file.patch();
  const placed = patch.hunks.map((hunk) => ({ hunk, lines: placedLines(hunk) }));
  const routine = both((side) => routineLines(account, side));
  const isTelling = (line: PlacedLine): boolean =>
    isToRead(account, line) && line.text.trim() !== "" &&
    !(line.side && routine[line.side].has(line[line.side]));
  const isWanted = placed.some(({ lines }) => lines.some(isTelling))
    ? isTelling
    : (line: PlacedLine) => isToRead(account, line);

  let room = MOST.lines;
  const hunks = placed.flatMap(({ hunk, lines }) => passagesIn(hunk, lines, isWanted, 1)).flatMap(
    (passage) => {
      const lines = passage.lines.slice(0, Math.max(0, room)).map(signed);
      room -= passage.lines.length;
      return lines.length > 0 ? [[headerOf(passage), ...lines].map(clipped)] : [];
    },
  );
  return { row, hunks, whole: patch.whole && room >= 0 };
}

const LICENCE = /\b(?:copyright|licen[cs]ed?|SPDX)\b/i;
const OPENING_COMMENT = /^(?:#!.*\n|<\?php\s*)?(?:\s*\/\*[^]*?\*\/|(?:[ \t]*(?:\/\/|#|--).*\n)+)/;

/** A file's imports, and the licence at its top. */
function routineLines(account: Account, side: SideName): Set<number> {
  const [source, edit] = [account.source[side], account.edits[0]];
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
