/** Finds what else a change touches. */
import { remember, type SideName, SIDES } from "../base/collections.ts";
import { pathsOf } from "../base/paths.ts";
import { firstFew, shownPath } from "../base/text.ts";
import type { Change, ChangedFile } from "../change/read_change.ts";
import { openSnapshot } from "../git/snapshot.ts";
import { isCode, kindOf } from "../recap/kinds.ts";
import type { Blast, Derived, FileChange, Importer } from "../recap/types.ts";
import { Codebase, importsOf, JAVASCRIPT, type LoadImports, wordsIn } from "./codebase.ts";
import { findDangling, findDanglingNames, findImporters, type Reach } from "./importers.ts";

/** What one language's files say about the change. */
type Finding = Awaited<ReturnType<typeof search>>;
type Touched = ReturnType<typeof touchedIn>;

/** Adds the blast radius to the facts, and to each changed symbol its users. */
export async function withBlastRadius(change: Change, derived: Derived): Promise<Derived> {
  const paths = change.files.flatMap(({ git }) => pathsOf(git));
  const languages = new Set(paths.map((path) => importsOf(path) ?? JAVASCRIPT));
  const findings = await Array.fromAsync(languages, (load) => search(load, change));
  const users = new Map<string, string[]>();
  for (const { path: user, uses } of findings.flatMap(({ reached }) => reached)) {
    for (const [path, names] of uses) {
      names.forEach((name) => remember(users, `${path}\0${name}`, () => []).push(user));
    }
  }
  // A method's callers cannot be told from its name.
  const files = new Map(Array.from(derived.files, ([path, own]) => {
    const symbols = own.symbols?.map((symbol) => {
      const usedBy = users.get(`${path}\0${symbol.name}`)?.sort() ?? [];
      return symbol.name.includes(".") ? symbol : { ...symbol, usedBy };
    });
    return [path, { ...own, symbols }];
  }));
  return { ...derived, files, blast: summarise(findings, change.files) };
}

async function search(load: LoadImports, change: Change) {
  const { comparison: { repository, ends }, definitions } = change;
  const after = await openSnapshot(repository, ends.head);
  const code = await Codebase.open(load, after);
  const files = change.files.filter(({ git }) => git.status !== "D");
  const byPath = <T>(valueOf: (file: ChangedFile) => T) =>
    new Map<string, T>(files.map((file) => [file.path, valueOf(file)]));
  const lost = byPath(lostBy);
  const touched = byPath((file) => touchedIn(file, change, lost.get(file.path)));
  const removed = byPath((file) => {
    const outcomes = definitions.outcomesIn(file).filter(({ change }) => change === "removed");
    return new Set([...lost.get(file.path) ?? [], ...outcomes.map(({ defined }) => defined.name)]);
  });

  const reaches = await findImporters(code, removed);
  // Only an importer's own words tell whether it uses a changed member, or only its class.
  const reached: (Reach & ReturnType<typeof usesOf> & { path: string; code: Codebase })[] = [];
  await after.read([...reaches.keys()], (path, text) => {
    const own = reaches.get(path);
    if (own) reached.push({ ...own, path, code, ...usesOf(own, touched, wordsIn(text)) });
  });

  const gone = change.files.map((file) => file.pathOn("before"))
    .filter((path) => !after.paths.has(path) && (importsOf(path) ?? JAVASCRIPT) === load);
  const before = gone.length > 0 &&
    await Codebase.open(load, await openSnapshot(repository, ends.base));
  const oldPaths = byPath(({ git }) => git.oldPath);
  return {
    code,
    reached,
    dangling: before ? await findDangling(before, code, new Set(gone), oldPaths) : [],
    dangling_names: await findDanglingNames(code, lost, reaches),
  };
}

/** The names whose change affects their users. There is no list for a file that is used whole. */
function touchedIn(file: ChangedFile, { definitions }: Change, lost: Iterable<string> = []) {
  const { read, moved, repeated, generated } = file.causes.totals;
  if (read + moved + repeated + generated === 0 && !file.git.binary) return [];
  if (!file.hasGrammar || file.language?.isData || /\.(?:vue|svelte|astro)$/.test(file.path)) {
    return undefined;
  }
  const counts = (side: SideName, line: number) =>
    /read|moved|repeated/.test(file.causes.of(side, line) ?? "");
  const changed = definitions.outcomesIn(file).filter((outcome) =>
    // Nobody uses what is new, but a type that gains a member asks more of whoever makes one.
    (outcome.before || outcome.after?.owner?.definition.kind === "type") &&
    SIDES.some((side) => outcome[side]?.lines.some((line) => counts(side, line)))
  );
  return [...new Set([...lost, ...changed.map(({ defined }) => defined.name)])];
}

