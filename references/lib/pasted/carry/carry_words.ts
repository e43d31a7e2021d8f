/** Lays the words of the recap that is being replaced over a new one's rows. */
import { shownPath } from "../../base/paths.ts";
import { firstFew, oneLine } from "../../base/text.ts";
import type { Comparison } from "../../git/diff.ts";
import { OLDER } from "../../recap/flags.ts";
import { isKind } from "../../recap/kinds.ts";
import { ruleRows } from "../../recap/rule_rows.ts";
import type { Gathered, Kept, Labelled, Row } from "../../recap/types.ts";
import { HIDDEN, redact } from "../../secrets/redact.ts";
import { ruleTexts } from "../../view/document.ts";
import { type Item, itemsOf, partsOf } from "../shown.ts";
import { struckValues, withoutTicks, withSafeQuotations } from "../struck.ts";
import { type Earlier, readEarlier } from "./earlier.ts";
import { lookUp, type TableWords, tableWords, type Words, wordsOf } from "./row_words.ts";
import { strayWords } from "./stray_words.ts";
import { type Then, thenByCommits, thenByCounts } from "./then.ts";
import { typedIn } from "./typed_lines.ts";

/** A label that this many files share was a glob's, and singles none of them out. */
const SHARED_BY = 3;
const SORTS_READ = ["summary", "intent", "group", "folded", "gone", "struck", "spare"];
/** Typed lines that may have begun as the recap's own. */
const LIST_OR_ROW = /^\s*[-*|] .*/gm;

/** Hides the secrets in what some words quote of a file. */
type Safe = (words: string, path?: string) => string;

/** @param text What stands between a description's markers. */
export async function carryWords(
  text: string,
  gathered: Gathered,
  comparison?: Comparison,
): Promise<Labelled> {
  const earlier = readEarlier(text);
  const { shown, kept, isIntact } = earlier;
  const now = ruleRows(gathered);
  const [{ hasWords = false } = {}] = itemsOf(shown, "trailer");
  const inTable = itemsOf(shown, "lead", "group", "file", "fold");
  const struckOver = struckLines(earlier);
  const isInDoubt = !inTable.every(isIntact) || struckOver.length > 0;
  // Only a line that may have been typed in, or a fold, needs what the rules said of the old change.
  const readsCode = isInDoubt || itemsOf(shown, "fold").length > 0;
  const then = comparison && (hasWords || isInDoubt || kept.length > 0) &&
      await thenByCommits(shown, gathered, comparison, readsCode && !!gathered.derived) ||
    thenByCounts(shown, gathered, now);

  // An older release, or a retyped line, may quote what is a secret today.
  const hideKnown = (text: string): string =>
    [gathered, then].reduce((own, { derived }) => derived?.hideKnown(own) ?? own, text);
  const safe: Safe = (text, path) => hideKnown(withSafeQuotations(text, path));

  const table = tableWords(earlier, then, now);
  const { rows, left } = withOldWords(now, table, then, hasWords, safe);

  // Bold words that were not drawn are typed, and no later summary may replace them.
  const summary = itemsOf(shown, "summary").findLast((item) => isIntact(item) !== false);
  const intent = itemsOf(shown, "intent").at(-1);
  const said = (sort: string, item?: Item<"summary" | "intent">): string =>
    [item && wordsOf(item.words), ...kept.map(([own, words]) => own === sort && oneLine(words))]
      .filter(Boolean).join(" ");
  const phrases = [gathered, then].flatMap(ruleTexts);
  const { typed, doubtful } = typedIn(earlier, new Set([...inTable, summary, intent]), phrases);

  const quoting = [...phrases, ...[...then.rows, ...now].map(({ label }) => label)];
  const struck = [
    ...kept.flatMap(([sort, line]) => sort === "struck" ? line : []),
    ...struckOver.filter((line) => struckValues([line], quoting).length > 0),
  ];
  const paths = new Set([...then.rows, ...now].map(({ path }) => path));
  const spare = [...table.spare, ...doubtful, ...strayWords(earlier, paths, gathered.range)];
  const safeSpare = (words: string): string => redact(safe(words));
  const wasGone = new Set(table.gone.map(({ key }) => key));
  const inUse = new Set([...rows, ...left].map(({ group }) => group));
  const groups = [...table.groups].filter(([name, words]) =>
    words || !inUse.has(name) && !isKind(name)
  );
  return {
    rows,
    summary: aged(said("summary", summary), OLDER.summary, then.isAllSame),
    intent: said("intent", intent),
    groups: table.groups,
    leftover: {
      kept: [
        ...left.map(({ label, key, group }): Kept => ["gone", label, key, group]),
        ...groups.map(([name, words]): Kept => ["group", words, name]),
        ...kept.filter(([sort]) => !SORTS_READ.includes(sort)),
        ...struck.map((line): Kept => ["struck", line]),
        ...[...kept.flatMap(([sort, words]) => sort === "spare" ? words : []), ...spare]
          .map((words): Kept => ["spare", safeSpare(words)]),
      ],
      typed: typed.map((own) => (
        { ...own, text: hideKnown(own.text.replace(LIST_OR_ROW, (line) => safe(line))) }
      )),
      struck: struckValues(struck, quoting),
    },
    warnings: warningsOf(
      left.filter(({ label, key }) => label && !wasGone.has(key)),
      spare.map(safeSpare),
    ),
  };
}

