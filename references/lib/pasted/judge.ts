/** Decides whether a recap matches, was edited, or has gone stale. */
import { shownPath } from "../base/paths.ts";
import { readAttributes, withAttributesAt } from "../git/attributes.ts";
import { unlessMissing } from "../git/missing.ts";
import type { Reading } from "../git/read_changes.ts";
import {
  attributesDigest,
  digestOf,
  isUncommitted,
  SHORT_ID,
  shortEnds,
  shortId,
  VERSION,
} from "../recap/identity.ts";
import { gateStatusOf } from "../recap/tally.ts";
import type { Range } from "../recap/types.ts";
import type { Claim } from "./claims.ts";
import { reread, truthOf } from "./reread.ts";
import type { NamedRange } from "./shown.ts";

export interface Judgement {
  /** Where the recap differs from git, for the range that it names. */
  readonly edits: readonly string[];
  /** Where that range differs from the one that it should cover. */
  readonly drift: readonly string[];
  /** Whether the change is still the same, and only what it is read with is not. */
  readonly isSameChange?: boolean;
  /** The files whose labels were typed over. */
  readonly retyped?: readonly string[];
}

const ATTRIBUTES_CHANGED = "the files' git attributes have changed";

/** @param now Git's answer for the range that the recap should cover. */
export async function judge(claim: Claim, now: Reading): Promise<Judgement> {
  const { range } = claim;
  const drift = range ? await driftOf(range, now) : [];
  if (!range || drift.length === 0) return await against(claim, now);

  // A stale recap may have been edited as well, which is the graver finding.
  const then = await reread(now.comparison.repository, range);
  return { edits: then ? (await against(claim, then)).edits : claim.faultsAlone(), drift };
}

async function against(claim: Claim, reading: Reading): Promise<Judgement> {
  const edits = blocksIn(claim, reading);
  if (edits.length === 0) return await withDerived(claim, reading);
  return await isDownToAttributes(claim, reading)
    ? excused(ATTRIBUTES_CHANGED, edits)
    : { edits, drift: [] };
}

/** An attribute can make git count a file as binary, or stop it. */
async function isDownToAttributes(claim: Claim, reading: Reading): Promise<boolean> {
  const { comparison: { repository }, context: { range }, changes } = reading;
  if (claim.faultsAlone().length > 0) return false;
  const attributes = await readAttributes(repository, changes.map(({ path }) => path));
  if (claim.derived && claim.derived.attributes !== await attributesDigest(attributes)) {
    const asCounted = claim.withItsOwnBinaries?.(changes);
    if (asCounted && blocksIn(claim, { ...reading, changes: asCounted }).length === 0) return true;
  }
  if (!range.base || !range.head || isUncommitted(range.head)) return false;
  // Whoever made the recap most likely had its head checked out.
  using asThen = await unlessMissing(reading.comparison, withAttributesAt(repository, range.head));
  const then = asThen && await reread(asThen, { ...range, base: range.base, head: range.head });
  return then !== undefined && blocksIn(claim, then).length === 0;
}

/** A derived result that differs is an edit only where nothing else could have changed it. */
async function withDerived(claim: Claim, reading: Reading): Promise<Judgement> {
  const { derived: claimed, retyped = [] } = claim;
  if (!claimed) return { edits: [], drift: [], retyped };
  const truth = await truthOf(reading);
  const { content, attributes } = truth.derived.basis;
  if (claimed.content !== content) {
    return { edits: [], drift: ["the uncommitted work has changed, though its counts have not"] };
  }
  const faults = claimed.faults(truth);
  const excuse = claimed.version !== VERSION
    ? `git's figures hold, but it was made by diff-recap ${claimed.version}, and this is ${VERSION}`
    : claimed.attributes !== attributes
    ? ATTRIBUTES_CHANGED
    : lacksFiles(claim, reading) && "a clone that made or checks it lacks some unchanged files";
  if (excuse) return { ...excused(excuse, faults), retyped };
  const misquoted = claimed.misquoted?.(truth) ?? [];
  return { edits: faults, drift: [], retyped: [...new Set([...retyped, ...misquoted])] };
}

function excused(excuse: string, faults: readonly string[]): Judgement {
  return { edits: [], drift: faults.length > 0 ? [excuse, ...faults] : [], isSameChange: true };
}

/** A partial clone may leave facts out, and its recap then says that it is partial. */
function lacksFiles({ gateStatus }: Claim, { comparison, gapsInEvidence }: Reading): boolean {
  return comparison.missing.size > 0 || gateStatus === "partial" && gapsInEvidence.length === 0;
}

function blocksIn(claim: Claim, reading: Reading): string[] {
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
  if (drift.length === 0 && isUncommitted(head) && named.digest) {
    const digest = await digestOf(changes);
    if (digest === named.digest) return drift;
    drift.push(
      `the uncommitted work has changed: its digest was ${named.digest}, and is now ${digest}`,
    );
  }
  return drift;
}

/** A recap names an end in full, or as the faces cut it. */
function isSameEnd(named: string, actual: string | null): boolean {
  return named === actual || named.length >= SHORT_ID && actual?.startsWith(named) === true;
}

function filterOf({ paths }: Pick<Range, "paths">): string {
  const names = new Set(paths.map((path) => shownPath(path.replace(/(?<=.)\/$/, ""))));
  return names.size > 0 ? `the filter ${[...names].sort().join(" ")}` : "no filter";
}

function sinceOf({ lastSeen }: Pick<Range, "lastSeen">): string {
  return lastSeen ? `only what is new since ${shortId(lastSeen)}` : "all of the branch";
}
