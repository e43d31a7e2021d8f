/**
 * Turns a git diff into a recap fit to paste into a pull request. Git supplies every path and
 * number, and code whatever can be proved from the two sides. A model or a person supplies only
 * words, and a gate checks the whole against git.
 *
 * Read from top to bottom, this file is the protocol. `SKILL.md` and `protocol.yon` tell a model
 * how to drive it.
 *
 * @module
 */
import { basename, resolve } from "node:path";
import { GateRefusal, RecapError } from "./references/lib/base/errors.ts";
import { oneLine } from "./references/lib/base/text.ts";
import { run } from "./references/lib/cli/run.ts";
import { draw, type Face } from "./references/lib/faces/draw.ts";
import { type RecapData, recapData } from "./references/lib/faces/json.ts";
import { writeRecord } from "./references/lib/faces/record.ts";
import { readAttributes } from "./references/lib/git/attributes.ts";
import type { Comparison } from "./references/lib/git/diff.ts";
import { BLAST_FILES, gapsFrom, unlessMissing } from "./references/lib/git/missing.ts";
import { type RangeRequest, specOf } from "./references/lib/git/range_request.ts";
import { readChanges, wholeDigest } from "./references/lib/git/read_changes.ts";
import { findRepository, readRemote } from "./references/lib/git/repository.ts";
import type { Call, Gated, RecapOptions, RecapResult } from "./references/lib/protocol.ts";
import { olderWarnings } from "./references/lib/recap/flags.ts";
import { digestOf } from "./references/lib/recap/identity.ts";
import { ruleRows } from "./references/lib/recap/rule_rows.ts";
import { gateStatusOf, groupRows, tally, tallyKinds } from "./references/lib/recap/tally.ts";
import type { Derived, Gathered, Labelled, NoDiff, Recap } from "./references/lib/recap/types.ts";
import { checkRecord, describeFault } from "./references/tools/diff-recap-check/check.mjs";

export { computeDiffOverlay, type DiffOverlay } from "./references/lib/overlay/overlay.ts";
export { loadDiffOverlay, saveDiffOverlay } from "./references/lib/overlay/overlay.ts";
export { GateRefusal, RecapError } from "./references/lib/base/errors.ts";
export type { RangeRequest, RecapData, RecapOptions, RecapResult };

/**
 * Recaps a range of a git repository. It only reads, and it never prompts.
 *
 * ```ts ignore
 * const { output, data } = await diffRecap({ range: { kind: "branch" }, intent: "add a timer" });
 * console.log(output, data.totals.added);
 * ```
 *
 * @throws {RecapError} For a wrong call, or a question that git cannot answer.
 * @throws {GateRefusal} If the record disagrees with git.
 */
export async function diffRecap(options: RecapOptions = {}): Promise<RecapResult> {
  const inputs = await bind(options);
  const gated = await throughGate(inputs);
  try {
    return await emit(chooseFace(inputs), gated, inputs);
  } finally {
    gated.comparison?.since?.[Symbol.dispose]?.();
  }
}

/** Everything short of a face. The other commands start from here. */
async function gatedRecap(options: Call): Promise<Gated> {
  return await throughGate(await bind(options));
}

async function throughGate(inputs: Inputs): Promise<Gated> {
  const { comparison, evidence, ...answer } = await gather(inputs);
  const { derived, change } = comparison ? await examine(comparison, answer, inputs) : {};
  const gaps = [...answer.gaps, ...comparison ? gapsFrom(comparison) : []];
  const gathered = { ...answer, derived, gaps };
  const labelled = await label(gathered, inputs, comparison);
  const worded = { ...labelled, intent: inputs.intent || labelled.intent };
  const recap = total(gathered, derived ? withoutSecrets(worded, derived) : worded);
  const record = gate(recap, evidence);
  const warnings = [...labelled.warnings, ...olderWarnings(labelled)];
  return { recap, record, comparison, change, leftover: labelled.leftover, warnings };
}

// 1. Bind the inputs. Each has a default, so there is never anything to ask.

type Inputs = Awaited<ReturnType<typeof bind>>;

async function bind(options: Call) {
  const { range = { kind: "worktree" }, paths = [], intent = "" } = options;
  if (options.countsOnly && (options.blast || options.format === "patch")) {
    const reader = options.blast ? "--blast" : "--format patch";
    throw new RecapError(`--counts-only reads no code, and ${reader} must; give one or the other`);
  }
  if (options.blast && "lastSeen" in range && range.lastSeen) {
    throw new RecapError("--blast is about a whole branch, and does not go with --last-seen");
  }
  // Libraries load only on the path that needs them: start-up is most of a run.
  const labels = options.labels === undefined
    ? undefined
    : (await import("./references/lib/input/forms.ts")).parseLabels(options.labels);
  // The place for the recap in a description, where there is one.
  const slot = options.description || labels?.description
    ? (await import("./references/lib/pasted/describe.ts")).slotFor({ ...options, range }, labels)
    : undefined;
  return { ...options, range, paths, intent: oneLine(intent), labels, slot };
}

// 2. Gather every path, status and count from git, and keep the bytes that git printed.

interface Answer extends Gathered {
  readonly evidence: Uint8Array;
  readonly comparison?: Comparison;
}

async function gather(inputs: Inputs): Promise<Answer> {
  const { repo, range, paths, countsOnly } = inputs;
  // The code of the next step loads while git runs.
  const [repository] = await Promise.all([findRepository(repo), countsOnly || loadReader()]);
  if ("cause" in repository) return withoutGit(inputs, repository);
  const [{ context, changes, evidence, comparison }] = await Promise.all([
    readChanges(repository, range, paths, !countsOnly),
    countsOnly || loadFacts(),
  ]);
  const attributes = await readAttributes(repository, changes.map((change) => change.path));
  return { ...context, changes, attributes, digest: digestOf(changes), evidence, comparison };
}

