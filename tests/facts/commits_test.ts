import assert from "node:assert/strict";
import { cli } from "../support/cli.ts";
import { BRANCH, COMMIT, lines, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

Deno.test("a lone subject is the title, and breaking commits are facts", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("switch", "-qc", "topic");
  const first = await repo.commit({ "a.txt": "b\n" }, "feat(api)!: drop v1");
  const second = await repo.commit({}, "Tidy\n\nBREAKING CHANGE: no more flags");
  for (let at = 0; at < 9; at++) {
    await repo.commit({ "a.txt": `${at}\n` }, `Step ${at} · Trust: a gate: b`);
  }

  const { output, data } = await repo.recap({ range: BRANCH });
  assert.deepEqual(data.commits.at(-1), {
    id: first,
    subject: "feat(api)!: drop v1",
    breaking: true,
  });
  assert.deepEqual(data.facts.map(({ type, commit }) => [type, commit]), [["breaking", second], [
    "breaking",
    first,
  ]]);
  assert.doesNotMatch(output, /Step/);
  assert.doesNotMatch((await repo.recap({ range: BRANCH, format: "markdown" })).output, /Step/);
  assert.match(
    (await cli(repo, ["brief", "branch"])).stdout,
    /^│\* Tidy\n│ {2}BREAKING CHANGE: no more flags$/m,
  );

  const single = (await repo.recap({ range: COMMIT })).output;
  assert.match(single, /^"?Step 8 /);
  for (const text of [output, single]) assert.match(await verify(repo, text), /^matches/);
});

Deno.test("a value that the subject tells of is not listed, but a skipped test is", async () => {
  const files = (retries, mark) => ({
    "pump.toml": `retries = ${retries}\n`,
    "pump.test.ts": `it${mark}("primes", () => {});\n`,
  });
  using repo = await Repo.create(files(3, ""));
  await repo.commit(files(5, ".skip"), "Allow more retries, and skip primes");
  const { output, data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(output.match(/^- \w+/gm), ["- skips"]);
  assert.deepEqual(data.facts.map(({ type }) => type), ["test", "value"]);

  await repo.git("commit", "-q", "--amend", "-m", "Tidy");
  assert.match((await repo.recap({ range: COMMIT })).output, /^- `retries`/m);
});

Deno.test("a package's step is listed only where neither the subject nor the size explains it", async () => {
  const manifest = (kettle, lid) => JSON.stringify({ dependencies: { kettle, lid } }, null, 2);
  using repo = await Repo.create({ "package.json": manifest("1.0.0", "1.0.0") });
  await repo.commit({ "package.json": manifest("2.0.0", "3.0.0") }, "Boil the water sooner");
  const listed = async () => (await repo.recap({ range: COMMIT })).output.match(/^- .*/gm)?.join();
  assert.equal(await listed(), undefined);

  repo.write({ "boil.js": lines(50, "boil") });
  await repo.git("add", ".");
  const under = async (subject) => {
    await repo.git("commit", "-q", "--amend", "-m", subject);
    return (await listed()).match(/kettle|lid/g);
  };
  assert.deepEqual(await under("Boil the water sooner"), ["kettle", "lid"]);
  assert.deepEqual(await under("Take the new kettle"), ["lid"]);
});
