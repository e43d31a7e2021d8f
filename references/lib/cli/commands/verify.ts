import { once, remember } from "../../base/collections.ts";
import { asValue, RecapError } from "../../base/errors.ts";
import { visible } from "../../base/text.ts";
import { type GitAnswer, readChanges } from "../../git/read_changes.ts";
import { requireRepository } from "../../git/repository.ts";
import { type Claim, claimsIn, judge, type Verdict } from "../../pasted/judge.ts";
import type { Reply } from "../../protocol.ts";
import type { Range } from "../../recap/types.ts";
import { type Command, parseSpec, wordsOfSpec } from "../parse_args.ts";

/** Each recap may cost a git diff. */
const MOST_RECAPS = 100;

/** Gravest first: of several recaps, the worst decides the first word. */
const WORDS = ["edited", "stale", "matches"];

/** Makes a function that verifies a text. Git is asked once about each range. */
export function verifier({ repo, range, paths }: Command): (text: string) => Promise<Reply> {
  const open = once(() => requireRepository(repo));
  const readings = new Map<string, Promise<GitAnswer>>();

  /** Git's answer for what a recap should cover: the caller's range, or else its own. */
  async function expected({ range: named }: Claim): Promise<GitAnswer | undefined> {
    // A name such as `origin/topic` has moved on since, and the recap has the commit.
    const request = range ??
      (named && { ...parseSpec(named.spec), ...named.lastSeen && { lastSeen: named.lastSeen } });
    const isGiven = range || paths.length > 0;
    const repository = isGiven ? await open() : { ...await open(), prefix: "" };
    const filter = isGiven ? paths : named?.paths ?? [];
    const key = JSON.stringify([request, filter]);
    return request && await remember(readings, key, () => readChanges(repository, request, filter));
  }

  return async (text) => {
    const claims = claimsIn(text);
    if (claims.length === 0) {
      throw new RecapError("no recap found; give a record, or a recap as text or Markdown");
    }
    if (claims.length > MOST_RECAPS) {
      throw new RecapError(`found ${claims.length} recaps; give at most ${MOST_RECAPS} at a time`);
    }
    await open();

    const verdicts: Verdict[] = [];
    for (const claim of claims) {
      const now = await expected(claim).catch((error: unknown) => {
        // A recap that is false by itself may name a range that git cannot even read.
        if (range || claim.faults().length === 0) throw error;
        return void asValue(error);
      });
      const verdict = await judge(claim, now);
      const isAmiss = now && verdict.word !== "matches";
      const advice = isAmiss ? [adviceFor(claim, now.context.range, claims.length)] : [];
      verdicts.push({ ...verdict, details: [...verdict.details, ...advice] });
    }
    verdicts.sort((a, b) => WORDS.indexOf(a.word) - WORDS.indexOf(b.word));
    const lines = verdicts.flatMap(({ word, headline, details }) => [
      `${word}: ${headline}`,
      ...details.map((detail) => `  ${detail}`),
    ]);
    const exitCode = verdicts[0]?.word === "matches" ? 0 : 1;
    return { output: `${lines.map(visible).join("\n")}\n`, exitCode };
  };
}

/** `--into` refreshes the recap between the markers, or else the only one that there is. */
function adviceFor({ form }: Claim, { spec, paths, lastSeen }: Range, recaps: number): string {
  const isInPlace = !lastSeen && (form === "marked" || form === "unmarked" && recaps === 1);
  const how = isInPlace ? ["--into", "DESCRIPTION"] : form === "record" ? ["--format", "yon"] : [];
  const filter = paths.length > 0 ? ["--", ...paths] : [];
  // The words are quoted for a shell, since they may have come from somebody else's description.
  const command = ["diff-recap", ...wordsOfSpec(spec), ...how, ...filter]
    .map((word) => /^[\w./:@~^=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)
    .join(" ");
  return `to refresh it, ${isInPlace ? "run" : "remove it and paste the output of"}: ${command}`;
}
