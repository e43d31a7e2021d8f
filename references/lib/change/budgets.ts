/** How much of a change is read. Budgets are in bytes and lines, so every machine gives one result. */
import { heaviestFirst } from "../base/lists.ts";
import { LARGEST_SOURCE } from "../git/snapshot.ts";
import type { OpenedFile } from "./open_files.ts";

/** Of all files, both sides together. Each changed line takes memory, however short it is. */
const MOST = { changedLines: 500_000, bytesRead: 200_000_000, bytesParsed: 8_000_000 };

/** The files whose lines get causes and are quoted. The smallest changes come first. */
export function toExamine(files: readonly OpenedFile[]): Set<OpenedFile> {
  const smallestFirst = heaviestFirst(files, (file) => -changedLines(file));
  const few = within(MOST.changedLines, smallestFirst, changedLines);
  return new Set(within(MOST.bytesRead, few, bytes));
}

/** Source comes first, and then whatever explains most lines for its size. */
export function toParse(files: readonly OpenedFile[]): Set<OpenedFile> {
  const worth = (file: OpenedFile): number =>
    Number(file.kind === "source") + changedLines(file) / bytes(file);
  const small = files.filter(({ sizes }) => Math.max(...sizes) <= LARGEST_SOURCE);
  return new Set(within(MOST.bytesParsed, heaviestFirst(small, worth), bytes));
}

export function changedLines({ pair: { change } }: OpenedFile): number {
  return change.added + change.removed;
}

function bytes({ sizes }: OpenedFile): number {
  return sizes.reduce((sum, size) => sum + size, 0);
}

function within<T>(budget: number, items: readonly T[], costOf: (item: T) => number): T[] {
  return items.filter((item) => costOf(item) <= budget && (budget -= costOf(item)) >= 0);
}
