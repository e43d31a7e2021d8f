/** What every sort of fact has in common. */
import { remember, type SideName } from "../base/collections.ts";
import { grouped } from "../base/text.ts";
import type { Change, ChangedFile } from "../change/read_change.ts";
import type { Fact, Statement } from "../recap/types.ts";
import type { GitPath, Quotable } from "../secrets/redact.ts";
import { expectedIn } from "./expected.ts";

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
  /** Of the facts that are listed. A sort without this is only in the data. */
  lines?(facts: readonly Data[]): readonly Line<Data>[];
  /** Sentences on what could not be examined for this sort. */
  unexamined?(change: Change): readonly string[] | Promise<readonly string[]>;
}

interface Found {
  readonly statements: readonly Statement[];
  readonly facts: readonly Fact[];
  readonly unexamined: readonly string[];
}

const expected = oncePerChange(expectedIn);

export type Sort = (change: Change) => Promise<Found>;

/** A phrase is made from its fact alone, and a fact can hold no text that was not redacted. */
export function defineSort<Data extends FactData>(sort: Definition<Data>): Sort {
  return async (change) => {
    const [all, known] = [await sort.find(change), new Map<Data, Fact>()];
    const stated = (fact: Data): Fact => {
      const { type, wording: _wording, isListed: _isListed, ...keys } = fact;
      return remember(known, fact, () => ({ type, text: sort.phrase(fact), ...keys }));
    };
    const isNews = (fact: Data) => fact.isListed !== false && !expected(change)(stated(fact));
    const news = sort.lines ? all.filter(isNews) : [];
    const statements = (news[0] && sort.lines?.(news) || []).map((line) => {
      const facts = line.facts.map(stated);
      return { text: line.text ?? facts[0]?.text ?? "", facts };
    });
    return {
      statements,
      facts: all.map(stated),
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

/** A line for each group of facts that share a key. */
export function linesBy<Data>(
  facts: readonly Data[],
  keyOf: (fact: Data) => string,
  phrase: (first: Data, group: readonly Data[]) => string,
): Line<Data>[] {
  return [...Map.groupBy(facts, keyOf).values()]
    .flatMap((group) => group[0] ? { facts: group, text: phrase(group[0], group) } : []);
}

/** The same for the facts that take one step. */
export function stepKey({ from, to }: { from: string | null; to: string | null }): string {
  return `${from}\0${to}`;
}

/** Up to two lines of one verb, and else only the first. */
export function fewOrFirst<Data>(lines: Line<Data>[], noun: string): Line<Data>[] {
  const text = `${lines[0]?.text}, and more ${noun}s`;
  return lines.length > 2 ? [{ facts: lines.flatMap(({ facts }) => facts), text }] : lines;
}

/** One line: a lone fact's phrase, or `removes the tests a, b`. Some may have been left out. */
export function together<Data>(verb: string, noun: string, nameOf: (fact: Data) => string) {
  return (facts: readonly Data[]): Line<Data>[] => {
    const names = [...new Set(facts.map(nameOf))];
    const rest = names[3] ? ` and at least ${grouped(names.length - 3)} more` : "";
    const text = names[1] && `${verb} the ${noun}s ${names.slice(0, 3).join(", ")}${rest}`;
    return [{ facts, text }];
  };
}
