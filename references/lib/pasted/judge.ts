/** Decides whether a recap, or a record, matches, was edited, or has gone stale. */
import { checkRecord, describeFault } from "../../tools/diff-recap-check/check.mjs";
import type { RecapRecord } from "../../tools/diff-recap-check/record.mjs";
import { RecapError } from "../base/errors.ts";
import { plainPath, rawPath, shownPath } from "../base/paths.ts";
import { grouped } from "../base/text.ts";
import { drawnIn, type Memo } from "../faces/memo.ts";
import { words } from "../faces/record.ts";
import { readAttributes, withAttributesAt } from "../git/attributes.ts";
import { unlessMissing } from "../git/missing.ts";
import type { GitAnswer } from "../git/read_changes.ts";
import { CAUSES } from "../recap/causes.ts";
import * as identity from "../recap/identity.ts";
import { gateStatusOf, tally } from "../recap/tally.ts";
import type { Basis, FileChange, Range } from "../recap/types.ts";
import { HIDDEN } from "../secrets/redact.ts";
import { fileLine } from "../view/table.ts";
import { faultsAgainst, faultsAlone, faultsInDerived, FOUND, readingIn, UNSAID } from "./check.ts";
import { findRecaps, partsOf, type PastedRecap } from "./frame.ts";
import { type NamedRange, reread, type Truth, truthOf } from "./reread.ts";
import { SeenText } from "./seen.ts";
import { saysTheSame, struckFrom } from "./struck.ts";

const { isUncommitted, shortEnds, VERSION } = identity;

/** What a recap claims, and the ways to test it. Each way gives a sentence for every difference. */
export interface Claim {
  readonly form: "record" | "marked" | "unmarked";
  readonly range?: NamedRange;
  readonly gateStatus?: string;
  /** How many files the recap shows only in a sum. */
  readonly folded: number;
  /** A recap of counts only has nothing derived, and nor has one of the first shape. */
  readonly derived?: Basis & { readonly version: string; faults(truth: Truth): Iterable<string> };
  /** With no answer from git, what is wrong whatever git says. */
  faults(git?: { changes: readonly FileChange[]; evidence: Uint8Array }): string[];
  /** The files whose labels are not as they were drawn, or not the rules' though said to be. */
  retyped?(truth?: Truth): string[];
  /** Git's changes, but as the recap has them wherever the two disagree on what is binary. */
  withItsOwnBinaries?(changes: readonly FileChange[]): FileChange[];
}

/** A line takes memory, however short it is. A record has no such limit. */
const MOST_LINES = 300_000;

/** The record that `text` is, or every recap that a reader of it would see. */
export function claimsIn(text: string): Claim[] {
  if (isRecord(text)) return [recordClaim(text)];
  if (text.split("\n", MOST_LINES + 1).length > MOST_LINES) {
    throw new RecapError(
      `the text has over ${grouped(MOST_LINES)} lines; give only the recap, or its record`,
    );
  }
  const { lines, codeBlocks } = new SeenText(text);
  const isDrawn = drawnIn(text);
  return [
    ...findRecaps(lines).map((recap) => pastedClaim(recap, isDrawn)),
    ...codeBlocks
      .filter((block) => isRecord(block.text))
      .map((block) => recordClaim(block.text, block.line - 1)),
  ];
}

