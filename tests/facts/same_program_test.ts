/** One table for every language: what is only layout or comments, and what only looks it. */
import assert from "node:assert/strict";
import { causesIn, dataFor } from "../support/causes.ts";

const go = (body) => `package p\n\nfunc f() {\n${body}\n}`;
const java = (body) => `class C {\nvoid f() {\n${body}\n}\n}`;
const rust = (body) => `fn f() {\n${body}\n}`;
const php = (body) => `<?php\n${body}`;
const each = (ending, wrap, ...pairs) => pairs.map((pair) => [ending, ...pair.map(wrap)]);

const FORMATTING = [
  ...each(
    "ts",
    String,
    ["f(a, 'b');", 'f(\n  a,\n  "b",\n)'],
    ["const f = x => ({ 'a': 1.5 })", "const f = (x) => ({ a: 1.5 });"],
    ["type T = A | B", "type T =\n  | A\n  | B"],
    ["a = `x ${f(a,b)} y`", "a = `x ${f(a, b,)} y`"],
    ["a();\n[1].map(f);", "a()\n;[1].map(f)"],
    ["f() //why", "f() // why"],
    ["class A { constructor(@B() c) {} }", "class A {\n  constructor(@B() c) {}\n}"],
    ["{\n/**\n * @param a\n */\nf(a,b)\n}", "{\n  /**\n   * @param a\n   */\n  f(\n    a, b)\n}"],
    ["a()\r\nb()\r", "a()\nb()"],
    ["if (a) {\n  // why\n  b()\n}", "if (a) {\n    // why\n    b()\n}"],
  ),
  ["tsx", "<p>one <b>two</b> three</p>", '<p>\n  one{" "}\n  <b>two</b> three\n</p>'],
  ["vue", "<p>a</p>\n<script>\nf(a,b)\n</script>", "<p>a</p>\n<script>\nf(a, b);\n</script>"],
  ["svelte", "<script>\nf(a,b)\n</script>", "<script>\nf(a, b);\n</script>"],
  ["astro", "---\nf(a,b)\n---\n<p>a</p>", "---\nf(a, b);\n---\n<p>a</p>"],
  ...each(
    "py",
    String,
    ["x = f('a\\n', 0xff)", 'x = f(\n    "a\\n",\n    0xFF,\n)'],
    ["assert a == \\\n    'b'", 'assert (\n    a == "b"\n)'],
    ["a, b = c, d", "(\n    a,\n    b,\n) = (\n    c,\n    d,\n)"],
    [
      "def f(a: T[b, c] | None): pass",
      "def f(\n    a: (\n        T[b, c,] | None\n    ),\n): pass",
    ],
    ["f(a if b else c)", "f(\n    (\n        a if b else c\n    )\n)"],
    ["f()  #why", "f()  # why"],
    ["if a: b()", "if a:\n    b()"],
    ["from a import b, c", "from a import (\n    b,\n    c,\n)"],
  ),
  ...each("go", go, ["g(a,b)", "\tg(\n\t\ta,\n\t\tb,\n\t)"]),
  ...each("rs", rust, ["g(|x| { h(x) });", "g(|x| h(x));"], [
    "if a { return 1 }",
    "if a {\n    return 1;\n}",
  ], [
    "match a { 1 => b(), _ => c() }",
    "match a {\n    1 => {\n        b()\n    }\n    _ => c(),\n}",
  ]),
  ["rs", "const A: T = (vec![a, b], c);", "const A: T = (\n    vec![\n  a,\n  b,\n],\n    c,\n);"],
  ["yaml", "a: '${{ b }}'", 'a: "${{ b }}"'],
  ...each("java", java, ["int[] a={1,2};", "int[] a = {\n  1,\n  2,\n};"]),
  ...each("cs", java, ["if(a){g(new A{B=1});}", "if (a)\n{\n  g(new A { B = 1, });\n}"]),
  ["rb", "f('a', [1,2])", 'f("a", [\n  1,\n  2,\n])'],
  ...each("php", php, ["f('a', [1,2]);", 'f(\n    "a",\n    [1, 2,],\n);']),
  ["css", "a>b,c{color:red;content:'x'}", 'a > b,\nc {\n  color: red;\n  content: "x";\n}'],
  ["json", '{"a":[1,2],"b":"/"}', '{\n  "a": [1, 2],\n  "b": "/"\n}'],
  ["yaml", "a: [x, 'y']\nb: {c: 1}", 'a:\n  - "x"\n  - "y"\nb:\n  c: 1'],
  ["toml", "a=['x','y']", 'a = [\n  "x",\n  "y",\n]'],
];

