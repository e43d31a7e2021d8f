import { asValue, RecapError } from "../../base/errors.ts";
import { shownPath } from "../../base/paths.ts";
import { firstFew, plural, visible } from "../../base/text.ts";
import { type GitAnswer, readChanges } from "../../git/read_changes.ts";
import { type Repository, requireRepository } from "../../git/repository.ts";
import { readText } from "../../input/read_input.ts";
import { type Claim, claimsIn, judge, type Judgement } from "../../pasted/judge.ts";
import { shortEnds } from "../../recap/identity.ts";
import { tally } from "../../recap/tally.ts";
import type { Range } from "../../recap/types.ts";
import { sized } from "../../view/document.ts";
import type { VerifyCommand } from "../command.ts";
import { parseSpec, wordsOfSpec } from "../parse_range.ts";
import type { Outcome } from "../terminal.ts";

/** Each one costs a git diff. */
const MOST_RECAPS = 100;

/** Gravest first: of several recaps, the worst decides the first word. */
const WORDS = ["edited", "stale", "matches"] as const;

interface Answer {
  readonly word: typeof WORDS[number];
  readonly headline: string;
  readonly details: readonly string[];
}

export async function verify(command: VerifyCommand): Promise<Outcome> {
  const claims = claimsIn(await readText(command.file, "recap"));
  if (claims.length === 0) {
    throw new RecapError("no recap found; give a record, or a recap as text or Markdown");
  }
  if (claims.length > MOST_RECAPS) {
    throw new RecapError(`found ${claims.length} recaps; give at most ${MOST_RECAPS} at a time`);
  }
  const repository = await requireRepository(command.repo);

  const answers: Answer[] = [];
  for (const claim of claims) {
    const now = await expected(repository, claim, command).catch((error: unknown) => {
      // One that is false by itself may name a range that git cannot even read.
      if (command.range || claim.faults().length === 0) throw error;
      asValue(error);
    });
    if (now) {
      const advice = adviceFor(claim, now.context.range, claims.length);
      answers.push(answer(claim, now, await judge(claim, now), advice));
    } else answers.push(edited(claim.faults()));
  }
  answers.sort((a, b) => WORDS.indexOf(a.word) - WORDS.indexOf(b.word));
  const lines = answers.flatMap(({ word, headline, details }) => [
    `${word}: ${headline}`,
    ...details.map((detail) => `  ${detail}`),
  ]);
  return {
    output: `${lines.map(visible).join("\n")}\n`,
    exitCode: answers[0]?.word === "matches" ? 0 : 1,
  };
}

/** Git's answer for what the recap should cover: the caller's range, or else its own. */
async function expected(
  repository: Repository,
  { range: named }: Claim,
  { range, paths }: VerifyCommand,
): Promise<GitAnswer | undefined> {
  // A name such as `origin/topic` has moved on since, and the recap has the commit.
  const request = range ??
    (named && { ...parseSpec(named.spec), ...named.lastSeen && { lastSeen: named.lastSeen } });
  if (!request) return undefined;
  return range || paths.length > 0
    ? await readChanges(repository, request, paths)
    : await readChanges({ ...repository, prefix: "" }, request, named?.paths ?? []);
}

function answer(
  { folded, derived, form }: Claim,
  { context, changes }: GitAnswer,
  { edits, drift, isSameChange, retyped = [] }: Judgement,
  refresh: string,
): Answer {
  if (edits.length > 0) {
    return edited(edits, [...drift.map((way) => `also stale: ${way}`), refresh]);
  }
  if (drift.length > 0) {
    const headline = isSameChange
      ? "the change is the same, but is now read otherwise"
      : "the change has moved on";
    return { word: "stale", headline, details: [...drift, refresh] };
  }
  const totals = tally(changes);
  return {
    word: "matches",
    headline: `${sized(totals)} · ${shortEnds(context.range)}`,
    details: [
      `${plural(totals.files - folded, "file")} checked row by row, ${folded} only as a sum`,
      ...derived || form === "record" || totals.files === 0
        ? []
        : ["only git's figures were checked"],
      ...retyped.length > 0
        ? [`typed by hand, and not checked: the label of ${firstFew(retyped.map(shownPath))}`]
        : [],
    ],
  };
}

function edited(edits: readonly string[], remarks: readonly string[] = []): Answer {
  const headline = `${plural(edits.length, "difference")} from git`;
  return { word: "edited", headline, details: [...edits, ...remarks] };
}

/** `--into` refreshes the recap between the markers, or else the only one that there is. */
function adviceFor({ form }: Claim, { spec, paths, lastSeen }: Range, recaps: number): string {
  const isInPlace = !lastSeen && (form === "marked" || form === "unmarked" && recaps === 1);
  const how = isInPlace ? ["--into", "DESCRIPTION"] : form === "record" ? ["--format", "yon"] : [];
  // Quoted for a shell, since the words may have come from somebody else's description.
  const command = [
    "mod.ts",
    ...wordsOfSpec(spec),
    ...how,
    ...paths.length > 0 ? ["--", ...paths] : [],
  ]
    .map((word) => /^[\w./:@~^=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)
    .join(" ");
  return `to refresh it, ${isInPlace ? "run" : "remove it and paste the output of"}: ${command}`;
}
