import assert from "node:assert/strict";
import { dataFor, factsFor, sidesOf } from "../support/causes.ts";
import { lines, manyFiles } from "../support/repo.ts";

/** A file whose text has one word changed, and its label. */
const CASES = {
  "a.ts": [(v) => `class C {\n  #limit = ${v}\n  run() {}\n}`, "change C.#limit"],
  "b.ts": [(v) => `import { a${v} } from "x";`, "import a2"],
  "c.ts": [(v) => `export * from "./m${v}";`, "export `./m2`"],
  "a.php": [(v) => `<?php\nreturn [\n  'ttl' => ${v},\n  'b' => 0,\n];`, "change ttl"],
  "a.tpl": [(v) => `return [\n  a,\n  b,\n  c,\n  ${v},\n]`, "code edited"],
  "a.rs": [(v) => `pub use m${v}::*;`, "import `m2::*`"],
  "a.c": [(v) => `#include <a.h>\nstatic char *f(void) {\n  int local = ${v};\n}`, "change f"],
  "a.cpp": [(v) => `namespace n {\nvoid C::m() {\n  g(${v});\n}\n}`, "change C.m"],
  "a.rb": [(v) => `class C\n  def ok?\n    ${v}\n  end\nend`, "change C.ok?"],
  "a.css": [(v) => `a > b {\n  top: ${v};\n}`, "change `a > b`"],
  "a.test.ts": [
    (v) => `describe("s", () => {\n  it("fills up", () => {\n    f(${v});\n  });\n});`,
    "change `fills up`",
  ],
  "a.json": [(v) => `{\n  "a": {\n    "b": ${v},\n    "c": 0\n  }\n}`, "change a.b"],
  "a.yaml": [(v) => `a:\n  - b: ${v}\nc: 0`, "change a.b"],
  "a.toml": [(v) => `[[a]]\nb = [\n  ${v},\n]\nc = 0`, "change a.b"],
  "a.md": [
    (v) => `# Top\n## Set \`up\`\n\`\`\`\n# no\n\`\`\`\nWord ${v}\n## Next`,
    "change `Set up`",
  ],
  "a.rst": [(v) => `Top\n===\n\nUse\n~~~\n\nWord ${v}`, "change Use"],
  "a.kt": [(v) => `fun water(a: A) {\n  a()\n  b()\n  c(${v})\n}`, "edit after water"],
};

Deno.test("a rule's label names what has lines to read", async () => {
  const paths = Object.keys(CASES).sort();
  // Each has numbers of its own, or the edit would be a repeat.
  const files = Object.fromEntries(
    paths.map((path, at) => [path, (v) => CASES[path][0](v === 1 ? 100 + at : v)]),
  );
  const { files: rows } = await dataFor(...sidesOf(files, 1, 2));
  assert.deepEqual(rows.map(({ label }) => label), paths.map((path) => CASES[path][1]));
});

Deno.test("a sweep's few exceptions are named first, its settings before the rest", async () => {
  const swept = (call) => manyFiles(12, (at) => `src/${at}.ts`, () => `${call}\n`);
  const { listed } = await factsFor({ ...swept("f(a,b)"), "fmt.toml": "a = 1\n" }, {
    ...swept("f(a, b)"),
    "src/3.ts": lines(9),
    "fmt.toml": "a = 2\n",
  });
  assert.deepEqual(listed, [
    "11 files with nothing to read, formatting only; the rest: `fmt.toml`, `src/3.ts`",
  ]);
});

Deno.test("files that only moved count among those with nothing to read", async () => {
  const inFolder = (name, text) => manyFiles(12, (at) => `${name}/${at}.txt`, text);
  const text = (at) => `file ${at}\n`;
  const { listed } = await factsFor(inFolder("old", text), {
    ...inFolder("old", () => null),
    ...inFolder("new", text),
    "a.txt": "a\n",
  });
  assert.deepEqual(listed, ["12 files with nothing to read, moved; the rest: `a.txt`"]);
});
