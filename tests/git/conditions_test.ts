/** The gate cannot see that git was asked the wrong question. Plain git, run beside it, can. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { findRepository } from "../../references/lib/git/repository.ts";
import { absentWords } from "../../references/lib/git/snapshot.ts";
import { cli, exec, MOD, withGitScript } from "../support/cli.ts";
import { orient } from "../support/orient.ts";
import { inProcess } from "../support/protocol.ts";
import { BRANCH, COMMIT, lines, Repo, STAGED, UNTRACKED, WORKTREE } from "../support/repo.ts";

const SETTINGS = [
  "core.ignoreStat true",
  "core.autocrlf true",
  "core.fileMode false",
  "core.splitIndex true",
  "core.untrackedCache true",
  "core.quotePath false",
  "diff.noprefix true",
  "index.version 4",
  "status.showUntrackedFiles no",
];

const VARIABLES = [
  { TMPDIR: "" },
  { TMPDIR: "." },
  { GIT_INDEX_FILE: ".git/next-index" },
  { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.autocrlf", GIT_CONFIG_VALUE_0: "input" },
  { GIT_CONFIG_PARAMETERS: "'core.filemode=false'" },
  { LANG: "de_DE.UTF-8", GIT_PAGER: "false" },
];

/** Ours, and the same question for plain git. Untracked files are added last, as that writes. */
const QUESTIONS = [
  [["--counts-only"], "git diff --numstat -M HEAD"],
  [["--staged", "--counts-only"], "git diff --numstat -M --cached"],
  [["commit", "--counts-only"], "git diff --numstat -M HEAD~1 HEAD"],
  [["--untracked"], "git -c core.ignoreStat=false add -N :/ && git diff --numstat -M HEAD"],
];

async function busyRepo() {
  const repo = await Repo.create({ "a.txt": lines(5), "sub/b.txt": "b\n", "run.sh": "go\n" });
  await repo.commit({ "sub/c.txt": lines(2, "c") });
  repo.write({ "a.txt": lines(6) });
  await repo.git("add", "a.txt");
  Deno.copyFileSync(repo.path(".git/index"), repo.path(".git/next-index"));
  repo.write({ "sub/c.txt": lines(4, "c"), "sub/b.txt": "b\r\n", "sub/new.txt": lines(7, "new") });
  await repo.command("add", "sub/c.txt").env("GIT_INDEX_FILE", ".git/next-index");
  Deno.chmodSync(repo.path("run.sh"), 0o755);
  return repo;
}

Deno.test("under any settings, variables and folder, the rows are plain git's", async () => {
  const conditions = [
    fc.subarray(SETTINGS),
    fc.shuffledSubarray(VARIABLES),
    fc.constantFrom(".", "sub", ".."),
  ];
  const agrees = async (settings, variables, folder) => {
    using repo = await busyRepo();
    for (const setting of settings) await repo.git("config", ...setting.split(" "));
    const env = Object.assign({ GIT_CONFIG_GLOBAL: "/dev/null" }, ...variables);
    const [cwd, where] = [repo.path(folder), folder === ".." ? "garden" : "."];
    for (const [args, plain] of QUESTIONS) {
      // A TMPDIR is taken from the current folder, and only the working tree needs one.
      const call = [...args, "--format", "json"];
      const ours = "TMPDIR" in env && plain.endsWith("-M HEAD")
        ? await cli(repo, [...call, "--repo", where], { cwd, env })
        : await inProcess({ dir: repo.path(folder, where) }, call, { env });
      const rows = JSON.parse(ours.stdout).files
        .map(({ added, removed, path }) => `${added}\t${removed}\t${path}\n`);
      const theirs = await exec("sh", ["-c", `cd ${where} && ${plain}`], { cwd, env });
      assert.equal(rows.join(""), theirs.stdout, plain);
    }
  };
  await fc.assert(fc.asyncProperty(...conditions, agrees), {
    seed: 11,
    numRuns: 7,
    endOnFailure: true,
  });
});

Deno.test("in a hook under git commit -a, --staged is what is being committed", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  const hook = `#!/bin/sh\n'${Deno.execPath()}' run -qA '${MOD}' --staged > '${repo.root}/seen'\n`;
  repo.write({ "a.txt": lines(50), ".git/hooks/pre-commit": hook });
  Deno.chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
  await repo.git("commit", "-qam", "all");
  assert.match(Deno.readTextFileSync(`${repo.root}/seen`), /a\.txt +\+50 \/ −1/);
});

Deno.test("a TMPDIR that is missing is named as the cause", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  const { code, stderr } = await cli(repo, [], { env: { TMPDIR: "/no/such" } });
  assert.equal(code, 2);
  assert.match(stderr, /temporary folder in \/no\/such: No such file.*set TMPDIR/);
});

