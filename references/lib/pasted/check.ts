/**
 * Holds what a pasted recap shows against itself, against git, and against what reading the change
 * gives. No check redoes the folding, so a recap keeps verifying when that changes.
 */
import { heaviestFirst, sumOf } from "../base/collections.ts";
import { plainPath } from "../base/paths.ts";
import { grouped, plural, shownPath, withDots } from "../base/text.ts";
import { literal } from "../faces/markdown.ts";
import { flagsOf, flagWords } from "../recap/flags.ts";
import { sumToRead, tally, tallyKinds } from "../recap/tally.ts";
import type { Derived, FileChange, Row, Statement } from "../recap/types.ts";
import { MOST_STATED } from "../recap/types.ts";
import { HIDDEN } from "../secrets/redact.ts";
import * as say from "../view/document.ts";
import { andMore, andTheLike, eachAlone, spellingsOf } from "../view/list.ts";
import { SMALLEST_FOLD } from "../view/table.ts";
import { type Figures, type FrameLine, partsOf, type PastedRecap } from "./frame.ts";
import { rendered } from "./seen.ts";
import { struckFrom } from "./struck.ts";

/** What reading the two sides gives now. */
export interface Truth {
  readonly rows: readonly Row[];
  readonly derived: Derived;
}

/** Sentences, each on one difference. */
type Faults = Generator<string>;

/** Makes a comparison with one source of truth. Two texts that differ give a sentence. */
const against =
  (source: string) => (at: { line: number }, what: string, shown: string, actual: string) =>
    shown === actual ? [] : [`line ${at.line}: ${what} shows ${shown}, but ${source} ${actual}`];

export const FOUND = "reading the change gives";
const bySums = against("the rows add up to");
const byGit = against("git says");
const byReading = against(FOUND);

/** Where anything was struck out, the true text may hold it, and is not printed. */
export const UNSAID = "another, which is not printed since something is struck out";

const toRead = (count: number): string => `${grouped(count)} to read`;
const shownToRead = (rows: readonly Figures[]): string =>
  toRead(sumOf(rows, (row) => row.toRead ?? row.added + row.removed));

/** The first line that says how much is to read. */
export function readingIn(recap: PastedRecap): FrameLine | undefined {
  return recap.all("headline", "group", "file", "fold").find((line) =>
    line.type === "headline" ? /(?:^|· )\d/.test(line.rest) : line.toRead !== undefined
  );
}

/** What is wrong with a recap whatever git says: missing parts, and sums that do not add up. */
export function* faultsAlone(recap: PastedRecap): Faults {
  const start = recap.lines.find(({ type }) => type !== "prose")?.line;
  const isCard = recap.all("headline", "card")[0]?.type === "card";
  const sums = recap.all("footer").flatMap(({ line, sum }) => sum ? { line, ...sum } : []);
  const onceEach = {
    ...!isCard && { "headline": recap.all("headline"), "Σ line": sums },
    "range line": recap.saying("spec"),
    "Trust line": recap.trailers,
  };
  for (const [name, { length }] of Object.entries(onceEach)) {
    const found = length > 0 ? plural(length, name) : `no ${name}`;
    if (length !== 1) yield `line ${start}: this recap has ${found}`;
  }
  for (const { line } of recap.all("broken")) {
    yield `line ${line}: this stands in the recap, and cannot be read as a line of one`;
  }
  for (const { line, said } of recap.saying("spec")) {
    if (!said.base && !isCard) yield `line ${line}: this range names no two ends`;
  }
  const derived = recap.trailer.countsOnly && (recap.all("fact")[0] ?? readingIn(recap));
  if (derived) yield `line ${derived.line}: this recap says that it has counts only, and has more`;

  const rows = tally(recap.all("file", "fold"));
  for (const line of recap.all("headline")) {
    yield* bySums(line, "the headline", say.sized(line), say.sized(rows));
  }
  for (const line of recap.all("split")) {
    yield* bySums(line, "the split by kind", say.counts(tally(line.parts)), say.counts(rows));
  }
  for (const sum of sums) yield* bySums(sum, "the Σ line", say.counts(sum), say.counts(rows));
  for (const line of recap.all("caption")) {
    for (const total of new Set(line.totals)) {
      yield* bySums(line, "the caption", plural(total, "file"), plural(rows.files, "file"));
    }
  }
  for (const { heading, leads, rows } of recap.groups()) {
    const sum = heading && rows.length > 0 ? say.counts(tally(rows)) : "nothing";
    for (const line of heading ? [heading, ...leads] : leads) {
      yield* bySums(line, "the group", say.counts(line), sum);
    }
    if (!heading) yield* rows.map(({ line }) => `line ${line}: this row is in no group`);
  }
}

