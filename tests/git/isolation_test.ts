import assert from "node:assert/strict";
import { cli, exec, withGitScript } from "../support/cli.ts";
import { COMMIT, lines, manyFiles, Repo, STAGED, UNTRACKED, WORKTREE } from "../support/repo.ts";

/** A change that the histogram algorithm counts differently, and a rename with an edit. */
async function sensitiveChange() {
  const text = (letters) => [...letters].join("\n") + "\n";
  const repo = await Repo.create({ "src/a.txt": text("Uxxxx"), "old.ts": lines(20) });
  await repo.commit({ "src/a.txt": text("xxxxU"), "old.ts": null, "new.ts": lines(21) });
  return repo;
}

Deno.test("no setting changes a recap", async () => {
  using repo = await sensitiveChange();
  const plain = await repo.recap({ range: COMMIT });
  const plainNumstat = await repo.git("diff", "--numstat", "HEAD~1", "--", "src");
  for (
    const setting of [
      "diff.algorithm histogram",
      "diff.context 0",
      "diff.renames false",
      "diff.renameLimit 1",
      "diff.relative true",
      "diff.noprefix true",
      "diff.external false",
      "color.ui always",
      "core.abbrev 4",
      "core.quotePath false",
      "core.useReplaceRefs true",
    ]
  ) await repo.git("config", ...setting.split(" "));
  assert.notEqual(await repo.git("diff", "--numstat", "HEAD~1", "--", "src"), plainNumstat);

  await repo.git("config", "core.bigFileThreshold", "1");
  await repo.git("config", "diff.orderFile", "missing");
  await repo.git("replace", "--graft", "HEAD");
  assert.deepEqual(await repo.recap({ range: COMMIT, repo: repo.path("src") }), plain);
});

Deno.test("where --repo names the repository, no variable changes a recap", async () => {
  using repo = await sensitiveChange();
  using other = await Repo.create({ "other.txt": "other\n" });
  const args = ["HEAD~1", "--repo", ".", "--", "*.t*"];
  const hostile = await cli(repo, args, {
    env: {
      GIT_DIR: other.path(".git"),
      GIT_WORK_TREE: other.dir,
      GIT_INDEX_FILE: other.path(".git/index"),
      GIT_LITERAL_PATHSPECS: "1",
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "diff.default.binary",
      GIT_CONFIG_VALUE_0: "true",
      GIT_EXTERNAL_DIFF: "false",
      GIT_TRACE: "1",
      LC_ALL: "de_DE.UTF-8",
    },
  });
  assert.deepEqual(hostile, await cli(repo, args));
  assert.match(hostile.stdout, /## 2 files · \+2 \/ −1/);
});

Deno.test("nothing is written and no hook runs, and a touched file is no change", async () => {
  using repo = await Repo.create({ "text.txt": "a\n", "logo.png": "\0a", "edit.txt": "a\n" });
  repo.write({
    "edit.txt": "b\n",
    "new.txt": "new\n",
    ".git/hooks/post-index-change": `#!/bin/sh\ntouch '${repo.root}/ran'\n`,
  });
  Deno.chmodSync(repo.path(".git/hooks/post-index-change"), 0o755);
  await repo.git("config", "core.fsmonitor", repo.path(".git/hooks/post-index-change"));
  await repo.git("config", "core.splitIndex", "true");
  for (const name of ["text.txt", "logo.png"]) Deno.utimeSync(repo.path(name), 1e9, 1e9);

  const before = repo.snapshot();
  assert.deepEqual(await repo.rows(WORKTREE), ["M edit.txt +1 -1"]);
  assert.deepEqual(await repo.rows(UNTRACKED), ["M edit.txt +1 -1", "A new.txt +1 -0"]);
  assert.deepEqual(await repo.rows(STAGED), []);
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("an edit of the same size, in the same tick as the index, is seen", async () => {
  using repo = await Repo.create();
  await repo.git("config", "core.trustCtime", "false");
  const stamp = (name) => Deno.utimeSync(repo.path(name), 1e9, 1e9);
  repo.write({ "a.txt": "a\n" });
  stamp("a.txt");
  await repo.commit();
  repo.write({ "a.txt": "b\n" });
  ["a.txt", ".git/index"].forEach(stamp);
  assert.deepEqual(await repo.rows(WORKTREE), ["M a.txt +1 -1"]);
});

Deno.test("the number of git processes does not depend on the number of files", async () => {
  const processes = async (count) => {
    using repo = await Repo.create({ "a.txt": "a\n" });
    repo.write(manyFiles(count, (at) => `dir${at}/file.ts`));
    const env = await withGitScript(repo, `echo >> '${repo.root}/calls'; exec "$GIT" "$@"`);
    assert.match((await cli(repo, ["--untracked"], { env })).stdout, RegExp(`## ${count} files`));
    return Deno.readTextFileSync(`${repo.root}/calls`).length;
  };
  assert.equal(await processes(200), await processes(2));
});

const ENDINGS = { "kill -KILL $$": 137, "kill -TERM $$": 143, "exit 1": 1, "exit 255": 255 };

for (const [ending, status] of Object.entries(ENDINGS)) {
  Deno.test(`a git that prints whole rows and ends in "${ending}" gives no recap`, async () => {
    using repo = await sensitiveChange();
    const env = await withGitScript(
      repo,
      `case "$*" in *--numstat*) "$GIT" "$@" src; ${ending};; esac; exec "$GIT" "$@"`,
    );
    const { code, stdout, stderr } = await cli(repo, ["commit"], { env });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, RegExp(`git diff failed: .*exit ${status}\\b`));
  });
}

Deno.test("an interrupt leaves no git process and no temporary file", async () => {
  using repo = await sensitiveChange();
  const [temporary, pidFile] = [`${repo.root}/tmp`, `${repo.root}/pid`];
  Deno.mkdirSync(temporary);
  const env = await withGitScript(
    repo,
    `case "$*" in *--numstat*) echo $$ > '${pidFile}'; kill -INT $PPID; exec sleep 60;; esac
     exec "$GIT" "$@"`,
  );
  const { code } = await cli(repo, [], { env: { ...env, TMPDIR: temporary } });

  assert.equal(code, 130);
  assert.deepEqual([...Deno.readDirSync(temporary)], []);
  const pid = Deno.readTextFileSync(pidFile).trim();
  const { stdout: state } = await exec("ps", ["-o", "stat=", "-p", pid]);
  assert.match(state.trim(), /^(Z.*)?$/);
});
