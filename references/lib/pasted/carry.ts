/** Lays the words of the recap that is being replaced over a new one's rows. */
import { once } from "../base/collections.ts";
import { firstFew, oneLine, shownPath } from "../base/text.ts";
import { unguarded } from "../faces/markdown.ts";
import { keysOf } from "../faces/memo.ts";
import type { Comparison } from "../git/diff.ts";
import { ownChanges } from "../git/file_pairs.ts";
import { OLDER } from "../recap/flags.ts";
import { isUncommitted, VERSION } from "../recap/identity.ts";
import { isKind } from "../recap/kinds.ts";
import { ruleRows } from "../recap/rule_rows.ts";
import { tally } from "../recap/tally.ts";
import type { Derived, Gathered, Kept, Labelled, Row } from "../recap/types.ts";
import { HIDDEN, redact } from "../secrets/redact.ts";
import { counts, ruleTexts, sized } from "../view/document.ts";
import { linesOf } from "../view/table.ts";
import { type EarlierRecap, readEarlier, typedIn } from "./earlier.ts";
import { type FrameLine, partsOf, type PastedRecap } from "./frame.ts";
import { driftOf, reread, truthOf } from "./judge.ts";
import { saysTheSame, struckValues, withSafeQuotations } from "./struck.ts";

/** A label that this many files share was a glob's, and singles none of them out. */
const SHARED_BY = 3;
const SORTS_READ = ["summary", "intent", "group", "folded", "gone", "struck", "spare"];
/** Typed lines that may have begun as the recap's own. */
const LIST_OR_ROW = /^[ \t]*[-*|] .*/gm;

/** What a face calls groups that it had no room for. */
const MERGED = ["other groups", "all groups"];

const wordsOf = (source: string): string => oneLine(unguarded(source));

/** @param text What stands between a description's markers. */
export async function carryWords(
  text: string,
  gathered: Gathered,
  comparison?: Comparison,
): Promise<Labelled> {
  const earlier = readEarlier(text);
  const { recap, kept, isIntact } = earlier;
  const now = ruleRows(gathered);
  const struckOver = recap.all("fact", "prose", "file", "fold").filter((line) => !isIntact(line))
    .map((line) => ("label" in line ? partsOf(line.label).words : line.text).replaceAll("`", ""))
    .filter((text) => text.includes(HIDDEN));
  const isInDoubt = struckOver.length > 0 ||
    !recap.all("lead", "group", "file", "fold").every(isIntact);
  const then = comparison && (recap.hasWords || isInDoubt || kept.length > 0) &&
      await thenByCommits(recap, { ...gathered, rows: now }, comparison, isInDoubt) ||
    thenByCounts(recap, gathered, now);

  // An older release, or a retyped line, may quote what is a secret today.
  const hideKnown = (text: string): string =>
    [gathered, then].reduce((own, { derived }) => derived?.hideKnown(own) ?? own, text);
  const safe = (text: string, path?: string): string => hideKnown(withSafeQuotations(text, path));

  const table = tableWords(earlier, then, now);
  const { rows, left } = withOldWords(now, table.labels, earlier, then, safe);

  // Bold words that were not drawn are typed, and no later summary may replace them.
  const summary = recap.all("summary").findLast((line) => !earlier.isDrawn || isIntact(line));
  const intent = recap.all("intent").at(-1);
  const stored = (sort: string): string[] =>
    kept.flatMap(([own, words]) => own === sort ? words : []);
  const said = (sort: string, words = ""): string =>
    oneLine([wordsOf(words), ...stored(sort)].join(" "));

  const phrases = [gathered, then].flatMap(ruleTexts);
  const paths = new Set([...then.rows, ...now].map(({ path }) => path));
  const loose = typedIn(earlier, [summary, intent], { phrases, paths, range: gathered.range });
  const quoting = [...phrases, ...[...then.rows, ...now].map(({ label }) => label)];
  const struck = stored("struck")
    .concat(struckOver.filter((line) => struckValues([line], quoting).length > 0));
  const safeSpare = (words: string): string => redact(safe(words));
  const spare = [...table.spare, ...loose.spare].map(safeSpare);
  const inUse = new Set([...rows.map(({ group }) => group), ...left.map(([, , , group]) => group)]);
  const groups = [...table.groups].filter(([name, own]) =>
    own || !inUse.has(name) && !isKind(name)
  );
  const departed = left.flatMap(([sort, label, key = ""]) =>
    label && sort !== "gone" ? `"${label}" of ${shownPath(key)}` : []
  );
  const warning = (why: string, all: string[]): string[] =>
    all.length > 0 ? [`kept in a comment, ${why}: ${firstFew(all, 20)}`] : [];
  return {
    rows,
    summary: aged(said("summary", summary?.words), OLDER.summary, then.isAllSame),
    intent: said("intent", intent?.words),
    groups: table.groups,
    leftover: {
      kept: [
        ...left.map(([, label, key, group = ""]): Kept => ["gone", label, key, group]),
        ...groups.map(([name, words]): Kept => ["group", words, name]),
        ...kept.filter(([sort]) => !SORTS_READ.includes(sort)),
        ...struck.map((line): Kept => ["struck", line]),
        ...[...stored("spare").map(safeSpare), ...spare].map((words): Kept => ["spare", words]),
      ],
      typed: loose.typed.map((own) => (
        { ...own, text: hideKnown(own.text.replace(LIST_OR_ROW, (line) => safe(line))) }
      )),
      struck: struckValues(struck, quoting),
    },
    warnings: [
      ...warning("until their files are back", departed),
      ...warning("in case they were typed", spare.map((words) => `"${oneLine(words)}"`)),
    ],
  };
}

