/** Reads the code on both sides of a change, for its symbols and its blast radius. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import { pathsOf } from "../base/paths.ts";
import type { Comparison } from "../git/diff.ts";
import { openSnapshot, type Snapshot } from "../git/snapshot.ts";
import { kindOf } from "../recap/kinds.ts";
import type { Change, Derived, Facts, Symbols } from "../recap/types.ts";
import { changedSymbols } from "./changed_symbols.ts";
import { Codebase, type Progress } from "./codebase.ts";
import { findDangling } from "./find_dangling.ts";
import { findImporters } from "./find_importers.ts";
import { JAVASCRIPT, type LanguageEntry, languageOf } from "./resolvers/table.ts";
import { type Finding, summarise, withUsers } from "./summarise.ts";

/** Each is parsed twice, and nobody reads the symbols of more files than this. */
const MOST_SYMBOL_FILES = 300;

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
  const sources = facts.changes.filter((change) =>
    languageOf(change.path) && !change.identical &&
    kindOf(change, facts.attributes.get(change.path)) === "source"
  );
  const largest = heaviestFirst(sources, ({ added, removed }) => added + removed).slice(
    0,
    MOST_SYMBOL_FILES,
  );
  if (wanted === "symbols" && sources.length === 0) return {};

  const [before, after] = await Promise.all([
    openSnapshot(repository, ends.base),
    openSnapshot(repository, ends.head),
  ]);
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
function languagesFor(changes: readonly Change[]): Set<LanguageEntry> {
  const paths = changes.flatMap(pathsOf);
  return new Set(paths.map((path) => languageOf(path) ?? JAVASCRIPT));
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
