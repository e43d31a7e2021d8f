/** In text that has no definitions, finds the stretches that went to another file letter for letter. */
import { remember } from "../../base/caching.ts";
import { type Both, type SideName, SIDES } from "../../base/sides.ts";
import type { Run } from "../../git/hunks.ts";
import { languageOf } from "../../syntax/languages.ts";
import type { ChangedFile, OpenFile } from "../changed_file.ts";

/** Anything shorter turns up in two files by chance. */
const LEAST = { lines: 3, letters: 40 };
/** Where more stretches than this start alike, only the first are tried. */
const MOST_TRIED = 16;

interface Place {
  readonly file: OpenFile;
  readonly run: Run;
  readonly at: number;
}

interface Stretch extends Both<Place> {
  readonly length: number;
}

/** Text that left one file and came to another, where it starts at `line`. */
export interface MovedText extends Both<ChangedFile> {
  readonly line: number;
}

export function claimMovedText(files: readonly OpenFile[]): MovedText[] {
  const plain = files.filter(({ path }) => {
    const language = languageOf(path);
    return !language || language.isData || language.isOnlyOutlined;
  });
  const runsOn = (side: SideName): { file: OpenFile; run: Run }[] =>
    plain.flatMap((file) => file.blocks.map((block) => ({ file, run: block[side] })))
      .filter(({ run }) => run.lines.length >= LEAST.lines);

  const added = runsOn("after");
  const starts = new Map<string, Place[]>();
  for (const { file, run } of added.length > 0 ? runsOn("before") : []) {
    for (let at = 0; at + LEAST.lines <= run.lines.length; at++) {
      const places = remember(starts, startOf(run, at), () => []);
      if (places.length < MOST_TRIED) places.push({ file, run, at });
    }
  }

  const stretches: Stretch[] = [];
  const taken = new Map<Run, Set<number>>();
  for (const { file, run } of starts.size > 0 ? added : []) {
    for (let at = 0; at < run.lines.length;) {
      const after = { file, run, at };
      const [stretch] = (starts.get(startOf(run, at)) ?? [])
        .filter((before) => before.file !== file)
        .map((before) => ({
          before,
          after,
          length: sharedLength({ before, after }, taken.get(before.run)),
        }))
        .sort((a, b) => b.length - a.length);
      if (!stretch || !isLongEnough(stretch)) {
        at += Math.max(1, (stretch?.length ?? 0) - LEAST.lines);
        continue;
      }
      stretches.push(stretch);
      const own = remember(taken, stretch.before.run, () => new Set());
      for (let line = 0; line < stretch.length; line++) own.add(stretch.before.at + line);
      at += stretch.length;
    }
  }
  return stretches.map(claim);
}

function startOf({ lines }: Run, at: number): string {
  return lines.slice(at, at + LEAST.lines).join("");
}

function sharedLength({ before, after }: Both<Place>, taken?: ReadonlySet<number>): number {
  let length = 0;
  for (let line; (line = before.run.lines[before.at + length]) !== undefined; length++) {
    if (line !== after.run.lines[after.at + length] || taken?.has(before.at + length)) break;
  }
  return length;
}

function isLongEnough({ after: { run, at }, length }: Stretch): boolean {
  const letters = run.lines.slice(at, at + length).join("").replace(/[^\p{L}\d]/gu, "");
  return length >= LEAST.lines && letters.length >= LEAST.letters;
}

/** Anything but prose may do something else in its new place. A stretch's first line stays. */
function claim(stretch: Stretch): MovedText {
  const { before, after, length } = stretch;
  const isProse = [before, after].every(({ file }) =>
    file.kind === "docs" && file.language?.name === "prose"
  );
  for (const side of isProse ? SIDES : []) {
    const { file, run: { start, lines }, at } = stretch[side];
    const first = at + lines.slice(at, at + length).findIndex((line) => /[\p{L}\d]/u.test(line));
    for (let line = at; line < at + length; line++) {
      if (line !== first) file.causes.claim(side, start + line, "moved");
    }
  }
  return { before: before.file, after: after.file, line: after.run.start + after.at };
}
