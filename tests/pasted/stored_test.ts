/** What people stored with a release must open in every later one. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { read, ROOT } from "../support/cli.ts";
import { into, seen } from "../support/into.ts";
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

Deno.test("a stored labels file with a description still opens", async () => {
  using repo = await storyRepo();
  const { output } = await repo.recap({
    range: BRANCH,
    labels: read("tests/stored/labels-2.yaml"),
  });
  assert.match(output, /^One busy client[^]*\n\n## Testing\n[^]*<details>[^]*new token bucket/);
});

const RELEASES = [...Deno.readDirSync(`${ROOT}tests/stored`)]
  .filter(({ isDirectory }) => isDirectory).map(({ name }) => name);

/** What each form's author wrote. */
const WRITTEN = {
  "labels": ["Water on a timer", "water less", "timer**", "` timer |", "ring at"],
  "under-prose": ["which nothing reads", "Also in this change:"],
  "sweep": ["| 2 | tidied |"],
  "put-away": ["**beds**", "water each bed in turn", "the first bed", "a later bed"],
  "fold-groups": ["**part 0**", "**part 1**"],
};

for (const [form, { build, args }] of Object.entries(FORMS)) {
  Deno.test(`each stored recap holds, keeps its words, and is edited once altered: ${form}`, async () => {
    using repo = await build();
    const stored = RELEASES.flatMap((release) =>
      ["txt", "md", "yon"].map((ending) => `tests/stored/${release}/${form}.${ending}`)
    )
      .filter((path) => existsSync(ROOT + path));
    assert.ok(stored.length >= 3);
    for (const path of stored) {
      const text = read(path);
      assert.match(await verify(repo, text), /^matches|^stale.*\n {2}git's figures hold/, path);
      const altered = text.replace(/\s\/\s−(?=\d)|total_added:int=/g, "$&1").replace(
        "gate: barren",
        "gate: clean",
      );
      assert.match(await verify(repo, altered), /^edited/, path);
      if (path.endsWith(".yon") || form === "last-seen") continue;

      const flags = form === "only"
        ? args.slice(1)
        : args.filter((arg) => /^--(?:un|st|co|bl)/.test(arg));
      const range = args[0] === "commit" ? "commit" : "HEAD";
      const { text: refreshed } = await into(repo, `Mine.\n\n${text}`, { range, flags });
      assert.equal(refreshed.match(/Trust: /g).length, 1, path);
      assert.match(await verify(repo, refreshed), /^matches/, path);
      if (form === "sweep") assert.match(refreshed, /\| 0 \| tidied \(|"spare","tidied \(/, path);
      for (const words of ["Mine.", ...WRITTEN[form] ?? []]) {
        assert.ok(seen(refreshed).includes(words), `${words} of ${path}`);
      }
    }
  });
}
