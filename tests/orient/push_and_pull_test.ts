/** Every case is asked twice: at once, and after a commit, a stash and a reset. */
import assert from "node:assert/strict";
import { once } from "../../references/lib/base/collections.ts";
import { orient } from "../support/orient.ts";
import { Repo } from "../support/repo.ts";

const PUSH = { kind: "push" };
const PULL = { kind: "pull" };

const originals = once(async () => {
  using seed = await Repo.create({ "shared.txt": "base\n" });
  const remote = await seed.clone("--bare");
  const repos = [remote, await remote.clone()];
  addEventListener("unload", () => repos.forEach((repo) => repo[Symbol.dispose]()));
  return repos;
});

/** A remote with one commit, my clone of it, and a colleague's. */
async function team() {
  const [bare, clone] = await originals();
  const [remote, me, them] = [bare.copy(), clone.copy(), clone.copy()];
  const config = Deno.readTextFileSync(clone.path(".git/config")).replace(bare.dir, remote.dir);
  for (const repo of [me, them]) repo.write({ ".git/config": config });
  const work = (repo, ...names) =>
    names.reduce(
      (done, name) => done.then(() => repo.commit({ [name]: `${name}\n` }, name)),
      Promise.resolve(),
    );
  return {
    remote,
    me,
    mine: (...names) => work(me, ...names),
    async theirs(name, files = { [name]: `${name}\n` }) {
      await them.commit(files, name);
      await them.git("push", "-q");
    },
    [Symbol.dispose]: () => [remote, me, them].forEach((repo) => repo[Symbol.dispose]()),
  };
}

async function lastingAnswer(repo, mode) {
  const first = await orient(repo, mode);
  await repo.commit({ "later.txt": "later\n" }, "pull: Fast-forward");
  repo.write({ "later.txt": "stashed\n" });
  await repo.git("stash", "-q");
  await repo.git("reset", "-q", "--hard", "HEAD~1");
  assert.deepEqual(await orient(repo, mode), first);
  return first;
}

Deno.test("push: the commits that were sent, and one line for those that were not", async () => {
  using t = await team();
  await t.mine("earlier");
  await t.me.git("push", "-q");
  await t.mine("a", "b");
  await t.me.git("push", "-q");
  await t.mine("unsent");
  const { headline, whats, notes, range } = await lastingAnswer(t.me, "PUSH");
  assert.deepEqual([headline, whats], ["last push · 2 commits · 2 files", ["b", "a"]]);
  assert.deepEqual(notes, ["1 unpushed commit on this branch"]);
  assert.equal(range.head, await t.me.git("rev-parse", "origin/main"));
  assert.deepEqual(await t.me.rows(PUSH), ["A a +1 -0", "A b +1 -0"]);
});

Deno.test("push: the first after a clone, still right after a fetch", async () => {
  using t = await team();
  await t.mine("a");
  await t.me.git("push", "-q");
  using other = await t.remote.clone();
  await other.commit({ "other": "" });
  await other.git("push", "-q");
  await t.me.git("fetch", "-q");
  assert.deepEqual((await lastingAnswer(t.me, "push")).whats, ["a"]);
});

Deno.test("push: a forced one is named, with what it dropped", async () => {
  using t = await team();
  await t.mine("kept", "draft");
  await t.me.git("push", "-q");
  await t.me.git("reset", "-q", "--hard", "HEAD~1");
  await t.mine("final");
  await t.me.git("push", "-qf");
  const { headline, whats, notes } = await lastingAnswer(t.me, "push");
  assert.deepEqual([headline, whats], ["last push · 1 commit · 2 files · forced push", ["final"]]);
  assert.match(notes.join(), /dropped 1 commit: \w{12} draft/);
});

