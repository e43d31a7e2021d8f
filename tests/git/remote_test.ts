import assert from "node:assert/strict";
import { readRemote } from "../../references/lib/git/repository.ts";
import { Repo } from "../support/repo.ts";

/** Each setting is added to those above it, and gives the project beside it. */
const STEPS = [
  ["remote.a.url", "https://github.com/first/p", "first/p"],
  ["remote.origin.url", "https://github.com/origin/p", "origin/p"],
  ["branch.main.remote", ".", "origin/p"],
  ["branch.main.remote", "a", "first/p"],
  ["remote.fork.url", "https://github.com/fork/p", "first/p"],
  ["remote.pushDefault", "fork", "fork/p"],
  ["branch.main.pushRemote", "git@github.com:stranger/p.git", "stranger/p"],
  ["branch.main.pushRemote", "origin", "origin/p"],
  ["url.git@github.com:rewritten/.pushInsteadOf", "https://github.com/origin/", "rewritten/p"],
  ["remote.origin.pushurl", "git@github.com:pushed/p", "pushed/p"],
  ["remote.origin.pushurl", "no_push", "origin/p"],
  ["remote.origin.pushurl", "work:origin/p", "origin/p"],
];

Deno.test("links lead to where git would push the branch", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  for (const [key, value, project] of STEPS) {
    await repo.git("config", key, value);
    assert.deepEqual(await readRemote({ cwd: repo.dir }), { host: "github.com", project }, value);
  }
  await repo.git("switch", "-q", "--detach");
  assert.equal((await readRemote({ cwd: repo.dir })).project, "fork/p");
});

Deno.test("a branch with no upstream is linked at the one remote that has it", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  for (const name of ["origin", "fork"]) {
    await repo.git("remote", "add", name, `https://github.com/${name}/p`);
  }
  for (const name of ["fork", "origin"]) {
    await repo.git("update-ref", `refs/remotes/${name}/main`, "HEAD");
    assert.equal((await readRemote({ cwd: repo.dir })).project, `${name}/p`);
  }
});
