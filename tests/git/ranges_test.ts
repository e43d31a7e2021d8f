import assert from "node:assert/strict";
import { parseRange } from "../../references/lib/cli/parse_args.ts";
import { BRANCH, COMMIT, lines, Repo, STAGED, UNTRACKED, WORKTREE } from "../support/repo.ts";

const range = (text) => parseRange(text.split(" "), {});

/** `topic` has one commit of its own, and `main` has moved on since. */
async function diverged() {
  const repo = await Repo.create({ "shared.txt": lines(3) });
  await repo.git("branch", "topic");
  await repo.commit({ "main.txt": lines(5, "main") });
  await repo.git("switch", "-q", "topic");
  await repo.commit({ "topic.txt": lines(1, "topic") }, "start the topic");
  return repo;
}

Deno.test("the working tree, the index and untracked files are three different ranges", async () => {
  using repo = await Repo.create({ "staged.txt": "", "edited.txt": "", ".gitignore": "*.log\n" });
  repo.write({ "staged.txt": lines(1), "edited.txt": lines(2), "new.txt": lines(3), "a.log": "a" });
  await repo.git("add", "staged.txt");

  assert.deepEqual(await repo.rows(STAGED), ["M staged.txt +1 -0"]);
  assert.deepEqual(await repo.rows(WORKTREE), ["M edited.txt +2 -0", "M staged.txt +1 -0"]);
  assert.deepEqual(await repo.rows(UNTRACKED), [
    "M edited.txt +2 -0",
    "A new.txt +3 -0",
    "M staged.txt +1 -0",
  ]);
  const { output } = await repo.recap();
  assert.match(
    output,
    /^range: HEAD · [\da-f]{12}\.\.worktree · digest [\da-f]{6} · content \w{6}$/m,
  );
  assert.match(output, /^note: 1 untracked file not counted: new\.txt$/m);
  assert.match(
    (await repo.recap({ range: STAGED })).output,
    /^range: --staged · \w{12}\.\.index · /m,
  );
});

Deno.test("with untracked files counted, a plain mv is a rename", async () => {
  using repo = await Repo.create({ "a.ts": lines(9) });
  repo.write({ "a.ts": null, "b.ts": lines(9) });
  await repo.git("init", "-q", "nested");
  assert.deepEqual(await repo.rows(UNTRACKED), ["R a.ts b.ts +0 -0"]);
  assert.match((await repo.recap({ range: UNTRACKED })).output, /not counted: nested\/$/m);
});

Deno.test("revisions mean what they mean to git diff", async () => {
  using repo = await diverged();
  repo.write({ "shared.txt": lines(4) });
  const own = ["A topic.txt +1 -0"];
  assert.deepEqual(await repo.rows(range("HEAD~1")), ["M shared.txt +1 -0", ...own]);
  assert.deepEqual(await repo.rows(range("main..topic")), ["D main.txt +0 -5", ...own]);
  assert.deepEqual(await repo.rows({ kind: "staged", base: "HEAD~1" }), own);
  for (
    const text of ["main...topic", "main...", "HEAD~1..", "topic^!", "commit :/topic", "branch"]
  ) {
    assert.deepEqual(await repo.rows(range(text)), own, text);
  }
});

Deno.test("A..B hints at A...B only where A is not an ancestor", async () => {
  using repo = await diverged();
  assert.match((await repo.recap({ range: range("main..topic") })).advice[0], /main\.\.\.topic/);
  assert.deepEqual((await repo.recap({ range: range("HEAD~1..HEAD") })).data.notes, []);
});

Deno.test("a range shows its two ends", async () => {
  using repo = await diverged();
  const [base, head] = (await repo.git("rev-parse", "HEAD~1", "HEAD")).split("\n");
  const { output, data } = await repo.recap({ range: BRANCH });
  assert.deepEqual(data.range, { spec: "branch", base, head });
  assert.ok(output.includes(`\nrange: branch · ${base.slice(0, 12)}..${head.slice(0, 12)}\n`));
});

