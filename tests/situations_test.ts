/** Situations that other tools got wrong. */
import assert from "node:assert/strict";
import { BRANCH, COMMIT, lines, manyFiles, Repo, UNTRACKED, WORKTREE } from "./support/repo.ts";

Deno.test("a file that is moved and then edited is one rename with its edit", async () => {
  using repo = await Repo.create({ "a.txt": lines(6) });
  await repo.git("mv", "a.txt", "b.txt");
  repo.write({ "b.txt": lines(7) });
  assert.deepEqual(await repo.rows(WORKTREE), ["R a.txt b.txt +1 -0"]);
  assert.match((await repo.recap()).output, /→ a\.txt → b\.txt +\+1 \/ −0/);
});

Deno.test("a name with an umlaut is readable", async () => {
  using repo = await Repo.create({ "bär.txt": "a\n" });
  repo.write({ "bär.txt": "a\nhoney\n" });
  assert.match((await repo.recap()).output, /~ bär\.txt +\+1 \/ −0/);
});

Deno.test("lines that look like patch headers are counted", async () => {
  using repo = await Repo.create({ "a.sql": "-- note\nkeep\n" });
  repo.write({ "a.sql": "keep\n++i;\n" });
  assert.deepEqual(await repo.rows(WORKTREE), ["M a.sql +1 -1"]);
});

Deno.test("a base that may be stale is named with its commit, and can be overridden", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  using repo = await origin.clone();
  const stale = await repo.git("rev-parse", "--short=12", "origin/main");
  await repo.commit({ "landed.txt": "landed\n" });
  await repo.git("switch", "-qc", "topic");
  await repo.commit({ "own.txt": "own\n" });

  assert.ok((await repo.recap({ range: BRANCH })).output.includes(`origin/main at ${stale}`));
  assert.deepEqual(await repo.rows({ kind: "branch", base: "main" }), ["A own.txt +1 -0"]);
});

Deno.test("a shallow clone with no merge base gives no numbers", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  await origin.git("switch", "-qc", "topic");
  await origin.commit({ "own.txt": "own\n" });
  await origin.git("switch", "-q", "main");
  await origin.commit({ "main.txt": "main\n" });
  using repo = await origin.clone("--depth=1", "--no-single-branch", "--branch=topic");
  await assert.rejects(repo.recap({ range: BRANCH }), /no merge base; deepen/);
});

Deno.test("one untracked file is never reported as no change without a word", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  repo.write({ "new.txt": "new\n" });
  const { output, data } = await repo.recap();
  assert.match(output, /not counted: new\.txt[^]*→ Next: .*--untracked/);
  assert.deepEqual(data.uncounted, ["new.txt"]);
  assert.deepEqual(await repo.rows(UNTRACKED), ["A new.txt +1 -0"]);
});

Deno.test("an untracked binary has no lines", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  repo.write({ "dump.bin": "\0" + "\n".repeat(270_000) });
  const [file] = (await repo.recap({ range: UNTRACKED })).data.files;
  assert.deepEqual([file.binary, file.added, file.removed], [true, 0, 0]);
});

Deno.test("a large diff is counted whole", async () => {
  using repo = await Repo.create(manyFiles(100, (at) => `f${at}.ts`, (at) => lines(200, `f${at}`)));
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(data.totals, { files: 100, added: 20_000, removed: 0 });
});

Deno.test("a moved folder adds no lines, even with renames turned off", async () => {
  using repo = await Repo.create(manyFiles(5, (at) => `old/${at}.ts`));
  await repo.git("config", "diff.renames", "false");
  await repo.git("mv", "old", "new");
  assert.deepEqual((await repo.recap()).data.totals, { files: 5, added: 0, removed: 0 });
});

Deno.test("a one-line branch far behind its base is one line", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("branch", "topic");
  for (let at = 0; at < 30; at++) await repo.commit({ [`main${at}.txt`]: `${at}\n` });
  await repo.git("switch", "-q", "topic");
  await repo.commit({ "a.txt": "a\nb\n" });
  assert.deepEqual(await repo.rows(BRANCH), ["M a.txt +1 -0"]);
});
