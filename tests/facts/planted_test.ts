import assert from "node:assert/strict";
import { moved, plant, reindented, seeded } from "../support/planting.ts";

const body = (end, sigil = "") =>
  [
    `check(${sigil}a, ${sigil}b)`,
    `${sigil}x = ${sigil}a + 2`,
    'log("a b")',
    `act(${sigil}x == 1, true)`,
  ].map((line) => `    ${line}${end}\n`).join("");

const SAMPLES = {
  "a.ts": `// ts\n\nfunction ts() {\n${body(";")}}\n`,
  "a.py": `# py\n\ndef py():\n${body("")}`,
  "a.go": `package p\n\nfunc Go() {\n${body("")}}\n`,
  "a.rs": `// rs\n\nfn rs() {\n${body(";")}}\n`,
  "a.java": `class J {\n  void java() {\n${body(";")}  }\n}\n`,
  "a.cs": `class C {\n  void Cs() {\n${body(";")}  }\n}\n`,
  "a.rb": `# rb\n\ndef rb\n${body("")}end\n`,
  "a.php": `<?php\n\nfunction php() {\n${body(";", "$")}}\n`,
};
const DATA = {
  "a.css": 'a {\n  top: 1;\n  content: "a b";\n}\n',
  "a.json": '{\n  "a b": true,\n  "c": 1\n}\n',
  "a.yaml": 'a:\n  b: "c d"\n  e: 1\n',
  "a.toml": 'a = [\n  "b c",\n  1,\n]\n',
};

Deno.test("no change of meaning hides in a sweep or a move, in any language", async () => {
  const changes = [
    ...Object.entries({ ...SAMPLES, ...DATA }).map((file) => reindented(...file)),
    ...await Promise.all(Object.entries(SAMPLES).map((file) => moved(...file))),
  ];
  const { planted, hidden } = await plant(changes, 5, seeded(12));
  assert.deepEqual(hidden, []);
  assert.equal(planted.length, 5 * changes.length);
});
