/** Holds the causes, the split by kind and the facts that a recap shows against those found now. */
import type { RecapRecord } from "../../tools/diff-recap-check/record.mjs";
import { heaviestFirst } from "../base/lists.ts";
import { rawPath, shownPath } from "../base/paths.ts";
import { grouped } from "../base/text.ts";
import { literal } from "../faces/literal.ts";
import { words } from "../faces/record.ts";
import { CAUSES, sumCauses, sumToRead, toRead } from "../recap/causes.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import { tallyKinds } from "../recap/tally.ts";
import type { Counts, Statement } from "../recap/types.ts";
import { HIDDEN } from "../secrets/redact.ts";
import { caption, counts, speaksOfReading } from "../view/document.ts";
import { andMore, andTheLike, eachAlone, spellingsOf } from "../view/list.ts";
import { fileLine, SMALLEST_FOLD } from "../view/table.ts";
import { differ } from "./check_shown.ts";
import { rendered } from "./read/seen_lines.ts";
import type { Truth } from "./reread.ts";
import { type Figures, type Item, itemsOf, partsOf, readingIn, type Shown } from "./shown.ts";
import { struckFrom, withoutTicks } from "./struck.ts";

const FOUND = "reading the change gives";

export function* faultsInDerived(shown: Shown, truth: Truth): Generator<string> {
  if (readingIn(shown) || speaksOfReading(truth.rows)) yield* causeFaults(shown, truth);
  yield* otherFaults(shown, truth);
  yield* kindFaults(shown, truth);
  yield* listFaults(shown, truth);
}

function* causeFaults(shown: Shown, { rows }: Truth): Generator<string> {
  const actual = sumCauses(rows);
  for (const headline of itemsOf(shown, "headline")) {
    const claimed: Record<string, number> = {
      read: headline.added + headline.removed,
      ...headline.lines,
    };
    for (const cause of new Set([...CAUSES, ...Object.keys(claimed)])) {
      const count = (lines: Readonly<Record<string, number>>): string =>
        `${grouped(lines[cause] ?? 0)} ${cause === "read" ? "to read" : cause}`;
      yield* differ(headline, "the headline", count(claimed), FOUND, count(actual));
    }
  }

  const claimedBy = (items: readonly Figures[]): number =>
    items.reduce((sum, { toRead, added, removed }) => sum + (toRead ?? added + removed), 0);
  const check = (
    at: Item,
    what: string,
    items: readonly Figures[],
    source: string,
    count: number,
  ) =>
    differ(at, what, `${grouped(claimedBy(items))} to read`, source, grouped(count) + " to read");
  const unlisted = new Map(rows.map((row) => [row.path, row]));
  for (const item of itemsOf(shown, "file")) {
    const row = unlisted.get(item.path);
    if (row) yield* check(item, shownPath(row.path), [item], FOUND, toRead(row));
    unlisted.delete(item.path);
  }
  const folds = itemsOf(shown, "fold");
  if (folds[0]) {
    yield* check(folds[0], "the folded rows' sum", folds, FOUND, sumToRead([...unlisted.values()]));
  }

  let members: Figures[] = [];
  for (const item of itemsOf(shown, "group", "file", "fold").reverse()) {
    if (item.type !== "group") members.push(item);
    else {
      yield* check(item, "the group", [item], "its rows add up to", claimedBy(members));
      members = [];
    }
  }
}

/** What else a headline says, and which files are in LFS, as that goes by attributes. */
function* otherFaults(shown: Shown, { rows }: Truth): Generator<string> {
  for (const headline of itemsOf(shown, "headline")) {
    yield* differ(headline, "the headline", headline.extra || "no more", FOUND, "no more");
  }
  const inLfs = new Set(rows.flatMap(({ path, flags }) => flags.includes("lfs") ? path : []));
  const lfs = (is: boolean): string => is ? "an LFS pointer" : "no LFS pointer";
  for (const item of itemsOf(shown, "file")) {
    const claimed = lfs(partsOf(item.label).flags.includes("LFS pointer"));
    yield* differ(item, shownPath(item.path), claimed, FOUND, lfs(inLfs.has(item.path)));
  }
}

/** With no labels file the groups are the kinds, and the split has no line of its own. */
function* kindFaults(shown: Shown, { rows }: Truth): Generator<string> {
  const kinds = tallyKinds(rows);
  const spelt = (parts: readonly (Counts & { kind: string })[]): string =>
    parts.map((part) => `${counts(part)} ${part.kind}`).join(" · ") || "nothing";
  const splits = itemsOf(shown, "split");
  for (const split of splits) {
    yield* differ(split, "the split by kind", spelt(split.parts), FOUND, spelt(kinds));
  }

  for (const item of itemsOf(shown, "caption")) {
    yield* differ(item, "the caption", item.text, FOUND, caption(kinds));
  }

  const [trailer] = itemsOf(shown, "trailer");
  if (trailer?.hasWords && splits.length === 0 && kinds.length > 1) {
    yield* differ(trailer, "the split by kind", spelt([]), FOUND, spelt(kinds));
  }
  for (const group of trailer?.hasWords ? [] : itemsOf(shown, "group")) {
    const kind = kinds.find(({ kind }) => kind === group.name);
    if (kind) yield* differ(group, `the kind ${kind.kind}`, counts(group), FOUND, counts(kind));
  }
}

