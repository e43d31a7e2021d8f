/** The range that a recap names: whether it is still the one at hand, and what git says of it. */
import { remember } from "../base/caching.ts";
import { shownPath } from "../base/paths.ts";
import { readAttributes } from "../git/attributes.ts";
import { findCommit } from "../git/commits.ts";
import { MissingObjects } from "../git/missing.ts";
import { type GitAnswer, readChanges } from "../git/read_changes.ts";
import { emptyObject, type Repository } from "../git/repository.ts";
import { isSameEnd, isUncommitted, shortEnds, shortId } from "../recap/identity.ts";
import { ruleRows } from "../recap/rule_rows.ts";
import type { Derived, Range, Row } from "../recap/types.ts";

/** The range that a recap says it covers. Other writers' records give only a spec. */
export interface NamedRange {
  readonly spec: string;
  readonly base?: string;
  readonly head?: string;
  readonly digest?: string;
  readonly content?: string;
  readonly lastSeen?: string;
  readonly paths: readonly string[];
}

/** A sentence for each way in which a range is not the one that a recap names. */
export function driftOf(named: NamedRange, range: Range): string[] {
  const { base, head } = named;
  if (!base || !head) return [];
  const drift: string[] = [];
  if (!isSameEnd(base, range.base) || !isSameEnd(head, range.head)) {
    drift.push(
      `the recap covers ${shortEnds({ base, head })}, but ${range.spec} is now ${shortEnds(range)}`,
    );
  }
  for (const limitOf of [filterOf, sinceOf]) {
    if (limitOf(named) !== limitOf(range)) {
      drift.push(`the recap has ${limitOf(named)}, but should have ${limitOf(range)}`);
    }
  }
  return drift;
}

function filterOf({ paths }: Pick<Range, "paths">): string {
  const names = new Set(paths.map((path) => shownPath(path.replace(/(?<=.)\/$/, ""))));
  return names.size > 0 ? `the filter ${[...names].sort().join(" ")}` : "no filter";
}

function sinceOf({ lastSeen }: Pick<Range, "lastSeen">): string {
  return lastSeen ? `only what is new since ${shortId(lastSeen)}` : "all of the branch";
}

/** What reading the two sides gives now. */
export interface Truth {
  readonly rows: readonly Row[];
  readonly derived: Derived;
}

/** There is no answer unless this clone has the commits and their files. Any other failure is an error. */
export async function reread(
  repository: Repository,
  { base, head, lastSeen, paths }: Omit<NamedRange, "spec">,
): Promise<GitAnswer | undefined> {
  if (!base || !head || isUncommitted(head)) return undefined;
  const empty = emptyObject(repository, "tree");
  for (const id of [head, base, lastSeen]) {
    if (id && !empty.startsWith(id) && !await findCommit(repository, id)) return undefined;
  }
  const request = { kind: "between", from: base, to: head, lastSeen } as const;
  return await readChanges({ ...repository, prefix: "" }, request, paths)
    .catch((error) => error instanceof MissingObjects ? undefined : Promise.reject(error));
}

const truths = new WeakMap<GitAnswer, Promise<Truth>>();

/** Several recaps may be of one change, whose code is then read once. */
export function truthOf(reading: GitAnswer): Promise<Truth> {
  return remember(truths, reading, () => readCode(reading));
}

async function readCode({ comparison, changes }: GitAnswer): Promise<Truth> {
  const attributes = await readAttributes(comparison.repository, changes.map(({ path }) => path));
  const [{ readChange }, { derive }] = await Promise.all([
    import("../change/read_change.ts"),
    import("../facts/derive.ts"),
  ]);
  using change = await readChange(comparison, { changes, attributes });
  const derived = await derive(change, attributes);
  return { rows: ruleRows({ changes, attributes, derived }), derived };
}
