import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { facesOf, inProcess } from "../support/protocol.ts";
import { COMMIT, manyFiles, Repo, STAGED, WORKTREE } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const IMPORT = 'import { run } from "./core";\n';
const core = (body) => `export function run() { ${body} }\n`;

async function blastOf(repo, range = COMMIT) {
  return (await repo.recap({ range, blast: true })).data.blast;
}

Deno.test("it reads the revision being recapped, and writes nothing", async () => {
  using repo = await Repo.create({ "core.ts": core(1), "a.ts": IMPORT, "b.ts": "", "c.ts": "" });
  await repo.commit({ "core.ts": core(2) });
  await repo.commit({ "a.ts": "", "b.ts": IMPORT });
  repo.write({ "core.ts": core(3) });
  await repo.git("add", "core.ts");
  repo.write({ "b.ts": null, "untracked.ts": IMPORT });

  const before = repo.snapshot();
  const importers = async (range) => (await blastOf(repo, range)).importers.map(({ path }) => path);
  assert.deepEqual(await importers({ kind: "commit", rev: "HEAD~1" }), ["a.ts"]);
  assert.deepEqual(await importers(STAGED), ["b.ts"]);
  assert.deepEqual(await importers(WORKTREE), ["untracked.ts"]);
  assert.deepEqual(repo.snapshot(), before);

  using bare = await repo.clone("--bare");
  assert.equal((await blastOf(bare, { kind: "commit", rev: "HEAD~1" })).importers.length, 1);
});

Deno.test("what could not be analysed is named, and never stops a recap", async () => {
  using repo = await Repo.create({
    "core.ts": core(1),
    "user.ts": IMPORT,
    "huge.ts": IMPORT + "//".repeat(1_100_000),
  });
  await repo.commit({ "core.ts": "export function ((", "a.rb": "", "b.py": "def (:", "c.py": "" });
  const { importers, unanalysed, notes } = await blastOf(repo);
  assert.deepEqual(importers, [{ path: "user.ts", imports: ["core.ts"], test: false }]);
  assert.deepEqual(unanalysed, ["a.rb", "b.py", "core.ts"]);
  assert.match(notes.join(), /not searched.*huge\.ts/);
});

