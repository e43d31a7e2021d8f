import assert from "node:assert/strict";
import { namesIn } from "../../references/lib/words/advice.ts";
import { cli } from "../support/cli.ts";
import { COMMIT, lines, Repo, STAGED, WORKTREE } from "../support/repo.ts";

async function changedRepo() {
  const repo = await Repo.create({
    "a.py": "old_name = 1\n",
    "far/(app)/é b.py": `FAR_AWAY = 1\n${lines(4)}`,
    "gone.py": lines(2, "gone"),
  });
  await repo.commit({ "a.py": "newName = 2\n", "gone.py": null });
  return repo;
}

async function advice(repo, text, options = {}) {
  return (await repo.recap({ range: COMMIT, labels: { description: text }, ...options })).advice;
}

Deno.test("names are told from ordinary words", () => {
  for (
    const [text, ...names] of [
      ["Drop `legacy_login()` and _stressed_ retryCount.", "legacy_login", "retryCount"],
      ["in tests/org_test.py:12, for self.max_size", "org_test.py", "max_size"],
      ["Node.js on macOS and iPhone, e.g. v2.1, GitHub, añoNuevo"],
      ["see https://a.io/b_c, first_last@a.io and @some_one"],
      ["Fix\n\nCo-authored-by: A. deVries"],
      ["```sh\nin_block\n```\nafter_it\n~~~\nnever_closed", "after_it"],
    ]
  ) assert.deepEqual(namesIn(text), names, text);
});

Deno.test("a name is sought on both sides, in the paths and in every file, in any case", async () => {
  using repo = await changedRepo();
  const text = "old_name, newNames, far_away, gone.py, b.py, made_up and nowhere.py";
  const wanted = ["not found in this change or the repository: made_up, nowhere.py"];
  assert.deepEqual(await advice(repo, text), wanted);
  await repo.git("reset", "-q", "--soft", "HEAD~");
  for (const range of [STAGED, WORKTREE]) {
    assert.deepEqual(await advice(repo, text, { range }), wanted);
  }
  await repo.git("sparse-checkout", "set", "near");
  assert.deepEqual(await advice(repo, text, { range: WORKTREE }), wanted);
});

Deno.test("a clone that lacks the files says nothing of names", async () => {
  using origin = await changedRepo();
  await origin.git("config", "uploadpack.allowFilter", "true");
  using repo = await origin.clone("--filter=blob:none", "--no-checkout");
  await repo.git("diff", "HEAD~", "HEAD");
  assert.deepEqual(await advice(repo, "far_away and made_up"), []);
});

Deno.test("a link to either end must lead to a file and a line", async () => {
  using repo = await changedRepo();
  const [base, head] = (await repo.git("rev-parse", "HEAD~", "HEAD")).split("\n");
  const at = (commit, rest) => `https://github.com/o/r/blob/${commit}/${rest}`;
  const far = "far/(app)/%C3%A9%20b.py";
  const sound = `[a](${at(head, `${far}#L2-L5`)}), [b](${at(base, "gone.py#L2")}), ` +
    `${at(head, "far")}, ${at("0".repeat(40), "other.py")} and ${at(head.slice(0, 8), "a.py")}.`;
  assert.deepEqual(await advice(repo, sound), []);
  for (
    const [link, wanted] of [
      [at(head, "gone.py"), /gone\.py, which is no file at/],
      [at(head, `${far}#L2-L6`), /line 6 of far\/\(app\)\/é b\.py, which has 5 lines/],
      [at(base, "gone.py?plain=1#L3"), /line 3 of gone\.py/],
      [`https://gitlab.com/o/r/-/blob/${head}/a.py#L1-2`, /line 2 of a\.py/],
      [`https://codeberg.org/o/r/src/commit/${head}/a.py#L2`, /line 2 of a\.py/],
      [`https://bitbucket.org/o/r/src/${head}/a.py#a.py-2`, /line 2 of a\.py/],
      [at(head.slice(0, 20) + head.slice(23), "a.py"), /for the commit/],
    ]
  ) assert.match((await advice(repo, `[x](${link})`)).join(), wanted);
});

Deno.test("a place with no address must have its line too", async () => {
  using repo = await changedRepo();
  assert.deepEqual(await advice(repo, "See `a.py:1`, and `localhost:8080`."), []);
  for (const place of ["`a.py:2`", "[it](a.py#L2)"]) {
    assert.match((await advice(repo, place)).join(), /line 2 of a\.py/);
  }
});

Deno.test("advice repeats no secret", async () => {
  using repo = await changedRepo();
  assert.deepEqual(await advice(repo, `with ghp_${"a1B2".repeat(9)}`), []);
});

Deno.test("advice goes to stderr, and changes neither the page nor the exit status", async () => {
  using repo = await changedRepo();
  const stdin = 'summary: "drops legacy_login"\nfiles:\n  a.py: "touches 4 files, by sendAll"';
  const { code, stdout, stderr } = await cli(repo, ["commit", "--labels", "-"], { stdin });
  assert.equal(code, 0);
  assert.match(stderr, /repository: legacy_login, sendAll\n.*"4 files" is not checked/);
  assert.doesNotMatch(stdout, /not found|not checked/);
});
