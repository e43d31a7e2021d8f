/** The brief is built from lines, and every part of it is given so many bytes. */
import { Buffer } from "node:buffer";
import { visible } from "../base/text.ts";

/** Starts every line of repository text, so that none can pass for a line of the brief. */
export const DATA_MARK = "│";

export function asData(text: string): string {
  return DATA_MARK + visible(text.replace(/\r$/, "").replaceAll("\t", "  "));
}

export function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

/** As many of the first lines as fit. */
export function firstThatFit(lines: readonly string[], bytes: number): string[] {
  const over = lines.findIndex((line) => (bytes -= sizeOf([line])) < 0);
  return lines.slice(0, over < 0 ? lines.length : over);
}
