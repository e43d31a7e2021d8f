/** The recap that a refresh replaces, and what in it was typed. Nothing goes unless proved drawn. */
import { RecapError } from "../base/errors.ts";
import { pathsOf } from "../base/paths.ts";
import { named, shownPath, WORDS } from "../base/text.ts";
import { takeMemo } from "../faces/memo.ts";
import { KINDS } from "../recap/kinds.ts";
import { CAUSES } from "../recap/tally.ts";
import type { Range, Typed } from "../recap/types.ts";
import { HIDDEN } from "../secrets/redact.ts";
import { findRecaps, type FrameLine, LOOKS_LIKE, parseLine, PastedRecap } from "./frame.ts";
import { END, FENCE, type SeenLine, SeenText, START } from "./seen.ts";
import { saysTheSame } from "./struck.ts";

export type EarlierRecap = ReturnType<typeof readEarlier>;

function refuse(why: string): never {
  const wayOut = "mend it, or give them up with --fresh";
  throw new RecapError(`${why}, so a refresh would lose words; ${wayOut}`);
}

/** @param text What stands between a description's markers. */
export function readEarlier(text: string) {
  if (!text.isWellFormed()) refuse("the old recap is not UTF-8");
  const memo = takeMemo(text.replace(/\r\n?/g, "\n"));
  const { isDrawn = () => false, page } = memo;
  // The source, by the numbers that the recap's lines have.
  const sources = ["", "", ...page.split("\n")];
  const [recap = new PastedRecap([])] = findRecaps(new SeenText(`${START}\n${page}\n${END}`).lines);
  const sourceOf = ({ line, end }: FrameLine): string[] => sources.slice(line, end + 1);

  if (recap.lines.length > 0 || sources.some(isDrawn)) {
    if (recap.trailers.length !== 1) refuse("the old recap has no single Trust line");
    if (recap.all("headline", "card").length !== 1) refuse("the old recap has no single headline");
  }
  // A row that has run into typed text has words that can no longer be read.
  const torn = recap.all("broken", "fact", "remark", "prose", "intent").find((line) =>
    sourceOf(line).some((source) => isDrawn(source) && LOOKS_LIKE.counts.test(source)) &&
    (line.type === "broken" || line.end > line.line)
  );
  if (torn) refuse(`the old recap is broken at ${named(torn.text)}`);
  // A line is intact if it is as it was drawn, though wrapped since or with its label below it.
  const isIntact = (line: FrameLine): boolean =>
    isDrawn(sourceOf(line).join("")) || "label" in line && sourceOf(line).every(isDrawn);
  return { ...memo, recap, sources, isIntact };
}

/** Any text can be a line of these sorts, so its words are carried whole or not at all. */
const FREE_TEXT = ["prose", "broken", "fact", "remark", "summary", "intent", "furniture"];
/** What a face puts round notes and subjects, and between them. */
const NOTE_MARKS = /^\s*(?:<sub>)?(?:·|note:|partial:)\s| · note: |<\/sub>$/;
/** A drawn line that has somebody's words in it. */
const HOLDS_WORDS = /^\s*(?:\*\*|Intent: )/;

/** What the product would have drawn, of the old change or the new. */
export interface Drawable {
  /** The rules' texts that stand in lines of their own. */
  readonly phrases: readonly string[];
  readonly paths: ReadonlySet<string>;
  readonly range: Range;
}

/**
 * Sorts out what was typed, but for labels and groups.
 *
 * @param carried The lines whose words have a place in the new recap.
 * @returns As `spare`, words among the figures, and lines that may be an older release's own.
 */
