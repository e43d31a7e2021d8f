import assert from "node:assert/strict";
import { causesIn, dataFor } from "../support/causes.ts";
import { lines } from "../support/repo.ts";

const fn = (name, ...body) =>
  `function ${name}() {\n${body.map((line) => `  ${line};\n`).join("")}}\n`;
const steps = (tag) => [1, 2, 3, 4].map((at) => `${tag}${at}()`);
const [A, B] = [fn("a", ...steps("a")), fn("b", ...steps("b"))];
/** Enough unchanged text that git calls no file a rename of another. */
const own = (tag, mark = "//") => lines(30, tag).replace(/^(?=.)/gm, `${mark} `) + "\n";

/** The lines to read, when `before` leaves one file and `after` arrives in another. */
async function readInMove(ending, before, after, mark) {
  const [one, two] = [own("one", mark), own("two", mark)];
  const { lines } = await dataFor(
    { [`one.${ending}`]: one + before, [`two.${ending}`]: two },
    { [`one.${ending}`]: one, [`two.${ending}`]: two + after },
  );
  return lines.read;
}

Deno.test("a definition that goes to another file is moved, but for its edited lines", async () => {
  assert.equal(await readInMove("ts", `${A}\n${B}`, `${B}\n${A}`), 0);
  assert.equal(await readInMove("ts", A, A.replace("a2()", "a2(1)")), 2);
});

Deno.test("a moved definition hides no reordering, guard or change to a string", async () => {
  assert.equal(await readInMove("ts", A, fn("a", "a1()", "a3()", "a2()", "a4()")), 2);
  const python = "def f():\n    a()\n    return '''\n    b\n    '''\n";
  const indented = python.replace(/^(?=.)/gm, "    ");
  assert.equal(await readInMove("py", python, `if debug:\n${indented}`, "#"), 11);
  assert.equal(await readInMove("py", python, `class C:\n${indented}`, "#"), 5);
});

Deno.test("where there is a parser, statements that go to another file are read", async () => {
  const block = steps("aLongEnoughName").join("\n") + "\n";
  assert.equal(await readInMove("ts", block, block), 8);
});

Deno.test("functions may change places in a file, and bodies or fields may not", async () => {
  const causes = async (path, before, after) =>
    causesIn(await dataFor({ [path]: before }, { [path]: after }));
  const C = fn("c", ...steps("c"), ...steps("d"), ...steps("e"), ...steps("f"));
  assert.equal(await causes("a.ts", `${A}\n${C}`, `${C}\n${A}`), "moved");
  const swapped = `${fn("a", ...steps("b"))}\n${fn("b", ...steps("a"))}`;
  assert.match(await causes("a.ts", `${A}\n${B}`, swapped), /read/);
  assert.equal(
    await causes("a.rs", "enum E {\n  A,\n  B,\n}\n", "enum E {\n  B,\n  A,\n}\n"),
    "read",
  );
});

Deno.test("a definition is read if it goes below its use, or under another visibility", async () => {
  const run = `${steps("s").join("\n")}\n${steps("t").join("\n")}\n`;
  const [def, other] = ["def a\n  one\nend\n", `def b\n${run}end\n`];
  const cases = [
    ["py", "def a():\n    one()\n", `${run}a()\n`, "read"],
    ["py", "class A:\n    one = 1\n", `${run}class B(A):\n    pass\n`, "read"],
    ["py", "def a():\n    one()\n", `${run}def b():\n    a()\n`, "moved"],
    ["ts", "const a = () => {\n  one();\n};\n", `${run}a();\n`, "read"],
    ["rb", def, `${other}protected\n`, "read"],
    ["rb", def, `${other}module_function\n`, "read"],
    ["rb", def, other, "moved"],
  ];
  const side = (join) =>
    Object.fromEntries(cases.map(([ending, one, rest], at) => {
      const text = join(one, rest).replace(/\b(one|a|A)\b/g, `$1${at}`);
      return [`${at}.${ending}`, ending === "rb" ? `module M\n${text}end\n` : text];
    }));
  const { files } = await dataFor(side((one, rest) => one + rest), side((one, rest) => rest + one));
  assert.deepEqual(files.map(causesIn), cases.map((one) => one[3]));
});

Deno.test("imports and imported names that only change place are moved", async () => {
  const cases = [
    [
      "ts",
      'import a from "a";\nimport { c, b } from "b";',
      'import { b, c } from "b";\nimport a from "a";',
    ],
    ["py", "import b\nfrom a import d, c", "from a import c, d\nimport b"],
    ["rs", "use b::x;\nuse a::{d, c};", "use a::{c, d};\nuse b::x;"],
    ["go", 'package p\nimport (\n"b"\n"a"\n)', 'package p\nimport (\n"a"\n"b"\n)'],
    ["java", "import b.B;\nimport a.A;", "import a.A;\nimport b.B;"],
    ["cs", "using B;\nusing A;", "using A;\nusing B;"],
    ["php", "<?php\nuse B\\B;\nuse A\\A;", "<?php\nuse A\\A;\nuse B\\B;"],
    ["mts", 'import { b, a } from "a";', 'import { a, b, c } from "a";'],
  ];
  const side = (at) => Object.fromEntries(cases.map((one) => [`a.${one[0]}`, `${one[at]}\n`]));
  const { files } = await dataFor(side(1), side(2));
  for (const file of files) {
    assert.equal(causesIn(file), file.path === "a.mts" ? "read" : "moved", file.path);
  }
});

Deno.test("with no parser, only a whole block that goes to another file is moved", async () => {
  const block = lines(6, "a paragraph");
  assert.equal(await readInMove("md", block, block), 0);
  assert.equal(await readInMove("md", block, block.replace("0", "9")), 2);
  assert.equal(await readInMove("md", "one\ntwo\nsix\n", "one\ntwo\nsix\n"), 6);
  const within = await dataFor({ "a.sh": block + own("a") }, { "a.sh": own("a") + block });
  assert.equal(causesIn(within), "read");
});
