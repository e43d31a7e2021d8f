/** Decides whether a recap, or a record, matches, was edited, or has gone stale. */
import { checkRecord, describeFault } from "../../tools/diff-recap-check/check.mjs";
import type { RecapRecord } from "../../tools/diff-recap-check/schema.mjs";
import { RecapError } from "../base/errors.ts";
import { plainPath, rawPath } from "../base/paths.ts";
import { firstFew, grouped, plural, shownPath } from "../base/text.ts";
import { drawnIn } from "../faces/memo.ts";
import { words } from "../faces/record.ts";
import { readAttributes, withAttributesAt } from "../git/attributes.ts";
import { findCommit } from "../git/commits.ts";
import { MissingObjects, unlessMissing } from "../git/missing.ts";
import { type GitAnswer, readChanges } from "../git/read_changes.ts";
import { emptyObject, type Repository } from "../git/repository.ts";
import { attributesDigest, digestOf, isSameEnd, isUncommitted } from "../recap/identity.ts";
import { shortEnds, shortId, VERSION } from "../recap/identity.ts";
import { ruleRows } from "../recap/rule_rows.ts";
import { CAUSES, gateStatusOf, tally } from "../recap/tally.ts";
import type { Basis, FileChange, Range } from "../recap/types.ts";
import { HIDDEN } from "../secrets/redact.ts";
import { sized } from "../view/document.ts";
import { fileLine } from "../view/table.ts";
import type { Truth } from "./check.ts";
import { faultsAgainst, faultsAlone, faultsInDerived, FOUND, readingIn, UNSAID } from "./check.ts";
import { findRecaps, type NamedRange, partsOf, type PastedRecap } from "./frame.ts";
import { SeenText } from "./seen.ts";
import { saysTheSame, struckFrom } from "./struck.ts";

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
    ...codeBlocks.flatMap(({ text, line }) => isRecord(text) ? recordClaim(text, line - 1) : []),
  ];
}

