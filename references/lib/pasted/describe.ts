/** Finds the place for a recap in a description, and adds one there or brings it up to date. */
import { Buffer, isUtf8 } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import { decode, encode } from "../base/paths.ts";
import { firstFew, grouped, named } from "../base/text.ts";
import { MARKDOWN_BYTES, pagesOf } from "../faces/draw.ts";
import { drawnIn, hiddenWords, withMemo } from "../faces/memo.ts";
import { isMentioned } from "../facts/mentions.ts";
import { readRemote } from "../git/repository.ts";
import { operationsInProgress } from "../git/worktree.ts";
import type { Call, Gated, RecapResult } from "../protocol.ts";
import type { Labels } from "../recap/apply_labels.ts";
import { type Fact, MOST_STATED, type Recap, type Typed } from "../recap/types.ts";
import { adviceOf } from "../view/document.ts";
import { listedUnder, spellingsOf } from "../view/list.ts";
import { fittedLayout, type Layout } from "../view/table.ts";
import { readEarlier } from "./earlier.ts";
import { findRecaps } from "./frame.ts";
import { END, FENCE, markdown, rendered, SeenText, sentencesIn, START } from "./seen.ts";
import { struckOut } from "./struck.ts";

/** GitHub's limit is in characters, where a budget is in bytes. */
const GITHUB_LIMIT = 65_536;

/** The place for a recap in the description that `--into` names, or that a labels file holds. */
export function slotFor({ description, fresh, format, range }: Call, labels?: Labels): Slot {
  if (labels?.description) {
    const clash = description
      ? "--into; put its text in that file, or drop one of the two"
      : format && format !== "markdown" && format !== "text"
      ? `--format ${format}; give markdown or text`
      : range && "lastSeen" in range && range.lastSeen &&
        "--last-seen, which is about part of a branch";
    if (clash) throw new RecapError(`labels: a description does not go with ${clash}`);
  }
  return slotIn(description ?? Buffer.from(labels?.description ?? ""), fresh);
}

/** The description keeps every word that it had, or is refused. */
export async function describe(
  slot: Slot,
  gated: Gated,
  { fresh, budget, format, under }: Pick<Call, "fresh" | "budget" | "format" | "under">,
): Promise<Omit<RecapResult, "data">> {
  await refuseOffBranch(gated);
  const { record, comparison, leftover: { typed = [], kept = [], struck = [] } = {} } = gated;
  const recap = struckOut(gated.recap, struck);
  const rest = fill(slot, "", typed);
  const room = budget
    ? budget - rest.length
    : Math.min(MARKDOWN_BYTES - 1, GITHUB_LIMIT - rest.toString().length);
  const draw = await pagesOf(format === "text" ? "text" : "markdown", recap, record, {
    remote: comparison && await readRemote(comparison.repository),
    told: toldBy(rest.toString(), under, recap),
  });
  const fits = (page: string) => Buffer.byteLength(page.replaceAll("\n", slot.eol)) <= room;
  const fitted = (pageOf: (layout: Layout) => string) => {
    const layout = fittedLayout(recap, (layout) => fits(pageOf(layout)));
    return { page: pageOf(layout), advice: adviceOf(recap, layout) };
  };
  const whole = fitted((layout) => withMemo(draw(layout), hiddenWords(recap, layout, kept)));
  const keepsAll = fits(whole.page);
  const { page, advice } = keepsAll ? whole : fitted((layout) => withMemo(draw(layout)));
  if (!fits(page) || !keepsAll && !fresh) {
    const limit = budget ? `${grouped(budget)} bytes` : `${grouped(GITHUB_LIMIT)} characters`;
    const ways = `raise --budget, shorten the description` +
      (slot.earlier && !fresh ? ", or give up the recap's words with --fresh" : "");
    throw new RecapError(
      `the description and its words do not fit in ${limit}, however the recap is folded; ${ways}`,
    );
  }

  const bytes = fill(slot, page, typed);
  // Typed text may hide or break the recap in its new place, and the next refresh must find it.
  if (typed.length > 0) readEarlier(slotIn(bytes).earlier);
  const moved = firstFew(typed.filter(({ misleads }) => misleads).map(({ text }) => named(text)));
  const warnings = [
    keepsAll ? "" : "the words of folded rows did not fit, and are not kept",
    moved && `moved outside the markers, as no part of the recap: ${moved}`,
  ].filter(Boolean);
  return { output: bytes.toString(), bytes, warnings, advice };
}