/** Only where that is sure: no star could bring the name, and the file has no other word of it. */
function lostBy({ trees: { before, after }, language, hasGrammar }: ChangedFile): Set<string> {
  const [old = new Set<string>(), now] = [before?.reading.exports, after?.reading.exports];
  const mayStillOffer =
    /\bmodule\.exports\b|\b(?:im|ex)port (?:type )?\*(?! as)|::\*|^def __getattr__/m;
  if (!before || !after || !now || !hasGrammar) return new Set();
  if (after.reading.isBroken || mayStillOffer.test(after.code)) return new Set();
  if (language?.name === "javascript") {
    return new Set(old.difference(now).values().filter((name) => name[0] !== "*"));
  }
  return new Set([...before.definitions.flatMap(({ name, owner }) => owner ? [] : name), ...old])
    .difference(wordsIn(after.code));
}

/**
 * The changed names that an importer uses, or the paths of files that it uses whole. It is remote
 * if it names only the owners of changed members.
 */
function usesOf({ direct, uses }: Reach, touched: Map<string, Touched>, words: Set<string>) {
  const taken = [...new Set([...direct, ...uses.keys()])].flatMap((path) =>
    touched.get(path)?.flatMap((name) => {
      const [top = name, ...members] = name.split(".");
      if (!(uses.get(path) ?? new Set(["default"])).has(top)) return [];
      return top === "default" ? { name: path, top: path } : { name, top, member: members.at(-1) };
    }) ?? { name: path, top: path, member: undefined }
  );
  const named = taken.filter(({ member }) => !member || words.has(member));
  const owners = taken.filter(({ top }) => !named.some((one) => one.top === top));
  const names = new Set([...named.map(({ name }) => name), ...owners.map(({ top }) => top)]);
  return { names: [...names], isRemote: named.length === 0 };
}

function summarise(findings: readonly Finding[], files: readonly ChangedFile[]): Blast {
  const changes = files.flatMap(({ git, kind }) => isCode(kind) ? git : []);
  const ranked = findings.flatMap(({ reached }) => reached)
    .sort((a, b) => Number(a.isRemote) - Number(b.isRemote) || (a.path < b.path ? -1 : 1));
  const isTest = (path: string): boolean => kindOf({ path, binary: false }) === "tests";
  const importers = (areDirect: boolean): Importer[] =>
    ranked.filter(({ direct }) => areDirect === direct.size > 0)
      .map(({ path, direct, uses, code }) => ({
        path,
        imports: [...areDirect ? direct : uses.keys()].sort(),
        test: isTest(path),
        ...code.module(path)?.isBroken && { unconfirmed: true },
      }));
  const isAnalysed = ({ path, status }: FileChange): boolean =>
    status === "D"
      ? importsOf(path) !== undefined
      : findings.some(({ code }) => code.module(path)?.isBroken === false);
  return {
    users: ranked.filter(({ names }) => names.length > 0)
      .map(({ path, names }) => ({ path, uses: names, test: isTest(path) })),
    importers: importers(true),
    indirect: importers(false),
    dangling: findings.flatMap(({ dangling }) => dangling),
    dangling_names: findings.flatMap(({ dangling_names }) => dangling_names),
    unanalysed: changes.filter((change) => !isAnalysed(change)).map(({ path }) => path),
    notes: findings.flatMap(({ code }) => blindSpots(code, changes)),
  };
}

function blindSpots(code: Codebase, changes: readonly FileChange[]): string[] {
  const sources = changes.flatMap((change) => kindOf(change) === "source" ? change.path : []);
  const links = code.skims.keys().flatMap((path) => code.likelyLinks(path));
  const notes = [...new Set(links.flatMap(({ unbuilt }) => unbuilt ? [unbuilt] : []))]
    .filter((folder) => sources.some((path) => path.startsWith(folder)))
    .map((folder) => `not followed: imports of ${shownPath(folder)}, whose build is not in git`);
  for (const [why, paths] of Map.groupBy(sources, (path) => code.resolve.blindSpotOf?.(path))) {
    const names = firstFew(paths.map(shownPath));
    if (why) notes.push(`not seen: ${why}, so that files may use these with no import: ${names}`);
  }
  const unread = firstFew(code.unread.map(shownPath));
  if (unread) notes.push(`not searched, being too large, unreadable or not UTF-8: ${unread}`);
  return notes;
}
