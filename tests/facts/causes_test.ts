import * as fc from "fast-check";
import assert from "node:assert/strict";
import { causesIn, dataFor, sweepRepo } from "../support/causes.ts";
import { cli, withGitScript } from "../support/cli.ts";
import { changes, repoWith } from "../support/generated.ts";
import { COMMIT, Repo } from "../support/repo.ts";

Deno.test("past the budget a file is read, and the recap says so", async () => {
  const big = (call) => `${call}\n/*\n${"filler\n".repeat(320_000)}*/\n`;
  const data = await dataFor({ "big.ts": big("f(a,b)") }, { "big.ts": big("f(a, b)") });
  assert.deepEqual([causesIn(data), data.files[0].symbols], ["read", undefined]);
  assert.match(data.notes.join(), /1 file not parsed, being past the budget/);
});

Deno.test("causes add up to git's counts, for each file and in all", async () => {
  const sum = (lines) => Object.values(lines).reduce((total, count) => total + count);
  await fc.assert(
    fc.asyncProperty(changes(25), async (files) => {
      using repo = await repoWith(files);
      const { data } = await repo.recap({ range: COMMIT });
      for (const { lines, added, removed } of [...data.files, { ...data, ...data.totals }]) {
        assert.equal(sum(lines), added + removed);
        assert.ok(Object.values(lines).every((count) => count >= 0));
      }
    }),
    { seed: 12, numRuns: 12, endOnFailure: true },
  );
});

Deno.test("uncommitted work has the causes that its commit will have", async () => {
  using repo = await sweepRepo();
  const committed = (await repo.recap({ range: COMMIT })).data.lines;
  await repo.git("reset", "-q", "HEAD~");
  assert.deepEqual((await repo.recap()).data.lines, committed);
});

Deno.test("a file with lines to read never joins a fold, whatever glob labels it", async () => {
  using repo = await sweepRepo();
  const labels = { files: { "src/**": "tidied" } };
  const { output } = await repo.recap({ range: COMMIT, format: "markdown", labels });
  assert.match(output, /\*\*2 lines to read\*\* · 38 formatting/);
  assert.match(output, /^\| M \| `src\/7.ts` \| .* \| 2 \| tidied \|$/m);
  assert.match(
    output,
    /^\| … \| 19 files in `src\/` \| .* \| 0 \| tidied \(formatting only\) \|$/m,
  );
});

Deno.test("--counts-only asks git for no content, and says that it has counts only", async () => {
  using repo = await sweepRepo();
  const env = await withGitScript(
    repo,
    'case "$*" in *--batch\\ --buffer*|*-U[0-9]*) exit 9;; esac; exec $GIT "$@"',
  );
  const run = (...args) => cli(repo, ["commit", "--counts-only", ...args], { env });
  assert.match((await run()).stdout, /^Trust: .* · counts only · /m);
  const { stdout } = await run("--format", "json");
  assert.doesNotMatch(stdout, /"(?:lines|facts|symbols|commits)"/);
  assert.equal(JSON.parse(stdout).totals.files, 20);
});

Deno.test("--format patch has only the hunks to read, and git can apply it", async () => {
  using repo = await sweepRepo();
  const { output } = await repo.recap({ range: COMMIT, format: "patch" });
  assert.deepEqual(output.match(/^[+-].*/gm), [
    "--- a/src/7.ts",
    "+++ b/src/7.ts",
    "-export const f7 = (a,b) => a<b",
    "+export const f7 = (a, b) => a > b;",
  ]);
  await repo.git("checkout", "-q", "HEAD~");
  await repo.command("apply").stdinText(output);
  assert.deepEqual(await repo.rows(), ["M src/7.ts +1 -1"]);
});

Deno.test("the brief quotes the lines to read, and a narrowed one has the whole digest", async () => {
  using repo = await sweepRepo();
  const { stdout } = await cli(repo, ["brief", "commit"]);
  assert.deepEqual(stdout.match(/^│[ \d]* [+-]export const f\d+/gm).map((line) => line.slice(-2)), [
    "f7",
    "f7",
  ]);
  const narrowed = await cli(repo, ["brief", "commit", "--", "src/7.ts"]);
  assert.equal(narrowed.stdout.match(/^digest.*/m)[0], stdout.match(/^digest.*/m)[0]);
});

Deno.test("C that is only laid out anew is to read, and has no edit", async () => {
  const edits = {
    "joined.c": ["if (!a)\n    return f(a,b);", "if (!a) return f(a, b);"],
    "string.c": ['puts("a b");', 'puts("a  b");'],
    "signs.c": ["a = b && c;", "a = b & &c;"],
    "comment.c": ["f(a // b\n  , c\n  );", "f(a // b , c\n  );"],
  };
  const side = (at) =>
    Object.fromEntries(
      Object.entries(edits).map(([path, own]) => [path, `int main() {\n  ${own[at]}\n}\n`]),
    );
  using repo = await Repo.create(side(0));
  await repo.commit(side(1));
  const { files } = (await repo.recap({ range: COMMIT })).data;
  assert.deepEqual(files.map(causesIn), ["read", "read", "read", "read"]);
  assert.deepEqual(
    files.filter(({ label }) => label === "spacing or punctuation").map(({ path }) => path),
    ["joined.c"],
  );
});