/** The lines of the list and the labels that have `***` typed into them, or may have. */
function struckLines({ shown, isIntact }: Earlier): string[] {
  return itemsOf(shown, "fact", "prose", "file", "fold")
    .filter((item) => !isIntact(item))
    .map((item) => withoutTicks("label" in item ? partsOf(item.label).words : item.text))
    .filter((text) => text.includes(HIDDEN));
}

/** The new rows with the old table's words, and the words that are left with no row. */
function withOldWords(
  now: readonly Row[],
  table: TableWords,
  then: Then,
  hasWords: boolean,
  safe: Safe,
): { rows: Row[]; left: Words[] } {
  const gone = new Map(table.gone.map((words) => [words.key, words]));
  const known = new Set(then.rows.map(({ path }) => path));
  const unused = new Set([...table.byPath.values(), ...table.gone]);
  const labelled = now.map((row): Row => {
    const path = table.byPath.has(row.path) ? row.path : row.oldPath ?? row.path;
    const old = table.byPath.get(path) ?? lookUp(gone, row.path);
    if (!old) return hasWords ? { ...row, isNew: !known.has(row.path) } : row;
    unused.delete(old);
    const isSame = table.byPath.has(path) && then.isSame(path, row);
    const label = aged(safe(old.label, row.path), OLDER.label, isSame);
    return {
      ...row,
      isNew: !hasWords && !label,
      ...old.group && { group: old.group },
      ...label && { label, labelSource: "path" },
    };
  });
  const sharing = Map.groupBy(labelled, (row) => row.labelSource === "path" && row.label);
  return {
    rows: labelled.map((row) =>
      row.labelSource === "path" && (sharing.get(row.label)?.length ?? 0) >= SHARED_BY
        ? { ...row, labelSource: "pattern" }
        : row
    ),
    left: [...unused].filter(({ label, group }) => label || group && !isKind(group))
      .map((words) => ({ ...words, label: safe(words.label, words.key) })),
  };
}

function aged(words: string, mark: string, isSame: boolean): string {
  return isSame || !words || words.endsWith(mark) ? words : words + mark;
}

function warningsOf(left: readonly Words[], spare: readonly string[]): string[] {
  return Object.entries({
    "until their files are back": left.map(({ label, key }) => `"${label}" of ${shownPath(key)}`),
    "in case they were typed": spare.map((words) => `"${oneLine(words)}"`),
  }).flatMap(([why, all]) =>
    all.length > 0 ? `kept in a comment, ${why}: ${firstFew(all, 20)}` : []
  );
}
