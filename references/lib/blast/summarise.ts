/** Turns what each language found into one blast radius. */
import { remember } from "../base/caching.ts";
import { heaviestFirst } from "../base/lists.ts";
import { shownPath } from "../base/paths.ts";
import { firstFew, plural } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { isCode, kindOf } from "../recap/kinds.ts";
import type { Blast, ChangedSymbol, FileChange, Importer } from "../recap/types.ts";
import type { Codebase } from "./codebase.ts";
import type { Uses } from "./find_uses.ts";
import { importsOf } from "./resolvers/table.ts";
import type { Reach } from "./trace.ts";

/** By path. */
export type Symbols = ReadonlyMap<string, readonly ChangedSymbol[]>;

/** What one language's files say about the change. */
export interface Finding {
  readonly code: Codebase;
  readonly reaches: ReadonlyMap<string, Reach>;
  readonly uses: ReadonlyMap<string, Uses>;
  readonly dangling: Blast["dangling"];
  readonly danglingNames: Blast["dangling_names"];
}

export function summarise(
  findings: readonly Finding[],
  files: readonly ChangedFile[],
): Blast {
  const changes = files.flatMap(({ git, kind }) => isCode(kind) ? git : []);
  const ranked = findings.flatMap(({ code, reaches, uses }) => {
    const fanIn = fanInOf(code);
    return [...reaches].map(([path, reach]) => ({
      path,
      reach,
      code,
      uses: uses.get(path),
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
        imports: [...how === "direct" ? reach.direct : reach.uses.keys()].sort(),
        test: kindOf({ path, binary: false }) === "tests",
        ...code.module(path)?.broken && { unconfirmed: true },
      }));

  const isAnalysed = ({ path, status }: FileChange): boolean =>
    status === "D"
      ? importsOf(path) !== undefined
      : findings.some(({ code }) => code.module(path) && !code.module(path)?.broken);
  const users = heaviestFirst(ranked, ({ uses }) => Number(!uses?.isRemote))
    .flatMap(({ path, uses }) =>
      uses ? { path, uses: uses.names, test: kindOf({ path, binary: false }) === "tests" } : []
    );
  return {
    users,
    importers: importers("direct"),
    indirect: importers("indirect"),
    dangling: findings.flatMap(({ dangling }) => dangling),
    dangling_names: findings.flatMap(({ danglingNames }) => danglingNames),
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

function blindSpots(code: Codebase, changes: readonly FileChange[]): string[] {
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
  const hidden = Map.groupBy(
    sources.map(({ path }) => path),
    (path) => code.resolve.blindSpotOf?.(path),
  );
  for (const [why, paths] of hidden) {
    const names = firstFew(paths.map(shownPath));
    if (why) notes.push(`not seen: ${why}, so that files may use these with no import: ${names}`);
  }
  const unread = firstFew(code.unread.map(shownPath));
  return unread
    ? [...notes, `not searched, being too large, unreadable or not UTF-8: ${unread}`]
    : notes;
}

/** Says who uses each top-level symbol. A method's callers cannot be told from its name. */
export function withUsers(symbols: Symbols, findings: readonly Finding[]): Symbols {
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
