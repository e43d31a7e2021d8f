/** The brief is made of parts, which flow from one page to the next. */
import { Buffer } from "node:buffer";
import { visible } from "../base/text.ts";

/** Starts every line of a repository's text, so that none can pass for a line of the brief. */
export const DATA_MARK = "│";

/** A model's shell shows 28,000 bytes. The rest is for a page's own first and last lines. */
export const PAGE_BYTES = 27_400;
/** A part that is no larger than this is never split. */
const SMALL_PART = 2500;
/** In characters, of up to four bytes each. A longer line is continued on the next. */
const PIECE = /[^]{1,4000}/gu;

export interface BriefPart {
  readonly heading: string;
  readonly lines: readonly string[];
}

/** A line of a repository's text, as one line of the brief or, if it is very long, as several. */
export function asData(text: string): string[] {
  const shown = text.replace(/[^\t]+/g, visible);
  const pieces = shown.length > 4000 && shown.match(PIECE) || [shown];
  return pieces.map((piece, at) => DATA_MARK + (at > 0 ? "↪" : "") + piece);
}

/** Text of several lines, such as a commit's message. */
export function quoted(text: string): string[] {
  return text.trim().split(/\r?\n/).flatMap(asData);
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}

export function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

export function sizeOfPart({ heading, lines }: BriefPart): number {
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
  const put = (...lines: string[]): void => {
    pages.at(-1)?.push(...lines);
    room -= sizeOf(lines);
  };
  const turn = (): void => {
    pages.push([]);
    room = PAGE_BYTES;
  };

  for (const part of parts.filter(({ lines }) => lines.length > 0)) {
    if (Math.min(sizeOfPart(part), SMALL_PART) > room) turn();
    put("", part.heading);
    for (const line of part.lines) {
      if (sizeOf([line]) > room) {
        turn();
        put("", `${part.heading} (continued)`);
      }
      put(line);
    }
  }
  return { pages, room };
}