for (const how of ["-u origin topic", "origin topic"]) {
  Deno.test(`push ${how}: a new branch starts where it left the default one`, async () => {
    using t = await team();
    await t.me.git("switch", "-qc", "topic");
    await t.mine("a", "b");
    await t.me.git("push", "-q", ...how.split(" "));
    const { headline, whats, notes } = await lastingAnswer(t.me, "push");
    assert.deepEqual([headline, whats], ["last push · 2 commits · 2 files · first push", [
      "b",
      "a",
    ]]);
    assert.match(notes[0], /first push of origin\/topic.*left origin\/main/);
  });
}

Deno.test("push: a first push is still whole once its branch has been merged", async () => {
  using t = await team();
  await t.me.git("switch", "-qc", "topic");
  await t.mine("a");
  await t.me.git("push", "-qu", "origin", "topic");
  await t.remote.git("update-ref", "refs/heads/main", "topic");
  await t.me.command("fetch", "-q").env("GIT_COMMITTER_DATE", "2026-02-01T00:00:00Z");
  assert.deepEqual((await lastingAnswer(t.me, "push")).whats, ["a"]);
});

Deno.test("push: the first to an empty remote is everything", async () => {
  using remote = await Repo.create(undefined, { init: ["--bare"] });
  using me = await Repo.create({ "a": "a\n" });
  await me.git("remote", "add", "origin", remote.dir);
  await me.git("push", "-qu", "origin", "main");
  assert.equal(
    (await lastingAnswer(me, "push")).headline,
    "last push · 1 commit · 1 file · first push",
  );
});

Deno.test("push: to an upstream of another name, and from a detached HEAD", async () => {
  using t = await team();
  await t.me.git("switch", "-qc", "fix", "origin/main");
  await t.mine("a");
  await t.me.git("push", "-q", "origin", "HEAD:main");
  assert.deepEqual((await lastingAnswer(t.me, "push")).whats, ["a"]);
  await t.me.git("switch", "-q", "--detach");
  assert.deepEqual((await lastingAnswer(t.me, "push")).whats, ["a"]);
  await t.me.git("switch", "-qc", "fresh", "origin/main");
  assert.match((await orient(t.me, "push")).notes[0], /no push is on record/);
});

Deno.test("push: with none on record it says so, and calls the last commits no push", async () => {
  using t = await team();
  await t.mine(..."abcdefghijk");
  await t.me.git("push", "-q", t.remote.dir, "main");
  await t.me.git("tag", "v1");
  await t.me.git("push", "-q", "origin", "v1");
  const { headline, notes, rows } = await lastingAnswer(t.me, "push");
  assert.deepEqual([headline, notes, rows.length], [
    "recent history · last 10 commits",
    ["no push is on record in this clone"],
    10,
  ]);
  await assert.rejects(t.me.recap({ range: PUSH }), /no push is on record/);
  await t.me.git("switch", "-qc", "local");
  assert.match((await lastingAnswer(t.me, "push")).notes[0], /local has no upstream/);
});

const resolve = async ({ me }, ...finish) => {
  me.write({ "shared.txt": "resolved\n" });
  await me.git("add", "-A");
  await me.command(...finish).env("GIT_EDITOR", "true");
};

/** Whether I have commits of my own, whether they conflict, and how their two come in. */
const PULLS = {
  "a fast-forward": [false, false, ({ me }) => me.git("pull", "-q")],
  "a fast-forward with --rebase": [false, false, ({ me }) => me.git("pull", "-q", "--rebase")],
  "a merge": [true, false, ({ me }) => me.git("pull", "-q", "--no-rebase", "--no-edit")],
  "a rebase": [true, false, ({ me }) => me.git("pull", "-q", "--rebase")],
  "a pull after a fetch": [true, false, async ({ me }) => {
    await me.git("fetch", "-q");
    await me.git("pull", "-q", "--rebase");
  }],
  ...Object.fromEntries(
    [[false, "merge"], [true, "merge"], [false, "rebase"], [true, "rebase"]].map((
      [hasOwn, verb],
    ) => [
      `a fetch and a ${verb}${hasOwn ? "" : " that goes straight forward"}`,
      [hasOwn, false, async ({ me }) => {
        await me.git("fetch", "-q");
        await me.command(verb, "origin/main").env("GIT_EDITOR", "true");
      }],
    ]),
  ),
  "a rebase that stopped at a conflict": [true, true, async (t) => {
    await t.me.command("pull", "--rebase").noThrow();
    await resolve(t, "rebase", "--continue");
  }],
  "a merge that stopped at a conflict": [true, true, async (t) => {
    await t.me.command("pull", "--no-rebase").noThrow();
    await resolve(t, "commit", "--no-edit");
  }],
};

