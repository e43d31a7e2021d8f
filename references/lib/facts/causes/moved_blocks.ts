/** In text that has no definitions, claims the blocks that went to another file letter for letter. */
import { remember } from "../../base/remember.ts";
import { type Both, type SideName, SIDES } from "../../base/sides.ts";
import type { Run } from "../../git/hunks.ts";
import { languageOf } from "../../syntax/languages.ts";
import type { Account } from "./account.ts";
import { commonPlaces } from "./common_runs.ts";

/** Anything shorter turns up in two files by chance. */
const LEAST = { lines: 3, letters: 40 };
/** Where more blocks than this start alike, only the first are tried. */
const MOST_TRIED = 16;

interface Place {
  readonly account: Account;
  readonly run: Run;
  readonly at: number;
}

interface Block extends Both<Place> {
  readonly length: number;
}

export function claimMovedBlocks(accounts: readonly Account[]): void {
  const plain = accounts.filter(({ file }) => {
    const language = languageOf(file.change.path);
    return !language || language.isData || language.isOnlyOutlined;
  });
  const runsOn = (side: SideName): { account: Account; run: Run }[] =>
    plain.flatMap((account) => account.edits.map((edit) => ({ account, run: edit[side] })))
      .filter(({ run }) => run.lines.length >= LEAST.lines);

  const added = runsOn("after");
  const starts = new Map<string, Place[]>();
  for (const { account, run } of added.length > 0 ? runsOn("before") : []) {
    for (let at = 0; at + LEAST.lines <= run.lines.length; at++) {
      const places = remember(starts, startOf(run, at), () => []);
      if (places.length < MOST_TRIED) places.push({ account, run, at });
    }
  }

  const blocks: Block[] = [];
  const taken = new Map<Run, Set<number>>();
  for (const { account, run } of starts.size > 0 ? added : []) {
    for (let at = 0; at < run.lines.length;) {
      const after = { account, run, at };
      const [block] = (starts.get(startOf(run, at)) ?? [])
        .filter((before) => before.account !== account)
        .map((before) => ({
          before,
          after,
          length: sharedLength({ before, after }, taken.get(before.run)),
        }))
        .sort((a, b) => b.length - a.length);
      if (!block || !isLongEnough(block)) {
        at += Math.max(1, (block?.length ?? 0) - LEAST.lines);
        continue;
      }
      blocks.push(block);
      const own = remember(taken, block.before.run, () => new Set());
      for (let line = 0; line < block.length; line++) own.add(block.before.at + line);
      at += block.length;
    }
  }
  inTheirOrder(blocks).forEach(claim);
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

function isLongEnough({ after: { run, at }, length }: Block): boolean {
  const letters = run.lines.slice(at, at + length).join("").replace(/[^\p{L}\d]/gu, "");
  return length >= LEAST.lines && letters.length >= LEAST.letters;
}

/** A script's steps may have been reordered on the way, and then one of them is left to read. */
function inTheirOrder(blocks: readonly Block[]): Block[] {
  const route = (block: Block): string =>
    SIDES.map((side) => block[side].account.file.change.path).join("\0");
  const lineOf = ({ before: { run, at } }: Block): number => run.start + at;
  return [...Map.groupBy(blocks, route).values()].flatMap((own) =>
    commonPlaces(own, own.toSorted((a, b) => lineOf(a) - lineOf(b))).flatMap(([at]) =>
      own[at] ?? []
    )
  );
}

function claim(block: Block): void {
  for (const side of SIDES) {
    const { account, run: { start, lines }, at } = block[side];
    let [first, end] = [at, at + block.length];
    while (lines[first - 1]?.trim() === "") first--;
    while (lines[end]?.trim() === "") end++;
    // In YAML, a blank line may be inside a value.
    if (account.file.language?.name === "yaml") [first, end] = [at, at + block.length];
    for (let line = first; line < end; line++) account.claim(side, start + line, "moved");
  }
  block.after.account.blocksFrom.add(block.before.account);
}