function aged(words: string, mark: string, isSame: boolean): string {
  return isSame || !words || words.endsWith(mark) ? words : words + mark;
}

/** What can still be learnt of the change that the old recap was of. */
interface Then {
  readonly rows: readonly Row[];
  readonly derived?: Derived;
  /** Whether a file's own change is still what it was under that path. */
  isSame(path: string, now: Row): boolean;
  readonly isAllSame: boolean;
}

/**
 * There is no answer unless this clone has the old commits.
 *
 * @param readsCode Only a line that may have been typed in needs what the rules said back then.
 */
async function thenByCommits(
  { range: named }: PastedRecap,
  { range, changes, rows, derived }: Gathered & Pick<Then, "rows">,
  comparison: Comparison,
  readsCode: boolean,
): Promise<Then | undefined> {
  if (named && !isUncommitted(range.head) && driftOf(named, range).length === 0 && named.head) {
    return { rows, derived, isSame: () => true, isAllSame: true };
  }
  const reading = named && await reread(comparison.repository, named);
  if (!reading) return undefined;
  const [old, now] = await Promise.all([
    ownChanges(reading.comparison, reading.changes),
    ownChanges(comparison, changes),
  ]);
  return {
    ...readsCode && derived
      ? await truthOf(reading)
      : { rows: ruleRows({ changes: reading.changes, attributes: new Map() }) },
    isSame: (path, row) => old.get(path) === now.get(row.path),
    isAllSame: old.size === now.size &&
      changes.every(({ path }) => old.get(path) === now.get(path)),
  };
}

function thenByCounts(recap: PastedRecap, { derived }: Gathered, rows: readonly Row[]): Then {
  const listed = new Map(recap.all("file").map((line) => [line.path, line]));
  const folded = tally(recap.all("fold"));
  const areFoldsSame = sized(folded) === sized(tally(rows.filter(({ path }) => !listed.has(path))));
  const isSame = (path: string, row: Row): boolean => {
    const old = listed.get(path);
    return old ? counts(old) === counts(row) : areFoldsSame;
  };
  const { content } = recap.range ?? {};
  return {
    rows: folded.files > 0 ? rows : rows.filter(({ path }) => listed.has(path)),
    isSame,
    isAllSame: rows.every((row) => isSame(row.path, row)) &&
      listed.size + folded.files === rows.length &&
      (!content || content === (derived?.basis.content ?? content)),
  };
}

/**
 * What somebody wrote in a table: by path, each listed file's label and group as the comment would
 * have them; each group's summary; and spare words, of no file or group that can be told.
 *
 * @param now The rows of the new change, as rules label them.
 */