Deno.test("safe.directory counts where a variable gives it, and no monitor is named", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  const script =
    `echo "$@" >> '${repo.root}/calls'; GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "$GIT" "$@"`;
  const env = { ...await withGitScript(repo, script), GIT_CONFIG_GLOBAL: "/dev/null" };
  const safe = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "safe.directory",
    GIT_CONFIG_VALUE_0: "*",
  };
  for (const variables of [env, { ...env, ...safe }]) {
    const plain = await exec("git", ["status"], { cwd: repo.dir, env: variables });
    assert.equal((await cli(repo, ["commit"], { env: variables })).code, plain.code && 2);
  }
  assert.match(Deno.readTextFileSync(`${repo.root}/calls`), / core\.fsmonitor= /);
});

const [major, minor] = (await exec("git", ["version"])).stdout.match(/\d+/g).map(Number);

Deno.test({
  name: "a sparse index is read whole, and nothing is written",
  ignore: major === 2 && minor < 35,
  async fn() {
    using repo = await Repo.create({
      "in/a.ts": "export {};\n",
      "out/b.ts": 'import "../in/a";\n',
    });
    await repo.commit({ "out/deep/c.ts": "c\n" });
    await repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "in");
    repo.write({ "in/a.ts": "export const a = 1;\n", "in/new.ts": "new\n" });
    await repo.git("add", "in/a.ts");
    repo.write({ "out/stray.ts": "stray\n", "CLAUDE.md": "" });

    const before = repo.snapshot();
    for (const range of [WORKTREE, STAGED]) {
      assert.deepEqual(await repo.rows(range), ["M in/a.ts +1 -1"]);
      assert.equal((await repo.recap({ range, blast: true })).data.blast.importers.length, 1);
    }
    assert.equal((await repo.rows(UNTRACKED)).length, 4);
    assert.deepEqual(await repo.rows(COMMIT), ["A out/deep/c.ts +1 -0"]);
    for (
      const mode of ["project", "project in", "project all ..", "session", "--since 2020-01-01"]
    ) {
      const { rows, gaps = [] } = await orient(repo, mode);
      assert.deepEqual([rows.length > 0, gaps], [true, []], mode);
    }
    for (const side of ["worktree", await repo.git("rev-parse", "HEAD")]) {
      const words = ["import", "nowhere"];
      assert.deepEqual(await absentWords(await findRepository(repo.dir), side, words), ["nowhere"]);
    }
    assert.deepEqual(repo.snapshot(), before);
  },
});

async function conflicting() {
  const repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("switch", "-qc", "topic");
  await repo.commit({ "first.txt": "first\n" });
  await repo.commit({ "a.txt": "topic\n" });
  await repo.git("switch", "-q", "main");
  await repo.commit({ "a.txt": "main\n" });
  await repo.git("switch", "-q", "topic");
  return repo;
}

Deno.test("a note names any operation in progress, and half a branch is partial", async () => {
  using repo = await conflicting();
  const operations = [
    ["rebase", "main", "--abort"],
    ["merge", "main", "--abort"],
    ["cherry-pick", "main", "--abort"],
    ["revert", "main", "--abort"],
    ["bisect", "start", "reset"],
  ];
  for (const [operation, start, end] of operations) {
    await repo.command(operation, start).noThrow();
    const { notes, gate_status } = (await repo.recap({ range: BRANCH })).data;
    assert.deepEqual(notes.filter((note) => note.endsWith("progress")), [
      `a ${operation} is in progress`,
    ]);
    assert.equal(gate_status, operation === "rebase" ? "partial" : "clean");
    assert.equal((await repo.recap({ range: COMMIT })).data.gate_status, "clean");
    await repo.git(operation, end);
  }
});

Deno.test("a stopped rebase never makes a stored recap edited", async () => {
  using repo = await conflicting();
  const verdict = async (stdin) =>
    (await inProcess(repo, ["verify", "-"], { stdin })).stdout.split(":")[0];
  const whole = (await repo.recap({ range: BRANCH })).output;
  await repo.command("rebase", "--exec", "false", "HEAD~1").noThrow();
  const stopped = (await repo.recap({ range: BRANCH })).output;
  assert.match(stopped, /gate: partial/);
  assert.equal(await verdict(whole), "matches");
  await repo.git("rebase", "--abort");
  assert.equal(await verdict(stopped), "matches");
  await repo.command("rebase", "main").noThrow();
  assert.equal(await verdict(whole), "stale");
});

Deno.test("names that differ only in bytes that are not UTF-8 are not namesakes", async () => {
  using repo = await Repo.create();
  const name = (byte) => Buffer.from(`caf${byte}.txt`, "latin1");
  await repo.stage([[name("\xe9"), lines(3, "old")]]);
  await repo.git("commit", "-qm", "first");
  await repo.git("read-tree", "--empty");
  await repo.stage([[name("\xe8"), lines(3, "one")], [name("\xea"), lines(3, "two")]]);
  const { output } = await repo.recap({ range: STAGED });
  assert.match(output, /## 3 files/);
  assert.doesNotMatch(output, /┌/);
});