function isRecord(text: string): boolean {
  return /^[ \t]*[^\s#].*/m.exec(text)?.[0].trim().startsWith("@DOC ") ?? false;
}

/** @param linesAbove How far down the whole text the record starts. */
function recordClaim(text: string, linesAbove = 0): Claim {
  const { record, faults } = checkRecord(text);
  const map = (name: string) => Object.fromEntries(record.maps.get(name)?.values ?? []);
  const { version, ...basis } = map("derived");
  const { base, head, digest, last_seen: lastSeen } = map("range");
  const envelope = record.cfgs.get("recap")?.values;
  const spec = envelope?.get("range");
  const paths = Object.values(map("filter")).map(plainPath);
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

function pastedClaim(recap: PastedRecap, isDrawn?: (line: string) => boolean): Claim {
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

// The verdict.

export interface Verdict {
  readonly word: "edited" | "stale" | "matches";
  readonly headline: string;
  readonly details: readonly string[];
}

const MOVED_ON = "the change has moved on";
const READ_OTHERWISE = "the change is the same, but is now read otherwise";
const ATTRIBUTES_CHANGED = "the files' git attributes have changed";

function stale(headline: string, details: readonly string[]): Verdict {
  return { word: "stale", headline, details };
}

function edited(details: readonly string[]): Verdict {
  return { word: "edited", headline: `${plural(details.length, "difference")} from git`, details };
}

/** @param now Git's answer for the range that the recap should cover, where git has one. */
export async function judge(claim: Claim, now?: GitAnswer): Promise<Verdict> {
  if (!now) return edited(claim.faults());
  const drift = claim.range ? driftSince(claim.range, now) : [];
  if (!claim.range || drift.length === 0) return await against(claim, now);

  // A stale recap may have been edited as well, which is the graver finding.
  const then = await reread(now.comparison.repository, claim.range);
  const old = then ? await against(claim, then) : edited(claim.faults());
  if (old.word !== "edited" || old.details.length === 0) return stale(MOVED_ON, drift);
  return { ...old, details: [...old.details, ...drift.map((way) => `also stale: ${way}`)] };
}

async function against(claim: Claim, reading: GitAnswer): Promise<Verdict> {
  const edits = blocksIn(claim, reading);
  if (edits.length > 0) {
    const isExcused = await isDownToAttributes(claim, reading);
    return isExcused ? stale(READ_OTHERWISE, [ATTRIBUTES_CHANGED, ...edits]) : edited(edits);
  }
  if (!claim.derived) return matches(claim, reading);

  const { version, content, attributes, faults } = claim.derived;
  const truth = await truthOf(reading);
  if (content !== truth.derived.basis.content) {
    return stale(MOVED_ON, ["the uncommitted work has changed, though its counts have not"]);
  }
  // A derived result that differs is an edit only where nothing else could have changed it.
  const excuse = version !== VERSION
    ? `git's figures hold, but it was made by diff-recap ${version}, and this is ${VERSION}`
    : attributes !== truth.derived.basis.attributes
    ? ATTRIBUTES_CHANGED
    : lacksFiles(claim, reading) && "a clone that made or checks it lacks some unchanged files";
  const found = [...faults(truth)];
  if (found.length === 0) return matches(claim, reading, excuse ? undefined : truth);
  return excuse ? stale(READ_OTHERWISE, [excuse, ...found]) : edited(found);
}

function matches(claim: Claim, { context, changes }: GitAnswer, truth?: Truth): Verdict {
  const { folded, derived, form } = claim;
  const retyped = firstFew(claim.retyped?.(truth).map(shownPath) ?? []);
  const details = [
    `${plural(changes.length - folded, "file")} checked row by row, ${folded} only as a sum`,
    derived || form === "record" || changes.length === 0 ? "" : "only git's figures were checked",
    retyped && `typed by hand, and not checked: the label of ${retyped}`,
  ].filter(Boolean);
  const headline = `${sized(tally(changes))} · ${shortEnds(context.range)}`;
  return { word: "matches", headline, details };
}

/** An attribute can make git count a file as binary, or stop it. */
async function isDownToAttributes(claim: Claim, reading: GitAnswer): Promise<boolean> {
  const { comparison: { repository }, context: { range }, changes } = reading;
  if (claim.faults().length > 0) return false;
  const attributes = await readAttributes(repository, changes.map(({ path }) => path));
  if (claim.derived && claim.derived.attributes !== attributesDigest(attributes)) {
    const asCounted = claim.withItsOwnBinaries?.(changes);
    if (asCounted && blocksIn(claim, { ...reading, changes: asCounted }).length === 0) return true;
  }
  if (!range.base || !range.head || isUncommitted(range.head)) return false;
  // Whoever made the recap most likely had its head checked out.
  using asThen = await unlessMissing(reading.comparison, withAttributesAt(repository, range.head));
  const then = asThen && await reread(asThen, { ...range, base: range.base, head: range.head });
  return then !== undefined && blocksIn(claim, then).length === 0;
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

// The range that a recap names: whether it is still the one at hand, and what git says of it.

/** Uncommitted work may change while its ends stay the same. */
function driftSince(named: NamedRange, { context, changes }: GitAnswer): string[] {
  const drift = driftOf(named, context.range);
  if (drift.length > 0 || !named.digest || !isUncommitted(named.head ?? null)) return drift;
  const digest = digestOf(changes);
  const change = `its digest was ${named.digest}, and is now ${digest}`;
  return digest === named.digest ? [] : [`the uncommitted work has changed: ${change}`];
}

/** A sentence for each way in which a range is not the one that a recap names. */
export function driftOf(named: NamedRange, range: Range): string[] {
  const { base, head } = named;
  if (!base || !head) return [];
  const drift = [[filterOf(named), filterOf(range)], [sinceOf(named), sinceOf(range)]]
    .flatMap(([then, now]) => then === now ? [] : `the recap has ${then}, but should have ${now}`);
  if (isSameEnd(base, range.base) && isSameEnd(head, range.head)) return drift;
  const [then, now] = [shortEnds({ base, head }), shortEnds(range)];
  return [`the recap covers ${then}, but ${range.spec} is now ${now}`, ...drift];
}

function filterOf({ paths }: Pick<Range, "paths">): string {
  const names = new Set(paths.map((path) => shownPath(path.replace(/(?<=.)\/$/, ""))));
  return names.size > 0 ? `the filter ${[...names].sort().join(" ")}` : "no filter";
}

function sinceOf({ lastSeen }: Pick<Range, "lastSeen">): string {
  return lastSeen ? `only what is new since ${shortId(lastSeen)}` : "all of the branch";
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

export async function truthOf({ comparison, changes }: GitAnswer): Promise<Truth> {
  const attributes = await readAttributes(comparison.repository, changes.map(({ path }) => path));
  const { readChange } = await import("../change/read_change.ts");
  const { derive } = await import("../facts/derive.ts");
  using change = await readChange(comparison, { changes, attributes });
  const derived = await derive(change, attributes);
  return { rows: ruleRows({ changes, attributes, derived }), derived };
}