Deno.test("a package that is imported through its build output is pointed out", async () => {
  using repo = await Repo.create({
    "package.json": '{"workspaces": ["lib"]}',
    "lib/package.json": '{"name": "lib", "main": "dist/core.js"}',
    "lib/odd.ts": core(1),
    "app.ts": 'import "lib";',
  });
  await repo.commit({ "lib/odd.ts": core(2) });
  assert.match((await blastOf(repo)).notes.join(), /not followed: imports of lib\//);
});

Deno.test("every face has it apart from git's counts: tests apart, and long lists cut", async () => {
  using repo = await Repo.create({
    "core.ts": core(1),
    ...manyFiles(14, (at) => `user${at}.ts`, () => IMPORT),
    "core.test.ts": IMPORT,
  });
  await repo.commit({ "core.ts": core(2) });
  const face = await facesOf(repo, { range: COMMIT, blast: true });

  const twin = await face("text");
  assert.match(
    twin,
    /core\.ts [^]*not attested by git\nFiles that use what changed \(14\)\n {2}· user0\.ts: uses run\n/,
  );
  assert.match(twin, /· and 4 more\nTests to run \(1\)\n {2}· core\.test\.ts/);
  for (const format of ["markdown", "svg", "yon"]) {
    assert.match(await face(format), /not attested by git[^]*user0\.ts/, format);
  }
  const tight = await face("markdown", 1000);
  assert.ok(Buffer.byteLength(tight) <= 1000 && tight.includes("what changed (14)"));
  for (const text of [twin, tight, await face("markdown"), await face("yon")]) {
    assert.match(await verify(repo, text), /^matches/);
  }
});

Deno.test("importers are sought only with --blast", async () => {
  using repo = await Repo.create({ "core.ts": core(1) });
  repo.write({ "core.ts": core(2) });
  assert.match((await inProcess(repo, ["brief"])).stdout, /^│M core\.ts /m);
  assert.match(
    (await inProcess(repo, ["--blast"])).stdout,
    /export function run[^]*no importers were found/,
  );
  const { data } = await repo.recap();
  assert.deepEqual([data.blast, data.files[0].symbols[0].used_by], [undefined, undefined]);
});

Deno.test("a removed symbol says who still asks for it", async () => {
  using repo = await Repo.create({ "core.ts": core(1), "user.ts": IMPORT });
  repo.write({ "core.ts": "export {};\n" });
  assert.deepEqual((await repo.recap({ blast: true })).data.files[0].symbols, [
    { name: "run", kind: "function", change: "removed", used_by: ["user.ts"] },
  ]);
});

Deno.test("a partial clone's missing sources leave no radius, and not an empty one", async () => {
  using origin = await Repo.create({ "user.ts": IMPORT });
  await origin.commit({ "core.ts": core(1) });
  await origin.commit({ "user.ts": null });
  await origin.git("config", "uploadpack.allowFilter", "true");
  using repo = await origin.clone("--filter=blob:none");
  const { data } = await repo.recap({ range: { kind: "commit", rev: "HEAD~1" }, blast: true });
  assert.equal(data.blast, undefined);
  assert.match(data.gaps.join(), /lacks files that the blast radius needs/);
});

const radiusOf = async (repo) =>
  (await repo.recap({ blast: true })).output.match(/^Blast radius[^]*?\n\n/m)[0];

Deno.test("users of a changed name lead, other importers are a count, and formatting has no radius", async () => {
  const code = (body, gap = "") =>
    `export class Pot {\n  fill() { ${body} }\n}\n\nexport const keep =${gap} 1;\n`;
  using repo = await Repo.create({
    "a.ts": code(1),
    "pot.ts": 'import { Pot } from "./a";',
    "z.ts": 'import { Pot } from "./a";\nnew Pot().fill();',
    "keep.ts": 'import { keep } from "./a";',
  });
  repo.write({ "a.ts": code(2, " ") });
  assert.match(
    await radiusOf(repo),
    /\(2\)\n {2}· z\.ts: uses Pot\.fill\n {2}· pot\.ts: uses Pot\nnote: 1 other importer,/,
  );
  repo.write({ "a.ts": code(1, " ") });
  assert.match(await radiusOf(repo), /git\nnote: 3 importers, naming nothing that changed\n\n$/);
  assert.equal((await blastOf(repo, WORKTREE)).importers.length, 3);
});

Deno.test("a type's new member affects its users, a class's does not, and a default is used whole", async () => {
  const code = (more) =>
    `export interface Size {\n  a: 1;\n${more}}\nexport class Pot {\n  a = 1;\n${more}}\n`;
  using repo = await Repo.create({
    "a.ts": code(""),
    "b.ts": "export default 1;\n",
    "size.ts": 'import type { Size } from "./a";',
    "pot.ts": 'import { Pot } from "./a";',
    "whole.ts": 'import one from "./b";',
  });
  repo.write({ "a.ts": code("  b: 2;\n"), "b.ts": "export default 2;\n" });
  assert.deepEqual((await blastOf(repo, WORKTREE)).users.map(({ path, uses }) => [path, ...uses]), [
    ["whole.ts", "b.ts"],
    ["size.ts", "Size"],
  ]);
});

Deno.test("a name that is gone and still imported comes first, unless something else answers", async () => {
  using repo = await Repo.create({
    "core.ts": `${core(1)}export const moved = 1;\n`,
    "all.ts": 'export * from "./core";\nexport * from "./other";',
    "other.ts": "",
    "lost.ts": 'import { run, moved } from "./all";',
    "a.py": "def f(): 1\ndef g(): 1\n",
    "lost.py": "from a import f, g\n",
  });
  repo.write({
    "core.ts": core(1).replace("export ", ""),
    "other.ts": "export const moved = 1;\n",
    "a.py": "from b import g\n",
  });
  assert.deepEqual((await blastOf(repo, WORKTREE)).dangling_names, [
    { path: "lost.py", name: "f", from: "a.py" },
    { path: "lost.ts", name: "run", from: "core.ts" },
  ]);
  assert.match(await radiusOf(repo), /2 broken imports.*\nImports of a name that is gone/);
});

Deno.test("it never says that there are no importers where it could not see", async () => {
  const utf16 = [0xff, 0xfe, ...Buffer.from(IMPORT, "utf16le")];
  const cases = [
    [{ "a.rb": "a\n" }, {}, /Not analysed \(1\)[^]*could not be seen/],
    [{ "core.ts": core(1) }, { "user.ts": utf16 }, /not UTF-8: user\.ts/],
    [
      { "composables/a.ts": core(1) },
      { "package.json": '{"dependencies": {"nuxt": "4"}}' },
      /nuxt imports by itself/,
    ],
  ];
  for (const [changed, others, words] of cases) {
    using repo = await Repo.create({ ...changed, ...others });
    repo.write(
      Object.fromEntries(Object.entries(changed).map(([path, text]) => [path, `${text}b()\n`])),
    );
    const radius = await radiusOf(repo);
    assert.match(radius, words);
    assert.doesNotMatch(radius, /no importers/);
  }
});

Deno.test("an import of a deleted file is found below one of a changed file", async () => {
  using repo = await Repo.create({
    "core.ts": core(1),
    "gone.ts": "a();",
    "user.ts": `${IMPORT}import "./gone";\n`,
  });
  repo.write({ "core.ts": core(2), "gone.ts": null });
  assert.deepEqual((await blastOf(repo, WORKTREE)).dangling, [{
    path: "user.ts",
    missing: "gone.ts",
  }]);
});

Deno.test("where no test names what changed, those that import its file are to run", async () => {
  using repo = await Repo.create({
    "core.ts": `${core(1)}export const other = 1;\n`,
    "user.ts": IMPORT,
    "core.test.ts": 'import { other } from "./core.ts";\n',
  });
  await repo.commit({ "core.ts": `${core(2)}export const other = 1;\n` });
  const { output } = await repo.recap({ range: COMMIT, blast: true });
  assert.match(output, /user\.ts: uses run\nTests to run \(1\)\n {2}· core\.test\.ts: imports/);
});
