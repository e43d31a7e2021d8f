import type { Fact, FileFindings } from "../recap/types.ts";
import type { Account } from "./causes/account.ts";

/** Where a statement goes in the list: the rarest and least reversible come first. */
export const RANKS = ["repeat"] as const;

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

/** One small pass over the files, each of whose changed lines has its cause by now. */
export type Pass = (accounts: readonly Account[]) => Found | Promise<Found>;
