/** One file's hunks, with the new side's line numbers and without its secrets. */
import type { Both } from "../base/sides.ts";
import { dialectOf } from "../base/paths.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { namesAround } from "../facts/places.ts";
import { type Hunk, type PlacedLine, runsIn } from "../git/hunks.ts";
import type { HideKnown } from "../secrets/known_secrets.ts";
import { redact } from "../secrets/redact.ts";
import { qualifiedName, type Tree } from "../syntax/tree.ts";
import { asData, clipped } from "./pages.ts";
import { CONTEXT, isToRead, passagesIn, SIGNS } from "./passages.ts";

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

/** A file's changes, with each side's lines redacted. A symlink or a submodule has no lines. */
export interface QuotedFile {
  readonly file: ChangedFile;
  readonly hunks: readonly Hunk[];
  readonly sides: Both<readonly string[] | undefined>;
  readonly hideKnown: HideKnown;
}

/**
 * Every line to read and every changed comment, in context. An outline has only the titles of
 * tests, and the assertions that changed or went.
 */
export function numberedHunks(quoted: QuotedFile, form: "whole" | "outline"): string[] {
  const { file, hunks, hideKnown } = quoted;
  // A comment needs no review, but it often says why. A generated file is here on request.
  const tells = (line: PlacedLine): boolean =>
    line.side !== undefined && (isToRead(file, line) || file.causes.totals.generated > 0 ||
      file.causes.of(line.side, line[line.side]) === "comments");
  const runs = hunks.map(runsIn);
  const told = runs.flat().map((run) => run.filter(tells));
  const wanted = new Set(form === "whole" ? told.flat() : told.flatMap(outlineOf));
  const passages = runs.flatMap((own) =>
    passagesIn(own.flat(), (line) => wanted.has(line), form === "whole" ? CONTEXT : 0)
  );

  return passages.flatMap((passage, at) => {
    const first = passage.find((line) => wanted.has(line) && line.text.trim());
    const side = first?.side ?? "after";
    const place = first ? hideKnown(placeOf(file.trees[side], first[side])) : "";
    // A new title in an outline says for itself what it is.
    const isHeaded = form === "whole" ? place || at > 0 : side === "before";
    return [
      ...isHeaded ? asData(`@@ ${place}`.trim()) : [],
      ...passage.flatMap((line) => numbered(line, quoted, wanted.has(line))),
    ];
  });
}

function outlineOf(run: readonly PlacedLine[]): readonly PlacedLine[] {
  const removes = run.some(({ side }) => side === "before");
  if (removes && run.length <= SMALL_EDIT) return run;
  return run.filter(({ text }) => TITLE.test(text) || removes && ASSERTION.test(text));
}

function numbered(line: PlacedLine, { sides, hideKnown }: QuotedFile, isWanted: boolean): string[] {
  const side = line.side ?? "after";
  const text = hideKnown(sides[side]?.[line[side]] ?? redact(line.text.trimEnd()));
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

/** The definition that a line is in, or in data the keys above it. A file with no tree has neither. */
function placeOf(tree: Tree | undefined, line: number): string {
  if (!tree) return "";
  // By now a grammar's nodes have been freed, and only its definitions are left.
  if (dialectOf(tree.path) === "code" || tree.root.children.length === 0) {
    const definition = tree.definitionAt(line);
    return definition ? redact(qualifiedName(definition)) : "";
  }
  const start = tree.spanOf(line).start + Math.max(0, tree.textOf(line).search(/[^\s-]/));
  return namesAround(tree.itemAt(start)).join(" › ");
}
