/** Every language is held to one table of small cases. */
import assert from "node:assert/strict";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { parseWith } from "../../references/lib/syntax/parser.ts";
import { parsePlain } from "../../references/lib/syntax/plain/parser.ts";
import { qualifiedName } from "../../references/lib/syntax/tree.ts";

/**
 * A file's ending, its text, and its definitions: `+` for a public one, then its kind and name.
 * `RIGHT` must lead the first definition, which must have the signature given.
 */
const CASES = [
  [
    "ts",
    "// RIGHT\nexport function f(a: A): B { const local = 1 }",
    "+function f",
    "export function f(a: A): B",
  ],
  [
    "ts",
    "// wrong\n\n/** RIGHT */\n// too\nconst f = async (a) => a",
    "function f",
    "const f = async (a) =>",
  ],
  ["ts", "interface I {} type T = 1; export enum E {}", "type I, type T, +type E"],
  [
    "ts",
    "const a = 1, b = 2; export const c = 3; export { b }",
    "variable a, +constant b, +constant c",
  ],
  [
    "ts",
    "class C { #x = 1; private m() {} f = () => 1; y }",
    "class C, field C.#x, method C.m, +method C.f, +field C.y",
  ],
  ["js", "exports.f = function () {}; export default class {}", "+function f, +class default"],
  ["vue", "<template>function no() {}</template><script>function f() {}</script>", "function f"],
  [
    "py",
    "x() # wrong\n# RIGHT\n@cache(\n  1)\ndef f(a) -> B:\n  def local(): 1\n",
    "+function f",
    "def f(a) -> B:",
  ],
  [
    "py",
    "class C:\n  N = 1\n  def _m(s): 1\n  def __eq__(s): 1\n  class D:\n    def m(s): 1\n",
    "+class C, +field C.N, method C._m, +method C.__eq__, +class C.D, +method C.D.m",
  ],
  ["py", "MOST = 1\n_x = 2\nif a:\n  def f(): y = 1\n", "+constant MOST, variable _x, +function f"],
  ["go", "package p\n// RIGHT\nfunc F(a A) B { type local int }", "+function F", "func F(a A) B"],
  [
    "go",
    "package p\n// RIGHT\ntype t[T any] struct { X int }\nfunc (r *t[T]) M() {}",
    "type t, +field t.X, +method t.M",
  ],
  [
    "go",
    "package p\nconst A, b = 1, 2\nvar _ = func() { var local int }",
    "+constant A, constant b",
  ],
  [
    "rs",
    "/// RIGHT\n#[cfg(\n a)]\npub fn f(a: A) -> B { fn local() {} }",
    "+function f",
    "pub fn f(a: A) -> B",
  ],
  [
    "rs",
    "pub(crate) struct S { pub x: u8 }\nimpl<T> Tr for S<T> { fn m() {} const N: u8 = 1; }",
    "class S, +field S.x, method S.m, constant S.N",
  ],
  [
    "rs",
    "pub trait T { fn m(); }\nmod a { fn f() {} }",
    "+type T, +method T.m, module a, function a.f",
  ],
  [
    "java",
    "/** RIGHT */\n@A public class C<T> { int x; protected void m() { class Local {} } }",
    "+class C, field C.x, method C.m",
    "public class C<T>",
  ],
  [
    "java",
    "interface I { void m(); enum E { A; private E() {} } }",
    "type I, +method I.m, +class I.E, +field I.E.A, method I.E.E",
  ],
  [
    "cs",
    "namespace N;\n/// RIGHT\npublic class C { int x; public int P { get; } void M() {} }",
    "+class C, field C.x, +field C.P, method C.M",
  ],
  [
    "rb",
    "# RIGHT\nclass C < D\n  N = 1\n  def a; end\n  private\n  def b; end\nend",
    "+class C, +constant C.N, +method C.a, method C.b",
  ],
  [
    "rb",
    "class C\n  private\n  has_secure_password\n  def a; end\n  public\n  def b; end\n  private def c; end\nend",
    "+class C, method C.a, +method C.b, method C.c",
  ],
  [
    "php",
    "<?php\n/** RIGHT */\nclass C { const N = 1; private function m() {} }",
    "+class C, +constant C.N, method C.m",
  ],
  ["ts", 'describe("a", () => { it.skip("b", () => {}) })', "suite a, test a.b"],
];

for (const [ending, text, expected, signature] of CASES) {
  Deno.test(`definitions in .${ending}: ${expected}`, async () => {
    const path = `a.${ending}`;
    using tree = parseWith(await languageOf(path)?.parser() ?? parsePlain, text, path);
    const found = tree.definitions;
    const shown = found.map((one) => `${one.isPublic ? "+" : ""}${one.kind} ${qualifiedName(one)}`);
    assert.deepEqual([Boolean(tree.reading.isBroken), shown.join(", ")], [false, expected]);

    const [{ lead, start, signature: head }] = found;
    assert.deepEqual(text.slice(lead, start).match(/RIGHT|wrong/g), text.match(/RIGHT/g));
    if (signature) assert.equal(text.slice(head.start, head.end).trim(), signature);
  });
}
