/** Which branch `branch` and a first `push` are measured from. */
import assert from "node:assert/strict";
import { cli, exec } from "../support/cli.ts";
import { inProcess } from "../support/protocol.ts";
import { BRANCH, Repo } from "../support/repo.ts";

const MINE = ["A mine.txt +1 -0"];
const commitFile = (repo, name) => repo.commit({ [`${name}.txt`]: `${name}\n` });
const baseOf = async (repo) =>
  (await repo.recap({ range: BRANCH })).data.notes[0].match(/^the base is (\S+)/)[1];

/** `origin` is a fork that `upstream` has left behind. */
async function fork() {
  const upstream = await Repo.create({ "a.txt": "a\n" });
  const origin = await upstream.clone("--bare");
  await commitFile(upstream, "theirs");
  const repo = await origin.clone();
  await repo.git("remote", "add", "-f", "upstream", upstream.dir);
  await repo.git("switch", "-qc", "topic", "--no-track", "upstream/main");
  await commitFile(repo, "mine");
  return { repo, [Symbol.dispose]: () => [upstream, origin, repo].map((r) => r[Symbol.dispose]()) };
}

Deno.test("in a fork, the branch and its first push start from the nearest trunk", async () => {
  using clones = await fork();
  const { repo } = clones;
  assert.deepEqual([await baseOf(repo), await repo.rows(BRANCH)], ["upstream/main", MINE]);
  await repo.git("push", "-qu", "origin", "topic");
  assert.deepEqual(await repo.rows(BRANCH), MINE);
  assert.deepEqual(await repo.rows({ kind: "push" }), MINE);
});

Deno.test("a recap from another base than the nearest is stale, and never edited", async () => {
  using clones = await fork();
  const { repo } = clones;
  const { output } = await repo.recap({ range: { kind: "branch", base: "origin/main" } });
  const stdin = output.replace("range: branch origin/main", "range: branch");
  assert.match((await cli(repo, ["verify", "-"], { stdin })).stdout, /^stale/);
});

for (const trunk of ["dev", "master"]) {
  Deno.test(`a default that has become ${trunk} is found, though origin/HEAD is old`, async () => {
    using origin = await Repo.create({ "a.txt": "a\n" });
    using repo = await origin.clone();
    await origin.git("switch", "-qc", trunk);
    await commitFile(origin, "theirs");
    await repo.git("fetch", "-q");
    await repo.git("switch", "-q", trunk);
    assert.deepEqual([await baseOf(repo), await repo.rows(BRANCH)], [`origin/${trunk}`, []]);
    await repo.git("switch", "-qc", "topic");
    await commitFile(repo, "mine");
    assert.deepEqual([await baseOf(repo), await repo.rows(BRANCH)], [`origin/${trunk}`, MINE]);
  });
}

Deno.test("a trunk that has merged the branch is skipped, unless all have", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("switch", "-qc", "topic");
  await commitFile(repo, "mine");
  await repo.git("branch", "develop");
  assert.deepEqual(await repo.rows(BRANCH), MINE);
  await repo.git("branch", "-f", "main");
  assert.deepEqual([await baseOf(repo), await repo.rows(BRANCH)], ["main", []]);
});

Deno.test("on a trunk of any name, the base is its remote copy", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  await origin.git("switch", "-qc", "8.x");
  await commitFile(origin, "theirs");
  using repo = await origin.clone();
  assert.deepEqual(await repo.rows(BRANCH), []);
  await commitFile(repo, "mine");
  assert.deepEqual([await baseOf(repo), await repo.rows(BRANCH)], ["origin/8.x", MINE]);
});

Deno.test("a stacked branch starts from the parent that it tracks, never from its own copy", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  using repo = await origin.clone();
  await repo.git("switch", "-qc", "lower");
  await commitFile(repo, "lower");
  await repo.git("switch", "-qc", "upper", "--track", "lower");
  assert.deepEqual(await repo.rows(BRANCH), []);
  await commitFile(repo, "mine");
  assert.deepEqual([await baseOf(repo), await repo.rows(BRANCH)], ["lower", MINE]);

  await repo.git("push", "-qu", "origin", "upper:team/renamed");
  await commitFile(repo, "more");
  assert.equal(await baseOf(repo), "origin/main");
});

for (const remoteHead of ["topic", "main"]) {
  Deno.test(`a depth-1 clone is refused with advice that works (HEAD is ${remoteHead})`, async () => {
    using origin = await Repo.create({ "a.txt": "a\n" });
    await origin.git("switch", "-qc", "topic");
    await commitFile(origin, "mine");
    await origin.git("switch", "-q", remoteHead);
    using repo = await origin.clone("--depth=1", "--branch=topic");

    const advice = async (...args) => {
      const { code, stderr } = await inProcess(repo, args);
      assert.equal(code, 2);
      return stderr.match(/git fetch .*|did you mean .*/)[0];
    };
    assert.equal(await advice("branch", "origin/main"), await advice("branch"));
    await exec("sh", ["-c", await advice("branch")], { cwd: repo.dir });
    assert.deepEqual(await repo.rows(BRANCH), MINE);
    assert.equal(await advice("branch", "main"), "did you mean origin/main?");
  });
}
