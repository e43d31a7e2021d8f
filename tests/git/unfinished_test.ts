/** A branch whose work is not all committed. */
import assert from "node:assert/strict";
import { inProcess } from "../support/protocol.ts";
import { BRANCH, lines, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const SO_FAR = { kind: "branch", untracked: true };

async function halfDone() {
  const repo = await Repo.create({ "a.txt": "a\n", ".gitignore": "*.log\n" });
  await repo.commit({ "later.txt": "on main alone\n" });
  await repo.git("switch", "-qc", "topic", "HEAD~");
  await repo.commit({ "done.txt": lines(2, "done") });
  repo.write({ "staged.txt": lines(3, "staged") });
  await repo.git("add", "-A");
  repo.write({ "done.txt": lines(4, "done"), "new/b.txt": "b\n", "new/c.txt": "c\n", "x.log": "" });
  return repo;
}

const leftOut = async (repo, options) =>
  (await repo.recap({ range: BRANCH, ...options })).data.notes.filter((note) =>
    /left out/.test(note)
  );

Deno.test("branch says where uncommitted changes are left out, and writes nothing", async () => {
  using repo = await halfDone();
  Deno.utimeSync(repo.path("a.txt"), 1e9, 1e9);
  const before = repo.snapshot();
  assert.deepEqual(await leftOut(repo), ["uncommitted changes to 4 files are left out"]);
  assert.deepEqual(await leftOut(repo, { paths: ["a.txt"] }), []);
  assert.deepEqual(await leftOut(repo, { range: SO_FAR }), []);
  const { notes } = (await repo.recap({ range: SO_FAR })).data;
  assert.ok(notes.includes("uncommitted changes to 4 files are included"), notes);
  assert.deepEqual(repo.snapshot(), before);

  const { data } = await repo.recap({ range: { ...BRANCH, base: "HEAD" } });
  assert.match(data.no_diff.next, /`branch --untracked`/);
  await repo.commit();
  assert.deepEqual(await leftOut(repo), []);
});

Deno.test("branch --untracked is what the branch will be once all is committed", async () => {
  using repo = await halfDone();
  const soFar = await repo.rows(SO_FAR);
  for (const range of [["branch"], ["branch", "main"]]) {
    for (const format of ["text", "markdown", "yon"]) {
      const { stdout } = await inProcess(repo, [...range, "--untracked", "--format", format]);
      assert.match(await verify(repo, stdout), /^matches: 4 files/);
    }
  }
  await repo.commit();
  assert.deepEqual(soFar, await repo.rows(BRANCH));
});

Deno.test("it needs a working tree, and does not go with --last-seen", async () => {
  using repo = await halfDone();
  using bare = await repo.clone("--bare");
  await assert.rejects(bare.recap({ range: SO_FAR }), /no working tree/);
  await assert.rejects(repo.recap({ range: { ...SO_FAR, lastSeen: "HEAD" } }), /does not go with/);
  assert.deepEqual(await bare.rows(BRANCH), ["A done.txt +2 -0"]);
});