/** Where anything was struck out, the true text may hold it, and is not printed. */
const UNSAID = "another, which is not printed since something is struck out";

function* listFaults(shown: Shown, { derived: { statements } }: Truth): Generator<string> {
  const facts = itemsOf(shown, "fact");
  // A face cuts the list short only once it has no row left to fold.
  const mayBeShort = itemsOf(shown, "group").length <= 1 &&
    itemsOf(shown, "file").length < (itemsOf(shown, "fold").length > 0 ? 1 : SMALLEST_FOLD);
  const lengths = [MOST_STATED, ...mayBeShort ? [Math.min(MOST_STATED, facts.length - 1)] : []];
  const results = lengths.map((stated) => compareList(facts, statements, stated));
  if (results.some(({ extra, missing }) => extra.length + missing.length === 0)) return;

  const [{ extra = [], missing = [] } = {}] = results;
  const [fact, line] = [extra[0], missing[0]];
  const spelling = line && spellingsOf(line).at(fact?.source.includes("](") ? 0 : -1);
  const isStruck = shown.some(({ source }) => source.includes(HIDDEN));
  const actual = !spelling ? "no more" : isStruck ? UNSAID : `"${asSeen(spelling)}"`;
  const place = fact ?? facts.at(-1) ?? itemsOf(shown, "headline")[0] ?? { line: 1 };
  yield* differ(place, "the list", fact ? `"${spaced(fact.text)}"` : "no more", FOUND, actual);
}

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
/** A phrase as a reader sees it, which leaves out any address. */
const asSeen = (text: string): string => spaced(rendered(literal(text)));

/**
 * The list is one set, wherever its lines stand. Each of the first `stated` statements must be
 * there, whole or parted as under prose, and any other may be.
 */
function compareList(
  facts: readonly Item[],
  statements: readonly Statement[],
  stated: number,
): { extra: Item[]; missing: Statement[] } {
  // A line that is struck out may read as several, so it is tried last.
  const extra = heaviestFirst(facts, ({ text }) => Number(!text.includes(HIDDEN)));
  const take = (line: Statement): boolean => {
    const spellings = extra.length > 0 ? spellingsOf(line).map(asSeen) : [];
    const at = extra.findIndex(({ text }) =>
      spellings.some((own) => struckFrom(spaced(text), own))
    );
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
  return { extra, missing };
}

/** The files whose labels the trailer gives to the rules, though the rules give others. */
export function misquotedIn(shown: Shown, { rows }: Truth): string[] {
  const [{ hasLabels } = {}] = itemsOf(shown, "trailer");
  const labels = new Map(rows.map((row) => [row.path, partsOf(fileLine(row).label).words]));
  const bare = (text: string): string => withoutTicks(text).replace(/[\s\\]/g, "");
  return itemsOf(shown, "file").filter(({ path, label }) => {
    const { words, hasRuleMark } = partsOf(label);
    return (hasRuleMark || !hasLabels) && !struckFrom(bare(words), bare(labels.get(path) ?? ""));
  }).map(({ path }) => path);
}

export function* faultsInRecord({ rows, maps }: RecapRecord, truth: Truth): Generator<string> {
  const differ = (what: string, shown = "nothing", actual = "nothing"): string[] =>
    shown === actual ? [] : [`${what}: the record has ${shown}, but ${FOUND} ${actual}`];
  const byName = new Map(truth.rows.map((row) => [rawPath(row.path), row]));
  for (const { id, name, group } of rows.values()) {
    const row = byName.get(name);
    if (!row) continue;
    const claimed = (maps.get("causes")?.values.get(id) ?? "").split(" ");
    for (const cause of CAUSES) {
      const shown = claimed.find((part) => part.startsWith(`${cause}=`)) ?? `${cause}=0`;
      yield* differ(shownPath(row.path), shown, `${cause}=${row.lines?.[cause]}`);
    }
    const kind = maps.get("kinds")?.values.get(id) ?? group;
    yield* differ(`the kind of ${shownPath(row.path)}`, kind, row.kind);
  }
  const shown = [...maps.get("facts")?.values.values() ?? []];
  const actual = truth.derived.facts.map(({ text }) => words(text));
  const isStruck = shown.some((text) => text.includes(HIDDEN));
  for (let at = 0; at < Math.max(shown.length, actual.length); at++) {
    if (struckFrom(shown[at] ?? "", actual[at] ?? "")) continue;
    yield* differ(`fact ${at + 1}`, shown[at], isStruck && actual[at] ? UNSAID : actual[at]);
  }
}
