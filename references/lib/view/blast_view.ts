/** A blast radius as the faces for people list it. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import { shownPath } from "../base/paths.ts";
import { firstFew } from "../base/text.ts";
import { describeSymbols } from "../recap/symbol_words.ts";
import type { Blast, Importer, Recap, Row } from "../recap/types.ts";
import { weightOfRow } from "./fold/entry.ts";

/** A shown path, and what there is to say of it. */
interface Item {
  readonly subject: string;
  readonly detail: string;
}

export interface BlastList {
  readonly title: string;
  readonly items: readonly Item[];
  /** How many items there was no room for. */
  readonly more: number;
}

export const MOST_LISTED = 10;

/** The lists that have anything in them, each with at most `MOST_LISTED` items. */
export function blastLists({ derived, rows }: Recap): BlastList[] {
  const blast = derived?.blast;
  if (!blast) return [];
  return Object.entries(wholeLists(blast, heaviestFirst(rows, weightOfRow)))
    .filter(([, items]) => items.length > 0)
    .map(([title, items]) =>
      cutTo(MOST_LISTED, { title: `${title} (${items.length})`, items, more: 0 })
    );
}

export function cutTo(most: number, { title, items, more }: BlastList): BlastList {
  return { title, items: items.slice(0, most), more: more + Math.max(0, items.length - most) };
}

function wholeLists(blast: Blast, rows: readonly Row[]): Record<string, Item[]> {
  const { dangling, importers, indirect } = blast;
  const unanalysed = new Set(blast.unanalysed);
  const testsLast = indirect.toSorted((a, b) => Number(a.test) - Number(b.test));
  return {
    "Imports of a file that is gone": dangling
      .map(({ path, missing }) => item(path, `still imports ${shownPath(missing)}`)),
    "Importers": importers.filter(({ test }) => !test).map(importerItem("imports")),
    "Tests that import the change": importers.filter(({ test }) => test).map(
      importerItem("imports"),
    ),
    "Through re-exports": testsLast.map(importerItem("reaches")),
    "Changed symbols": rows
      .flatMap(({ path, symbols }) =>
        symbols?.length ? item(path, describeSymbols(symbols, 8)) : []
      ),
    "Changed symbols in use": symbolsInUse(rows),
    "Not analysed": rows.flatMap(({ path }) => unanalysed.has(path) ? item(path) : []),
  };
}

function symbolsInUse(rows: readonly Row[]): Item[] {
  const symbols = rows.flatMap(({ path, symbols = [] }) =>
    symbols.map(({ name, usedBy = [] }) => ({ path, name, usedBy }))
  );
  return heaviestFirst(
    symbols.filter(({ usedBy }) => usedBy.length > 0),
    ({ usedBy }) => usedBy.length,
  )
    .map(({ path, name, usedBy }) => item(path, `${name} is used by ${fewPaths(usedBy)}`));
}

function importerItem(verb: string): (importer: Importer) => Item {
  return ({ path, imports, unconfirmed }) => {
    const doubt = unconfirmed ? " (unconfirmed: it does not parse)" : "";
    return item(path, `${verb} ${fewPaths(imports)}${doubt}`);
  };
}

function item(path: string, detail = ""): Item {
  return { subject: shownPath(path), detail };
}

function fewPaths(paths: readonly string[]): string {
  return firstFew(paths.map(shownPath), 3);
}