/** During a rebase or a bisection, HEAD is some other commit, whose recap would take the place of the branch's. */
async function refuseOffBranch({ comparison }: Gated): Promise<void> {
  const operations = comparison ? await operationsInProgress(comparison.repository) : [];
  const stopped = operations.find((name) => name === "rebase" || name === "bisect");
  const why = `a ${stopped} is in progress, so the branch is not checked out`;
  if (stopped) throw new RecapError(`${why}; finish or abort it first`);
}

/** What a text's own prose tells, and what the text above it does, by prose or by its own recap. */
function toldBy(own: string, above = "", recap: Recap): Set<Fact> | undefined {
  const { lines } = new SeenText(above);
  if (lines.length === 0 || !recap.derived) return toldIn(own, recap);
  const told = toldIn(above, recap) ?? new Set();
  const seen = new Set(lines.flatMap(({ text, isCollapsed }) => isCollapsed ? [] : text));
  // A recap's line counts only word for word, since a stale one may name the same thing.
  const { inSight } = listedUnder(told, recap.derived, MOST_STATED);
  const shown = [...recap.derived.statements, ...inSight]
    .filter((line) => spellingsOf(line).some((text) => seen.has(rendered(text))));
  return new Set([...told, ...shown.flatMap(({ facts }) => facts), ...toldIn(own, recap) ?? []]);
}

/** The listed facts that a description's prose mentions. There is no answer where it has none. */
function toldIn(description: string, { derived }: Recap): Set<Fact> | undefined {
  const sentences = sentencesIn(description);
  const listed = derived?.statements.flatMap(({ facts }) => facts);
  return sentences && new Set(listed?.filter((fact) => isMentioned(fact, sentences)));
}

/** A description with a gap where its recap goes. Its parts hold one byte to a character. */
export interface Slot {
  readonly above: string;
  /** The markers' own lines. There are none round a recap that was pasted without them. */
  readonly markers?: readonly [string, string];
  readonly below: string;
  /** The text that stood in the gap, which is ill-formed where it was not UTF-8. */
  readonly earlier: string;
  /** The description's own line ending. */
  readonly eol: string;
}

const BOM = /^\xef\xbb\xbf/;

/** The gap is between the markers, or else where a recap stands without them, or else at the end. */
export function slotIn(description: Uint8Array, isFresh = false): Slot {
  const raw = Buffer.from(description).toString("latin1");
  if (raw.includes("\0")) throw new RecapError("the description is not UTF-8; save it as UTF-8");
  const eol = (/\r?\n/.exec(raw) ?? /\r/.exec(raw))?.[0] ?? "\n";
  const text = raw.replace(BOM, "");
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const around = (first: number, end: number, inside: readonly string[]): Slot => ({
    above: raw.slice(0, raw.length - text.length) + lines.slice(0, first).join(""),
    below: lines.slice(end).join(""),
    earlier: isUtf8(Buffer.from(inside.join(""), "latin1")) ? decode(inside.join("")) : "\ud800",
    eol,
  });

  const found = markersIn(lines);
  const [start, end] = found;
  if (!start) {
    const unmarked = unmarkedIn(lines, isFresh);
    if (unmarked) return around(...unmarked);
    const gap = !text || text.endsWith(eol + eol) ? "" : /[\r\n]$/.test(text) ? eol : eol + eol;
    return { above: raw + gap, markers: [START, END + eol], below: "", earlier: "", eol };
  }
  if (start.marker !== START || end?.marker !== END || found.length > 2) {
    const all = found.map(({ marker, at }) => `${marker} on line ${at + 1}`).join(", ");
    throw new RecapError(`the description has ${all}; leave one start and one end, or neither`);
  }
  return {
    ...around(start.at, end.at + 1, lines.slice(start.at + 1, end.at)),
    markers: [start.line.trimEnd(), end.line.trimStart()],
  };
}

