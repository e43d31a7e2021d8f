/** One table of cases for every language. */
import assert from "node:assert/strict";
import { COMMIT, Repo } from "../support/repo.ts";

const json = JSON.stringify;

/**
 * `files` is the first commit and `change` the second; with no `change`, a line is added to the
 * first file. A file's name says what it must be found to be: `yes`, `via` or `lost`, for a direct
 * importer, an indirect one or a dangling import. `also` names those that cannot be called so.
 */
const CASES = {
  "TypeScript: every form of import, and none in a comment or a string": {
    files: {
      "src/core.ts": "export const a = 1;",
      "src/yes1.ts": 'import { a } from "./core";',
      "src/yes2.ts": 'import type { A } from "./core.js";',
      "src/yes3.cjs": 'function f() { return require("./core"); }',
      "src/yes4.tsx": "const A = () => <b>{import(/* lazy */ `./core.ts`)}</b>;",
      "src/yes5.ts": 'export * as core from "./core";',
      "src/yes6.d.ts": 'declare const a: import("./core").A;',
      "src/yes7.ts": 'import core = require("./core"); const n = <number>core.a;',
      "src/yes8.js": '\ufeffimport "./core?worker"\r\n',
      "src/yes9.vue":
        '<template>{{ a }}</template><script setup lang="ts">import { a } from "./core"</script>',
      "src/yes10.svelte": '<script>\n  import { a } from "./core";\n</script>\n<p>{a}</p>',
      "src/yes11-broken.ts": 'import { a } from "./core"; ((( nonsense',
      "src/comment.ts": '// import "./core"\n/*\nimport "./core"\n*/',
      "src/string.ts": 'export const sample = `\nimport "./core"\n`;',
      "src/call.ts": 'from("./core"); Array.from("./core");',
      "other/core.ts": "",
      "other/namesake.ts": 'import "./core";',
    },
  },
  "TypeScript: folders, tsconfig paths, extends and references": {
    files: {
      "app/lib/index.ts": "export const a = 1;",
      "app/lib/yes1.ts": 'import ".";',
      "app/lib/deep/yes2.ts": 'import "..";',
      "app/yes3.ts": 'import "@core";',
      "app/yes4.ts": 'import "~/lib";',
      "app/tsconfig.json": '{ // comment\n"extends": "../configs/base", }',
      "configs/base.json": json({
        compilerOptions: {
          paths: { "@core": ["../app/lib"], "~*": ["../no/*"], "~/*": ["../app/*"] },
        },
      }),
      "site/tsconfig.json": json({ references: [{ path: "./tsconfig.app.json" }] }),
      "site/tsconfig.app.json": json({ compilerOptions: { baseUrl: "../app" } }),
      "site/yes5.ts": 'import "lib";',
      "outside.ts": 'import "@core";',
    },
  },
  "TypeScript: workspaces, exports and #imports": {
    files: {
      "packages/ui/src/button.ts": "export const a = 1;",
      "package.json": json({ workspaces: ["packages/*"] }),
      "packages/ui/package.json": json({
        name: "@x/ui",
        exports: { "./*": { types: "./dist/*.d.ts", import: "./src/*.ts" } },
        imports: { "#button": "./src/button.ts" },
      }),
      "packages/ui/yes1.ts": 'import "#button";',
      "packages/app/yes2.ts": 'import "@x/ui/button";',
      "linked/package.json": json({ dependencies: { alias: "link:../packages/ui" } }),
      "linked/yes3.ts": 'import "alias/button";',
      "fixtures/package.json": json({ name: "react", main: "../packages/ui/src/button.ts" }),
      "real.ts": 'import "react";',
      "broken/package.json": "{ nope",
    },
  },
  "TypeScript: Deno's import maps and workspace members": {
    files: {
      "fs/walk.ts": "export const a = 1;",
      "deno.jsonc": json({ workspace: ["./fs"], importMap: "./map.json", imports: { "@/": "./" } }),
      "map.json": json({
        imports: { files: "jsr:@x/fs@^1" },
        scopes: { "./old/": { w: "./fs/walk.ts" } },
      }),
      "fs/deno.json": json({ name: "@x/fs", exports: { "./walk": "./walk.ts" } }),
      "yes1.ts": 'import "@/fs/walk.ts";',
      "yes2.ts": 'import "@x/fs/walk";',
      "yes3.ts": 'import "files/walk";',
      "old/yes4.ts": 'import "w";',
      "unscoped.ts": 'import "w";',
    },
  },
  "TypeScript: re-exports lead only to those who take the changed file's names": {
    files: {
      "core.ts": "export const a = 1;",
      "other.ts": "export const b = 2;",
      "yes-star.ts": 'export * from "./core"; export * from "./other";',
      "yes-local.ts": 'import { a } from "./core";\nconsole.log(a);\nexport { a as c };',
      "via-outer.ts": 'export * from "./yes-star";',
      "via1.ts": 'import { a } from "./via-outer";',
      "via2.ts": 'import { c } from "./yes-local";',
      "via3.ts": 'import * as all from "./yes-star"; all.a;',
      "unrelated.ts": 'import { b } from "./yes-star";',
    },
  },
  "TypeScript: data, and a script behind its declarations": {
    files: {
      "a.js": "",
      "a.d.ts": "",
      "b.json": "1",
      "yes1.ts": 'import "./a";',
      "yes2.ts": 'import b from "./b.json";',
    },
    change: { "a.js": "//", "b.json": "2" },
  },
  "TypeScript: imports of a deleted or renamed file dangle, unless they still lead somewhere": {
    files: {
      "gone.ts": "export const gone = 1;",
      "old.ts": "export const renamed = 2;",
      "grown.ts": "export const grown = 3;",
      "lost1.ts": 'import "./gone";',
      "lost2.ts": 'import "./old";',
      "yes.ts": 'import "./grown";',
      "never.ts": 'import "./never-was";',
    },
    change: {
      "gone.ts": null,
      "old.ts": null,
      "new.ts": "export const renamed = 2;",
      "grown.ts": null,
      "grown/index.ts": "export const grown = 3;",
      "lost3.ts": 'import "./gone";\nexport {};',
    },
  },
  "Python: absolute, relative and nested imports, and a package's re-exports": {
    files: {
      "src/shop/cart.py": "class Cart: pass",
      "pyproject.toml": "",
      "src/shop/__init__.py": "from .cart import Cart\nfrom .till import Till",
      "src/shop/till.py": "class Till: pass",
      "src/shop/yes1.py": "from . import (\n  till,  # not (this)\n  cart as c,\n)",
      "src/shop/sub/yes2.py": "def f():\n    from ..cart import Cart",
      "tests/yes3.py": "import os, shop.cart",
      "tests/yes4.py": "if TYPE_CHECKING: from shop.cart import *",
      "tests/via1.py": "from shop import Cart",
      "tests/via2.py": "import shop\nshop.Cart()",
      "tests/till.py": "from shop import Till",
      "tests/doc.py": '"""\nfrom shop.cart import Cart\n"""',
    },
    also: { yes: ["src/shop/__init__.py"] },
  },
  "Python: a deleted module dangles, though its package is still there": {
    files: {
      "p/gone.py": "a = 1",
      "p/inlined.py": "b = 2",
      "p/__init__.py": "",
      "p/lost1.py": "from . import gone",
      "lost2.py": "import p.gone",
      "p/yes.py": "from . import inlined",
    },
    change: { "p/gone.py": null, "p/inlined.py": null, "p/__init__.py": "class inlined: pass" },
    also: { yes: ["p/lost1.py"] },
  },
  "Python: a name that has become a submodule does not dangle": {
    files: { "src/p/__init__.py": "db = 1", "setup.py": "", "yes.py": "from p import db" },
    change: { "src/p/__init__.py": null, "p/__init__.py": "", "p/db.py": "x = 2" },
  },
  "Go: by package and name, with or without an import": {
    files: {
      "store/open.go":
        "package store\nfunc init() {}\nfunc Open() {}\nconst (\n\tlimit = 1\n)\nfunc (d *DB) Ping() {}",
      "go.mod": "module example.com/app/v2",
      "store/db.go": "package store\ntype DB struct{}\nfunc Close() {}\nfunc init() {}",
      "store/yes1.go": "package store\nvar n = limit",
      "store/yes2_test.go": 'package store_test\nimport . "example.com/app/v2/store"\nvar f = Open',
      "store/shadow.go": "package store\nfunc f(limit int) int { return limit }",
      "yes3.go": 'package main\nimport (\n\ts "example.com/app/v2/store"\n)\nfunc a() { s.Open() }',
      "yes4.go": 'package main\nimport "example.com/app/v2/store"\nfunc b(d store.DB) { d.Ping() }',
      "close.go": 'package main\nimport "example.com/app/v2/store"\nfunc c() { store.Close() }',
      "os.go": 'package main\nimport "os"\nfunc d() { os.Open("") }',
    },
  },
  "Go: a name dangles only if no other file of the package has taken it": {
    files: {
      "a.go":
        "package p\nfunc Moved() {}\nfunc Dropped(first, second, third int) { panic(first) }\ntype any int",
      "builtin.go": "package p\nvar z any",
      "go.mod": "module p",
      "b.go": "package p",
      "lost.go": "package p\nvar x = Dropped",
      "yes.go": "package p\nvar y = Moved",
    },
    change: { "a.go": null, "b.go": "package p\nfunc Moved() {}" },
  },
  "Rust: use trees, paths, super, other crates and pub use": {
    files: {
      "core/src/net/tcp.rs": "pub struct Stream;\npub fn dial() {}",
      "core/Cargo.toml": '[package]\nname = "my-core"',
      "core/src/lib.rs":
        "pub mod net;\nmod yes1;\nmod yes2;\nmod local;\npub use net::tcp::Stream;",
      "core/src/net/mod.rs": "pub mod tcp;\npub mod udp;\nmod yes3;",
      "core/src/net/udp.rs": "pub struct Socket;",
      "core/src/yes1.rs": "use crate::{net::{udp::Socket, tcp::{self as t}}};",
      "core/src/yes2.rs": 'use crate::net;\nfn f() { println!("{}", net::tcp::dial()); }',
      "core/src/net/yes3.rs": "mod tests { use super::super::tcp::*; }",
      "core/src/local.rs":
        '// use crate::net::tcp;\nconst S: &str = "crate::net::tcp";\nuse crate::net::udp;',
      "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nbase = { package = "my-core" }',
      "app/src/bin/yes4.rs": "fn main() { base::net::tcp::dial() }",
      "core/tests/via.rs": "use my_core::Stream;",
    },
    also: { yes: ["core/src/lib.rs"] },
  },
  "Rust: a deleted module dangles where it is declared and where it is used": {
    files: {
      "src/gone.rs": "pub struct A;",
      "src/main.rs": 'mod gone;\n#[path = "odd/lost.rs"]\nmod user;',
      "src/odd/lost.rs": "use crate::gone::A;",
    },
    change: { "src/gone.rs": null },
    also: { lost: ["src/main.rs"] },
  },
  "TypeScript: a workspace's build output leads back to its source, where only the lockfile links it":
    {
      files: {
        "lib/src/lib/deep/core.ts": "export const a = 1;",
        "lib/package.json": '{"name": "lib", "exports": {"./core": "./dist/esm/deep/core.mjs"}}',
        "app/package.json": '{"dependencies": {"lib": "npm:lib"}}',
        "app/yes.ts": 'import "lib/core";',
        "other/package.json": '{"dependencies": {"lib": "1"}}',
        "other/no.ts": 'import "lib/core";',
        "pnpm-lock.yaml":
          "importers:\n\n  app:\n    dependencies:\n      lib:\n        specifier: npm:lib\n        version: link:../lib\n",
      },
    },
  "TypeScript: a framework's alias, a platform's file, markup and JSDoc": {
    files: {
      "app/lib/core.ios.ts": "export const a = 1;",
      "package.json": '{"dependencies": {"nuxt": "4"}}',
      "app/yes1.ts": 'import "~/lib/core";',
      "app/yes2.vue": '<script src="./lib/core.ios.ts"></script>',
      "app/yes3.svelte": '{#await import("./lib/core") then m}{/await}',
      "app/yes4.js": '/** @import { A } from "./lib/core" */',
      "yes5.html": '<script type="module" src="/app/lib/core.ios.ts"></script>',
      "app/no.svelte": '<!-- import("./lib/core") -->',
    },
  },
  "Python: a namespace package, and not the standard library's name": {
    files: {
      "src/firm/jobs/logging.py": "A = 1",
      "src/firm/jobs/no.py": "import logging",
      "src/firm/web/yes.py": "from firm.jobs.logging import A",
    },
  },
  "Rust: an exported macro, and attributes in any order": {
    files: {
      "src/odd.rs": "#[macro_export]\nmacro_rules! shout { () => {} }",
      "Cargo.toml": '[package]\nname = "own"',
      "src/lib.rs": '#[path = "odd.rs"]\n#[macro_use]\nmod macros;\nmod yes1;\nmod no;',
      "src/yes1.rs": "fn f() { shout!(); }",
      "src/no.rs": "fn f() { println!(); }",
      "tests/yes2.rs": "use own::shout;",
    },
  },
  "Java: imports of every sort, and the same package": {
    files: {
      "main/a/Cart.java":
        "package a;\npublic class Cart { public static class Item {} }\nclass Helper {}",
      "main/a/Till.java": "package a;\npublic class Till {}",
      "test/a/Yes1.java": "package a;\nclass Yes1 { Cart cart; }",
      "main/a/Yes2.java": "package a;\nclass Yes2 { Object o = new Helper(); }",
      "main/b/Yes3.java": "package b;\nimport a.Cart.Item;\nclass Yes3 {}",
      "main/b/Yes4.java": "package b;\nimport static a.Cart.*;\nclass Yes4 {}",
      "main/b/Yes5.java": "package b;\nimport a.*;\nclass Yes5 { Cart cart; }",
      "main/b/Yes6.java": "package b;\nclass Yes6 { a.Cart cart; }",
      "main/b/Wide.java": "package b;\nimport a.*;\n/** Not a.Cart. */\nclass Wide { Till till; }",
      "main/a/Hidden.java": "package a;\nimport other.Cart;\nclass Hidden { Cart cart; }",
    },
  },
  "Java: a deleted class dangles": {
    files: {
      "a/Gone.java": "package a;\npublic class Gone {}",
      "a/Lost1.java": "package a;\nclass Lost1 extends Gone {}",
      "a/Fine.java": "package a;\nclass Fine { String s; }",
      "b/Lost2.java": "package b;\nimport a.Gone;\nclass Lost2 {}",
    },
    change: { "a/Gone.java": null },
  },
};

