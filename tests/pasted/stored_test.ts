/** What people stored with a release must open in every later one. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { read, ROOT } from "../support/cli.ts";
import { BRANCH } from "../support/repo.ts";
import { FORMS } from "../support/stored_forms.ts";
import { storyRepo } from "../support/story.ts";
import { verify } from "../support/verify.ts";

Deno.test("recaps and labels in the first stored format still open", async () => {
  using repo = await storyRepo();
  for (const name of ["1.yon", "1.txt", "1.md"]) {
    assert.match(await verify(repo, read(`tests/stored/recap-${name}`)), /^matches: 4 files/, name);
  }
  const labels = read("tests/stored/labels-1.yaml");
  const { output } = await repo.recap({ range: BRANCH, labels });
  assert.match(output, /src\/limit\.ts .* new token bucket/);
});

for (const [form, { build }] of Object.entries(FORMS)) {
  Deno.test(`each stored shape matches, and not once it is altered: ${form}`, async () => {
    using repo = await build();
    const stored = ["first", "second"].flatMap((shape) =>
      ["txt", "md", "yon"].map((ending) => `tests/stored/${shape}-shape/${form}.${ending}`)
    )
      .filter((path) => existsSync(ROOT + path));
    assert.ok(stored.length >= 3);
    for (const path of stored) {
      const text = read(path);
      assert.match(await verify(repo, text), /^matches/, path);
      const altered = text.replace(/\s\/\s−(?=\d)|total_added:int=/g, "$&1").replace(
        "gate: barren",
        "gate: clean",
      );
      assert.match(await verify(repo, altered), /^edited/, path);
    }
  });
}
