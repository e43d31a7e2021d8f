import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { rawPath, storedPath } from "../../references/lib/base/paths.ts";
import { shownPath } from "../../references/lib/base/text.ts";
import { lines, Repo, STAGED, UNTRACKED } from "../support/repo.ts";

const bytes = (raw) => Buffer.from(raw, "latin1");

/** The name in git, in the JSON, and in the twin. */
const NAMES = [
  ["bär/日本語.ts", "bär/日本語.ts", "bär/日本語.ts"],
  ["tab\there", "tab\there", '"tab\\there"'],
  ["new\nline", "new\nline", '"new\\nline"'],
  ['5" disk', '5" disk', '5" disk'],
  ['"quoted"', '"\\"quoted\\""', '"\\"quoted\\""'],
  ["back\\slash", "back\\slash", "back\\slash"],
  ["bell\x07\r", '"bell\\a\\r"', '"bell\\a\\r"'],
  ["trailing ", "trailing ", '"trailing "'],
  ["a => b", "a => b", "a => b"],
  [":100644 100644 a b M", ":100644 100644 a b M", ":100644 100644 a b M"],
  ["constructor", "constructor", "constructor"],
  ["\ufeffmark", "\ufeffmark", '"\\357\\273\\277mark"'],
  ["gpj.\u202eexe", "gpj.\u202eexe", '"gpj.\\342\\200\\256exe"'],
  [bytes("caf\xe9"), '"caf\\351"', '"caf\\351"'],
  [bytes("caf\xe8"), '"caf\\350"', '"caf\\350"'],
];

Deno.test("every name that git allows keeps its own row", async () => {
  using repo = await Repo.create();
  await repo.stage(NAMES.map(([name], at) => [name, lines(at + 1, `file${at}`)]));
  const { data, output } = await repo.recap({ range: STAGED });

  assert.equal(data.files.length, NAMES.length);
  NAMES.forEach(([, stored, shown], at) => {
    assert.equal(data.files.find(({ path }) => path === stored)?.added, at + 1, stored);
    assert.ok(output.includes(`\n  + ${shown}  `), shown);
  });
});

Deno.test("untracked files with odd names are counted", async () => {
  using repo = await Repo.create();
  repo.write({ "new\nline": "a\n", "tab\there": "b\nc\n", "-dash": "d\n" });
  assert.deepEqual(await repo.rows(UNTRACKED), [
    "A -dash +1 -0",
    "A new\nline +1 -0",
    "A tab\there +2 -0",
  ]);
});

Deno.test("any bytes survive being stored and shown", () => {
  const text = fc.string({ unit: "binary", minLength: 1 }).map((name) => Buffer.from(name));
  const awkward = fc.string({
    unit: fc.constantFrom(...'a "\\\t\n\r7→é\u202e\u00a0'),
    minLength: 1,
  });
  const names = fc.oneof(text, awkward, fc.uint8Array({ minLength: 1 }));
  fc.assert(
    fc.property(names, (name) => {
      const raw = Buffer.from(name).toString("latin1");
      const shown = shownPath(storedPath(raw));
      assert.equal(rawPath(storedPath(raw)), raw);
      assert.equal(rawPath(shown), raw);
      assert.doesNotMatch(shown, /[\p{Cc}\p{Bidi_Control}]| {2}/u);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