Deno.test("the default base is the remote's HEAD, then its main, and never the upstream", async () => {
  using origin = await diverged();
  await origin.git("switch", "-qc", "trunk", "main");
  using repo = await origin.clone();
  await repo.git("switch", "-q", "topic");
  const choice = async () => (await repo.recap({ range: BRANCH })).data.notes[0];

  assert.match(await choice(), /^the base is origin\/trunk at [\da-f]{12}/);
  await repo.git("update-ref", "-d", "refs/remotes/origin/trunk");
  assert.match(await choice(), /^the base is origin\/main /);
  await repo.git("update-ref", "-d", "refs/remotes/origin/main");
  assert.match(await choice(), /^the base is trunk /);
  await repo.git("branch", "-qD", "trunk");
  await assert.rejects(choice, /name the base: branch BASE/);
});

Deno.test("a root commit is compared with nothing, a merge with its first parent", async () => {
  using repo = await diverged();
  await repo.git("merge", "-q", "main");
  assert.deepEqual(await repo.rows(COMMIT), ["A main.txt +5 -0"]);
  assert.match((await repo.recap({ range: COMMIT })).output, /merge commit.*first parent/);

  const root = range("commit main~1");
  assert.deepEqual(await repo.rows(root), ["A shared.txt +3 -0"]);
  const { base, head } = (await repo.recap({ range: root })).data.range;
  assert.deepEqual(await repo.rows(range(`${base.slice(0, 12)}..${head}`)), ["A shared.txt +3 -0"]);
});

Deno.test("a name that is both a tag and a branch is pointed out", async () => {
  using repo = await diverged();
  await repo.git("tag", "topic", "main");
  assert.match((await repo.recap({ range: range("commit topic") })).output, /topic is ambiguous/);
});

Deno.test("unrelated histories have no merge base", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("switch", "-q", "--orphan", "pages");
  await repo.commit({ "b.txt": "b\n" });
  await assert.rejects(repo.recap({ range: BRANCH }), /main and HEAD have no merge base/);
});

Deno.test("pathspecs are relative to the caller's folder, and are shown from the top", async () => {
  using repo = await Repo.create({ "README.md": "" });
  repo.write({ "[id]/a.ts": "a\n", "[id]/b.md": "b\n", "i/c.ts": "c\n", "README.md": "d\n" });
  const filtered = async (...paths) => {
    const { data } = await repo.recap({ range: UNTRACKED, repo: repo.path("[id]"), paths });
    return [data.range.paths.join(" "), ...data.files.map(({ path }) => path)];
  };
  assert.deepEqual(await filtered("."), ["[id]", "[id]/a.ts", "[id]/b.md"]);
  assert.deepEqual(await filtered("*.ts"), ["\\[id]/*.ts", "[id]/a.ts"]);
  assert.deepEqual(await filtered(".", ":!b.md"), ["[id] :![id]/b.md", "[id]/a.ts"]);
  assert.deepEqual(await filtered("../i"), ["i", "i/c.ts"]);
  assert.deepEqual(await filtered(":/README.md"), [":/README.md", "README.md"]);
  assert.deepEqual(await filtered(repo.path("i")), ["i", "i/c.ts"]);
  await assert.rejects(filtered("../.."), /outside the repository/);
  Deno.symlinkSync(repo.dir, `${repo.root}/link`);
  assert.deepEqual(await filtered(`${repo.root}/link/i/*.ts`), ["i/*.ts", "i/c.ts"]);
  await assert.rejects(filtered(`${repo.root}/elsewhere`), /outside the repository/);
});

Deno.test("a filter that matches one side of a rename shows an add, and says so", async () => {
  using repo = await Repo.create({ "old/a.ts": lines(9) });
  await repo.commit({ "old": null, "new/a.ts": lines(9) });
  assert.deepEqual(await repo.rows(COMMIT, { paths: ["new"] }), ["A new/a.ts +9 -0"]);
  assert.match((await repo.recap({ range: COMMIT, paths: ["new"] })).output, /^only: new$/m);
});

Deno.test("a revision never becomes an option, a path or a negation", async () => {
  using repo = await Repo.create({ "keep.txt": "keep\n" });
  const before = repo.snapshot();
  for (const name of ["--output=keep.txt", "keep.txt", "^HEAD", "HEAD:keep.txt", "f".repeat(40)]) {
    for (
      const request of [
        { kind: "worktree", base: name },
        { kind: "staged", base: name },
        { kind: "branch", base: name },
        { kind: "commit", rev: name },
        { kind: "between", from: "HEAD", to: name },
      ]
    ) await assert.rejects(repo.recap({ range: request }), /unknown revision|starts with a dash/);
  }
  assert.deepEqual(repo.snapshot(), before);
});
