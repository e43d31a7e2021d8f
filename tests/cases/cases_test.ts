/** To run only some cases, end the command with `-- FILTER`. */
import assert from "node:assert/strict";
import { VERSION } from "../../references/lib/recap/identity.ts";
import { readCases, strayExpectations } from "./case.ts";
import { changedSinceRelease, RELEASED, releaseText } from "./release.ts";
import { resultsOf } from "./results.ts";

const cases = readCases(Deno.args[0]);

Deno.test("each case has the results that are written beside it", async (test) => {
  assert.notEqual(cases.length, 0);
  const results = await resultsOf(cases);
  for (const [at, { name, claim, expected }] of cases.entries()) {
    await test.step(`${name}: ${claim}`, () => assert.equal(results[at], expected));
  }
  assert.deepEqual(strayExpectations(), []);
});

Deno.test("results do not change under a released version: raise it in deno.json", () => {
  assert.deepEqual(changedSinceRelease(Deno.readTextFileSync(RELEASED), VERSION, cases), []);
});

Deno.test("a release binds its own version and its own cases, under any name", () => {
  const [one, later] = readCases();
  const released = releaseText("1.0.0", [one]);
  const altered = { ...one, name: "renamed", expected: `${one.expected}  one more line\n` };
  assert.deepEqual(changedSinceRelease(released, "1.0.0", [altered, later]), ["renamed"]);
  assert.deepEqual(changedSinceRelease(released, "1.0.0", [one, later]), []);
  assert.deepEqual(changedSinceRelease(released, "1.0.1", [altered]), []);
});