function isRecord(text: string): boolean {
  return /^[ \t]*[^\s#].*/m.exec(text)?.[0].trim().startsWith("@DOC ") ?? false;
}

/** @param linesAbove How far down the whole text the record starts. */
function recordClaim(text: string, linesAbove = 0): Claim {
  const { record, faults } = checkRecord(text);
  const { cfgs, maps } = record;
  const { version, ...basis } = Object.fromEntries(maps.get("derived")?.values ?? []);
  const envelope = cfgs.get("recap")?.values;
  const spec = envelope?.get("range");
  const { base, head, digest, last_seen: lastSeen } = Object.fromEntries(
    maps.get("range")?.values ?? [],
  );
  const paths = [...maps.get("filter")?.values.values() ?? []].map(plainPath);
  return {
    form: "record",
    range: spec === undefined ? undefined : { spec, base, head, digest, lastSeen, paths },
    gateStatus: envelope?.get("gate_status"),
    folded: 0,
    derived: version
      ? { ...basis, version, faults: (truth) => faultsInRecord(record, truth) }
      : undefined,
    faults: (git) =>
      (git ? checkRecord(text, { numstat: git.evidence }).faults : faults).map((fault) =>
        describeFault({ ...fault, line: fault.line + (fault.input === "record" ? linesAbove : 0) })
      ),
  };
}

function* faultsInRecord({ rows, maps }: RecapRecord, truth: Truth): Generator<string> {
  const differ = (what: string, shown = "nothing", actual = "nothing"): string[] =>
    shown === actual ? [] : [`${what}: the record has ${shown}, but ${FOUND} ${actual}`];
  const byName = new Map(truth.rows.map((row) => [rawPath(row.path), row]));
  for (const { id, name, group } of rows.values()) {
    const row = byName.get(name);
    if (!row) continue;
    const claimed = (maps.get("causes")?.values.get(id) ?? "").split(" ");
    for (const cause of CAUSES) {
      const shown = claimed.find((part) => part.startsWith(`${cause}=`)) ?? `${cause}=0`;
      yield* differ(shownPath(row.path), shown, `${cause}=${row.lines?.[cause]}`);
    }
    const kind = maps.get("kinds")?.values.get(id) ?? group;
    yield* differ(`the kind of ${shownPath(row.path)}`, kind, row.kind);
  }
  const shown = [...maps.get("facts")?.values.values() ?? []];
  const actual = truth.derived.facts.map(({ text }) => words(text));
  const isStruck = shown.some((text) => text.includes(HIDDEN));
  for (let at = 0; at < Math.max(shown.length, actual.length); at++) {
    if (struckFrom(shown[at] ?? "", actual[at] ?? "")) continue;
    yield* differ(`fact ${at + 1}`, shown[at], isStruck && actual[at] ? UNSAID : actual[at]);
  }
}

function pastedClaim(recap: PastedRecap, isDrawn: Memo["isDrawn"]): Claim {
  const { range, lines, trailer: { gate, attributes, countsOnly } } = recap;
  // Every release that counted the lines to read gave its version, so this one was cut.
  const version = recap.trailer.version ?? (readingIn(recap) && VERSION);
  const files = new Map(recap.all("file").map((row) => [row.path, row]));
  const faults = (truth: Truth) => faultsInDerived(recap, truth);
  return {
    form: lines[0]?.markers ? "marked" : "unmarked",
    range,
    gateStatus: gate,
    folded: tally(recap.all("fold")).files,
    derived: version && !countsOnly
      ? { version, attributes, content: range?.content, faults }
      : undefined,
    faults: (git) => [...faultsAlone(recap), ...git ? faultsAgainst(recap, git.changes) : []],
    retyped(truth) {
      // Another recap's digests say nothing of this one.
      const hasDigests = lines.some(({ source }) => isDrawn?.(source));
      const rows = new Map(truth?.rows.map((row) => [row.path, row]));
      return [...files.values()].filter(({ path, source, label }) => {
        if (hasDigests && !isDrawn?.(source) && !label.includes(HIDDEN)) return true;
        const [row, { words, hasRuleMark }] = [rows.get(path), partsOf(label)];
        return row && (hasRuleMark || !recap.hasLabels) &&
          !saysTheSame(words, [partsOf(fileLine(row).label).words]);
      }).map(({ path }) => path);
    },
    withItsOwnBinaries: (changes) =>
      changes.map((change) => {
        const row = files.get(change.path);
        if (!row || partsOf(row.label).flags.includes("binary") === change.binary) return change;
        return { ...change, added: row.added, removed: row.removed, binary: !change.binary };
      }),
  };
}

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
export async function judge(claim: Claim, now: GitAnswer): Promise<Judgement> {
  const { range } = claim;
  const drift = range ? await driftOf(range, now) : [];
  if (!range || drift.length === 0) return await against(claim, now);

  // A stale recap may have been edited as well, which is the graver finding.
  const then = await reread(now.comparison.repository, range);
  return { edits: then ? (await against(claim, then)).edits : claim.faults(), drift };
}

async function against(claim: Claim, reading: GitAnswer): Promise<Judgement> {
  const edits = blocksIn(claim, reading);
  if (edits.length === 0) return await withDerived(claim, reading);
  return await isDownToAttributes(claim, reading)
    ? excused(ATTRIBUTES_CHANGED, edits)
    : { edits, drift: [] };
}

/** An attribute can make git count a file as binary, or stop it. */
async function isDownToAttributes(claim: Claim, reading: GitAnswer): Promise<boolean> {
  const { comparison: { repository }, context: { range }, changes } = reading;
  if (claim.faults().length > 0) return false;
  const attributes = await readAttributes(repository, changes.map(({ path }) => path));
  if (claim.derived && claim.derived.attributes !== await identity.attributesDigest(attributes)) {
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
async function withDerived(claim: Claim, reading: GitAnswer): Promise<Judgement> {
  const claimed = claim.derived;
  if (!claimed) return { edits: [], drift: [], retyped: claim.retyped?.() };
  const truth = await truthOf(reading);
  const { content, attributes } = truth.derived.basis;
  if (claimed.content !== content) {
    return { edits: [], drift: ["the uncommitted work has changed, though its counts have not"] };
  }
  const faults = [...claimed.faults(truth)];
  const excuse = claimed.version !== VERSION
    ? `git's figures hold, but it was made by diff-recap ${claimed.version}, and this is ${VERSION}`
    : claimed.attributes !== attributes
    ? ATTRIBUTES_CHANGED
    : lacksFiles(claim, reading) && "a clone that made or checks it lacks some unchanged files";
  if (excuse) return { ...excused(excuse, faults), retyped: claim.retyped?.() };
  return { edits: faults, drift: [], retyped: claim.retyped?.(truth) };
}

function excused(excuse: string, faults: readonly string[]): Judgement {
  return { edits: [], drift: faults.length > 0 ? [excuse, ...faults] : [], isSameChange: true };
}

/** A partial clone may leave facts out, and its recap then says that it is partial. */
function lacksFiles({ gateStatus }: Claim, { comparison, gapsInEvidence }: GitAnswer): boolean {
  return comparison.missing.size > 0 || gateStatus === "partial" && gapsInEvidence.length === 0;
}

function blocksIn(claim: Claim, reading: GitAnswer): string[] {
  const faults = claim.faults(reading);
  const actual = gateStatusOf(reading.changes, reading.gapsInEvidence);
  // Calling whole evidence partial is modesty; the reverse hides a hole.
  const { gateStatus: claimed = actual } = claim;
  if (claimed === actual || claimed === "partial" && actual === "clean") return faults;
  return [...faults, `the recap's gate says ${claimed}, but git's evidence is ${actual}`];
}

async function driftOf(
  named: NamedRange,
  { context: { range }, changes }: GitAnswer,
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
    const digest = await identity.digestOf(changes);
    if (digest === named.digest) return drift;
    drift.push(
      `the uncommitted work has changed: its digest was ${named.digest}, and is now ${digest}`,
    );
  }
  return drift;
}

/** A recap names an end in full, or as the faces cut it. */
function isSameEnd(named: string, actual: string | null): boolean {
  return named === actual ||
    named.length >= identity.SHORT_ID && actual?.startsWith(named) === true;
}

function filterOf({ paths }: Pick<Range, "paths">): string {
  const names = new Set(paths.map((path) => shownPath(path.replace(/(?<=.)\/$/, ""))));
  return names.size > 0 ? `the filter ${[...names].sort().join(" ")}` : "no filter";
}

function sinceOf({ lastSeen }: Pick<Range, "lastSeen">): string {
  return lastSeen ? `only what is new since ${identity.shortId(lastSeen)}` : "all of the branch";
}