const COMMENTS = [
  ["ts", "/**\n * Old.\n */\nf() // a", "/**\n * New.\n */\nf() // b"],
  ["py", "def f():\n    a()", "def f():\n    # why\n    a()\n    # and so"],
  ...each("go", go, ["g() // a", "g() // b"]),
  ["rs", "/// Old.\nfn f() {}", "/// New.\nfn f() {}"],
  ...each("java", java, ["/* a */ g();", "g();"]),
  ...each("cs", java, ["g();", "// why\ng();"]),
  ["rb", "f # a", "f # b"],
  ["py", "# ----\n# 待つ。\nf()", "# ----\n# - See `g(a=1)` at https://a.test/#b, e.g. now.\nf()"],
  ...each("php", php, ["/** a */\nf();", "# b\nf();"]),
  ["css", "a { /* a */ }", "a { /* b */ }"],
  ["jsonc", "{} // a", "{} // b"],
  ["yaml", "a: 1 # a\nb: |\n  x", "# b\na: 1\nb: |\n  x"],
  ["toml", "a = 1 # a", "a = 1 # b"],
];

const everywhere = (before, after) => [
  ...["ts", "py", "rb"].map((ending) => [ending, before, after]),
  ...each("go", go, [before, after]),
  ...[["rs", rust], ["java", java], ["cs", java], [
    "php",
    (body) => php(body.replace("x =", "$x =")),
  ]]
    .flatMap(([ending, wrap]) =>
      each(ending, wrap, [before, after].map((text) => text.replace(/$/gm, ";")))
    ),
];