for (const [name, { files, change, also = {} }] of Object.entries(CASES)) {
  Deno.test(name, async () => {
    using repo = await Repo.create(files);
    const [[first, text]] = Object.entries(files);
    await repo.commit(change ?? { [first]: `${text}\n\n` });
    const { blast } = (await repo.recap({ range: COMMIT, blast: true })).data;

    const expected = (word) =>
      [
        ...Object.keys({ ...files, ...change }).filter((path) =>
          RegExp(`(^|/)${word}`, "i").test(path)
        ),
        ...also[word] ?? [],
      ].sort();
    const paths = (found) => found.map(({ path }) => path).sort();
    assert.deepEqual(
      { yes: paths(blast.importers), via: paths(blast.indirect), lost: paths(blast.dangling) },
      { yes: expected("yes"), via: expected("via"), lost: expected("lost") },
    );
  });
}

/** A file before and after; its label; an importer that uses `grow`, and one that does not. */
const SYMBOLS = {
  "a.ts": [
    "export function grow() { 1 }\nexport const keep = () => 1;\nexport class Pot {\n  fill() { 1 }\n  tip() {}\n}\nfunction old() {}",
    "/** Now documented. */\nexport function grow() { 3 }\n\n\nexport const keep = () => 1;\nexport class Pot {\n  fill() { 2 }\n  tip() {}\n}\nexport class Hose { run() {} }",
    {
      "user.ts": 'import { grow as g } from "./a";',
      "other.ts": 'import { keep } from "./a"; // grow',
    },
  ],
  "a.py": [
    "def grow(): 1\ndef keep(): 1\nclass Pot:\n  def fill(self): 1\n  def tip(self): 1\ndef old(): 1\n",
    "@cache\ndef grow(): 1\ndef keep(): 1\nclass Pot:\n  def fill(self): 2\n  def tip(self): 1\nclass Hose:\n  def run(self): 1\n",
    { "user.py": "import a\na.grow()", "other.py": "from a import keep" },
  ],
  "a.go": [
    "package p\nfunc grow() {}\nfunc keep() {}\ntype Pot int\nfunc (p *Pot) fill() {}\nfunc old() {}\n",
    "package p\nfunc grow() { keep() }\nfunc keep() {}\ntype Pot int\nfunc (p *Pot) fill() { keep() }\ntype Hose int\nfunc (Hose) run() {}\n",
    { "user.go": "package p\nvar a = grow", "other.go": "package p\nvar b = keep" },
  ],
  "a.rs": [
    "pub fn grow() {}\npub fn keep() {}\nstruct Pot<T>(T);\nimpl<T> Pot<T> { fn fill() {} }\nfn old() {}",
    "#[inline]\npub fn grow() {}\npub fn keep() {}\nstruct Pot<T>(T);\nimpl<T> Pot<T> { fn fill() { 1; } }\nstruct Hose;\nimpl Hose { fn run() {} }",
    {
      "lib.rs": "mod a; mod user; mod other;",
      "user.rs": "use crate::a::grow;",
      "other.rs": "use crate::a::keep;",
    },
  ],
  "a.java": [
    "class Grow {}\nclass keep {}\nclass Pot {\n  void fill() {}\n  void fill(int a) {}\n}\nclass old {}",
    "class Grow extends N {}\nclass keep {}\nclass Pot {\n  void fill() {}\n  void fill(long a) {}\n}\nclass Hose { void run() {} }",
    { "user.java": "class U { Grow g; }", "other.java": "class O { Pot p; }" },
  ],
};

for (const [path, [before, after, others]] of Object.entries(SYMBOLS)) {
  Deno.test(`${path}: changed symbols make the label, and say who uses them`, async () => {
    using repo = await Repo.create({ [path]: before, ...others });
    await repo.commit({ [path]: after });
    const [{ label, symbols }] = (await repo.recap({ range: COMMIT, blast: true })).data.files;
    assert.match(label, /^add Hose; change \S+, \S+, and more$/);
    assert.deepEqual(symbols.map(({ used_by }) => used_by), [
      [],
      [path.replace("a.", "user.")],
      undefined,
      [],
    ]);
  });
}
