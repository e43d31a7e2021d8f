import assert from "node:assert/strict";
import { COMMIT, manyFiles, Repo } from "../support/repo.ts";

async function symbolsOf(before, after) {
  using repo = await Repo.create(before);
  await repo.commit(after);
  const { files } = (await repo.recap({ range: COMMIT, blast: true })).data;
  return files.map(({ symbols }) => symbols?.map(({ change, name }) => `${change} ${name}`).join());
}

Deno.test("interfaces, aliases and enums are symbols", async () => {
  const types = (member) =>
    `interface I extends ${member} {}\ntype T = ${member};\nenum E { ${member} }`;
  assert.deepEqual(await symbolsOf({ "a.ts": types("a") }, { "a.ts": types("b") }), [
    "changed I,changed T,changed E",
  ]);
});

Deno.test("every changed source file has its symbols", async () => {
  const files = manyFiles(40, (at) => `${at}.ts`, (at) => `function f() { ${at} }`);
  assert.deepEqual(await symbolsOf({}, files), Array(40).fill("added f"));
});

Deno.test("a file with one syntax error keeps the rest of its symbols, and loses none to it", async () => {
  const files = (v, slip) => ({
    "a.go": `package p\nfunc f() { g(${v}) }\nfunc h() { x := new(1) }\n`,
    "b.py": `def f(): ${v}\ndef g(${slip}): 1\n`,
    "c.ts": `function f() { ${v} }\nfunction g(${slip}) {}\n`,
  });
  const found = await symbolsOf(files(1, ""), files(2, "("));
  for (const symbols of found) assert.match(symbols, /^changed f(?:,changed g)?$/);
});

Deno.test("exported objects, wrapped, destructured and later-exported constants are symbols", async () => {
  const files = (v) => ({
    "a.js": `const RATE = ${v};\nmodule.exports = { RATE, total() { ${v} } };`,
    "b.tsx":
      `const Knob = forwardRef(() => ${v});\nconst Tile = memo(Box${v});\nexport default Tile;`,
    "c.ts": `export const { a, b: [c] } = make(${v});`,
  });
  assert.deepEqual(await symbolsOf(files(1), files(2)), [
    "changed RATE,changed total",
    "changed Knob,changed Tile",
    "changed a,changed c",
  ]);
});
