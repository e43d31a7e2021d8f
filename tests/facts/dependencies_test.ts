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
    for (const fact of ofType("dependency", "path", "line", "name")) {
      const [path, line, name] = fact.split(" ");
      const text = after[path].split("\n")[line - 1];
      assert.match(text, new RegExp(`\\b${name}\\b|1\\.2\\.0`, "i"));
    }
  });
}

Deno.test("dependencies: each of a lockfile's thousands of steps has its own line", async () => {
  const names = Array.from({ length: 5000 }, (_, at) => `p${at}`);
  const lock = (version) =>
    json({
      packages: Object.fromEntries(names.map((name) => [`node_modules/${name}`, { version }])),
    });
  const { ofType } = await factsFor(...sidesOf({ "package-lock.json": lock }, "1.0.0", "1.2.0"));
  assert.deepEqual(
    ofType("dependency", "name", "line"),
    names.map((name, at) => `${name} ${3 + 3 * at}`),
  );
});
