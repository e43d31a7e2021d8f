import assert from "node:assert/strict";
import { factsFor, sidesOf } from "../support/causes.ts";

const either = (mark, yes, no = "") => mark ? yes : no;

/** One test in each framework, with its name and a way to skip it. */
const FRAMEWORKS = {
  "a.test.ts": (name, skip) =>
    `describe${either(skip, ".skip")}("s", () => { for (a of b) it("${name}", () => {}) })`,
  "b_test.ts": (name, skip) => `Deno.test({ name: "${name}", ignore: ${skip}, fn() {} })`,
  "c.test.js": (name, skip) => `test("${name}", { skip: ${skip} }, () => {})`,
  "test_a.py": (name, skip) =>
    `class TestA:\n${
      either(skip, "  @pytest.mark.skip\n")
    }  def ${name}(self): x = "pytest.skip()"`,
  "a_test.go": (name, skip) =>
    `package p\nfunc ${name.replace("t", "T")}(t *testing.T) { ${either(skip, "t.Skip()")} }`,
  "a.rs": (name, skip) =>
    `mod tests {\n#[tokio::test]\n${either(skip, "#[ignore]\n")}fn ${name}() {}\nfn helper() {}\n}`,
  "ATest.java": (name, skip) =>
    `class ATest { ${either(skip, "@Disabled")} @Test void ${name}() {} }`,
  "ATest.cs": (name, skip) =>
    `class ATest { [Fact${either(skip, '(Skip = "a")')}] void ${name}() {} }`,
  "a_spec.rb": (name, skip) =>
    `RSpec.describe A do\n  ${either(skip, "x")}it "${name}" do\n  end\nend`,
  "b_test.rb": (name, skip) => `class A\n  def ${name}\n    ${either(skip, "skip")}\n  end\nend`,
  "PotTest.php": (name, skip) =>
    `<?php class ATest { function ${name}() { ${either(skip, "$this->markTestSkipped();")} } }`,
};

const named = (at) => `test_${"abcdefghijk"[at]}`;
const files = (skip) =>
  Object.fromEntries(
    Object.entries(FRAMEWORKS).map(([path, text], at) => [path, `${text(named(at), skip)}\n`]),
  );
const none = Object.fromEntries(Object.keys(FRAMEWORKS).map((path) => [path, null]));

for (
  const [change, before, after] of [
    ["added", {}, files(false)],
    ["removed", files(false), none],
    ["skipped", files(false), files(true)],
    ["unskipped", files(true), files(false)],
  ]
) {
  Deno.test(`a test is ${change}, in every framework`, async () => {
    const { ofType } = await factsFor(before, after);
    assert.deepEqual(
      ofType("test", "name", "change").map((fact) => fact.toLowerCase()).sort(),
      Object.keys(FRAMEWORKS).map((_, at) => `${named(at)} ${change}`),
    );
  });
}

Deno.test("a focused test, and a skip under a condition, are worded as they are", async () => {
  const { listed } = await factsFor(...sidesOf(
    {
      "a.test.ts": (is) => `it${either(is, ".only")}("refills", () => {})`,
      "a_test.go": (is) => `package p\nfunc TestA(t *T) { if a { ${either(is, "t.Skip()")} } }`,
    },
    false,
    true,
  ));
  assert.deepEqual(listed, [
    "runs only the test `refills` in `a.test.ts`",
    "may now skip the test `TestA` in `a_test.go`",
  ]);
});

Deno.test("a test that moved, was renamed or may be in broken code is not removed", async () => {
  const test = (name, tag = name) =>
    `it("${name}", () => {\n  expect(${tag}.a(1)).toBe(${tag}.b(2, 3, 4));\n});\n`;
  const { ofType } = await factsFor(
    {
      "a.test.ts": test("moves") + test("old", "same") + test("goes"),
      "b.test.ts": "b();\n",
      "c.test.ts": test("hides"),
    },
    {
      "a.test.ts": test("new", "same"),
      "b.test.ts": `b();\n${test("moves")}`,
      "c.test.ts": test("hides", "("),
    },
  );
  assert.deepEqual(ofType("test", "name", "change"), ["goes removed"]);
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

Deno.test("tests that go into a project's own helper, or out of it, neither go nor come", async () => {
  const calling = (callee, ...titles) =>
    titles.map((title) => `${callee}('${title}', () => {});\n`).join("");
  const plain = { "a.test.js": calling("test", "doesn\\'t throw", "retreis") };
  const wrapped = { "a.test.js": calling("browserTest", "doesn\\'t throw", "retries") };
  assert.deepEqual((await factsFor(plain, wrapped)).ofType("test", "name"), []);
  assert.deepEqual((await factsFor(wrapped, plain)).ofType("test", "name"), []);
});

Deno.test("a test is removed though its title stays as a value or in a comment", async () => {
  const kept = 'test("sends", () => { send("GET") });\n';
  const { ofType } = await factsFor(
    { "a.test.js": `${kept}test("GET", () => {});\n` },
    { "a.test.js": `${kept}// test("GET", () => {});\n` },
  );
  assert.deepEqual(ofType("test", "name", "change"), ["GET removed"]);
});
