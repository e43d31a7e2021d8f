/** Reads the code on both sides of a change, for its symbols and its blast radius. */
import type { Comparison } from "../git/diff.ts";
import { openSnapshot, type Snapshot } from "../git/snapshot.ts";
import { heaviestFirst } from "../recap/fold/entry.ts";
import { kindOf } from "../recap/kinds.ts";
import { shownPath } from "../recap/paths.ts";
import { firstFew, plural } from "../recap/text.ts";
import type { Blast, Change, ChangedSymbol, Derived, Facts, Importer } from "../recap/types.ts";
import { changedSymbols } from "./changed_symbols.ts";
import { Codebase, type Progress } from "./codebase.ts";
import { findDangling } from "./find_dangling.ts";
import { findImporters, type Reach } from "./find_importers.ts";
import { JAVASCRIPT, type LanguageEntry, languageOf } from "./languages/table.ts";
import { remember } from "./remember.ts";

/** Each is parsed twice, and nobody reads the symbols of more files than this. */
const MOST_SYMBOL_FILES = 300;

type Symbols = NonNullable<Derived["symbols"]>;

interface Sides {
  readonly before: Snapshot;
  readonly after: Snapshot;
}

export async function derive(
  { repository, ends }: Comparison,
  facts: Pick<Facts, "changes" | "attributes">,
  wanted: "symbols" | "blast",
  progress?: Progress,
): Promise<Derived> {
  const [before, after] = await Promise.all([
    openSnapshot(repository, ends.base),
    openSnapshot(repository, ends.head),
  ]);
  const sources = facts.changes.filter((change) =>
    languageOf(change.path) && !change.identical &&
    kindOf(change, facts.attributes.get(change.path)) === "source"
  );
  const largest = heaviestFirst(sources, ({ added, removed }) => added + removed).slice(
    0,
    MOST_SYMBOL_FILES,
  );
  const symbols = await changedSymbols(largest, before, after);
  if (wanted === "symbols") return { symbols };

  const findings = [];
  for (const entry of languagesFor(facts.changes)) {
    findings.push(await search(entry, { before, after }, facts.changes, symbols, progress));
  }
  const blast = summarise(findings, facts.changes);
  const capped = sources.length > largest.length
    ? [`symbols are listed for the ${MOST_SYMBOL_FILES} largest changes only`]
    : [];
  return {
    symbols: withUsers(symbols, findings),
    blast: { ...blast, notes: [...blast.notes, ...capped] },
  };
}

/** The languages whose files could import one of these. */
export function languagesFor(changes: readonly Change[]): Set<LanguageEntry> {
  const paths = changes.flatMap(({ path, oldPath }) => oldPath ? [path, oldPath] : path);
  return new Set(paths.map((path) => languageOf(path) ?? JAVASCRIPT));
}

/** What one language's files say about the change. */
interface Finding {
  readonly code: Codebase;
  readonly reaches: ReadonlyMap<string, Reach>;
  readonly dangling: Blast["dangling"];
}

async function search(
  entry: LanguageEntry,
  { before, after }: Sides,
  changes: readonly Change[],
  symbols: Symbols,
  progress?: Progress,
): Promise<Finding> {
  const code = await Codebase.open(entry, after, progress);
  const changed = new Set(changes.filter(({ status }) => status !== "D").map(({ path }) => path));
  const removed = new Map([...symbols].map(([path, own]) => [
    path,
    own.filter(({ change }) => change === "removed").map(({ name }) => name),
  ]));
  const reaches = await findImporters(code, changed, removed);

  const renamedFrom = new Map(
    changes.flatMap(({ path, oldPath }) => oldPath ? [[path, oldPath]] : []),
  );
  const gone = new Set(
    [
      ...renamedFrom.values(),
      ...changes.filter(({ status }) => status === "D").map(({ path }) => path),
    ]
      .filter((path) => !after.paths.has(path) && (languageOf(path) ?? JAVASCRIPT) === entry),
  );
  const dangling = gone.size === 0
    ? []
    : await findDangling(await Codebase.open(entry, before, progress), code, gone, renamedFrom);
  return { code, reaches, dangling };
}

function summarise(findings: readonly Finding[], changes: readonly Change[]): Blast {
  const ranked = findings.flatMap(({ code, reaches }) => {
    const fanIn = fanInOf(code);
    return [...reaches].map(([path, reach]) => ({
      path,
      reach,
      code,
      fanIn: fanIn.get(path) ?? 0,
    }));
  }).sort((a, b) =>
    b.fanIn - a.fanIn || b.reach.direct.size - a.reach.direct.size || (a.path < b.path ? -1 : 1)
  );
  const importers = (how: "direct" | "indirect"): Importer[] =>
    ranked
      .filter(({ reach }) => how === (reach.direct.size > 0 ? "direct" : "indirect"))
      .map(({ path, reach, code }) => ({
        path,
        imports: [...reach[how]].sort(),
        test: kindOf({ path, binary: false }) === "tests",
        ...code.module(path)?.broken && { unconfirmed: true },
      }));

  const isAnalysed = ({ path, status }: Change): boolean =>
    status === "D"
      ? languageOf(path) !== undefined
      : findings.some(({ code }) => code.module(path) && !code.module(path)?.broken);
  return {
    importers: importers("direct"),
    indirect: importers("indirect"),
    dangling: findings.flatMap(({ dangling }) => dangling),
    unanalysed: changes.filter((change) => !isAnalysed(change)).map(({ path }) => path),
    notes: findings.flatMap(({ code }) => blindSpots(code, changes)),
  };
}

/** How many files import each one. An import of a whole package says nothing of any one file. */
function fanInOf(code: Codebase): Map<string, number> {
  const counts = new Map<string, number>();
  for (const path of code.skims.keys()) {
    const targets = code.likelyLinks(path).flatMap(({ paths }) => paths.length <= 2 ? paths : []);
    for (const target of new Set(targets)) {
      if (target !== path) counts.set(target, (counts.get(target) ?? 0) + 1);
    }
  }
  return counts;
}

function blindSpots(code: Codebase, changes: readonly Change[]): string[] {
  const users = new Map<string, Set<string>>();
  for (const path of code.skims.keys()) {
    for (const { unbuilt } of code.likelyLinks(path)) {
      if (unbuilt) remember(users, unbuilt, () => new Set()).add(path);
    }
  }
  const sources = changes.filter((change) => kindOf(change) === "source");
  const notes = [...users]
    .filter(([folder]) => sources.some(({ path }) => path.startsWith(folder)))
    .map(([folder, { size }]) =>
      `not followed: imports of the package in ${shownPath(folder)} by ${plural(size, "file")}, ` +
      "which lead to build output that git does not hold"
    );
  const unread = firstFew(code.unread.map(shownPath));
  return unread ? [...notes, `not searched, being too large or unreadable: ${unread}`] : notes;
}

/** Says who uses each top-level symbol. A method's callers cannot be told from its name. */
function withUsers(symbols: Symbols, findings: readonly Finding[]): Symbols {
  const users = new Map<string, string[]>();
  for (const [user, { uses }] of findings.flatMap(({ reaches }) => [...reaches])) {
    for (const [path, names] of uses) {
      for (const name of names) remember(users, `${path}\0${name}`, () => []).push(user);
    }
  }
  const annotate = (path: string, symbol: ChangedSymbol): ChangedSymbol =>
    symbol.name.includes(".")
      ? symbol
      : { ...symbol, usedBy: (users.get(`${path}\0${symbol.name}`) ?? []).sort() };
  return new Map(
    [...symbols].map(([path, own]) => [path, own.map((symbol) => annotate(path, symbol))]),
  );
}