/** Listed rows must equal git's, and the folded rows together must equal the rest. */
export function* faultsAgainst(recap: PastedRecap, changes: readonly FileChange[]): Faults {
  const unlisted = new Map(changes.map((change) => [change.path, change]));
  const listed = new Set<string>();
  for (const row of recap.all("file")) {
    const change = unlisted.get(row.path);
    const fault = listed.has(row.path) ? "is listed twice" : "is not in git's diff";
    if (change) yield* rowFaults(row, change, recap);
    else yield `line ${row.line}: ${shownPath(row.path)} ${fault}`;
    unlisted.delete(row.path);
    listed.add(row.path);
  }

  const [rest, folds] = [[...unlisted.values()], recap.all("fold")];
  for (const change of folds.length > 0 ? [] : rest) {
    const row = `${shownPath(change.path)} (${change.status}, ${say.counts(change)})`;
    yield `${row} is in git's diff, but has no row`;
  }
  const [shown, actual] = [say.sized(tally(folds)), say.sized(tally(rest))];
  if (folds[0]) {
    yield* against("git's other files are")(folds[0], "the folded rows' sum", shown, actual);
  }
  for (const fold of folds) yield* foldFaults(fold, rest);
}

function* rowFaults(row: FrameLine<"file">, change: FileChange, recap: PastedRecap): Faults {
  const git = (shown: string, actual: string) => byGit(row, shownPath(row.path), shown, actual);
  const origin = (path?: string): string => path ? `old path ${shownPath(path)}` : "no old path";
  yield* git(`status ${row.status}`, `status ${change.status}`);
  if (row.markedAs) yield* git(`the mark of ${row.markedAs}`, `the mark of ${change.status}`);
  yield* git(origin(row.oldPath), origin(change.oldPath));
  yield* git(say.counts(row), say.counts(change));

  const { flags, hasRuleMark } = partsOf(row.label);
  const actual = flagWords(change, flagsOf(change));
  // A recap that names no version may have a written label that ends like a flag.
  if (!recap.trailer.version && recap.hasLabels && !hasRuleMark && actual.length === 0) return;
  const listed = (flags: string[]): string => flags[0] ? `(${flags.join(", ")})` : "no flag";
  // Whether a file is in LFS goes by attributes, and so is derived.
  yield* git(listed(flags.filter((flag) => flag !== "LFS pointer")), listed(actual));
}

/** Which files a fold stands for is not shown, but there must be enough where it says they are. */
function* foldFaults(fold: FrameLine<"fold">, rest: readonly FileChange[]): Faults {
  const { folders } = fold;
  if (folders.length === 0) return;
  const [to = "", from] = folders.toReversed();
  const there = tally(
    rest.filter(({ path, oldPath }) =>
      (to === "" || to.endsWith("/")) && plainPath(path).startsWith(to) &&
      (from === undefined || oldPath === from + path.slice(to.length))
    ),
  );
  if ((["files", "added", "removed"] as const).every((key) => there[key] >= fold[key])) return;
  const where = folders.map((folder) => shownPath(folder || "./")).join(" → ");
  yield* against("git has only")(fold, where, say.sized(fold), `${say.sized(there)} there`);
}

/** The lines to read, the kinds and the list must be what reading the change gives now. */
export function* faultsInDerived(recap: PastedRecap, { rows, derived }: Truth): Faults {
  const isSpoken = readingIn(recap) || say.speaksOfReading(rows);
  const reading = isSpoken ? say.reading(rows) : ["no more"];
  for (const line of recap.all("headline")) {
    // Under prose, the headline has the lines to read without the causes of the others.
    const own = line.rest === reading[0] ? line.rest : withDots(...reading);
    yield* byReading(line, "the headline", line.rest || "no more", own);
  }
  if (isSpoken) yield* readingFaults(recap, rows);
  const inLfs = new Set(rows.flatMap(({ path, flags }) => flags.includes("lfs") ? path : []));
  const lfs = (is: boolean): string => is ? "an LFS pointer" : "no LFS pointer";
  for (const line of recap.all("file")) {
    const claimed = lfs(partsOf(line.label).flags.includes("LFS pointer"));
    yield* byReading(line, shownPath(line.path), claimed, lfs(inLfs.has(line.path)));
  }
  yield* kindFaults(recap, rows);
  yield* listFaults(recap, derived.statements);
}

