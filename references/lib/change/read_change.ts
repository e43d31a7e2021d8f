/** Reads both sides of a change, and gives every changed line its cause. */
import type { Progress } from "../base/progress.ts";
import { both, SIDES } from "../base/sides.ts";
import { commitsIn } from "../git/commits.ts";
import type { Comparison } from "../git/diff.ts";
import { blocksIn } from "../git/hunks.ts";
import { baseFiles } from "../git/snapshot.ts";
import { isMachineMade } from "../recap/kinds.ts";
import type { Gathered } from "../recap/types.ts";
import { Unparsed } from "../syntax/guard.ts";
import { changedLines, toExamine, toParse } from "./budgets.ts";
import { findMoves } from "./causes/find_moves.ts";
import { claimMovedImports } from "./causes/moved_imports.ts";
import { claimMovedText } from "./causes/moved_text.ts";
import { claimRepeated } from "./causes/repeated.ts";
import { claimSameProgram } from "./causes/same_program.ts";
import type { Change } from "./change.ts";
import { ChangedFile, type Contents, type OpenFile } from "./changed_file.ts";
import { DefinitionMatches } from "./definitions/matches.ts";
import { findEdits } from "./edits/find_edits.ts";
import { findRepeats } from "./edits/repeats.ts";
import { Claims } from "./line_causes.ts";
import { type OpenedFile, openFiles } from "./open_files.ts";
import { ParsedSide } from "./parsed_side.ts";

const NEITHER = both(() => undefined);

/** In files. A tree takes forty times the memory of its text, and few are needed a second time. */
const MOST_TREES_KEPT = 50;

export async function readChange(
  comparison: Comparison,
  { changes, attributes }: Pick<Gathered, "changes" | "attributes">,
  progress?: Progress,
): Promise<Change> {
  const [opened, commits] = await Promise.all([
    openFiles(comparison, changes, attributes),
    commitsIn(comparison),
  ]);
  const edited = opened.filter(({ sizes }) => sizes.length > 0);
  const loaded = await load(toExamine(edited));
  const parsable = edited.filter((file) => file.language && loaded.has(file));
  const affordable = toParse(parsable);

  const files: OpenFile[] = [];
  const parserFailures = new Map<string, string>();
  let done = 0;
  for (const one of opened) {
    const { blocks = [], texts = NEITHER } = loaded.get(one) ?? {};
    done += Number(affordable.has(one));
    if (affordable.has(one)) progress?.("reading", done, affordable.size);
    const result = affordable.has(one) ? await parse(one, { blocks, texts }) : NEITHER;
    if (result instanceof Unparsed) parserFailures.set(one.pair.change.path, result.message);
    const parsed = result instanceof Unparsed ? NEITHER : result;
    const cause = isMachineMade(one.kind) ? "generated" : "read";
    const claims = new Claims(changedLines(one), cause, blocks);
    const file = new ChangedFile(one, { blocks, texts, parsed }, claims);
    claimSameProgram(file);
    claimMovedImports(file);
    files.push(file);
    if (done > MOST_TREES_KEPT) SIDES.forEach((side) => parsed[side]?.syntax.forgetTree?.());
  }
  const definitions = new DefinitionMatches(files);
  const moves = findMoves(files, definitions);
  if (moves.length > 0) {
    const { claimMovedDefinitions } = await import("./causes/moved_definitions.ts");
    claimMovedDefinitions(moves, files, definitions);
  }
  const movedText = claimMovedText(files);
  const edits = findEdits(files, definitions.renamed);
  const editsOf: Change["editsOf"] = (file) => edits.get(file) ?? [];
  const repeats = findRepeats([...edits.values()].flat());
  claimRepeated(files, editsOf, repeats);

  return {
    comparison,
    files,
    commits,
    definitions,
    editsOf,
    repeats,
    movedText,
    overBudget: {
      unparsed: parsable.length - affordable.size,
      unexamined: edited.length - loaded.size,
    },
    parserFailures,
    ...baseFiles(comparison),
    [Symbol.dispose](): void {
      for (const { parsed } of files) {
        for (const side of SIDES) parsed[side]?.syntax[Symbol.dispose]();
      }
    },
  };
}

/** Only the files whose texts and hunks are all there, and are those that git counted. */
async function load(
  files: Iterable<OpenedFile>,
): Promise<Map<OpenedFile, Omit<Contents, "parsed">>> {
  const loaded = await Promise.all(Array.from(files, async (file) => {
    const { pair } = file;
    const [{ hunks, whole }, before, after] = await Promise.all([
      pair.patch(),
      pair.before?.text(),
      pair.after?.text(),
    ]);
    const [blocks, texts] = [whole ? hunks.flatMap(blocksIn) : [], { before, after }];
    const count = blocks.reduce(
      (sum, { before, after }) => sum + before.lines.length + after.lines.length,
      0,
    );
    const isWhole = count === changedLines(file) &&
      SIDES.every((side) => !pair[side] || texts[side] !== undefined);
    return isWhole ? [[file, { blocks, texts }] as const] : [];
  }));
  return new Map(loaded.flat());
}

async function parse(
  { pair, language }: OpenedFile,
  { blocks, texts }: Omit<Contents, "parsed">,
): Promise<Contents["parsed"] | Unparsed> {
  const parser = await language?.parser();
  const before = pair.before && parser?.(texts.before ?? "", pair.before.path);
  const earlier = !before || before instanceof Unparsed
    ? undefined
    : { syntax: before, splices: blocks };
  const after = pair.after && parser?.(texts.after ?? "", pair.after.path, earlier);
  const sides = { before: earlier?.syntax, after: after instanceof Unparsed ? undefined : after };
  if (SIDES.every((side) => sides[side] || !pair[side])) {
    return both((side) => sides[side] && new ParsedSide(sides[side]));
  }
  for (const side of SIDES) sides[side]?.[Symbol.dispose]();
  return [before, after].find((result) => result instanceof Unparsed) ?? NEITHER;
}
