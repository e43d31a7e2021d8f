/** A file's edits as a label quotes them. */
import { once } from "../../base/caching.ts";
import { heaviestFirst } from "../../base/lists.ts";
import { fileName } from "../../base/paths.ts";
import { hasWord, quotedStep, tidied } from "../../change/edits/difference.ts";
import { type Edit, isImport, placeOf, textsOf } from "../../change/edits/edit.ts";
import { nameOn, namesAround } from "../../change/edits/places.ts";
import { joined, NOTHING, type Redacted } from "../../secrets/redact.ts";
import { surroundings } from "../edits/context.ts";
import { fitsWhole, type Quote } from "./label.ts";

/** Two lines that are this short are quoted whole. */
const WHOLE_LINE = 36;
/** Enough to fill a label. */
const MOST_JOINED = 8;
const MOST_TRIED = 50;

/** Lines that come or go together are one quotation. */
export function runsOf(edits: readonly Edit[]): Edit[][] {
  const runs: Edit[][] = [];
  for (const edit of edits.filter(saysSomething)) {
    const last = runs.at(-1)?.at(-1);
    const goesOn = last && !last.difference && !edit.difference && last.block === edit.block &&
      last.side === edit.side;
    if (goesOn) runs.at(-1)?.push(edit);
    else runs.push([edit]);
  }
  const worded = runs.filter((run) => run.some((edit) => hasWord(textsOf(edit)[edit.side])));
  return heaviestFirst(worded.length > 0 ? worded : runs, weightOf);
}

/** Decisions come first, and imports and comments last. Otherwise a long run says most. */
function weightOf(run: readonly Edit[]): number {
  if (run.every((edit) => isImport(edit) || !codeOf(edit))) return -1;
  return Number(run.some(({ shape }) => shape)) + (run.length > 2 ? 1 - 1 / run.length : 0);
}

export function quoteOf(run: readonly Edit[]): Quote {
  const [first] = run;
  if (!first) return { places: [], from: NOTHING, to: NOTHING };
  const { shape, difference, side } = first;
  const places = placesOf(first);
  if (shape?.sort === "value") return { places, key: shape.key, from: shape.from, to: shape.to };
  if (difference) return { places, ...quotedStep(difference, WHOLE_LINE) };
  const hasCode = run.some(codeOf);
  // Git may start a run with the bracket that closes what stands above it.
  const start = Math.max(0, run.findIndex((edit) => !/^[)\]}]+[,;]?$/.test(codeOf(edit))));
  const lines = run.slice(start, start + MOST_JOINED).map((edit) =>
    hasCode && !edit.shape ? codeOf(edit) : textsOf(edit)[side]
  );
  const text = tidied(joined(lines.filter(Boolean), " "));
  return {
    places,
    from: side === "before" ? text : NOTHING,
    to: side === "after" ? text : NOTHING,
  };
}

/** Without what the line itself or the file's name says already. */
function placesOf(edit: Edit): Redacted[] {
  const whole = placeOf(edit);
  const own = nameOn(codeOf(edit)) ?? codeOf(edit).match(/^\w+(?= )/)?.[0];
  const [, owner = "", rest = NOTHING] = whole.match(/^(?:\w+::)*(\w+)(?:\.(\S+))?$/) ?? [];
  const isFilesOwn = /^[A-Z]/.test(owner) &&
    owner.toLowerCase() === fileName(edit.file.path).replace(/[-_]|\..*/g, "").toLowerCase();
  const place = isFilesOwn ? rest : whole;
  return place && place !== own && !place.endsWith(`.${own}`) ? [place] : [];
}

/** A short edit that is easily lost among larger ones: a decision, or all that its place has. */
export function loneEditIn(edits: readonly Edit[]): Edit | undefined {
  const small = edits.filter((edit) =>
    surroundings(edit) <= 2 && (edit.shape || edit.difference && edit.file.kind !== "tests") &&
    saysSomething(edit) && codeOf(edit) && !isImport(edit) && !edit.renames
  ).slice(0, MOST_TRIED);
  const fits = (edit: Edit): boolean => fitsWhole([quoteOf([edit])]);
  const ownerOf = ({ file, side, line }: Edit): string | undefined =>
    namesAround(file, side, line)[0];
  const byOwner = once(() => Map.groupBy(edits, ownerOf));
  return small.find((edit) => edit.shape && fits(edit)) ??
    small.find((edit) => byOwner().get(ownerOf(edit))?.length === 1 && fits(edit));
}

function codeOf({ file, side, line }: Edit): Redacted {
  return file.text(side).code(line);
}

/** A blank line does not, nor one that is only indented or wrapped otherwise. */
function saysSomething(edit: Edit): boolean {
  const { before, after } = textsOf(edit);
  return !edit.isRewrapped && (before !== after || edit.isHidden);
}
