/** A blast radius as the faces for people list it. */
import { shownPath } from "./paths.ts";
import { describeSymbols } from "./symbol_words.ts";
import { firstFew } from "./text.ts";
import type { Importer, Recap } from "./types.ts";

export interface BlastList {
  readonly title: string;
  readonly items: readonly { readonly subject: string; readonly detail: string }[];
  /** How many items there was no room for. */
  readonly more: number;
}

export const MOST_LISTED = 10;

/** The lists that have anything in them, each cut to `most` items. */
export function blastLists({ blast, rows }: Recap, most: number): BlastList[] {
  if (!blast) return [];
  const list = <T>(
    title: string,
    all: readonly T[],
    item: (one: T) => [string, string],
  ): BlastList[] => {
    const items = all.slice(0, most).map(item).map(([path, detail]) => ({
      subject: shownPath(path),
      detail,
    }));
    return all.length > 0
      ? [{ title: `${title} (${all.length})`, items, more: all.length - items.length }]
      : [];
  };
  const importer =
    (verb: string) => ({ path, imports, unconfirmed }: Importer): [string, string] => [
      path,
      `${verb} ${firstFew(imports.map(shownPath), 3)}${
        unconfirmed ? " (unconfirmed: it does not parse)" : ""
      }`,
    ];
  const unanalysed = new Set(blast.unanalysed);
  const isCode = ({ kind }: { kind: string }): number =>
    Number(kind === "source" || kind === "tests");
  const used = rows.flatMap(({ path, symbols = [] }) =>
    symbols.filter(({ usedBy }) => usedBy?.length).map((symbol) => ({ path, symbol }))
  ).sort((a, b) => (b.symbol.usedBy?.length ?? 0) - (a.symbol.usedBy?.length ?? 0));

  return [
    ...list(
      "Imports of a file that is gone",
      blast.dangling,
      ({ path, missing }) => [path, `still imports ${shownPath(missing)}`],
    ),
    ...list("Importers", blast.importers.filter(({ test }) => !test), importer("imports")),
    ...list(
      "Tests that import the change",
      blast.importers.filter(({ test }) => test),
      importer("imports"),
    ),
    ...list(
      "Through re-exports",
      blast.indirect.toSorted((a, b) => Number(a.test) - Number(b.test)),
      importer("reaches"),
    ),
    ...list(
      "Changed symbols",
      rows.filter(({ symbols }) => symbols?.length),
      ({ path, symbols = [] }) => [path, describeSymbols(symbols, 8)],
    ),
    ...list(
      "Changed symbols in use",
      used,
      (
        { path, symbol: { name, usedBy = [] } },
      ) => [path, `${name} is used by ${firstFew(usedBy.map(shownPath), 3)}`],
    ),
    ...list(
      "Not analysed",
      rows.filter(({ path }) => unanalysed.has(path)).sort((a, b) => isCode(b) - isCode(a)),
      ({ path }) => [path, ""],
    ),
  ];
}