/** Markers on lines of their own. One in a closed code fence is only being quoted. */
function markersIn(lines: readonly string[]): { marker: string; line: string; at: number }[] {
  const quoted = markdown.parse(lines.join(""), {}).flatMap(({ type, map, content }) =>
    type === "fence" && map && content.replace(/\n?$/, "").split("\n").length + 2 <= map[1] - map[0]
      ? [map]
      : []
  );
  return lines.map((line, at) => ({ marker: line.trim(), line, at })).filter(({ marker, at }) =>
    (marker === START || marker === END) && !quoted.some(([first, end]) => first < at && at < end)
  );
}

/** The first line and the end of a recap that has no markers, and its lines out of any wrapping. */
function unmarkedIn(lines: readonly string[], isFresh: boolean): [number, number, string[]] | void {
  const text = decode(lines.join(""));
  const [shown = [], other] = findRecaps(new SeenText(text).lines)
    .flatMap(({ lines, trailer }) => trailer.gate ? [lines] : []);
  if (other) {
    throw new RecapError(`the description has several recaps; put ${START} and ${END} round one`);
  }
  const start = shown.findIndex(({ type }) => type !== "prose");
  const [before, top, last] = [shown[start - 1], shown[start], shown.at(-1)];
  if (!top || !last) return;

  // The line above may be a commit's subject. If it is the author's, a refresh puts it back.
  const mayBeSubject = before && !before.block && !before.isListed && before.line === before.end &&
    /^[\s>]*$/.test(lines.slice(before.end, top.line - 1).join("")) &&
    (!isFresh || drawnIn(text)?.(before.source));
  const first = (mayBeSubject ? before.line : top.block ?? top.line) - 1;
  const [prefix = ""] = /^[ \t>]*/.exec(lines[last.line - 1] ?? "") ?? [];
  // A recap that has stepped back closes its collapsed part after its trailer.
  const next = lines.findIndex((line, at) => at >= last.end && /[^\s>]/.test(line));
  const isOpen = shown.some((one) => one.type === "headline" && one.source.includes("<details"));
  const end = isOpen && lines[next]?.includes("</details>") ? next + 1 : last.end;
  const inside = lines.slice(first, end).map((line) =>
    line.replace(new RegExp(`^[ \\t>]{0,${prefix.length}}`), "")
  );
  const fences = Number([first - 1, end].every((at) => FENCE.test(lines[at] ?? "")));
  return [first - fences, end + fences, inside];
}

/** What ends an open fence, or an open tag such as `<pre>`, that would swallow a recap. */
function closerOf(text: string): string {
  const blocks = markdown.parse(`${text.replace(BOM, "")}${START}\n\n---\n`, {});
  const { type, markup, content = "" } = blocks.at(-1) ?? {};
  const tag = /^\s*<(\w+)/.exec(content)?.[1];
  if (type === "fence") return `${markup}\n\n`;
  if (type !== "html_block") return "";
  if (tag) return `</${tag}>\n\n`;
  throw new RecapError("the description leaves some HTML open, which would hide a recap; close it");
}

/** Typed text keeps its side of the recap, and leaves the markers if it would pass for part of it. */
export function fill(slot: Slot, recap: string, typed: readonly Typed[] = []): Buffer {
  const { eol, markers } = slot;
  const [start, end] = markers ?? [START, END + eol];
  const raw = (text: string): string => encode(text.replaceAll("\n", eol));
  const at = (isAbove: boolean, isOutside: boolean): string =>
    typed.filter((own) => own.isAbove === isAbove)
      .filter(({ misleads }) => isOutside === (misleads || isAbove && !markers))
      .map(({ text }) => raw(`${text}\n\n${closerOf(`${text}\n\n`)}`)).join("");
  const [over, under] = [at(true, true), at(false, true)];
  const above = slot.above + (over && markers ? eol : "") + over;
  const inside = eol + eol + at(true, false) + raw(`${recap}\n`) + at(false, false);
  const below = (under && eol) + under + slot.below;
  return Buffer.from(above + raw(closerOf(above)) + start + inside + end + below, "latin1");
}
