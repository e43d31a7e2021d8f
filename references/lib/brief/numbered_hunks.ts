/** One file's hunks, with the new side's line numbers and without its secrets. */
import { type Both, both } from "../base/sides.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { type Hunk, type PlacedLine, runsIn } from "../git/hunks.ts";
import type { HideKnown } from "../secrets/known_secrets.ts";
import { redact } from "../secrets/redact.ts";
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
  const { file, hunks, sides, hideKnown } = quoted;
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

  const placeOn = both((side) => placeFinder(sides[side] ?? [], file.path, hideKnown));
  return passages.flatMap((passage, at) => {
    const first = passage.find((line) => wanted.has(line) && line.text.trim());
    const side = first?.side ?? "after";
    const place = first ? placeOn[side](first[side], passage[0]?.[side] ?? 0) : "";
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

const MOST = { holders: 4, characters: 60 };

/** A line that can name what is below it: not a comment, a bracket or what is complete. */
const OPENS = /^(?!.*[;,]$)\s*(?:- )?(?:[\p{L}_$]|["'<.:&]\w)/u;
/** A keyword such as `if` holds lines without saying what they belong to. In YAML it is a key. */
const NAMES_NOTHING =
  /^\s*(?:(?:if|else|elif|elsif|unless|for|foreach|while|loop|do|try|catch|except|finally|begin|rescue|with|switch|match|select|return|yield)\b|<div\b)/;
/** Some styles put `public:` and its kin further left than what holds them. */
const OUTDENTED = /^\s*(?:(?:public|private|protected):?|where)\s*$/;

/** Files whose sections are not indented, and how each starts one. */
const SECTIONS = [[/\.(?:mdx?|markdown)$/i, /^#+ /], [/\.(?:toml|ini|cfg)$/i, /^\[/]] as const;

/**
 * Gives the place of a line: what holds it and starts above the line `top`. Indentation alone tells,
 * so that it serves for any language. Ask from the top down.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const placeOf = placeFinder(["class A:", "  def f():", "    if x:", "      y"], "a.py");
 * assert.equal(placeOf(3, 3), "class A › def f()");
 * ```
 */
export function placeFinder(
  lines: readonly string[],
  path: string,
  hide = (text: string) => text,
): (line: number, top: number) => string {
  const [, section] = SECTIONS.find(([names]) => names.test(path)) ?? [];
  const depthOf = (text: string): number =>
    section ? Number(!section.test(text)) : text.search(/\S/);
  const opens = (text: string): boolean =>
    section?.test(text) ?? (OPENS.test(text) && !OUTDENTED.test(text));
  const isYaml = /\.ya?ml$/.test(path);
  let open: { line: number; depth: number; text: string }[] = [];
  let next = 0;

  return (line, top) => {
    for (; next < line; next++) {
      const text = lines[next] ?? "";
      if (!opens(text)) continue;
      const depth = depthOf(text);
      open = [...open.filter((holder) => holder.depth < depth), { line: next, depth, text }];
    }
    const depth = depthOf(lines[line] ?? "");
    return open
      .filter((holder) =>
        holder.line < top && holder.depth < depth && (isYaml || !NAMES_NOTHING.test(holder.text))
      )
      .slice(0, MOST.holders)
      .map(({ text }) => clipped(hide(text).trim().replace(/ ?[{:]$/, ""), MOST.characters))
      .join(" › ");
  };
}