async function diverge(t, hasOwn, conflicts) {
  await t.theirs("one");
  await t.theirs("two", conflicts ? { "shared.txt": "theirs\n" } : undefined);
  if (hasOwn) await t.me.commit({ [conflicts ? "shared.txt" : "own"]: "mine\n" }, "own");
}

for (const [name, [hasOwn, conflicts, pull]] of Object.entries(PULLS)) {
  Deno.test(`pull: ${name} lists their commits, and never mine`, async () => {
    using t = await team();
    await diverge(t, hasOwn, conflicts);
    const before = await t.me.git("rev-parse", "--short=12", "HEAD");
    await pull(t);
    const after = await t.me.git("rev-parse", "--short=12", "HEAD");
    await t.me.git("pull", "-q", "--no-rebase");

    const { headline, whats } = await lastingAnswer(t.me, "pull");
    assert.equal(headline, `last pull · ${before}..${after} · 2 commits from origin/main`);
    assert.deepEqual(whats, ["two", "one"]);
    assert.deepEqual(await t.me.rows(PULL), [
      "A one +1 -0",
      conflicts ? "M shared.txt +1 -1" : "A two +1 -0",
    ]);
  });
}

Deno.test("pull: an initial one brings everything", async () => {
  using t = await team();
  await t.theirs("one");
  using me = await Repo.create();
  await me.git("pull", "-q", t.remote.dir, "main");
  const { headline, whats } = await lastingAnswer(me, "pull");
  assert.deepEqual(whats, ["one", "first"]);
  assert.ok(!headline.includes(t.remote.dir));
});

Deno.test("pull: a merge by hand after a conflict is called a merge", async () => {
  using t = await team();
  await diverge(t, true, true);
  await t.me.git("fetch", "-q");
  await t.me.command("merge", "origin/main").noThrow();
  await resolve(t, "commit", "--no-edit");
  assert.match(
    (await lastingAnswer(t.me, "pull")).headline,
    /^last merge · .* 2 commits from origin\/main/,
  );
});

Deno.test("pull: an aborted one, and then a rebase onto a local branch, is no pull", async () => {
  using t = await team();
  await diverge(t, true, true);
  await t.me.command("pull", "--rebase").noThrow();
  await t.me.git("rebase", "--abort");
  await t.me.git("branch", "local", "origin/main~");
  await t.me.git("rebase", "local");
  assert.deepEqual((await lastingAnswer(t.me, "pull")).notes, [
    "no pull is on record for this branch",
  ]);
});

Deno.test("pull: a rebase onto what another branch pulled is no pull", async () => {
  using t = await team();
  await t.me.git("switch", "-qc", "topic");
  await t.mine("a");
  await t.theirs("one");
  await t.me.git("switch", "-q", "main");
  await t.me.git("pull", "-q");
  await t.me.git("rebase", "main", "topic");
  assert.deepEqual((await orient(t.me, "pull")).notes, ["no pull is on record for this branch"]);
});

Deno.test("push: a forced one after a rebase drops nothing, and points to --last-seen", async () => {
  using t = await team();
  await t.me.git("switch", "-qc", "topic");
  await t.mine("a");
  await t.me.git("push", "-qu", "origin", "topic");
  await t.theirs("one");
  await t.me.git("pull", "-q", "--rebase", "origin", "main");
  await t.me.git("push", "-qf");
  assert.match(
    (await lastingAnswer(t.me, "push")).notes.join("\n"),
    /^a forced push.*\n.*--last-seen \w{12}$/,
  );
});
