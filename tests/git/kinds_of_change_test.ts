import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { parseChanges } from "../../references/lib/git/diff.ts";
import { importedCommit } from "../support/generated.ts";
import { COMMIT, lines, manyFiles, Repo, STAGED, UNTRACKED, WORKTREE } from "../support/repo.ts";

async function labels(repo, range = COMMIT) {
  const { data } = await repo.recap({ range });
  return Object.fromEntries(data.files.map(({ path, label }) => [path, label]));
}

Deno.test("a change of mode alone is a row that shows both modes", async () => {
  using repo = await Repo.create({ "run.sh": "true\n" });
  Deno.chmodSync(repo.path("run.sh"), 0o755);
  assert.deepEqual(await repo.rows(WORKTREE), ["M run.sh +0 -0"]);
  assert.deepEqual(await labels(repo, WORKTREE), {
    "run.sh": "same content (mode 100644 → 100755)",
  });
});

Deno.test("an empty file is a row, added or renamed", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.commit({ ".keep": "" });
  assert.deepEqual(await repo.rows(COMMIT), ["A .keep +0 -0"]);
  await repo.commit({ ".keep": null, "logs/.keep": "" });
  assert.deepEqual(await repo.rows(COMMIT), ["R .keep logs/.keep +0 -0"]);
});

Deno.test("a binary file is 0/0 and says binary, whoever wrote the label", async () => {
  using repo = await Repo.create({ "old.bin": "\0" + lines(50) });
  await repo.commit({
    "old.bin": null,
    "new.bin": "\0" + lines(50),
    "wide.txt": Buffer.from("hello\n", "utf16le"),
  });
  assert.deepEqual(await repo.rows(COMMIT), ["R old.bin new.bin +0 -0", "A wide.txt +0 -0"]);
  const { data } = await repo.recap({
    range: COMMIT,
    labels: { files: { "wide.txt": "greeting" } },
  });
  assert.deepEqual(data.files.map(({ binary, label }) => [binary, label]), [
    [true, "renamed (binary)"],
    [true, "greeting (binary)"],
  ]);
});

Deno.test("a final newline counts as git counts it", async () => {
  using repo = await Repo.create({ "a.txt": "a" });
  await repo.commit({ "a.txt": "a\n" });
  assert.deepEqual(await repo.rows(COMMIT), ["M a.txt +1 -1"]);
});

Deno.test("symlinks are marked, and a change of type is a flagged M", async () => {
  using repo = await Repo.create({ "was-file": lines(3) });
  Deno.symlinkSync("one", repo.path("retargeted"));
  await repo.commit();
  repo.write({ "was-file": null, "retargeted": null });
  for (const name of ["was-file", "retargeted", "added"]) {
    Deno.symlinkSync(name + 2, repo.path(name));
  }
  await repo.commit();
  assert.deepEqual(await repo.rows(COMMIT), [
    "A added +1 -0",
    "M retargeted +1 -1",
    "M was-file +1 -3",
  ]);
  assert.deepEqual(await labels(repo), {
    "added": "new link (symlink)",
    "retargeted": "link edited (symlink)",
    "was-file": "link edited (symlink, was a file)",
  });
  const { output } = await repo.recap({ range: COMMIT, format: "yon" });
  assert.match(output, /"file\.f3"->"symlink type-change"/);
});

Deno.test("a copy is an added file, even where copies are configured", async () => {
  using repo = await Repo.create({ "a.ts": lines(20) });
  await repo.git("config", "diff.renames", "copies");
  await repo.commit({ "a.ts": lines(21), "b.ts": lines(20) });
  assert.deepEqual(await repo.rows(COMMIT), ["M a.ts +1 -0", "A b.ts +20 -0"]);
});

Deno.test("a submodule is marked; its dirt is not a change, and its move cannot be hidden", async () => {
  using inner = await Repo.create({ "a.txt": "a\n" });
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("-c", "protocol.file.allow=always", "submodule", "add", inner.dir, "lib");
  await repo.commit();
  assert.equal((await labels(repo)).lib, "new pinned commit (submodule)");

  repo.write({ "lib/a.txt": "dirty\n" });
  assert.deepEqual(await repo.rows(WORKTREE), []);

  await repo.git("-C", "lib", "commit", "-qam", "move");
  await repo.git("config", "submodule.lib.ignore", "all");
  const before = repo.snapshot();
  assert.deepEqual(await repo.rows(WORKTREE), ["M lib +1 -1"]);
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("an LFS file counts its pointer's lines, and is marked", async () => {
  using repo = await Repo.create({ ".gitattributes": "*.model filter=lfs\n" });
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${
    "a".repeat(64)
  }\nsize 9\n`;
  await repo.stage([["art.model", pointer]]);
  assert.deepEqual(await repo.rows(STAGED), ["A art.model +3 -0"]);
  assert.deepEqual(await labels(repo, STAGED), { "art.model": "new file (LFS pointer)" });
});

Deno.test("conflicts make a recap partial, and are named", async () => {
  using repo = await Repo.create({ "both.txt": "base\n", "gone.txt": "base\n" });
  await repo.git("switch", "-qc", "theirs");
  await repo.commit({ "both.txt": "theirs\n", "gone.txt": null });
  await repo.git("switch", "-q", "main");
  await repo.commit({ "both.txt": "ours\n", "gone.txt": "ours\n" });
  await repo.command("merge", "theirs").noThrow();

  for (const range of [WORKTREE, STAGED, UNTRACKED]) {
    const { output, data } = await repo.recap({ range });
    assert.equal(data.gate_status, "partial");
    assert.match(output, /^partial: unresolved conflicts.*: both\.txt, gone\.txt$/m);
    assert.match(output, /Trust: ◆◆◌ .* gate: partial · /);
  }
  assert.deepEqual(await repo.rows(WORKTREE), ["M both.txt +4 -0"]);
  assert.equal((await labels(repo, STAGED))["both.txt"], "not counted (conflict)");
  assert.match(
    (await repo.recap({ format: "yon" })).output,
    /attested:bool=true.*overall_trust=med/,
  );
  assert.equal((await repo.recap({ range: COMMIT })).data.gate_status, "clean");
});

Deno.test("rename detection that git cuts short makes a recap partial", async () => {
  using repo = await Repo.create();
  const commit = (side) => importedCommit(Object.entries(manyFiles(1001, (at) => side + at)));
  await repo.command("fast-import").stdinText(commit("old") + commit("new"));
  const { data } = await repo.recap({ range: COMMIT });
  assert.equal(data.gate_status, "partial");
  assert.match(data.gaps[0], /rename detection/);
});

Deno.test("a file that is only intended to be added is in the working tree, not the index", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  repo.write({ "b.txt": lines(2) });
  await repo.git("add", "-N", "b.txt");
  assert.deepEqual(await repo.rows(WORKTREE), ["A b.txt +2 -0"]);
  assert.deepEqual(await repo.rows(STAGED), []);
});

Deno.test("output that git never prints is an error, not a shorter list", () => {
  const raw = (letter) => `:100644 100644 ab cd ${letter}`;
  assert.throws(() => parseChanges([raw("X"), "a", "1\t0\ta"]), /a has status X/);
  assert.throws(
    () => parseChanges([raw("A"), "a", raw("A"), "b", "1\t0\ta"]),
    /b has a status but/,
  );
  assert.throws(() => parseChanges([raw("R100"), "a", "b", "0\t0\t", "a"]), /stops in the middle/);
  assert.throws(() => parseChanges(["1\t0\ta"]), /counts but no status/);
});
