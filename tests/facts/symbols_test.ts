import assert from "node:assert/strict";
import { COMMIT, manyFiles, Repo } from "../support/repo.ts";

async function symbolsOf(before, after) {
  using repo = await Repo.create(before);
  await repo.commit(after);
  const { files } = (await repo.recap({ range: COMMIT, blast: true })).data;
  return files.map(({ symbols }) => symbols?.map(({ change, name }) => `${change} ${name}`).join());
}

Deno.test("interfaces, aliases and enums are symbols", async () => {
  const types = (member) => `interface I { ${member} }\ntype T = ${member};\nenum E { ${member} }`;
  assert.deepEqual(await symbolsOf({ "a.ts": types("a") }, { "a.ts": types("b") }), [
    "changed I,changed T,changed E",
  ]);
});

Deno.test("every changed source file has its symbols", async () => {
  const files = manyFiles(40, (at) => `${at}.ts`, (at) => `function f() { ${at} }`);
  assert.deepEqual(await symbolsOf({}, files), Array(40).fill("added f"));
});

Deno.test("a file that does not parse, on either side, has no symbols", async () => {
  const [good, bad] = ["def f(): 1\n", "def f(): 2\ndef g(:\n"];
  const before = { "a.py": good, "b.py": bad, "c.ts": "function f() {}" };
  const after = { "a.py": bad, "b.py": good, "c.ts": "function f((" };
  assert.deepEqual(await symbolsOf(before, after), [undefined, undefined, undefined]);
});
