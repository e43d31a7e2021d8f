/** Changes whose point is their size, which a case's file would only spell out. */
import assert from "node:assert/strict";
import { dataFor, factsFor } from "../support/causes.ts";
import { lines, manyFiles } from "../support/repo.ts";

Deno.test("every changed source file has its symbols", async () => {
  const { files } = await dataFor(
    {},
    manyFiles(40, (at) => `${at}.ts`, (at) => `function f() { ${at} }`),
  );
  assert.deepEqual(
    files.map(({ symbols }) => symbols.map(({ change, name }) => `${change} ${name}`).join()),
    Array(40).fill("added f"),
  );
});

Deno.test("hundreds of tests that are renamed at once are not removed", async () => {
  const suite = (prefix) => ({
    "test_a.py": Array.from(
      { length: 150 },
      (_, at) => `def test_${prefix}${at}():\n  assert f(${at}) == 1\n`,
    ).join(""),
  });
  assert.deepEqual((await factsFor(suite("old"), suite("new"))).ofType("test", "name"), []);
});

Deno.test("past the budget for large edits, the largest file is not searched, and a note says so", async () => {
  const files = (word) => ({ "large.txt": lines(5000, word), "small.txt": lines(60, word) });
  const { notes } = await dataFor(files("old"), files("new"));
  assert.match(notes.join(), /^1 file not searched for edits/);
});