function* readingFaults(recap: PastedRecap, rows: readonly Row[]): Faults {
  const unlisted = new Map(rows.map((row) => [row.path, row]));
  const differ = (lines: FrameLine<"file" | "fold">[], what: string, own: Row[]): string[] =>
    lines[0] ? byReading(lines[0], what, shownToRead(lines), toRead(sumToRead(own))) : [];
  for (const line of recap.all("file")) {
    const row = unlisted.get(line.path);
    if (row) yield* differ([line], shownPath(row.path), [row]);
    unlisted.delete(line.path);
  }
  yield* differ(recap.all("fold"), "the folded rows' sum", [...unlisted.values()]);
  for (const { heading, rows } of recap.groups()) {
    if (heading) yield* bySums(heading, "the group", shownToRead([heading]), shownToRead(rows));
  }
}

/** With no labels file the groups are the kinds, and the split has no line of its own. */
function* kindFaults(recap: PastedRecap, rows: readonly Row[]): Faults {
  const kinds = tallyKinds(rows);
  const splits = recap.all("split");
  const lacks = recap.hasWords && splits.length === 0 && kinds.length > 1;
  for (const line of lacks ? recap.trailers : splits) {
    const shown = line.type === "split" ? say.kindSplit(line.parts) : "nothing";
    yield* byReading(line, "the split by kind", shown, say.kindSplit(kinds) || "nothing");
  }
  for (const line of recap.all("caption")) {
    yield* byReading(line, "the caption", line.text, say.caption(kinds));
  }
  for (const line of recap.hasWords ? [] : recap.all("group")) {
    const kind = kinds.find(({ kind }) => kind === line.name);
    if (kind) yield* byReading(line, `the kind ${kind.kind}`, say.counts(line), say.counts(kind));
  }
}

function* listFaults(recap: PastedRecap, statements: readonly Statement[]): Faults {
  const facts = recap.all("fact");
  // A face cuts the list short only once it has no row left to fold.
  const mayBeShort = recap.all("group").length <= 1 &&
    recap.all("file").length < (recap.all("fold").length > 0 ? 1 : SMALLEST_FOLD);
  const differenceAt = (stated: number) => firstDifference(facts, statements, stated);
  const difference = differenceAt(MOST_STATED);
  if (!difference || mayBeShort && !differenceAt(Math.min(MOST_STATED, facts.length - 1))) return;

  const { extra: fact, missing: line } = difference;
  const spelling = line && spellingsOf(line).at(fact?.source.includes("](") ? 0 : -1);
  const isStruck = recap.lines.some(({ source }) => source.includes(HIDDEN));
  const actual = !spelling ? "no more" : isStruck ? UNSAID : `"${asSeen(spelling)}"`;
  const place = fact ?? facts.at(-1) ?? recap.all("headline")[0] ?? { line: 1 };
  yield* byReading(place, "the list", fact ? `"${spaced(fact.text)}"` : "no more", actual);
}

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
/** A phrase as a reader sees it, which leaves out any address. */
const asSeen = (text: string): string => spaced(rendered(literal(text)));

/**
 * The list is one set, wherever its lines stand. Each of the first `stated` statements must be
 * there, whole or parted as under prose, and any other may be.
 */
function firstDifference(
  facts: readonly FrameLine[],
  statements: readonly Statement[],
  stated: number,
): { extra?: FrameLine; missing?: Statement } | undefined {
  // A line that is struck out may read as several, so it is tried last.
  const extra = heaviestFirst(facts, ({ text }) => Number(!text.includes(HIDDEN)));
  const take = (line: Statement): boolean => {
    const spellings = extra.length > 0 ? spellingsOf(line).map(asSeen) : [];
    const at = extra.findIndex((one) => spellings.some((own) => struckFrom(spaced(one.text), own)));
    return at >= 0 && extra.splice(at, 1).length > 0;
  };
  const [missing, left]: [Statement[], Statement[]] = [[], []];
  statements.forEach((statement, rank) => {
    if (take(statement)) return;
    const taken = new Set(eachAlone(statement.facts).filter(take).flatMap(({ facts }) => facts));
    const rest = statement.facts.filter((fact) => !taken.has(fact));
    if (taken.size === 0) (rank < stated ? missing : left).push(statement);
    else if (rest.length > 0 && !take(andTheLike(rest))) missing.push(...eachAlone(rest));
  });
  missing.push(...andMore(left).filter((line) => !take(line)));
  return extra.length + missing.length > 0 ? { extra: extra[0], missing: missing[0] } : undefined;
}