const TRAPS = [
  ...everywhere('x = "a b"', 'x = "a  b"'),
  ...everywhere('x = " "', 'x = ""'),
  ...everywhere('x = "\\n a"', 'x = "\\na"'),
  ...everywhere("x = (a + b) * c", "x = a + b * c"),
  ...everywhere("check()\nact()", "act()\ncheck()"),
  ...each(
    "js",
    String,
    ["function f() { return x }", "function f() { return\nx }"],
    ["f([a, , b])", "f([a, b])"],
    ["f([a, ,])", "f([a,])"],
    ["(a?.b).c", "a?.b.c"],
    ["for (; a; ) {}", "for (a; ; ) {}"],
    ["if (a) f()", "if (a); f()"],
    ["f(/a b/)", "f(/a  b/)"],
    ["f(`a\n b\n`)", "f(`a\n  b\n`)"],
    ["f(`a\nb`)", "f(`a\n\nb`)"],
    ["f((a, b))", "f(a, b)"],
    ["f()", "f"],
    ["a\nb", "a b"],
    ["'use strict'", "('use strict')"],
    ["f()", "// @ts-ignore\nf()"],
    ["f()", "f() // eslint-disable-line"],
    ["f()", "/* @__PURE__ */ f()"],
    ["#!/bin/a\nf()", "#!/bin/b\nf()"],
    ["a()\nb()\nc()\nd()", "/*\na()\nb()\nc()\n*/\nd()"],
    ["import './a'\nimport './b'", "import './b'\nimport './a'"],
  ),
  ["jsx", "<><b>a</b> <i>b</i></>", "<><b>a</b>\n<i>b</i></>"],
  ["vue", "<p>a b</p>\n<script>\nf()\n</script>", "<p>ab</p>\n<script>\nf()\n</script>"],
  ...each(
    "py",
    String,
    ["if a:\n    b()\n    c()", "if a:\n    b()\nc()"],
    ["if a:\n    b()\n\n    c()\n\n    d()", "if a:\n    b()\n\nc()\n\nd()"],
    ["x[a,]", "x[a]"],
    ["x = (a,)", "x = (a)"],
    ["(a,) = x", "(a) = x"],
    ["assert a, b", "assert (a, b)"],
    ["f('a', 'b')", "f('a' 'b')"],
    ["x = r'\\''", 'x = r"\'"'],
    ["x = f'{a}'", "x = '{a}'"],
    ['x = """a\n b"""', 'x = """a\n  b"""'],
    ["x = (a := 1)", "x = a := 1"],
    ["from a import x\nfrom b import x", "from b import x\nfrom a import x"],
    ["import a\npatch()\nrun()", "patch()\nrun()\nimport a"],
    ["import a", "import a  # noqa"],
    ["#SBATCH --a\nf()", "# SBATCH --a\nf()"],
    ["f()", "# TODO check this\nf()"],
    ["f()", "# g(a)\nf()"],
    ["f(a, b)  # noqa", "f(\n    a, b\n)  # noqa"],
    ["f()", " f()"],
    ["import a", "import\u200ba"],
    ["f()", "f(,)"],
    ["f()", "f() \\"],
    ["f(a)", "f(\u00a0a)"],
    ["if a:\n    b()\n    c()", "if a:\n    b()\n\tc()"],
    ["if a:\n    b()\nc()", "if a:\n    b()\n  c()"],
    ["x = (a +\nb)", "x = a +\nb"],
    ["from a import (b,)", "from a import b,"],
    ["with (a, b,): pass", "with a, b,: pass"],
    ["((a, b),) = x", "((a, b)) = x"],
    [
      "# /// script\n# dependencies = ['a']\n# ///\nf()",
      "# /// script\n# dependencies = ['b']\n# ///\nf()",
    ],
    ["from a import *\nfrom b import *", "from b import *\nfrom a import *"],
    ["import a\nif b:\n    import c", "import a\nimport c\nif b:\n    pass"],
  ),
  ["go", "//go:build a\n\npackage p", "//go:build b\n\npackage p"],
  [
    "go",
    'package p\n// #include <a.h>\n// int f();\nimport "C"',
    'package p\n// #include <a.h>\n// long f();\nimport "C"',
  ],
  ["go", 'package p\nimport (\n_ "a"\n_ "b"\n)', 'package p\nimport (\n_ "b"\n_ "a"\n)'],
  ...each(
    "go",
    go,
    ["x := `a b`", "x := `a  b`"],
    ["// Output:\n// a", "// Output:\n// b"],
    ["//export g", "// export g"],
    ["x := a.b", "x := a\n.b"],
    ["switch {\ncase a:\ng()\ncase b:\n}", "switch {\ncase a:\ng() case b:\n}"],
  ),
  ...each(
    "rs",
    rust,
    ["{ f() }", "{ f(); }"],
    ["(a.b)()", "a.b()"],
    ["let (a,) = x;", "let (a) = x;"],
    ['r"a b"', 'r"a  b"'],
    ["m!(a, b)", "m!(a, b,)"],
    ["m!(a b)", "m!(ab)"],
    ["g(|| { h() })", "g(|| { h(); })"],
  ),
  ["rs", "#[cfg(a)]\nuse a::b;\nuse c::d;", "#[cfg(a)]\nuse c::d;\nuse a::b;"],
  ...each("java", java, ['s = """\n a\n b""";', 's = """\n a\n  b""";']),
  ...each("cs", java, ['s = $"{a} {b}";', 's = $"{a}{b}";'], ['s = @"a b";', 's = @"a  b";']),
  ...each(
    "rb",
    String,
    ["f('$a #{b}')", 'f("$a #{b}")'],
    ["f(<<~A)\n  a b\nA", "f(<<~A)\n  a  b\nA"],
    ["f(/a b/)", "f(/a  b/)"],
    ["def f(a, b); end", "def f(a\n, b); end"],
    ["f(&b)", "f(&b,)"],
    ["f -1", "f - 1"],
    ["f { |a,| a }", "f { |a| a }"],
    ["f", "# frozen_string_literal: true\nf"],
  ),
  ...each(
    "php",
    php,
    ["f('$a #{b}');", 'f("$a #{b}");'],
    ["f(<<<A\n a b\nA);", "f(<<<A\n a  b\nA);"],
    ["[, $a] = $b;", "[$a] = $b;"],
    ["?> <b>", "?><b>"],
    ['/** @Route("/a") */\nf();', '/** @Route("/b") */\nf();'],
  ),
  ["php", "<?php f();", "\n<?php f();"],
  ["php", "<?php f(); ?>", "<?php f(); ?>\n"],
  ...each(
    "css",
    String,
    ["a :hover {}", "a:hover {}"],
    ["a .b {}", "a.b {}"],
    ["a [b] {}", "a[b] {}"],
    ["a { b: calc(1px + 2px) }", "a { b: calc(1px+2px) }"],
    ["a { b: 1px }", "a { b: 2px }"],
    ["a { b: 'c d' }", "a { b: 'c  d' }"],
  ),
  ...each(
    "yaml",
    String,
    ['on: "yes"', "on: yes"],
    ['v: "1.10"', "v: 1.10"],
    ["a:\n  b: 1\n  c: 2", "a:\n  b: 1\nc: 2"],
    ["a: 1\nb: 2", "b: 2\na: 1"],
    ["a: |\n  # x\n  b", "a: |\n  # y\n  b"],
    ["a: |\n  b", "a: |-\n  b"],
    ["a: <%= b %>", "a:   <%= b %>"],
    ["- $A", "[$A]"],
    ["a: ''", "a:"],
    ["#cloud-config\na: 1", "a: 1"],
  ),
  ...each(
    "json",
    String,
    ['{"a": 1, "b": 2}', '{"b": 2, "a": 1}'],
    ["[1.0]", "[1]"],
    ["[12345678901234567890]", "[12345678901234567891]"],
    ["[1]", "[1,]"],
    ["[1]", "[1] // a"],
  ),
  ...each("toml", String, ["a = 1.0", "a = 1"], ["a = 1\nb = 2", "b = 2\na = 1"], [
    "a = '\\n'",
    'a = "\\n"',
  ], ['a = "b # c"', 'a = "b # d"']),
  ...["c", "sh", "md", "mk"].map((ending) => [ending, "a(b)", "a( b )"]),
  ["py", "f(a,b)\ndef g(:", "f(a, b)\ndef g(:"],
];

for (
  const [expected, cases] of [["formatting", FORMATTING], ["comments", COMMENTS], ["read", TRAPS]]
) {
  Deno.test(`each of these edits is ${expected}`, async () => {
    const path = (at) => `${String(at).padStart(3, "0")}.${cases[at][0]}`;
    // A few at a time would do, but for edits that five cases share.
    const wrong = [];
    for (let part = 0; part < 8; part++) {
      const own = [...cases.keys()].filter((at) => at % 8 === part);
      const side = (index) =>
        Object.fromEntries(own.map((at) => [path(at), `${cases[at][index]}\n`]));
      const { files } = await dataFor(side(1), side(2));
      assert.equal(files.length, own.length);
      wrong.push(
        ...files.flatMap((file, at) =>
          causesIn(file) === expected ? [] : [[causesIn(file), ...cases[own[at]]]]
        ),
      );
    }
    assert.deepEqual(wrong, []);
  });
}

Deno.test("bytes that are not UTF-8 prove nothing", async () => {
  const withByte = (byte) => ({ "a.py": [...new TextEncoder().encode("x = '"), byte, 0x27, 0x0a] });
  assert.equal(causesIn(await dataFor(withByte(0xe8), withByte(0xe9))), "read");
});
