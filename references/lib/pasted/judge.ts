/** Decides whether a recap matches, was edited, or has gone stale. */
import { asValue, RecapError } from "../base/errors.ts";
import { shownPath } from "../base/paths.ts";
import { readAttributes } from "../git/attributes.ts";
import type { RangeRequest } from "../git/range_request.ts";
import { readChanges, type Reading } from "../git/read_changes.ts";
import type { Repository } from "../git/repository.ts";
import { digestOf } from "../recap/digest.ts";
import { isUncommitted, SHORT_ID, shortEnds } from "../recap/ends.ts";
import { ruleRows } from "../recap/rule_rows.ts";
import { gateStatusOf } from "../recap/tally.ts";
import type { Range } from "../recap/types.ts";
import { VERSION } from "../recap/version.ts";
import type { Claim, NamedRange } from "./claims.ts";

export interface Judgement {
  /** Where the recap differs from git, for the range that it names. */
  readonly edits: readonly string[];
  /** Where that range differs from the one that it should cover. */
  readonly drift: readonly string[];
}

/** @param now Git's answer for the range that the recap should cover. */
export async function judge(claim: Claim, now: Reading): Promise<Judgement> {
  const { range } = claim;
  const drift = range ? await driftOf(range, now) : [];
  if (!range || drift.length === 0) return await withDerived(claim, now);

  // A stale recap may have been edited as well, which is the graver finding.
  const then = await reread(now.comparison.repository, range);
  return { edits: then ? (await withDerived(claim, then)).edits : claim.faultsAlone(), drift };
}

/** A derived result that differs is an edit only where nothing else could have changed it. */
async function withDerived(claim: Claim, reading: Reading): Promise<Judgement> {
  const edits = editsIn(claim, reading);
  const { derived: claimed } = claim;
  if (!claimed || edits.length > 0) return { edits, drift: [] };

  const { comparison, changes } = reading;
  const attributes = await readAttributes(comparison.repository, changes.map(({ path }) => path));
  const { derived } = await (await import("../facts/derive.ts")).derive(comparison, {
    changes,
    attributes,
  });
  if (claimed.content !== derived.basis.content) {
    return { edits, drift: ["the uncommitted work has changed, though its counts have not"] };
  }
  const faults = claimed.faults({ rows: ruleRows({ changes, attributes, derived }), derived });
  const excuse = claimed.version !== VERSION
    ? `it was made by diff-recap ${claimed.version}, and this is ${VERSION}`
    : claimed.attributes !== derived.basis.attributes && "the files' git attributes have changed";
  return excuse && faults.length > 0
    ? { edits, drift: [excuse, ...faults] }
    : { edits: faults, drift: [] };
}

function editsIn(claim: Claim, reading: Reading): string[] {
  const faults = claim.faultsAgainst(reading);
  const actual = gateStatusOf(reading.changes, reading.gapsInEvidence);
  // Calling whole evidence partial is modesty; the reverse hides a hole.
  const { gateStatus: claimed = actual } = claim;
  if (claimed === actual || claimed === "partial" && actual === "clean") return faults;
  return [...faults, `the recap's gate says ${claimed}, but git's evidence is ${actual}`];
}

async function driftOf(
  named: NamedRange,
  { context: { range }, changes }: Reading,
): Promise<string[]> {
  const { base, head } = named;
  if (!base || !head) return [];
  const drift: string[] = [];
  if (!hasEnds(named, range)) {
    const now = shortEnds(range);
    drift.push(`the recap covers ${shortEnds({ base, head })}, but ${range.spec} is now ${now}`);
  }
  if (filterOf(named) !== filterOf(range)) {
    drift.push(`the recap has ${filterOf(named)}, but should have ${filterOf(range)}`);
  }
  if (drift.length === 0 && isUncommitted(head) && named.digest) {
    const digest = await digestOf(changes);
    if (digest === named.digest) return drift;
    drift.push(
      `the uncommitted work has changed: its digest was ${named.digest}, and is now ${digest}`,
    );
  }
  return drift;
}

/** Whether the ends that a recap names, in full or as the faces cut them, are these. */
export function hasEnds({ base, head }: NamedRange, ends: Pick<Range, "base" | "head">): boolean {
  return isSameEnd(base ?? "", ends.base) && isSameEnd(head ?? "", ends.head);
}

function isSameEnd(named: string, actual: string | null): boolean {
  return named === actual || named.length >= SHORT_ID && actual?.startsWith(named) === true;
}

function filterOf({ paths }: Pick<Range, "paths">): string {
  const names = new Set(paths.map((path) => shownPath(path.replace(/(?<=.)\/$/, ""))));
  return names.size > 0 ? `the filter ${[...names].sort().join(" ")}` : "no filter";
}

/** Git's answer for the commits that a recap names, if this clone still has them. */
async function reread(repository: Repository, named: NamedRange): Promise<Reading | undefined> {
  const { base, head, paths } = named;
  if (!base || !head || isUncommitted(head)) return undefined;
  const request: RangeRequest = { kind: "between", from: base, to: head };
  const reading = await readChanges({ ...repository, prefix: "" }, request, paths).catch(asValue);
  return reading instanceof RecapError ? undefined : reading;
}
