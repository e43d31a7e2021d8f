/** What every sort of fact has in common. */
import { remember } from "../base/caching.ts";
import type { SideName } from "../base/sides.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import type { Fact, Statement } from "../recap/types.ts";
import type { GitPath, Quotable } from "../secrets/redact.ts";

export interface Position {
  /** The file's on that side. */
  readonly path: GitPath;
  /** From 1. */
  readonly line: number;
  readonly side: SideName;
}

/** A fact's keys are those of the JSON, but for `wording`, which only its phrase needs. */
interface FactData extends Partial<Position> {
  readonly type: string;
  readonly wording?: object;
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
  /** The default is a line for each fact. A fact that is in no line is only in the data. */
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
    const { type, wording: _, ...keys } = fact;
    return { type, text: sort.phrase(fact), ...keys };
  };
  return async (change) => {
    const all: readonly Data[] = await sort.find(change);
    const lines = all.length === 0 ? [] : sort.lines?.(all) ?? eachAlone(all);
    const listed = new Set(lines.flatMap(({ facts }) => facts));
    return {
      statements: lines.map((line) => {
        const facts = line.facts.map(stated);
        return { text: line.text ?? facts[0]?.text ?? "", facts };
      }),
      others: all.filter((fact) => !listed.has(fact)).map(stated),
      unexamined: await sort.unexamined?.(change) ?? [],
    };
  };
}

export function positionOf(
  { file, side, line }: { file: ChangedFile; side: SideName; line: number },
): Position {
  return { path: file.pathOn(side), line: line + 1, side };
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

/** For facts with one verb: a line for each of up to two steps, and else one line for all. */
export function fewOrTogether<Data extends { from: string | null; to: string | null }>(
  facts: readonly Data[],
  phrase: (first: Data, group: readonly Data[]) => string,
  many: (facts: readonly Data[]) => Line<Data>[],
): Line<Data>[] {
  const stepOf = ({ from, to }: Data): string => `${from}\0${to}`;
  return new Set(facts.map(stepOf)).size > 2 ? many(facts) : linesBy(facts, stepOf, phrase);
}

/** One line: a lone fact's phrase, or `removes 9 tests: a, b, c and 6 more`. */
export function together<Data>(
  verb: string,
  noun: string,
  nameOf: (fact: Data) => string,
): (facts: readonly Data[]) => Line<Data>[] {
  return (facts) => {
    if (facts.length < 2) return eachAlone(facts);
    const names = facts.map(nameOf);
    const distinct = [...new Set(names)];
    const shown = firstFew(
      [...distinct, ...names.slice(distinct.length)],
      Math.min(3, distinct.length),
    );
    return [{ facts, text: `${verb} ${plural(facts.length, noun)}: ${shown}` }];
  };
}
