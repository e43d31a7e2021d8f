/** What every sort of fact has in common. */
import { commonestFirst, remember, type SideName } from "../base/collections.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Change, ChangedFile } from "../change/read_change.ts";
import type { Fact, Statement } from "../recap/types.ts";
import type { GitPath, Quotable } from "../secrets/redact.ts";

export interface Position {
  /** The file's on that side. */
  readonly path: GitPath;
  /** From 1. */
  readonly line: number;
  readonly side: SideName;
}

/** A fact's keys are those of the JSON, but for `wording`, which only its phrase needs, and `isListed`. */
interface FactData extends Partial<Position> {
  readonly type: string;
  readonly wording?: object;
  /** A fact that is too ordinary for the list is only in the data. */
  readonly isListed?: boolean;
}

/** A line of the list. The text is its first fact's phrase, unless it has its own. */
export interface Line<Data> {
  readonly facts: readonly Data[];
  readonly text?: string;
}

type Facts<Data> = readonly (Data & Quotable<Data>)[];

interface Definition<Data> {
  find(change: Change): Facts<Data> | Promise<Facts<Data>>;
  phrase(fact: Data): string;
  /** Of the facts that are listed. The default is a line for each. */
  lines?(facts: readonly Data[]): readonly Line<Data>[];
  /** Sentences on what could not be examined for this sort. */
  unexamined?(change: Change): readonly string[] | Promise<readonly string[]>;
}

interface Found {
  readonly statements: readonly Statement[];
  /** The facts that are too ordinary for the list. */
  readonly others: readonly Fact[];
  readonly unexamined: readonly string[];
}

export type Sort = (change: Change) => Promise<Found>;

/** A phrase is made from its fact alone, and a fact can hold no text that was not redacted. */
export function defineSort<Data extends FactData>(sort: Definition<Data>): Sort {
  const stated = (fact: Data): Fact => {
    const { type, wording: _wording, isListed: _isListed, ...keys } = fact;
    return { type, text: sort.phrase(fact), ...keys };
  };
  return async (change) => {
    const all: readonly Data[] = await sort.find(change);
    const listed = all.filter(({ isListed = true }) => isListed);
    const lines = listed.length === 0 ? [] : sort.lines?.(listed) ?? eachAlone(listed);
    return {
      statements: lines.map((line) => {
        const facts = line.facts.map(stated);
        return { text: line.text ?? facts[0]?.text ?? "", facts };
      }),
      others: all.filter(({ isListed = true }) => !isListed).map(stated),
      unexamined: await sort.unexamined?.(change) ?? [],
    };
  };
}

export function positionOf(at: { file: ChangedFile; side: SideName; line: number }): Position {
  return { path: at.file.pathOn(at.side), line: at.line + 1, side: at.side };
}

/** For work that several sorts share. */
export function oncePerChange<T>(work: (change: Change) => T): (change: Change) => T {
  const done = new WeakMap<Change, T>();
  return (change) => remember(done, change, () => work(change));
}

export function eachAlone<Data>(facts: readonly Data[]): Line<Data>[] {
  return facts.map((fact) => ({ facts: [fact] }));
}

/** A line for each group of facts that share a key. */
export function linesBy<Data>(
  facts: readonly Data[],
  keyOf: (fact: Data) => string,
  phrase: (first: Data, group: readonly Data[]) => string,
): Line<Data>[] {
  return [...Map.groupBy(facts, keyOf).values()]
    .flatMap((group) => group[0] ? { facts: group, text: phrase(group[0], group) } : []);
}

/** For facts with one verb: a line for each of up to two steps, and else only the first. */
export function fewOrFirst<Data extends { from: string | null; to: string | null }>(
  facts: readonly Data[],
  phrase: (first: Data, group: readonly Data[]) => string,
  noun: string,
  subjectOf = (_: Data): unknown => "",
): Line<Data>[] {
  const lines = linesBy(facts, (one) => `${subjectOf(one)}\0${one.from}\0${one.to}`, phrase);
  return lines.length > 2 ? [{ facts, text: `${lines[0]?.text}, and more ${noun}s` }] : lines;
}

/** One line: a lone fact's phrase, or `removes 9 tests: a, b, c and 6 more`. */
export function together<Data>(
  verb: string,
  noun: string,
  nameOf: (fact: Data) => string,
): (facts: readonly Data[]) => Line<Data>[] {
  return (facts) => {
    if (facts.length < 2) return eachAlone(facts);
    const names = commonestFirst(facts.map(nameOf))
      .map(([name, count]) => count > 1 ? `${name} (${count} of them)` : name);
    return [{ facts, text: `${verb} ${plural(facts.length, noun)}: ${firstFew(names, 3)}` }];
  };
}
