import assert from "node:assert/strict";
import { cli, withGitScript } from "../support/cli.ts";
import { inProcess } from "../support/protocol.ts";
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
    const { stdout } = await inProcess(repo, [
      "branch",
      "--last-seen",
      "topic@{2}",
      "--format",
      format,
    ]);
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

const LOG = 'docs/"odd" [1] näme';

/** Both sides have added to a log that git unites, the branch in two commits. */
async function bothLogged() {
  const repo = await Repo.create({ [LOG]: "base\n", "docs/.gitattributes": "*me merge=union\n" });
  await repo.commit({ [LOG]: "base\ntheirs\n" });
  await repo.git("switch", "-qc", "topic", "HEAD~");
  await repo.commit({ [LOG]: "base\nmine\n" });
  const lastSeen = await repo.commit({ [LOG]: "base\nmine, reworded\n" });
  return Object.assign(repo, { range: { kind: "branch", lastSeen } });
}

for (const command of ["rebase", "merge"]) {
  Deno.test(`a ${command} through merge=union is no change, and an edit after it is`, {
    ignore,
  }, async () => {
    using repo = await bothLogged();
    await repo.git(command, "-q", "main");
    assert.deepEqual(await repo.rows(repo.range), []);
    await repo.commit({ [LOG]: `${Deno.readTextFileSync(repo.path(LOG))}later\n` });
    assert.deepEqual(await repo.rows(repo.range), [`M ${LOG} +1 -0`]);
  });
}

for (
  const [how, take] of [
    ["picked", ["cherry-pick", "topic~3..topic~1"]],
    ["squashed", ["merge", "--squash", "topic~1"]],
  ]
) {
  Deno.test(`a rebase past commits that the base has ${how} is no change`, { ignore }, async () => {
    using repo = await Repo.create({ "a.txt": "zero\n" });
    await repo.git("switch", "-qc", "topic");
    for (const word of ["one", "two", "three"]) await repo.commit({ "a.txt": `${word}\n` }, word);
    const range = { kind: "branch", lastSeen: await repo.git("rev-parse", "HEAD") };
    await repo.git("switch", "-q", "main");
    await repo.commit({ "b.txt": "b\n" });
    await repo.git(...take);
    await repo.commit();
    await repo.git("rebase", "-q", "--onto", "main", "topic~1", "topic");
    assert.deepEqual(await repo.rows(range), []);
    await repo.git("reset", "-q", "--hard", "main");
    assert.deepEqual(await repo.rows(range), ["M a.txt +1 -1"]);
  });
}

Deno.test("what cannot go with it is refused, and an old git is named", async () => {
  using repo = await reviewed();
  await repo.git("rebase", "-q", "main");
  const seen = ["--last-seen", repo.range.lastSeen];
  for (
    const args of [["branch", "--blast"], ["branch", "--into", "a"], ["overlay", "branch"], [
      "commit",
    ]]
  ) {
    const { code, stderr } = await inProcess(repo, [...args, ...seen]);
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
