import assert from "node:assert/strict";
import { factsFor, sidesOf } from "../support/causes.ts";
import { FORMATS, json } from "../support/samples.ts";

for (const [name, files] of Object.entries(FORMATS)) {
  Deno.test(`dependencies: ${name}`, async () => {
    const [before, after] = sidesOf(files, "1.0.0", "1.2.0");
    // As Windows saves it.
    for (const path in after) after[path] = `\ufeff${after[path].replaceAll("\n", "\r\n")}`;
    const { ofType } = await factsFor(before, after);
    assert.deepEqual(
      ofType("dependency", "name", "from", "to", "direct").map((step) =>
        step.replace(/^g.| v(?=1)/g, (found) => found === " v" ? " " : "")
      ),
      [
        "a 1.0.0 1.2.0 true",
        ...name.includes("lockfile") ? ["b 1.0.0 1.2.0 false"] : [],
      ],
    );
  });
}

Deno.test("runtime comes before development, major before minor, and one step is stated once", async () => {
  const manifest = (v) =>
    json({
      dependencies: { minor: `1.${v}`, major: `${v}.0` },
      devDependencies: { tool: `${v}.0` },
      scripts: { postinstall: "ab"[v - 1] },
    });
  const { listed, data } = await factsFor(
    ...sidesOf({ "a/package.json": manifest, "b/package.json": manifest }, 1, 2),
  );
  assert.deepEqual(listed, [
    "`major` 1.0 → 2.0, `minor` 1.1 → 1.2",
    "for development: `tool` 1.0 → 2.0",
  ]);
  assert.match(
    data.files[0].label,
    /^`major` 1\.0 → 2\.0, .* and 1 more; change scripts\.postinstall$/,
  );
});

Deno.test("a package that comes or goes has null on one side, and one that changes manifest does neither", async () => {
  const asking = (...names) =>
    json({ dependencies: Object.fromEntries(names.map((name) => [name, "1"])) });
  const { ofType } = await factsFor(
    { "a/package.json": asking("old", "kept"), "b/package.json": asking() },
    { "a/package.json": asking("new"), "b/package.json": asking("kept") },
  );
  assert.deepEqual(ofType("dependency", "name", "from", "to"), ["new null 1", "old 1 null"]);
});

Deno.test("a lockfile that cannot be read is said to be so", async () => {
  const { data } = await factsFor({ "package-lock.json": "{}", "yarn.lock": "a" }, {
    "package-lock.json": "{",
    "yarn.lock": "b",
  });
  assert.deepEqual([data.facts, data.notes], [[], [
    "dependencies could not be read from `package-lock.json`, `yarn.lock`",
  ]]);
});

Deno.test("a package whose version is now kept elsewhere is not dropped", async () => {
  const files = {
    "package.json": (isOwn) => json({ dependencies: { a: isOwn ? "1" : "catalog:" } }),
    "Cargo.toml": (isOwn) => `[dependencies]\nb = ${isOwn ? '"1"' : "{ workspace = true }"}`,
    "pom.xml": (isOwn) =>
      `<project>${
        isOwn ? "<properties><d.version>1.0</d.version></properties>" : ""
      }<dependency><artifactId>c</artifactId>${
        isOwn ? "<version>1</version>" : ""
      }</dependency></project>`,
  };
  assert.deepEqual((await factsFor(...sidesOf(files, true, false))).data.facts, []);
});

Deno.test("one of two versions that goes is a step only where it joined the other", async () => {
  const lock = (...packages) =>
    JSON.stringify({
      lockfileVersion: 3,
      packages: Object.fromEntries([
        ["", {}],
        ...packages.map(([path, version]) => [`node_modules/${path}`, { version }]),
      ]),
    });
  const workflow = (...actions) =>
    `on: push\njobs:\n  a:\n    steps:\n${actions.map((one) => `      - uses: ${one}\n`).join("")}`;
  const kept = [["a", "1.0.0"], ["globals", "14.0.0"], ["ws", "8.2.0"]];
  const { ofType } = await factsFor({
    "package-lock.json": lock(...kept, ["a/node_modules/globals", "11.12.0"], [
      "a/node_modules/ws",
      "8.1.0",
    ]),
    ".github/workflows/ci.yml": workflow("o/cache@v3", "o/cache@v4", "o/setup@v1", "o/setup@v2"),
  }, {
    "package-lock.json": lock(...kept),
    ".github/workflows/ci.yml": workflow("o/cache@v4", "o/setup@v2", "o/setup@v2"),
  });
  assert.deepEqual(ofType("dependency", "name", "from", "to"), ["o/setup v1 v2", "ws 8.1.0 8.2.0"]);
});
