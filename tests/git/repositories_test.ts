import assert from "node:assert/strict";
import { BRANCH, COMMIT, lines, Repo, STAGED, UNTRACKED, WORKTREE } from "../support/repo.ts";

async function twoCommits() {
  const repo = await Repo.create({ "src/a.ts": lines(3), "top.txt": "top\n" });
  await repo.commit({ "src/a.ts": lines(5) });
  return repo;
}

Deno.test("from a subfolder, the recap is the whole repository's", async () => {
  using repo = await twoCommits();
  await repo.git("config", "diff.relative", "true");
  repo.write({ "top.txt": "edited\n", "new.txt": "new\n" });
  assert.deepEqual(await repo.rows(UNTRACKED, { repo: repo.path("src") }), [
    "A new.txt +1 -0",
    "M top.txt +1 -1",
  ]);
});

Deno.test("a linked worktree has its own index and HEAD", async () => {
  using repo = await twoCommits();
  await repo.git("worktree", "add", "-q", "../linked", "HEAD~1");
  repo.write({ "../linked/top.txt": "linked\n" });
  await repo.git("-C", "../linked", "add", "top.txt");
  const before = repo.snapshot();
  for (const range of [WORKTREE, STAGED]) {
    assert.deepEqual(await repo.rows(range, { repo: repo.path("../linked") }), ["M top.txt +1 -1"]);
  }
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("a bare repository has commits to recap, and no uncommitted work", async () => {
  using origin = await twoCommits();
  using bare = await origin.clone("--bare");
  assert.deepEqual(await bare.rows(COMMIT), ["M src/a.ts +2 -0"]);
  for (const range of [WORKTREE, STAGED]) {
    await assert.rejects(bare.recap({ range }), /no working tree/);
  }
});

for (const format of ["sha1", "sha256"]) {
  Deno.test(`a ${format} repository works before and after its first commit`, async () => {
    using repo = await Repo.create(undefined, { init: [`--object-format=${format}`] });
    repo.write({ "a.txt": lines(2) });
    assert.deepEqual(await repo.rows(UNTRACKED), ["A a.txt +2 -0"]);
    await assert.rejects(repo.recap({ range: COMMIT }), /no commits yet/);
    await repo.git("add", "a.txt");
    assert.deepEqual(await repo.rows(STAGED), ["A a.txt +2 -0"]);
    await repo.commit();
    assert.deepEqual(await repo.rows(COMMIT), ["A a.txt +2 -0"]);
  });
}

Deno.test("a HEAD whose commit is lost is not taken for an unborn one", async () => {
  using repo = await twoCommits();
  const id = await repo.git("rev-parse", "HEAD");
  repo.write({ [`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`]: null });
  await assert.rejects(repo.recap(), /unknown revision "HEAD"/);
});

Deno.test("the edge of a shallow clone is not taken for a root commit", async () => {
  using origin = await twoCommits();
  using shallow = await origin.clone("--depth=1");
  await assert.rejects(shallow.recap({ range: COMMIT }), /parent of HEAD is missing; deepen/);
  await shallow.commit({ "top.txt": "more\n" });
  assert.deepEqual(await shallow.rows(BRANCH), ["M top.txt +1 -1"]);
});

Deno.test("a partial clone's missing objects are an error, and are not fetched", async () => {
  using origin = await twoCommits();
  await origin.git("config", "uploadpack.allowFilter", "true");
  using partial = await origin.clone("--filter=blob:none");
  const before = partial.snapshot();
  await assert.rejects(partial.recap({ range: COMMIT }), /missing from this partial clone/);
  assert.deepEqual(partial.snapshot(), before);
});

Deno.test("a repository's own folder may have any name", async () => {
  using repo = await Repo.create({ "sub/a.txt": "a\n" }, { name: "two\nlines $x" });
  repo.write({ "sub/a.txt": "b\n" });
  assert.deepEqual(await repo.rows(WORKTREE, { repo: repo.path("sub") }), ["M sub/a.txt +1 -1"]);
});
