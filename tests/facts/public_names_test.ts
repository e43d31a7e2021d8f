import assert from "node:assert/strict";
import { factsFor, sidesOf } from "../support/causes.ts";
import { lines } from "../support/repo.ts";

/** Each has one public name, and others that are not. */
const RULES = {
  "a.ts": (args) => `function shown(${args}) {}\nfunction hidden(${args}) {}\nexport { shown };`,
  "b.js": (args) => `function hidden(${args}) {}\nmodule.exports = { shown(${args}) {} };`,
  "a.py": (args) => `def shown(${args}): 1\ndef _hidden(${args}): 1`,
  "b.py": (args) => `__all__ = ["shown"]\ndef shown(${args}): 1\ndef hidden(${args}): 1`,
  "a.go": (args) =>
    `package p\nfunc Shown(${args}) {}\nfunc hidden(${args}) {}\nfunc (hidden) Too(${args}) {}`,
  "a.rs": (args) => `pub fn shown(${args}) {}\npub(crate) fn hidden(${args}) {}`,
  "a.java": (args) =>
    `public class Shown { public void m(${args && "int a"}) {} void hidden(${
      args && "int a"
    }) {} }`,
  "a.cs": (args) =>
    `public class Shown { public void m(${args && "int a"}) {} void hidden(${
      args && "int a"
    }) {} }`,
  "a.rb": (args) =>
    `class Shown\n  def m(${args}); end\n  def self.hidden(${args}); end\n  private_class_method :hidden\nend`,
  "a.php": (args) =>
    `<?php class Shown { function m(${args && "$a"}) {} private function hidden(${
      args && "$a"
    }) {} }`,
};
const PRIVATE = { "_own/a.py": RULES["a.py"], "tests/a.ts": RULES["a.ts"] };
const [plain, withArgument] = sidesOf({ ...RULES, ...PRIVATE }, "", "a");
const each = (change) => Object.keys(RULES).sort().map((path) => `${path} shown ${change}`);

Deno.test("public names go by each language's own rule", async () => {
  const gone = Object.fromEntries(Object.keys(plain).map((path) => [path, null]));
  for (
    const [change, ...sides] of [["added", {}, plain], ["removed", plain, gone], [
      "signature",
      plain,
      withArgument,
    ]]
  ) {
    const found = (await factsFor(...sides)).ofType("public", "path", "name", "change");
    assert.deepEqual(
      found.map((fact) => fact.toLowerCase().replace("shown.m", "shown")).sort(),
      each(change),
    );
  }
});

Deno.test("a signature has its two forms, and layout is no change to it", async () => {
  const { ofType } = await factsFor(
    { "a.ts": "export function f(a: A) {}\nexport function g(a: 'a') { 1 }" },
    {
      "a.ts": 'export function f(\n  a: B,\n) {}\nexport const g = (\n  a: "a", // why\n) => { 2 }',
    },
  );
  assert.deepEqual(ofType("public", "from", "to"), [
    "export function f(a: A) export function f(a: B)",
  ]);
});

const BODY =
  "(text):\n    words = text.strip().lower().split(SEPARATOR)\n    return [word for word in words if word]\n";
const padded = (tag, code) => lines(20, `# ${tag}`) + "\n" + code;

Deno.test("a definition that moved or was renamed is one fact, and no removal", async () => {
  const before = { "a.py": padded("a", `def parse${BODY}`), "b.py": padded("b", "") };
  const moved = await factsFor(before, {
    "a.py": padded("a", ""),
    "b.py": padded("b", `def parse${BODY}`),
  });
  assert.deepEqual(moved.data.facts, [
    {
      type: "move",
      path: "b.py",
      text: "moves `parse` from `a.py` to `b.py`",
      from: "a.py",
      name: "parse",
    },
  ]);
  const renamed = await factsFor(before, { "a.py": padded("a", `def split${BODY}`) });
  assert.deepEqual(renamed.listed, ["renames `parse` to `split`, in `a.py`"]);
  assert.deepEqual(renamed.data.facts.length, 1);
  assert.deepEqual(renamed.data.files[0].symbols.map(({ change }) => change), ["added", "removed"]);
});

Deno.test("a name that may still be offered is not called removed", async () => {
  const { ofType } = await factsFor({
    "a.ts": "export const a = 1;",
    "b.py": "def b(): 1",
    "C.java": "public class C extends D { @Override public void c() {} }",
    "d.ts": 'export { d, e } from "x";',
    "e.svelte": "<script>export let f;</script>",
  }, {
    "a.ts": 'export * from "x";',
    "b.py": "from x import b",
    "C.java": "public class C extends D { }",
    "d.ts": 'export { d } from "x";',
    "e.svelte": "<script>let { f } = $props();</script>",
  });
  assert.deepEqual(ofType("public", "name", "change"), ["e removed"]);
});

