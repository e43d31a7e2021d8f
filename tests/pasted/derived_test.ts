/** What `verify` makes of causes and facts, which are worked out again. */
import assert from "node:assert/strict";
import { checkRecord } from "../../references/tools/diff-recap-check/check.mjs";
import { sweepRepo } from "../support/causes.ts";
import { COMMIT, manyFiles, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const face = async (repo, format, options) =>
  (await repo.recap({ range: COMMIT, format, ...options })).output;

/** Every figure agrees with the others, and says that nothing is to be read. */
const whitewashed = (text) =>
  text.replace(/\b2( lines to read| to read|(?=(?:\*\*)? \|))/g, "0$1").replace(
    "38 form",
    "40 form",
  )
    .replace("read=2", "formatting=2");

Deno.test("a false cause is edited under this version, and stale under another", async () => {
  using repo = await sweepRepo();
  for (const format of ["text", "markdown", "yon"]) {
    const text = await face(repo, format);
    const older = (text) => text.replace(/(?<=diff-recap |"version"->")[\d.]+/, "0.1.9");
    assert.match(await verify(repo, older(text)), /^matches/);
    assert.match(await verify(repo, whitewashed(text)), /^edited/);
    assert.match(
      await verify(repo, older(whitewashed(text))),
      /^stale[^]*made by diff-recap 0\.1\.9/,
    );
  }
});

Deno.test("changed attributes make a recap stale, never edited", async () => {
  using repo = await sweepRepo();
  const text = await face(repo, "markdown");
  repo.write({ ".gitattributes": "src/7.ts linguist-generated\n" });
  assert.match(await verify(repo, text), /^stale[^]*attributes have changed/);
});

Deno.test("a fact that is added, changed or removed is an edit", async () => {
  const uses = (name) => manyFiles(12, (at) => `${at}.txt`, (at) => `${at} ${name}\n`);
  using repo = await Repo.create(uses("Foo"));
  await repo.commit(uses("Bar"));
  for (const format of ["text", "markdown"]) {
    const text = await face(repo, format);
    assert.match(await verify(repo, text), /^matches/);
    for (
      const other of ["", "- `Foo` → `Baz`, 12 times\n", "$&- adds a test\n", "$&- and 1 more\n"]
    ) {
      assert.match(await verify(repo, text.replace(/^- `Foo.*\n/m, other)), /^edited/, other);
    }
  }
});

Deno.test("counts alone verify, and cannot be claimed of a recap that has more", async () => {
  using repo = await sweepRepo();
  assert.match(await verify(repo, await face(repo, "text", { countsOnly: true })), /^matches/);
  const excused = whitewashed(await face(repo, "text")).replace("clean", "clean · counts only");
  assert.match(await verify(repo, excused), /^edited/);
});

Deno.test("an uncommitted edit that keeps every count is stale", async () => {
  using repo = await Repo.create({ "a.ts": "a()\n" });
  repo.write({ "a.ts": "b()\n" });
  const { output } = await repo.recap();
  repo.write({ "a.ts": "c()\n" });
  assert.match(await verify(repo, output), /^stale/);
});

Deno.test("the gate refuses causes that do not add up to a row's counts", async () => {
  using repo = await sweepRepo();
  const record = await face(repo, "yon");
  for (const causes of ["read=1", "read=1 read=1", "guessed=2", ""]) {
    const { faults } = checkRecord(record.replace("read=2", causes));
    assert.deepEqual(faults.map(({ rule }) => rule), ["causes"], causes);
  }
});
