import { firstFew, plural } from "../base/text.ts";
import type { Commit, Fact, FileFindings } from "../recap/types.ts";
import type { Account } from "./causes/account.ts";
import type { Fates } from "./definitions/fates.ts";
import type { Study } from "./study.ts";

/** Where a statement goes in the list: the rarest and least reversible come first. */
export const RANKS = [
  "drop",
  "breaking",
  "exceptions",
  "focused test",
  "skipped test",
  "workflow",
  "removed name",
  "migration",
  "removed test",
  "dependency",
  "rename",
  "signature",
  "move",
  "repeat",
  "unskipped test",
  "development dependency",
] as const;

/** Some facts, and how the list that opens a recap states them. */
export interface Finding {
  readonly facts: readonly Fact[];
  /** With none, the facts are too ordinary for the list, and are only in the data. */
  readonly rank?: typeof RANKS[number];
  /** The default is the first fact's own phrase. */
  readonly text?: string;
}

export interface Found {
  /** By path. What a later pass says of a file goes over what an earlier one said. */
  readonly files?: Iterable<readonly [string, FileFindings]>;
  readonly findings?: readonly Finding[];
  readonly unexamined?: readonly string[];
}

/** What every pass is given. Each changed line has its cause by now. */
export interface Subject {
  readonly accounts: readonly Account[];
  readonly fates: Fates;
  readonly commits: readonly Commit[];
  readonly study: Study;
}

export type Pass = (subject: Subject) => Found | Promise<Found>;

/** One line for facts of a sort: a lone one's phrase, or `removes 9 tests: a, b, c and 6 more`. */
export function together(
  rank: Finding["rank"],
  facts: readonly Fact[],
  [verb, noun]: readonly [string, string],
  names: readonly string[],
): Finding[] {
  if (facts.length < 2) return facts.map((fact) => ({ rank, facts: [fact] }));
  const distinct = [...new Set(names)];
  const shown = firstFew(
    [...distinct, ...names.slice(distinct.length)],
    Math.min(3, distinct.length),
  );
  return [{ rank, facts, text: `${verb} ${plural(facts.length, noun)}: ${shown}` }];
}