Deno.test("a name is not called removed if it was protected, or may be there in another form", async () => {
  const [before, after] = [0, 1].map((side) =>
    Object.fromEntries(
      Object.entries({
        "a.php": ["public $a;", "function __construct(public $a) {}"]
          .map((body) => `<?php class A { ${body} protected $b${side}; }`),
        "b.ts": ["a = 1; protected b = 1", "constructor(public a = 1) {}"]
          .map((body) => `export class B { ${body} }`),
        "c.py": ["    a: int\n", ""]
          .map((body) => `class C:\n${body}    def __init__(self):\n        self.a = 1\n`),
        "d.rb": ["def a; @a; end", "attr_reader :a"].map((body) => `class D\n${body}\nend\n`),
        "E.java": ["public class E { public int getA() {} }", "@Getter public class E { }"],
        "f.go": ["Gone int", "Come bool"].map((body) => `package p\ntype F struct {\n${body}\n}\n`),
        "h.rs": ["pub struct H;", "define! { pub struct H; }"],
        "i.py": ["    def put(self): 2\n", ""]
          .map((body) => `class Base:\n    def put(self): 1\nclass I(Base):\n    x = 1\n${body}`),
        "g.py": ["    def get(self): 1\n", ""]
          .map((body) => `class G:\n${body}    def b(self): other.get()\n`),
      }).map(([path, sides]) => [path, sides[side]]),
    )
  );
  const { ofType } = await factsFor(before, after);
  assert.deepEqual(ofType("public", "name", "change"), [
    "F.Gone removed",
    "G.get removed",
    "F.Come added",
  ]);
});

Deno.test("a method that goes to another class in its file is said to have moved", async () => {
  const method = `    def parse${BODY.replaceAll("\n    ", "\n        ")}`;
  const classes = (a, b) => ({ "a.py": `class A:\n    x = 1\n${a}class B:\n    y = 1\n${b}` });
  const { listed } = await factsFor(classes(method, ""), classes("", method));
  assert.deepEqual(listed, ["moves `A.parse` from `A` to `B`"]);
});

Deno.test("a method that goes to another class in another file is given its new name", async () => {
  const method = `    def parse${BODY.replaceAll("\n    ", "\n        ")}`;
  const classes = (a, b) => ({
    "a.py": `class A:\n    x = 1\n${a}`,
    "b.py": `class B:\n    y = 1\n${b}`,
  });
  const { listed } = await factsFor(classes(method, ""), classes("", method));
  assert.deepEqual(listed, ["moves `A.parse` (now `B.parse`) from `a.py` to `b.py`"]);
});

Deno.test("a file that only adds to a module or a class neither removes nor moves it", async () => {
  const inRack = (name) => `module Rack\n  class ${name}\n    def call(env); end\n  end\nend\n`;
  const { ofType, data } = await factsFor({
    "lib/rack/body_proxy.rb": inRack("BodyProxy"),
    "lib/blank.rb": "class String\n  def blank?; end\nend\n",
    "lib/errors.rb": "class Refused < StandardError; end\n",
    "Form.Menu.cs": "public partial class Form { public void Open() {} }\n",
    "cmd/main.go": "package main\nfunc Run() {}\n",
  }, {
    "lib/rack/body_proxy.rb": null,
    "lib/blank.rb": null,
    "lib/errors.rb": null,
    "Form.Menu.cs": null,
    "cmd/main.go": null,
    "lib/rack/lint.rb": inRack("Lint") + lines(20, "# other"),
  });
  assert.deepEqual(ofType("public", "name", "change").sort(), [
    "Form.Open removed",
    "Rack.BodyProxy removed",
    "Rack.Lint added",
    "Refused removed",
    "String.blank? removed",
  ]);
  assert.deepEqual(ofType("move", "name"), []);
  const { label } = data.files.find(({ path }) => path.endsWith("body_proxy.rb"));
  assert.equal(label, "remove Rack.BodyProxy");
});

Deno.test("what every class of a language has neither comes nor goes", async () => {
  const classes = (ruby, java, script) => ({
    "lib/stack.rb": `class Stack\n  def size; 0; end\n${ruby}end\n`,
    "src/Stack.java": `public class Stack {\n  public int size() { return 0; }\n${java}}\n`,
    "src/stack.ts": `export class Stack {\n  size() { return 0; }\n${script}}\n`,
  });
  const { ofType } = await factsFor(
    classes(
      "  def dup; Stack.new; end\n",
      "  public int hashCode() { return 1; }\n",
      '  toString() { return ""; }\n  dup() { return 2; }\n  initialize() {}\n',
    ),
    classes("  def initialize_dup(original); @items = []; end\n", "", ""),
  );
  assert.deepEqual(ofType("public", "path", "name", "change"), [
    "src/stack.ts Stack.dup removed",
    "src/stack.ts Stack.initialize removed",
  ]);
});

Deno.test("a file that moves out of the tests had no public names to lose", async () => {
  const kept = lines(20, "# kept");
  const { ofType, data } = await factsFor(
    { "tests/shapes.py": `${kept}class Square: pass\n` },
    { "tests/shapes.py": null, "shapes.py": kept },
  );
  assert.equal(data.files.length, 1);
  assert.deepEqual(ofType("public", "name"), []);
});

Deno.test("how Rust binds `self` is no part of a signature, and how it borrows it is", async () => {
  const methods = (freeze, clear) => ({
    "src/lib.rs":
      `pub struct B;\nimpl B {\n  pub fn freeze(${freeze}) {}\n  pub fn clear(${clear}) {}\n}\n`,
  });
  const { ofType } = await factsFor(methods("mut self", "&mut self"), methods("self", "&self"));
  assert.deepEqual(ofType("public", "name", "change"), ["B.clear signature"]);
});
