/** One file's hunks, with the new side's line numbers and without its secrets. */
import { type Both, both } from "../base/sides.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import type { Hunk, PlacedLine } from "../git/hunks.ts";
import type { Derived } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import { placeFinder } from "./enclosing.ts";
import { asData, clipped } from "./pages.ts";
import { CONTEXT, isToRead, passagesIn, runsIn, SIGNS } from "./passages.ts";

/** In characters. A changed line has no limit. */
const LONGEST_CONTEXT = 200;

/** A picture in a page or a notebook. No reader can make anything of it. */
const ENCODED = /(?<=;base64,|"image\/\w{3,4}": ")[\w+/=]{200}[\w+/=]*/g;

/** `def test_a(`, `it("a", …` or `TEST_F(A, b)`. */
const TITLE =
  /\b(?:def|func|function) [Tt]est|\b(?:fn|fun|void|Task) [\w`]|^\s*(?:[\w.]*\.)?(?:it|test|describe|context|scenario|Run|It)\b[\w.]*[ (]+["'`{]|^TEST\w*\(/;
const ASSERTION = /assert|expect|should|verify|\brequire\.|\bt\.(?:Error|Fatal)/i;
/** In lines. An edit this small is most often to what a test expects, however that is spelt. */
const SMALL_EDIT = 6;

/** A side's lines, without their secrets. A symlink or a submodule has none. */
type Sides = Both<readonly string[] | undefined>;

/** Each side is redacted whole, since half a key no longer looks like one. */
export function quotable(
  { pair }: ChangedFile,
  texts: Both<string | undefined>,
  { hideKnown }: Derived,
): Sides {
  // A carriage return is worth seeing only where one side has them and the other does not.
  const endings = new Set(Object.values(texts).flatMap((text) => text?.includes("\r\n") ?? []));
  const ending = endings.size > 1 ? "\n" : /\r?\n/;
  return both((side) =>
    pair[side] && hideKnown(redact(texts[side] ?? "", pair[side].path)).split(ending)
  );
}

/**
 * Every line to read and every changed comment, in context. An outline has only the titles of
 * tests, and the assertions that changed or went.
 */
export function numberedHunks(
  file: ChangedFile,
  hunks: readonly Hunk[],
  sides: Sides,
  form: "whole" | "outline",
): string[] {
  // A comment needs no review, but it often says why.
  const tells = (line: PlacedLine): boolean =>
    isToRead(file, line) ||
    !!line.side && file.causes.of(line.side, line[line.side]) === "comments";
  const runs = hunks.map(runsIn);
  const told = runs.flat().map((run) => run.filter(tells));
  const wanted = new Set(form === "whole" ? told.flat() : told.flatMap(outlineOf));
  const passages = runs.flatMap((own) =>
    passagesIn(own.flat(), (line) => wanted.has(line), form === "whole" ? CONTEXT : 0)
  );

  const placeOn = both((side) => placeFinder(sides[side] ?? [], file.path));
  return passages.flatMap((passage, at) => {
    const first = passage.find((line) => wanted.has(line) && line.text.trim());
    const side = first?.side ?? "after";
    const place = first ? placeOn[side](first[side], passage[0]?.[side] ?? 0) : "";
    // A new title in an outline says for itself what it is.
    const isHeaded = form === "whole" ? place || at > 0 : side === "before";
    return [
      ...isHeaded ? asData(`@@ ${place}`.trim()) : [],
      ...passage.flatMap((line) => numbered(line, sides, wanted.has(line))),
    ];
  });
}

function outlineOf(run: readonly PlacedLine[]): readonly PlacedLine[] {
  const removes = run.some(({ side }) => side === "before");
  if (removes && run.length <= SMALL_EDIT) return run;
  return run.filter(({ text }) => TITLE.test(text) || removes && ASSERTION.test(text));
}

function numbered(line: PlacedLine, sides: Sides, isWanted: boolean): string[] {
  const side = line.side ?? "after";
  const text = sides[side]?.[line[side]] ?? redact(line.text.trimEnd());
  const width = String(sides.after?.length ?? "").length;
  const number = (side === "after" ? String(line.after + 1) : "").padStart(width);
  if (!isWanted) {
    const sign = line.side ? `~${SIGNS[side]}` : "  ";
    return asData((number + sign + clipped(text, LONGEST_CONTEXT)).trimEnd());
  }
  const isUnended = !line.text.endsWith("\n") && sides.before && sides.after;
  return [
    ...asData(`${number} ${SIGNS[side]}${text.replace(ENCODED, "…")}`),
    ...isUnended ? ["(no newline at the end)"] : [],
  ];
}
