import assert from "node:assert/strict";
import { cli, withGitScript } from "../support/cli.ts";
import { lines, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const { stdout: version } = new Deno.Command("git", { args: ["--version"] }).outputSync();
const ignore = /version 2\.3[0-7]\./.test(new TextDecoder().decode(version));

/** A branch as it was reviewed, while main has moved on in a file that both edit. */
async function reviewed() {
  const repo = await Repo.create({ "shared.txt": lines(20), ".gitattributes": "* merge=own\n" }, {
    name: 'a:b"c',
  });
  await repo.commit({ "shared.txt": `main\n${lines(20)}`, "other.txt": "other\n" });
  await repo.git("switch", "-qc", "topic", "HEAD~");
  const lastSeen = await repo.commit(
    { "shared.txt": `${lines(20)}topic\n`, "own.txt": "one\n" },
    "work",
  );
  return Object.assign(repo, { range: { kind: "branch", lastSeen } });
}

Deno.test("after a rebase and a one-line amendment, it is that one line", { ignore }, async () => {
  using repo = await reviewed();
  await repo.git("rebase", "-q", "main");
  assert.match((await repo.recap({ range: repo.range })).output, /changed nothing since/);
  repo.write({ "own.txt": "one\ntwo\n" });
  await repo.git("commit", "-qa", "--amend", "--no-edit");
  await repo.git("config", "merge.own.driver", "touch ../driven");

  const names = () => repo.snapshot().map((entry) => entry.replace(/ \d+$/, ""));
  const before = names();
  assert.deepEqual(await repo.rows(repo.range), ["M own.txt +1 -0"]);
  assert.deepEqual(names(), before);

  const { range } = (await repo.recap({ range: repo.range })).data;
  assert.deepEqual([range.base, range.last_seen], [
    await repo.git("rev-parse", "main"),
    repo.range.lastSeen,
  ]);
  for (const format of ["text", "markdown", "yon"]) {
    const { stdout } = await cli(repo, ["branch", "--last-seen", "topic@{2}", "--format", format]);
    assert.match(await verify(repo, stdout), /^matches: 1 file/);
    assert.match(await verify(repo, stdout, "branch"), /^stale[^]*should have all of the branch/);
  }
});

Deno.test(
  "a merge of the base is left out, and a resolved conflict shows",
  { ignore },
  async () => {
    using repo = await reviewed();
    await repo.git("merge", "-q", "--no-edit", "main");
    assert.deepEqual(await repo.rows(repo.range), []);
    await repo.git("switch", "-q", "main");
    await repo.commit({ "own.txt": "clash\n" });
    await repo.git("switch", "-q", "topic");
    await repo.command("merge", "main").noThrow();
    await repo.commit({ "own.txt": "one\n" });
    assert.deepEqual(await repo.rows(repo.range), ["M own.txt +0 -4"]);
  },
);

Deno.test("what cannot go with it is refused, and an old git is named", async () => {
  using repo = await reviewed();
  await repo.git("rebase", "-q", "main");
  const seen = ["--last-seen", repo.range.lastSeen];
  for (
    const args of [["branch", "--blast"], ["branch", "--into", "a"], ["overlay", "branch"], [
      "commit",
    ]]
  ) {
    const { code, stderr } = await cli(repo, [...args, ...seen]);
    assert.deepEqual([code, stderr.includes("--last-seen")], [2, true]);
  }
  const env = await withGitScript(
    repo,
    'case "$*" in *--version) echo git version 2.37.1;; *) exec $GIT "$@";; esac',
  );
  assert.match(
    (await cli(repo, ["branch", ...seen], { env })).stderr,
    /needs git 2\.38 .* 2\.37\.1/,
  );
});
