/** One bad file costs that file only. */
import assert from "node:assert/strict";
import { documentsIn, parseYaml } from "../../references/lib/input/yaml.ts";
import { guarded } from "../../references/lib/syntax/guard.ts";
import { languageOf } from "../../references/lib/syntax/languages.ts";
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
  "lists.json": (depth) => nested(depth, "[", "1", "]"),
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
      /not parsed \(nested too deeply\)[^]*Sum\.java, calls\.ts.* and 6 more/,
    );
  }
});

Deno.test("the limit is above what people write", async () => {
  assert.deepEqual(pathsWith("read", await blankLineAddedTo(150)), []);
});

Deno.test("a crash in any part of a parser stays inside it", async () => {
  const parse = await languageOf("a.ts").parser();
  const crash = () => null.part;
  const crashingIn = (part) => guarded((...given) => ({ ...parse(...given), [part]: crash }));
  assert.equal(guarded(crash)("f( )", "a.ts").message, "the parser failed");
  for (const part of ["definitions", "imports", "exports", "comments"]) {
    assert.equal(crashingIn(part)("f( )", "a.ts").message, "the parser failed");
  }
  assert.deepEqual(crashingIn("tokens")("f( )", "a.ts").tokens().texts, ["f( )"]);
});

Deno.test("quotations nested without end do not stop a Markdown file's headings", async () => {
  const syntax = (await languageOf("a.md").parser())(`${">".repeat(20_000)} a\n\n# B\n`, "a.md");
  assert.deepEqual(syntax.definitions().map(({ name }) => name), ["B"]);
});

Deno.test("each key of a flat YAML file is looked at a few times, and not once for each other", async () => {
  const { Scalar } = await import("yaml");
  const text = Array.from({ length: 1000 }, (_, at) => `key${at}: text\n`).join("");
  const parse = await languageOf("a.yaml").parser();
  for (const read of [parse, documentsIn, parseYaml]) {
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
  assert.equal((await languageOf("a.yaml").parser())(text, "a.yaml"), undefined);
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
    "bytes.h": `${first},\n${"0x1f, 0x20,\n".repeat(20_000)}`,
    "signs.py": `${first}\n${"}@".repeat(50_000)}`,
    "whole.h": `char font[] = { ${first},\n${"0x1f, 0x20,\n".repeat(20_000)} };`,
    "x.py": `f(${" ".repeat(first)}1)\n`,
  });
  using repo = await Repo.create(files(1));
  await repo.commit(files(2));
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(pathsWith("formatting", data), ["x.py"]);
  assert.match(
    data.notes.join(),
    /not its language\), and so left to read: bytes\.h, signs\.py(?!, )/,
  );
});
