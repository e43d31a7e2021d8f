import assert from "node:assert/strict";
import { BRANCH, COMMIT, lines, Repo } from "../support/repo.ts";
import { storyRepo } from "../support/story.ts";

const words = ({ data }) =>
  data.files.map(({ path, group, label }) => `${path}: ${group}, ${label}`);

Deno.test("rules give every file a group and say what happened to it", async () => {
  using repo = await Repo.create({
    "src/a.ts": lines(9, "a"),
    "src/b.ts": lines(9, "b"),
    "src/c.ts": lines(9, "c"),
    "package.json": "{}\n",
    "CHANGELOG.md": lines(2),
    "old.css": "a {}\n",
  });
  await repo.commit({
    "src/a.ts": lines(8, "a"),
    "src/b.ts": null,
    "lib/b.ts": lines(9, "b"),
    "src/c.ts": null,
    "src/d.ts": lines(10, "c"),
    "package.json": "[]\n",
    "CHANGELOG.md": lines(3),
    "old.css": null,
    "src/a.test.ts": lines(2, "test"),
  });
  assert.deepEqual(words(await repo.recap({ range: COMMIT })), [
    "CHANGELOG.md: docs, changelog extended",
    "lib/b.ts: source, moved",
    "old.css: source, styles deleted",
    "package.json: config, package manifest edited",
    "src/a.test.ts: tests, new tests",
    "src/a.ts: source, code trimmed",
    "src/d.ts: source, renamed and edited",
  ]);
});

Deno.test("a labels file lays words over the rules', and changes no number", async () => {
  using repo = await storyRepo();
  const plain = await repo.recap({ range: BRANCH });
  const labelled = await repo.recap({
    range: BRANCH,
    labels: `
      summary: Clients are limited.
      groups: {docs: what users read, core: the limiter}
      files:
        src/limit.ts: {group: core, label: token bucket}
        src/server.ts: {group: core}`,
  });
  assert.deepEqual(words(labelled), [
    "README.md: docs, readme edited",
    "src/limit.ts: core, token bucket",
    "src/server.ts: core, code edited",
    "tests/limit_test.ts: tests, new tests",
  ]);
  assert.deepEqual(labelled.data.groups.map(({ name }) => name), ["docs", "core", "tests"]);
  assert.deepEqual(labelled.data.totals, plain.data.totals);
  assert.deepEqual(labelled.data.kinds, plain.data.kinds);
  assert.match(labelled.output, /^\*\*→ PR summary:\*\* Clients are limited\.$/m);
});

Deno.test("the trailer says who wrote which words", async () => {
  using repo = await storyRepo();
  const twin = async (labels) => (await repo.recap({ range: BRANCH, labels })).output;
  assert.match(await twin(), /· labels from rules ·/);
  assert.match(await twin(""), /· labels from rules ·/);
  assert.match(await twin({ summary: "Limits." }), /from rules, other words from a labels file ·/);
  assert.match(await twin({ files: { "**": "limits" } }), /· labels from a labels file ·/);

  const mixed = await twin({ files: { "README.md": "limits" } });
  assert.match(mixed, /labels from a labels file, and from rules where marked °/);
  assert.match(mixed, /new code° [^]* limits +◆/);
});

Deno.test("a described group with no file is left out, with a warning", async () => {
  using repo = await storyRepo();
  const { output, warnings } = await repo.recap({ range: BRANCH, labels: "groups: {ui: buttons}" });
  assert.doesNotMatch(output, /buttons/);
  assert.match(warnings.join(), /no file is in the group "ui"/);
});
