import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { cli } from "../support/cli.ts";
import { COMMIT, manyFiles, Repo, STAGED, WORKTREE } from "../support/repo.ts";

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
    "lib/core.ts": core(1),
    "app.ts": 'import "lib";',
  });
  await repo.commit({ "lib/core.ts": core(2) });
  assert.match((await blastOf(repo)).notes.join(), /package in lib\/ by 1 file/);
});

Deno.test("every face has it apart from git's counts: most used first, tests apart, long lists cut", async () => {
  using repo = await Repo.create({
    "core.ts": core(1),
    ...manyFiles(14, (at) => `user${at}.ts`, () => IMPORT),
    "app.ts": 'import "./user7";',
    "core.test.ts": IMPORT,
  });
  await repo.commit({ "core.ts": core(2) });
  const face = async (format, budget) =>
    (await repo.recap({ range: COMMIT, blast: true, format, budget })).output;

  const twin = await face("text");
  assert.match(
    twin,
    /core\.ts [^]*not attested by git\nImporters \(14\)\n {2}· user7\.ts: imports core\.ts\n/,
  );
  assert.match(twin, /· and 4 more\nTests that import the change \(1\)\n {2}· core\.test\.ts/);
  assert.match(twin, /core\.ts: run is used by core\.test\.ts, .* and 12 more/);
  for (const format of ["markdown", "svg", "yon"]) {
    assert.match(await face(format), /not attested by git[^]*user7\.ts/, format);
  }
  const tight = await face("markdown", 1000);
  assert.ok(Buffer.byteLength(tight) <= 1000 && tight.includes("Importers (14)"));
  for (const stdin of [twin, tight, await face("markdown"), await face("yon")]) {
    assert.match((await cli(repo, ["verify", "-"], { stdin })).stdout, /^matches/);
  }
});

Deno.test("importers are sought only with --blast", async () => {
  using repo = await Repo.create({ "core.ts": core(1) });
  repo.write({ "core.ts": core(2) });
  assert.match((await cli(repo, ["brief"])).stdout, /^│~ core\.ts .* change run$/m);
  assert.match((await cli(repo, ["--blast"])).stdout, /change run[^]*no importers were found/);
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

Deno.test("a partial clone's missing sources are an error, not an empty list", async () => {
  using origin = await Repo.create({ "user.ts": IMPORT });
  await origin.commit({ "core.ts": core(1) });
  await origin.commit({ "user.ts": null });
  await origin.git("config", "uploadpack.allowFilter", "true");
  using repo = await origin.clone("--filter=blob:none");
  await assert.rejects(blastOf(repo, { kind: "commit", rev: "HEAD~1" }), /partial clone|lacks/);
});