export function typedIn(
  earlier: EarlierRecap,
  carried: readonly (FrameLine | undefined)[],
  drawable: Drawable,
): { typed: Typed[]; spare: string[] } {
  const { recap, sources, isDrawn, isIntact } = earlier;
  const left: (string | undefined)[] = [...sources];
  const spare: string[] = [];
  const top = recap.all("headline", "card")[0]?.line ?? Infinity;
  const table = recap.all("group")[0]?.line ?? 0;
  const isByRules = ({ text, source }: FrameLine): boolean =>
    text.includes(HIDDEN) && saysTheSame(text, drawable.phrases) ||
    !isDrawn &&
      source.split(NOTE_MARKS).every((part) => saysTheSame(part, ["", ...drawable.phrases]));

  for (const own of recap.lines) {
    const { type, source, line, end, block, cells } = own;
    const isFrame = !FREE_TEXT.includes(type);
    if (isFrame && !isIntact(own)) spare.push(...strayWords(own, earlier, drawable));
    const isKnown = isFrame || carried.includes(own) || type === "furniture" && !isDrawn ||
      !HOLDS_WORDS.test(source) && (isIntact(own) || isByRules(own));
    const isInDoubt = !isDrawn && !isKnown &&
      (type === "remark" || type === "fact" && top < line && line < table);
    if (isInDoubt) spare.push(source.trim());

    const goes = isKnown || isInDoubt;
    // A line that is typed straight under another runs into its paragraph.
    sources.slice(line, end + 1).forEach((text, down) => {
      if (goes || isDrawn?.(text) && !HOLDS_WORDS.test(text)) left[line + down] = undefined;
    });
    for (const at of goes && block && !cells ? [line - 1, end + 1] : []) {
      if (FENCE.test(sources[at] ?? "")) left[at] = undefined;
    }
  }
  return { typed: placed(left, top), spare };
}

/** Typed lines that stood together stay together. */
function placed(lines: readonly (string | undefined)[], top: number): Typed[] {
  const runs = [{ start: 0, text: "" }];
  let open = 0;
  for (const [at, line] of lines.entries()) {
    const run = runs.at(-1);
    if (!run || line === undefined || open <= 0 && line.trim() === "</details>") {
      runs.push({ start: at + 1, text: "" });
    } else {
      open += line.split("<details").length - line.split("</details").length;
      if (run.text || line.trim()) run.text += `${line}\n`;
    }
  }
  return runs.filter(({ text }) => text).map(({ start, text }) => ({
    text: text.trimEnd(),
    isAbove: start < top,
    misleads: new SeenText(text).lines.some(passesForRecap),
  }));
}

function passesForRecap(seen: SeenLine): boolean {
  return Object.values(LOOKS_LIKE).some((pattern) => pattern.test(seen.text)) ||
    !["prose", "summary", "intent", "remark"].includes(parseLine(seen).type);
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(WORDS) ?? [];

/** Every word that a release has drawn in its frame. */
const OF_THE_FRAME = new Set([
  "file files more in line lines to what changed details summary sub",
  "range only branch commit push pull staged untracked worktree index digest content last seen",
  "rows headline trust counts from git labels rules other words gate clean partial barren",
  "attested false attributes diff recap no",
  ...CAUSES,
  ...KINDS,
].flatMap(wordsIn));

/** A number, an id, or a letter such as a status. */
const FIGURE = /^(?:\d+|[\da-f]{6,}|.)$/u;
/** What parts a line's cells, in Markdown and in text. */
const BETWEEN_CELLS = /(?<!\\)\||·| {2,}|<\/?(?:sub|summary|details)>/;

/** The cells of a line that hold a word which is not the frame's, not git's, and not carried. */
function strayWords(line: FrameLine, earlier: EarlierRecap, { paths, range }: Drawable): string[] {
  const { recap, sources, isDrawn } = earlier;
  const carried = ["label" in line ? line.label : "", "name" in line ? line.name : ""];
  const isPath = (path: string): boolean => paths.has(path) || !isDrawn && !path.includes(" ");
  const named = line.type === "fold"
    ? line.folders.filter((own) => own.endsWith("/"))
    : "path" in line && (line.type === "folder" || isPath(line.path)) && pathsOf(line) || [];
  const texts = [range.spec, ...range.paths, ...carried, ...named.map(shownPath)];
  const known = new Set(texts.flatMap(wordsIn));
  const isStray = (word: string) =>
    !FIGURE.test(word) && !OF_THE_FRAME.has(word) && !known.has(word);
  // The product links a path only at one of the range's two commits.
  const { base, head } = recap.range ?? {};
  const isDrawnLink = (address: string) =>
    [base, head].some((id) => id && address.includes(`/${id}`));
  return sources.slice(line.line, line.end + 1).join(" ").replaceAll("`<wbr>`", "")
    .replace(/\]\((\S+)\)/g, (_, address) => isDrawnLink(address) ? "" : `|${address}|`)
    .split(BETWEEN_CELLS).filter((cell) => wordsIn(cell).some(isStray)).map((cell) => cell.trim());
}
