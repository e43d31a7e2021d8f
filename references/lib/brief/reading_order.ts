/** The order in which to read a change's files. */
import { heaviestFirst } from "../base/lists.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Fact, Kind, Recap } from "../recap/types.ts";

/** A line of the list may stand for a sweep, of which a few files show enough. */
const FILES_TO_A_LINE = 3;

const KIND_RANKS: Readonly<Record<Kind, number>> = {
  source: 0,
  tests: 1,
  config: 2,
  docs: 3,
  asset: 4,
  lockfile: 5,
  vendored: 6,
  generated: 7,
};

/** The files of the list's facts, then the others by kind. Ties keep their order. */
export function inReadingOrder<File extends { readonly path: string; readonly kind: Kind }>(
  files: readonly File[],
  recap: Recap,
): File[] {
  const ranks = factRanks(recap);
  return heaviestFirst(
    files,
    ({ path, kind }) => -(ranks.get(path) ?? ranks.size + KIND_RANKS[kind]),
  );
}

/** By a file's present path, from 0. */
function factRanks({ derived, rows }: Recap): Map<string, number> {
  const renamed = new Map(rows.map(({ oldPath, path }) => [oldPath, path]));
  const pathOf = ({ path, side }: Fact): string | [] =>
    path ? side === "before" && renamed.get(path) || path : [];
  const paths = derived?.statements.slice(0, MOST_STATED)
    .flatMap(({ facts }) => [...new Set(facts.flatMap(pathOf))].slice(0, FILES_TO_A_LINE));
  return new Map([...new Set(paths)].map((path, rank) => [path, rank]));
}
