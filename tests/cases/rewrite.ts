/** `deno task cases [FILTER]` rewrites expectations. With `--release` it ties them to the version. */
import { VERSION } from "../../references/lib/recap/identity.ts";
import { expectedPath, readCases, strayExpectations } from "./case.ts";
import { changedSinceRelease, RELEASED, releaseText } from "./release.ts";
import { resultsOf } from "./results.ts";

async function rewrite(filter) {
  const cases = readCases(filter);
  if (cases.length === 0) stop(`no case has "${filter}" in its name`);
  const results = await resultsOf(cases);
  for (const [at, { name, claim, expected }] of cases.entries()) {
    if (results[at].startsWith("throws")) {
      console.error(`${name} ${results[at]}`);
      Deno.exitCode = 1;
    } else if (results[at] !== expected) {
      Deno.writeTextFileSync(expectedPath(name), results[at]);
      console.log(`${expected === undefined ? "new" : "changed"} ${name}: ${claim}`);
    }
  }
  for (const name of strayExpectations()) Deno.removeSync(expectedPath(name));
  console.log(`${cases.length} run`);
}

function release() {
  const cases = readCases();
  const changed = changedSinceRelease(Deno.readTextFileSync(RELEASED), VERSION, cases);
  if (changed.length > 0) stop(`${VERSION} was released with other results: ${changed.join(", ")}`);
  Deno.writeTextFileSync(RELEASED, releaseText(VERSION, cases));
}

function stop(message) {
  console.error(message);
  Deno.exit(1);
}

if (Deno.args[0] === "--release") release();
else await rewrite(Deno.args[0]);
