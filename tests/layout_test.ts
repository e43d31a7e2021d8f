/** No import goes up the layout or in a circle, not even of a type. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

const LIB = join(import.meta.dirname, "../references/lib");

/** From the bottom up. A folder may import those before it. */
const LAYOUT = `base secrets recap input git syntax change facts blast overlay view faces
  protocol.ts pasted words brief orient cli`.split(/\s+/);

/** Each file of `lib/` to the project's files that it imports, statically or not. */
function importsInLib() {
  const paths = readdirSync(LIB, { recursive: true }).filter((path) => path.endsWith(".ts"));
  return new Map(
    paths.map((path) => path.replaceAll("\\", "/")).sort().map((path) => [
      path,
      [...readFileSync(join(LIB, path), "utf8").matchAll(/\b(?:from|import)[ (]\s*"(\.[^"]+)"/g)]
        .map(([, specifier]) => posix.join(posix.dirname(path), specifier)),
    ]),
  );
}

function circlesIn(imports) {
  const [circles, done] = [[], new Set()];
  function follow(path, trail) {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" → "));
    else if (!done.has(path)) {
      for (const next of new Set(imports.get(path))) follow(next, [...trail, path]);
      done.add(path);
    }
  }
  for (const path of imports.keys()) follow(path, []);
  return circles;
}

/** What is outside `lib/` is at the bottom, but for `mod.ts`, which is at the top. */
function upwardIn(imports) {
  const level = (path) => path === "../../mod.ts" ? Infinity : LAYOUT.indexOf(path.split("/")[0]);
  return [...imports].flatMap(([path, targets]) =>
    targets.filter((target) => level(target) > level(path)).map((target) => `${path} → ${target}`)
  );
}

Deno.test("each part of lib/ has a place in the layout", () => {
  assert.deepEqual(readdirSync(LIB).filter((folder) => !LAYOUT.includes(folder)), []);
});

Deno.test("no import goes in a circle", () => assert.deepEqual(circlesIn(importsInLib()), []));

Deno.test("no import goes up the layout", () => assert.deepEqual(upwardIn(importsInLib()), []));

Deno.test("a circle and an import that goes up are both seen", () => {
  const imports = new Map([["base/a.ts", ["git/b.ts"]], ["git/b.ts", ["base/a.ts"]]]);
  assert.deepEqual(circlesIn(imports), ["base/a.ts → git/b.ts → base/a.ts"]);
  assert.deepEqual(upwardIn(imports), ["base/a.ts → git/b.ts"]);
  assert.ok(importsInLib().get("syntax/languages.ts").includes("syntax/babel/parser.ts"));
});
