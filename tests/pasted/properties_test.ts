import * as fc from "fast-check";
import assert from "node:assert/strict";
import { readChanges } from "../../references/lib/git/read_changes.ts";
import { findRepository } from "../../references/lib/git/repository.ts";
import { claimsIn } from "../../references/lib/pasted/judge.ts";
import { changes, repoWith, singleChanges, wordedChanges } from "../support/generated.ts";
import { facesOf } from "../support/protocol.ts";
import { COMMIT } from "../support/repo.ts";

const COUNTS = /(?<=\+)\d+(?=\s\/\s−)|(?<=\s\/\s−)\d+|(?<=^|## |… |… \| )\d+(?= (?:more )?file)/gm;

const PLACES = {
  text: {
    counts: COUNTS,
    paths: /(?<=^[ ┌└] [+~−→] "?)|(?<=^ {2}→ [^→\n]* → "?)/gm,
    statuses: /(?<=^[ ┌└] )[+~−→]|(?<=◆ )[AMDR]$/gm,
  },
  markdown: {
    counts: COUNTS,
    paths: /(?<=^\| [┌└ ]*[AMDR] \| `)(?!`)|(?<=^\| R \| [^|]*` → `)(?!`)/gm,
    statuses: /(?<=^\| [┌└ ]*)[AMDR]/gm,
  },
};

async function checker(repo) {
  const reading = await readChanges(await findRepository(repo.dir), COMMIT, []);
  return (text) => {
    const claims = claimsIn(text);
    assert.ok(claims.length > 0, text);
    return claims.flatMap((claim) => claim.faults(reading));
  };
}

Deno.test("any recap that the product shows verifies, whatever its names and words", async () => {
  await fc.assert(
    fc.asyncProperty(wordedChanges(40), async ({ files, ...words }) => {
      using repo = await repoWith(files);
      const faults = await checker(repo);
      const face = await facesOf(repo, { range: COMMIT, ...words });
      for (const format of ["text", "markdown"]) {
        for (const budget of [undefined, 1800]) {
          const output = await face(format, budget);
          assert.deepEqual(faults(output), [], output);
        }
      }
    }),
    { seed: 17, numRuns: 8, endOnFailure: true },
  );
});

Deno.test("any single change to a count, a listed path or a status in a pasted recap is caught", async () => {
  await fc.assert(
    fc.asyncProperty(changes(25), fc.constantFrom(1400, 9000), async (files, budget) => {
      using repo = await repoWith(files);
      const faults = await checker(repo);
      const face = await facesOf(repo, { range: COMMIT });
      for (const [format, places] of Object.entries(PLACES)) {
        const output = await face(format, budget);
        const forgeries = singleChanges(output, places);
        assert.ok(forgeries.length >= 20);
        for (const text of forgeries) assert.notDeepEqual(faults(text), [], text);
      }
    }),
    { seed: 19, numRuns: 12, endOnFailure: true },
  );
});
