import assert from "node:assert/strict";
import { factsFor } from "../support/causes.ts";

const PATH = ".github/workflows/a.yml";
const OLD =
  "on: push\njobs:\n  a:\n    permissions: { id-token: write }\n    env: { A: '${{ secrets.OLD }}' }\n";

Deno.test("a workflow's new triggers, write permissions and secrets are stated", async () => {
  const now = OLD.replace("push", "[push, pull_request_target]") +
    "  b:\n    permissions: { id-token: write, contents: read }\n    # ${{ secrets.NO }}\n    env: { B: '${{ secrets.NEW }}' }\n";
  const { ofType } = await factsFor({ [PATH]: OLD }, { [PATH]: now });
  assert.deepEqual(ofType("workflow", "change"), [
    "id-token: write",
    "secrets.NEW",
    "pull_request_target",
  ]);
});

Deno.test("a renamed job gains nothing, and a workflow that cannot be read is said to be so", async () => {
  assert.deepEqual(
    (await factsFor({ [PATH]: OLD }, { [PATH]: OLD.replace(" a:", " b:") })).listed,
    [],
  );
  assert.match(
    (await factsFor({ [PATH]: OLD }, { [PATH]: "on: [" })).data.notes.join(),
    /not readable as a workflow/,
  );
});
