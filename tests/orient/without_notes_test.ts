/** Coming back to a repository that has no notes. */
import assert from "node:assert/strict";
import { orient } from "../support/orient.ts";
import { inProcess } from "../support/protocol.ts";
import { manyFiles, Repo } from "../support/repo.ts";

/** One commit of my own, and two of theirs that are fetched and not merged. */
async function behind() {
  using origin = await Repo.create({ "a.txt": "a\n" });
  const repo = await origin.clone();
  await origin.commit({ "a.txt": "theirs\n" }, "one");
  await origin.commit(manyFiles(4, (at) => `src/api/${at}.ts`), "two");
  await repo.commit({ "a.txt": "mine\n" }, "own");
  await repo.git("fetch", "-q");
  return repo;
}

Deno.test("project leads with what is waiting, whatever lies above the repository", async () => {
  using repo = await behind();
  await repo.git("switch", "-qc", "idea");
  await repo.commit({ "b.txt": "b\n" }, "an idea");
  await repo.git("switch", "-q", "main");
  repo.write({ "a.txt": "half\n", "../CLAUDE.md": "" });
  await repo.git("stash", "-qm", "half done");
  const { headline, lines } = await orient(repo, "project");
  assert.equal(headline, "garden · 1 ahead · 2 behind · ~/garden · last touched 2026-01-02");
  assert.deepEqual(lines.slice(0, 3), [
    "1 ahead and 2 behind origin/main | main | diverged | as of the last fetch",
    "1 stash | stash@{0} | stashed | 2026-01-02 · On main: half done",
    "1 commit on another branch | idea | unpushed | 2026-01-02 · an idea",
  ]);
  await repo.command("rebase").noThrow();
  assert.equal(
    (await orient(repo, "project")).lines[0],
    "a rebase is in progress | main | stopped | 1 file in conflict",
  );
  assert.match(
    (await orient(repo, "project all ..")).lines.join("\n"),
    /^garden: .* \| rebase in progress · [^\n]*$/,
  );
});

Deno.test("project says how far a branch is behind its base, and says it once", async () => {
  using repo = await behind();
  assert.doesNotMatch((await orient(repo, "project")).headline, /its base/);
  await repo.git("switch", "-qc", "topic", "main~");
  await repo.commit({ "b.txt": "b\n" });
  const { headline, lines } = await orient(repo, "project");
  assert.match(headline, /^garden · 2 behind its base, origin\/main · /);
  assert.equal(lines[0], "2 behind its base, origin/main | topic | behind | as of the last fetch");
});

Deno.test("--since has who changed what and where, fetched commits included", async () => {
  using repo = await behind();
  const { headline, lines } = await orient(repo, "--since 2025-12-01");
  assert.equal(headline, "since 2025-12-01 · 4 commits · 2 not merged here");
  assert.match(
    lines.join("\n"),
    /^two \| \w+ \| not merged here \| diff-recap tests · 2026-01-02 · 4 files in src\/api\/$/m,
  );
  assert.match(lines.join("\n"), /^own \| \w+ \| unpushed \| .* · a\.txt$/m);
  assert.deepEqual((await orient(repo, "--since 2026-02-01")).rows, []);
  const { code, stderr } = await inProcess(repo, ["recap", "--since", "whenever"]);
  assert.deepEqual([code, /"whenever" is not understood/.test(stderr)], [2, true]);
});

Deno.test("recap A..B is of that range", async () => {
  using repo = await behind();
  const { headline, whats } = await orient(repo, "main...origin/main");
  assert.deepEqual([headline, whats], ["main...origin/main · 2 commits · 5 files", ["two", "one"]]);
});

Deno.test("last touched counts another branch, a stash and an edit", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  const touched = async () => (await orient(repo, "project")).headline.split("last touched ")[1];
  const on = (day, ...args) => repo.command(...args).env("GIT_COMMITTER_DATE", `${day}T12:00`);
  await repo.git("switch", "-qc", "idea");
  await on("2026-02-01", "commit", "--allow-empty", "-m", "an idea");
  await repo.git("switch", "-q", "main");
  assert.equal(await touched(), "2026-02-01");
  repo.write({ "a.txt": "b\n" });
  await on("2026-03-01", "stash");
  assert.equal(await touched(), "2026-03-01");
  repo.write({ "a.txt": "c\n" });
  Deno.utimeSync(repo.path("a.txt"), new Date(), new Date("2026-04-01T12:00"));
  assert.equal(await touched(), "2026-04-01");
});
