import assert from "node:assert/strict";
import { read } from "./support/cli.ts";
import { exampleFiles } from "./support/story.ts";

Deno.test("examples/ is what the product writes today (refresh: deno task examples)", async () => {
  for (const [name, text] of Object.entries(await exampleFiles())) {
    assert.equal(read(`examples/${name}`), text, name);
  }
  assert.match(read("examples/diff-recap.ascii.txt"), /^## 4 files · \+155 \/ −7$/m);
});
