/** One bad file costs that file only. */
import assert from "node:assert/strict";
import { documentsIn, parseYaml } from "../../references/lib/input/yaml.ts";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { parseWith, Unparsed } from "../../references/lib/syntax/parser.ts";
import { parsePlain } from "../../references/lib/syntax/plain/parser.ts";
import { causesIn } from "../support/causes.ts";
import { COMMIT, Repo } from "../support/repo.ts";

const nested = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);
const sum = (terms) => `${"1 + ".repeat(terms)}1`;

/** Each is a function of how deep it goes. */
const DEEP = {
  "calls.ts": (depth) => `x = ${nested(depth, "f(", "1", ")")};`,
  "sum.js": (depth) => `x = ${sum(depth)};`,
  "chain.js": (depth) => `it${".b()".repeat(depth)};\nrequire("./good.js");`,
  "lists.py": (depth) => `x = ${nested(depth, "[", "1", "]")}`,
  "sum.go": (depth) => `package p\nvar x = ${sum(depth)}`,
  "use.rs": (depth) => `use ${nested(depth, "a::{", "b", "}")};`,
  "Sum.java": (depth) => `class Sum { int x = ${sum(depth)}; }`,
  "chain.rb": (depth) => `a${".b(1)".repeat(depth)}`,
  "lists.yaml": (depth) => nested(depth, "[", "1", "]"),
  "lists.toml": (depth) => `a = ${nested(depth, "[", "1", "]")}`,
};

/** The recap of a change that adds a blank line to each of these, and to one good file. */
async function blankLineAddedTo(depth) {
  const files = (end) =>
    Object.fromEntries(
      Object.entries({ ...DEEP, "good.js": () => "f();" })
        .map(([path, text]) => [path, `${text(depth)}\n${end}`]),
    );
  using repo = await Repo.create(files(""));
  await repo.commit(files("\n"));
  return (await repo.recap({ range: COMMIT, blast: true })).data;
}

const pathsWith = (cause, { files }) =>
  files.filter((file) => causesIn(file) === cause).map(({ path }) => path).sort();

Deno.test("a file that is nested too deeply is to read, and the others are examined", async () => {
  for (const depth of [1100, 20_000]) {
    const data = await blankLineAddedTo(depth);
    assert.deepEqual(pathsWith("read", data), Object.keys(DEEP).sort());
    assert.deepEqual(pathsWith("formatting", data), ["good.js"]);
    assert.match(
      data.notes.join(),
      /not parsed \(nested too deeply\)[^]*Sum\.java, calls\.ts.* and 5 more/,
    );
  }
});

Deno.test("the limit is above what people write", async () => {
  assert.deepEqual(pathsWith("read", await blankLineAddedTo(150)), []);
});

Deno.test("a crash in a parser stays inside it", () => {
  assert.equal(parseWith(() => null.part, "f( )", "a.ts").message, "the parser failed");
});

Deno.test("the small parser reads brackets and indentation that are nested without end", () => {
  const stairs = Array.from({ length: 2000 }, (_, at) => `${" ".repeat(at)}a\n`).join("");
  for (const text of [nested(20_000, "f({", "1", "})"), stairs]) {
    assert.ok(parseWith(parsePlain, text, "a.kt").root.leavesIn().length > 0);
  }
});

Deno.test("each key of a flat YAML file is looked at a few times, and not once for each other", async () => {
  const { Scalar } = await import("yaml");
  const text = Array.from({ length: 1000 }, (_, at) => `key${at}: text\n`).join("");
  const parse = await languageOf("a.yaml").parser();
  for (const read of [(text) => parseWith(parse, text, "a.yaml"), documentsIn, parseYaml]) {
    let looks = 0;
    Object.defineProperty(Scalar.prototype, "value", {
      configurable: true,
      get() {
        looks++;
        return this.counted;
      },
      set(value) {
        this.counted = value;
      },
    });
    try {
      assert.ok(read(text, "a.yaml"));
    } finally {
      delete Scalar.prototype.value;
    }
    assert.ok(1000 <= looks && looks < 20_000, `${looks} looks`);
  }
});

Deno.test("a YAML key that is given twice is still an error", async () => {
  const text = "a:\n  b: 1\n  'b': 2\n";
  assert.ok(parseWith(await languageOf("a.yaml").parser(), text, "a.yaml") instanceof Unparsed);
  assert.match(documentsIn(text)[0].errors[0].message, /given twice/);
});

Deno.test("labels that are nested without end are refused, with their line", () => {
  for (const depth of [1100, 20_000]) {
    const text = `a: ${nested(depth, "[", "1", "]")}`;
    assert.throws(() => parseYaml(text, "labels"), /^RecapError: labels, line 1/);
  }
});

Deno.test("a file that is mostly not its language is to read, and the next is parsed afresh", async () => {
  const files = (first) => ({
    "bytes.cs": `${first},\n${"0x1f, 0x20,\n".repeat(4000)}`,
    "open.py": `f${"(".repeat(6000)}${first})\n`,
    "signs.py": `${first}\n${"}@".repeat(10_000)}`,
    "slips.rs": `struct A { a${first}: ${"b: boo ".repeat(10_000)}}`,
    "whole.cs": `byte[] font = { ${first},\n${"0x1f, 0x20,\n".repeat(4000)} };`,
    "x.py": `f(${" ".repeat(first)}1)\n`,
  });
  using repo = await Repo.create(files(1));
  await repo.commit(files(2));
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(pathsWith("formatting", data), ["x.py"]);
  assert.match(
    data.notes.join(),
    /not its language\), and so left to read: bytes\.cs, open\.py, signs\.py, slips\.rs(?!, )/,
  );
});

Deno.test("what follows a lone CR in a YAML comment is left to read", async () => {
  using repo = await Repo.create({ "a.yml": "steps:\n  - run: a\n# Then\n" });
  await repo.commit({ "a.yml": "steps:\n  - run: a\n# Then\r  - run: b\n" });
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(pathsWith("comments", data), []);
  assert.match(data.files[0].label, /run: b/);
});

Deno.test("a name that is too long for a pattern is still compared", async () => {
  const name = "go".repeat(50_000);
  const needs = (...names) =>
    `[project]\ndependencies = [\n${names.map((one) => `"${one}",\n`).join("")}]\n`;
  using repo = await Repo.create({
    "a.py": "import os\nrun()\n",
    "pyproject.toml": needs("kettle", `${name}ne`),
  });
  await repo.commit({
    "a.py": `import ${name}\nimport os\nrun()\n`,
    "pyproject.toml": needs("kettle"),
  });
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(data.facts.map(({ type, to }) => [type, to]), [["dependency", null]]);
});

Deno.test("thousands of Python comments in a row are left to read, with a note", async () => {
  const files = (value) => ({
    "long.py": `x = ${value}\n${"# total = compute(total, factor) + offset\n".repeat(2000)}`,
    "short.py": `x = ${value}\n${"# total = compute(total, factor) + offset\n".repeat(200)}`,
  });
  using repo = await Repo.create(files("1"));
  await repo.commit(files(" 1"));
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(pathsWith("formatting", data), ["short.py"]);
  assert.match(data.notes.join(), /too costly to parse\), and so left to read: long\.py/);
});
