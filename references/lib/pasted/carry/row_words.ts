/** The words that an old recap's table had for each file, and for each group. */
import { once } from "../../base/caching.ts";
import { oneLine } from "../../base/text.ts";
import { unguarded } from "../../faces/literal.ts";
import { VERSION } from "../../recap/identity.ts";
import { isKind } from "../../recap/kinds.ts";
import { ruleRows } from "../../recap/rule_rows.ts";
import type { Counts, Row } from "../../recap/types.ts";
import { keysOf } from "../../view/hidden_words.ts";
import { linesOf } from "../../view/table.ts";
import { type Item, itemsOf, leadsOf, partsOf, rangeOf } from "../shown.ts";
import { struckFrom } from "../struck.ts";
import type { Earlier } from "./earlier.ts";
import { foldedFiles, type Then } from "./then.ts";

/** Each is empty unless somebody wrote it. `key` is the path, or what `keysOf` gives for it. */
export interface Words {
  readonly key: string;
  readonly label: string;
  readonly group: string;
}

export interface TableWords {
  /** Of the files in the old change, and of those that had left it by then. */
  readonly byPath: ReadonlyMap<string, Words>;
  readonly gone: readonly Words[];
  readonly groups: Map<string, string>;
  /** Words that belong to no file or group that can be told. */
  readonly spare: readonly string[];
}

/** What a face calls groups that it had no room for. */
const MERGED = ["other groups", "all groups"];

export const wordsOf = (source: string): string => oneLine(unguarded(source));
/** A text less what a face adds to it, and less any commit id. */
export const bare = (text: string): string => text.replace(/[\s`\\]|<\/?sub>|\b[\da-f]{12}\b/g, "");

/** @param now The rows of the new change, as rules label them. */
export function tableWords(
  earlier: Earlier,
  { rows: then, derived }: Then,
  now: readonly Row[],
): TableWords {
  const { shown, kept, isIntact } = earlier;
  const [{ hasWords, hasLabels, version } = {}] = itemsOf(shown, "trailer");
  const { base, head } = rangeOf(shown) ?? {};
  const stored = (sort: string): Words[] =>
    kept.flatMap(([own, label, key = "", group = ""]) =>
      own === sort ? { key, label: oneLine(label), group: oneLine(group) } : []
    );
  const byPath = new Map<string, Words>();
  const groups = new Map<string, string>();
  const folds = new Map<Item<"fold">, string>();
  const spare: string[] = [];
  const describe = (name: string, summary: string): void => {
    const [first = "", second] = new Set([groups.get(name), summary].filter(Boolean));
    groups.set(name, first);
    if (second) spare.push(second);
  };
  const versions = Map.groupBy([...then, ...now], ({ path }) => path);
  // Typing is told by the digests, or else by running the very rules that drew the recap.
  const canTellTyping = earlier.isDrawn || version === VERSION && derived;
  /** The label, if a person wrote it. One that is in doubt waits among the spare words. */
  const written = (item: Item<"file" | "fold">, byRules: () => string[]): string => {
    const { words, hasRuleMark } = partsOf(wordsOf(item.label));
    if (hasLabels && !hasRuleMark) return words;
    if (isIntact(item) || byRules().some((own) => struckFrom(bare(words), bare(own)))) return "";
    if (canTellTyping) return words;
    spare.push(words);
    return "";
  };

  const groupOf = (name: string): string => groups.has(name) ? name : "";
  const retyped = new Set<string>();
  const leads = leadsOf(shown);
  for (const lead of leads.get(undefined) ?? []) describe(wordsOf(lead.name), wordsOf(lead.label));
  let name = "";
  for (const item of itemsOf(shown, "group", "file", "fold")) {
    if (item.type === "fold") folds.set(item, name);
    else if (item.type === "file") {
      const label = written(item, () => ruleLabels(item, versions.get(item.path) ?? []));
      spare.push(byPath.get(item.path)?.label ?? "");
      if (!isIntact(item)) spare.push(...typedAddresses(item, [base, head]));
      byPath.set(item.path, { key: item.path, label, group: groupOf(name) });
    } else {
      // A group may be named in the table and above it, and either may have been typed in.
      const lines = [item, ...leads.get(item) ?? []];
      const typed = lines.filter((line) => !isIntact(line)).map((line) => wordsOf(line.name));
      const [first = wordsOf(item.name), ...others] = new Set(typed);
      name = first;
      spare.push(...others);
      if (typed.length > 0) retyped.add(name);
      for (const { label } of lines.toReversed()) {
        if (MERGED.includes(name)) spare.push(wordsOf(label));
        else if (hasWords || label || !isKind(name)) describe(name, wordsOf(label));
      }
    }
  }
  for (const { key, label } of stored("group")) describe(oneLine(key), label);

  const unlisted = then.filter(({ path }) => !byPath.has(path));
  const folded = new Map(stored("folded").map((words) => [words.key, words]));
  for (const { path } of unlisted) {
    const words = lookUp(folded, path);
    if (words) byPath.set(path, words);
  }
  const used = new Set(byPath.values());

  // The comment has a fold's words, unless the recap has no comment or somebody has typed there.
  const unread = [...folds].filter(([fold, name]) =>
    !isIntact(fold) || retyped.has(name) || hasWords && folded.size === 0
  );
  const files = foldedFiles(unread.length > 0 ? folds : new Map(), unlisted);
  const ruleWords = (rows: readonly Row[]): string[] =>
    linesOf(rows).map(({ label }) => partsOf(label).words);
  const byRulesNow = once(() => ruleWords(now));
  for (const [fold, name] of unread) {
    const own = files.get(fold) ?? [];
    const byRules = [...ruleWords(own), ...byRulesNow()];
    const whole = written(
      fold,
      () => [...byRules, ...own.flatMap((row) => ruleLabels(row, [row]))],
    );
    // A fold of the bulk has a rule's words after the written ones.
    const tail = byRules.map((words) => ` (${wordsOf(words)})`).find((end) => whole.endsWith(end));
    const label = whole.slice(0, tail ? -tail.length : undefined);
    // The fold showed a label only if its files shared it. Any other must not be written over.
    const wasShown = new Set(own.map(({ path }) => byPath.get(path)?.label)).size === 1;
    if (!wasShown) spare.push(label);
    for (const { path } of own) {
      const old = byPath.get(path)?.label ?? "";
      const group = groupOf(name) || (byPath.get(path)?.group ?? "");
      byPath.set(path, { key: path, label: wasShown && label || old, group });
    }
  }
  const gone = [...stored("gone"), ...folded.values().filter((words) => !used.has(words))];
  return { byPath, gone, groups, spare: spare.filter(Boolean) };
}

/** The product links a path only at one of the range's two commits. */
function typedAddresses({ cells }: Item<"file">, ends: readonly (string | undefined)[]): string[] {
  const [, address] = /\]\(([^`]+)\)$/.exec(cells?.[1]?.source ?? "") ?? [];
  return address && !ends.some((id) => id && address.includes(`/${id}`)) ? [address] : [];
}

export function lookUp(byKey: ReadonlyMap<string, Words>, path: string): Words | undefined {
  return byKey.get(keysOf(path).findLast((key) => byKey.has(key)) ?? "");
}

/** What rules say of a file, and what they would say from the old row's counts alone. */
function ruleLabels({ added, removed }: Counts, versions: readonly Row[]): string[] {
  const changes = versions.map(({ label: _label, ...change }) => ({ ...change, added, removed }));
  return [...versions, ...ruleRows({ changes, attributes: new Map() })].map(({ label }) => label);
}
