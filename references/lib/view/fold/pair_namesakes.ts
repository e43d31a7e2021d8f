import { rawPath } from "../../base/paths.ts";
import type { Row } from "../../recap/types.ts";
import type { Entry } from "./entry.ts";

/**
 * Sets a delete beside the add of the same name. Git found too little in common to call it a move,
 * and a reader should neither take it for one nor miss the connection.
 */
export function pairNamesakes(rows: readonly Row[]): Entry[] {
  const pairs = namesakes(rows.filter(({ status }) => status === "A" || status === "D"), 1);
  const paired = new Set(pairs.flat());
  return [
    ...rows.filter((row) => !paired.has(row)).map((row): Entry => ({ type: "file", rows: [row] })),
    ...pairs.map((rows): Entry => ({ type: "pair", rows })),
  ];
}

/** Where many files share a name, as `index.ts` does, their folders tell them apart. */
function namesakes(rows: readonly Row[], depth: number): [Row, Row][] {
  const tail = ({ path }: Row): string => rawPath(path).split("/").slice(-depth).join("/");
  return [...Map.groupBy(rows, tail).values()].flatMap((sharing): [Row, Row][] => {
    const deleted = sharing.find(({ status }) => status === "D");
    const added = sharing.find(({ status }) => status === "A");
    if (!deleted || !added) return [];
    return sharing.length === 2 ? [[deleted, added]] : namesakes(sharing, depth + 1);
  });
}
