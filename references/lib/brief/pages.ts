/** The brief's parts flow from one page to the next. Source and configuration are never cut. */
import { Buffer } from "node:buffer";
import { heaviestFirst, sumOf } from "../base/collections.ts";
import { firstFew, plural, shownPath, visible } from "../base/text.ts";

/** Starts every line of a repository's text, so that none can pass for a line of the brief. */
export const DATA_MARK = "│";

/** A model's shell shows 28,000 bytes. The rest is for a page's own first and last lines. */
const PAGE_BYTES = 27_400;
/** In characters, of up to four bytes each. A longer line is continued on the next. */
const PIECE = /[^]{1,4000}/gu;

export interface BriefPart {
  readonly heading: string;
  readonly lines: readonly string[];
}

/** In the order that they are shown. */
export const TIERS = ["code", "tests", "prose", "data"] as const;

export interface FilePart extends BriefPart {
  readonly path: string;
  readonly tier: typeof TIERS[number];
  /** What a file of tests has in place of its lines, where those do not fit. */
  readonly outline?: readonly string[];
}

/** A line of a repository's text, as one line of the brief or, if it is very long, as several. */
export function asData(text: string): string[] {
  const shown = text.replace(/[^\t]+/g, visible);
  const pieces = shown.length > 4000 && shown.match(PIECE) || [shown];
  return pieces.map((piece, at) => DATA_MARK + (at > 0 ? "↪" : "") + piece);
}

function sizeOf(lines: readonly string[]): number {
  return sumOf(lines, (line) => Buffer.byteLength(line) + 1);
}

function sizeOfPart({ heading, lines }: BriefPart): number {
  return sizeOf(["", heading]) + sizeOf(lines);
}

/** As many of the first lines as fit. */
export function firstThatFit(lines: readonly string[], bytes: number): string[] {
  const over = lines.findIndex((line) => (bytes -= sizeOf([line])) < 0);
  return lines.slice(0, over < 0 ? lines.length : over);
}

/** Each page's lines, and the bytes that the last has to spare. A part with no lines is left out. */
export function paginate(parts: readonly BriefPart[]): { pages: string[][]; room: number } {
  const pages: string[][] = [[]];
  let room = PAGE_BYTES;
  for (const { heading, lines } of parts) {
    lines.forEach((line, at) => {
      let added = at === 0 ? ["", heading, line] : [line];
      if (sizeOf(added) > room) {
        pages.push([]);
        room = PAGE_BYTES;
        if (at > 0) added = ["", `${heading} (continued)`, line];
      }
      pages.at(-1)?.push(...added);
      room -= sizeOf(added);
    });
  }
  return { pages, room };
}

/** In bytes: what prose and data can count on together, and what is enough to know data by. */
const SHARE = { owed: 6000, leastUseful: 400, ofData: 2000 };

/**
 * Shortens tests, prose and data until they end on the last page that is needed anyway.
 *
 * @param roomAfter The bytes that the last page would have to spare, with these parts in the brief.
 */
export function fitted(
  parts: readonly FilePart[],
  roomAfter: (parts: readonly BriefPart[]) => number,
): BriefPart[] {
  const smallestOf = (tier: FilePart["tier"]): FilePart[] =>
    heaviestFirst(parts.filter((part) => part.tier === tier), (part) => -sizeOfPart(part));
  const shown = new Map<FilePart, BriefPart>(smallestOf("code").map((part) => [part, part]));
  const soFar = () => [...parts.flatMap((part) => shown.get(part) ?? []), leftOut(parts, shown)];
  for (const part of smallestOf("tests")) shown.set(part, outlined(part));

  const [prose, data] = [smallestOf("prose"), smallestOf("data")];
  const owed = Math.min(SHARE.owed, sumOf([...prose, ...data], sizeOfPart));
  let room = roomAfter(soFar()) - SHARE.leastUseful;
  if (owed > Math.max(0, room)) room += PAGE_BYTES;

  for (const part of smallestOf("tests")) {
    const more = sizeOfPart(part) - sizeOfPart(outlined(part));
    if (more > room - owed) continue;
    shown.set(part, part);
    room -= more;
  }
  // Files get equal shares, and what a small one does not need goes to the others.
  const share = (files: readonly FilePart[], most: number, kept: number): void =>
    files.forEach((part, at) => {
      const even = Math.max((room - kept) / (files.length - at), SHARE.leastUseful);
      const cut = cutTo(part, Math.min(room - kept, even, most));
      if (!cut) return;
      shown.set(part, cut);
      room -= sizeOfPart(cut);
    });
  share(prose, Infinity, Math.min(SHARE.ofData, sumOf(data, sizeOfPart)));
  share(data, SHARE.ofData, 0);
  return soFar();
}

function outlined(part: FilePart): BriefPart {
  const lines = [...part.outline ?? [], "(cut to titles, and assertions that changed or went)"];
  return sizeOf(lines) < sizeOf(part.lines) ? { ...part, lines } : part;
}

function cutTo(part: BriefPart, bytes: number): BriefPart | undefined {
  if (sizeOfPart(part) <= bytes) return part;
  const mark = (left: number): string => `(cut: ${plural(left, "more line")})`;
  const lines = firstThatFit(part.lines, bytes - sizeOf(["", part.heading, mark(1e6)]));
  if (lines.length === 0) return undefined;
  return { ...part, lines: [...lines, mark(part.lines.length - lines.length)] };
}

function leftOut(parts: readonly FilePart[], shown: ReadonlyMap<FilePart, BriefPart>): BriefPart {
  const absent = parts.filter((part) => !shown.has(part)).map(({ path }) => shownPath(path));
  const isWhole = parts.every((part) => shown.get(part) === part);
  return {
    heading: "## Cut for room",
    lines: isWhole ? [] : [
      "To see a file whole, run this brief again with `-- ':/PATH'` at the end, and no --page.",
      ...absent.length > 0 ? ["Not shown at all:", ...asData(firstFew(absent, 10))] : [],
    ],
  };
}