function tableWords(earlier: EarlierRecap, then: Then, now: readonly Row[]) {
  const { recap, kept, isIntact } = earlier;
  const [labels, groups] = [new Map<string, Kept>(), new Map<string, string>()];
  const spare: string[] = [];
  const describe = (name: string, summary: string): void => {
    const [first = "", second = ""] = new Set([groups.get(name), summary].filter(Boolean));
    groups.set(name, first);
    spare.push(second);
  };
  // Typing is told by the digests, or else by running the very rules that drew the recap.
  const canTellTyping = earlier.isDrawn || recap.trailer.version === VERSION && then.derived;
  /** A line's label, if a person wrote it. One that is in doubt waits among the spare words. */
  const written = (line: FrameLine<"file" | "fold">, byRules: () => string[]): string => {
    const { words, hasRuleMark } = partsOf(wordsOf(line.label));
    if (recap.hasLabels && !hasRuleMark) return words;
    if (isIntact(line) || saysTheSame(words, byRules())) return "";
    if (!canTellTyping) spare.push(words);
    return canTellTyping ? words : "";
  };

  const knowsFolds = kept.some(([sort]) => sort === "folded");
  const versions = Map.groupBy([...then.rows, ...now], ({ path }) => path);
  const inFolds = once(() =>
    [then.rows, now].flatMap(linesOf).map(({ label }) => partsOf(label).words)
  );

  for (const { heading, leads, rows } of recap.groups()) {
    // A group is named in the table and above it, and either may have been typed in.
    const naming = heading ? [heading, ...leads] : [];
    const typed = naming.filter((line) => !isIntact(line)).map(({ name }) => wordsOf(name));
    const [name = wordsOf(heading?.name ?? ""), ...others] = new Set(typed);
    spare.push(...others);
    for (const lead of heading ? [] : leads) describe(wordsOf(lead.name), wordsOf(lead.label));
    for (const { label } of naming.toReversed()) {
      if (MERGED.includes(name)) spare.push(wordsOf(label));
      else if (recap.hasWords || label || !isKind(name)) describe(name, wordsOf(label));
    }
    const group = groups.has(name) ? name : "";
    for (const line of rows) {
      if (line.type === "file") {
        const label = written(line, () => ruleLabels(versions.get(line.path) ?? [], line));
        spare.push(labels.get(line.path)?.[1] ?? "");
        labels.set(line.path, ["listed", label, line.path, group]);
      } else if (!isIntact(line) || !knowsFolds) {
        // Only the comment says which files a fold stood for, so any other words on it must wait.
        spare.push(written(line, inFolds), isKind(group) || knowsFolds ? "" : group);
      }
    }
  }
  for (const [sort, words, name = ""] of kept) {
    if (sort === "group") describe(oneLine(name), oneLine(words));
  }
  return { labels, groups, spare: spare.filter(Boolean) };
}

/** What rules say of a file, and what they would say from the old row's counts alone. */
function ruleLabels(rows: readonly Row[], { added, removed }: FrameLine<"file">): string[] {
  const changes = rows.map(({ label: _, ...row }) => ({ ...row, added, removed }));
  return [...rows, ...ruleRows({ changes, attributes: new Map() })].map(({ label }) => label);
}

/** The new rows with the words of the table and the comment, and the words that have no row. */
function withOldWords(
  now: readonly Row[],
  listed: ReadonlyMap<string, Kept>,
  { kept, recap: { hasWords } }: EarlierRecap,
  then: Then,
  safe: (words: string, path?: string) => string,
): { rows: Row[]; left: Kept[] } {
  const ofFiles = kept.filter(([sort]) => sort === "folded" || sort === "gone");
  const byKey = new Map(ofFiles.map((entry) => [`${entry[0]} ${entry[2]}`, entry]));
  const lookUp = (sort: string, path: string): Kept | undefined =>
    byKey.size > 0
      ? keysOf(path).map((key) => byKey.get(`${sort} ${key}`)).findLast(Boolean)
      : undefined;
  const known = new Set([...listed.keys(), ...then.rows.map(({ path }) => path)]);
  const unused = new Set([...listed.values(), ...ofFiles]);
  const labelled = now.map((row): Row => {
    const path = known.has(row.path) ? row.path : row.oldPath ?? row.path;
    const own = listed.get(path) ?? (known.has(path) ? lookUp("folded", path) : undefined);
    const old = own ?? lookUp("gone", row.path);
    if (!old) return hasWords ? { ...row, isNew: !known.has(row.path) } : row;
    unused.delete(old);
    const [, words, , group] = old;
    const isSame = Boolean(own) && then.isSame(path, row);
    const label = aged(safe(oneLine(words), row.path), OLDER.label, isSame);
    return {
      ...row,
      isNew: !hasWords && !label,
      ...group && { group: oneLine(group) },
      ...label && { label, labelSource: "path" },
    };
  });
  const written = labelled.filter((row) => row.labelSource === "path");
  const sharing = Map.groupBy(written, (row) => row.label);
  const shared = new Set([...sharing.values()].filter(({ length }) => length >= SHARED_BY).flat());
  return {
    rows: labelled.map((row) => shared.has(row) ? { ...row, labelSource: "pattern" } : row),
    left: [...unused].filter(([, label, , group]) => label || group && !isKind(group))
      .map(([sort, label, key, group]) => [sort, safe(label, key), key, group]),
  };
}