function withoutGit({ repo = ".", range }: Inputs, noDiff: NoDiff): Answer {
  return {
    name: oneLine(basename(resolve(repo))),
    range: { spec: oneLine(specOf(range)), base: null, head: null, paths: [] },
    changes: [],
    attributes: new Map(),
    digest: digestOf([]),
    gaps: [],
    notes: [],
    uncounted: [],
    noDiff,
    evidence: new Uint8Array(),
  };
}

// 3. Read both sides, for the cause of each line and for whatever else can be proved.

const loadReader = () => import("./references/lib/change/read_change.ts");
const loadFacts = () => import("./references/lib/facts/derive.ts");

async function examine(
  comparison: Comparison,
  gathered: Gathered,
  { countsOnly, blast, onProgress }: Inputs,
): Promise<{ derived?: Derived; change?: Gated["change"] }> {
  if (countsOnly) return {};
  const [{ readChange }, { derive }] = [await loadReader(), await loadFacts()];
  using change = await readChange(comparison, gathered, onProgress);
  const derived = await derive(change, gathered.attributes);
  if (!blast) return { derived, change };

  const { withBlastRadius } = await import("./references/lib/blast/blast_radius.ts");
  const widened = withBlastRadius(change, derived);
  return { derived: await unlessMissing(comparison, widened, BLAST_FILES) ?? derived, change };
}

// 4. Label. Rules describe every file; over theirs go the words of the recap that this one
// replaces, and over those a labels file's. None can reach a number.

async function label(
  gathered: Gathered,
  { labels, slot, fresh }: Inputs,
  comparison?: Comparison,
): Promise<Labelled> {
  const earlier = !fresh && slot?.earlier;
  const carrier = earlier && await import("./references/lib/pasted/carry.ts");
  const under = carrier && await carrier.carryWords(earlier, gathered, comparison) ||
    { rows: ruleRows(gathered), summary: "", groups: new Map(), warnings: [] };
  if (!labels || !comparison || gathered.noDiff) return under;

  const { applyLabels } = await import("./references/lib/recap/apply_labels.ts");
  // A brief of some paths gives the whole range's digest, which then serves for either.
  const isOwn = !labels.digest || labels.digest.value === gathered.digest;
  return applyLabels(under, labels, isOwn ? gathered.digest : await wholeDigest(comparison));
}

/** A writer who has seen a password may repeat it. */
function withoutSecrets(labelled: Labelled, { hideKnown }: Derived): Labelled {
  const { rows, summary, intent = "", groups } = labelled;
  return {
    ...labelled,
    rows: rows.map((row) => ({ ...row, label: hideKnown(row.label), group: hideKnown(row.group) })),
    summary: hideKnown(summary),
    intent: hideKnown(intent),
    groups: new Map(Array.from(groups, ([name, words]) => [hideKnown(name), hideKnown(words)])),
  };
}

// 5. Total. Every sum comes from the rows.

function total(gathered: Gathered, labelled: Labelled): Recap {
  const { changes: _changes, attributes: _attributes, ...context } = gathered;
  const { rows, summary, intent = "" } = labelled;
  return {
    ...context,
    notes: [...context.notes, ...context.derived?.unexamined ?? []],
    intent,
    summary,
    rows,
    groups: groupRows(labelled),
    kinds: tallyKinds(rows),
    totals: tally(rows),
    gateStatus: gateStatusOf(rows, gathered.gaps),
  };
}

// 6. Gate. The checker that anyone can run reads the record's text against git's own bytes.

function gate(recap: Recap, evidence: Uint8Array): string {
  const record = writeRecord(recap, new Date());
  const { faults } = checkRecord(record, { numstat: evidence });
  if (faults.length > 0) throw new GateRefusal(faults.map(describeFault));
  return record;
}

// 7. Choose the face from what the caller said. The richer one is never a guess.

function chooseFace({ format, handler, runtime, visualize, explicit, terminal }: Inputs): Face {
  if (format) return format;
  if (handler === "agent") return "yon";
  if (handler === "human" && runtime === "claude-code" && visualize && explicit) return "svg+text";
  return terminal ?? "text";
}

// 8. Emit.

/** In bytes. A model hands the text on to its user, and cannot hand on much more. */
const CHAT_BUDGET = 16_000;

async function emit(face: Face, gated: Gated, inputs: Inputs): Promise<RecapResult> {
  const { recap, record, comparison } = gated;
  const { slot, labels, handler, format } = inputs;
  const budget = inputs.budget ?? (handler === "human" && !format ? CHAT_BUDGET : undefined);
  const remote = face === "markdown" && comparison
    ? await readRemote(comparison.repository)
    : undefined;
  const { warnings, ...drawn } = slot
    ? await (await import("./references/lib/pasted/describe.ts")).describe(slot, gated, inputs)
    : face === "patch"
    ? await (await import("./references/lib/brief/reading_patch.ts")).readingPatch(gated)
    : { ...await draw(face, recap, record, { budget, remote }), warnings: [] };
  const onWords = labels
    ? await (await import("./references/lib/words/advice.ts")).adviceOnWords(gated, labels)
    : [];
  // The command prints only the face, so the data waits until a program asks for it.
  let data: RecapData | undefined;
  return {
    ...drawn,
    warnings: [...gated.warnings, ...warnings],
    advice: [...onWords, ...drawn.advice ?? []],
    get data() {
      return data ??= recapData(recap);
    },
  };
}

if (import.meta.main) Deno.exit(await run(Deno.args, { diffRecap, gatedRecap }));
