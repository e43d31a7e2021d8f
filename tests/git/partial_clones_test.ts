/** A clone that has the changed files, and lacks others, says less and never anything false. */
import assert from "node:assert/strict";
import { into } from "../support/into.ts";
import { inProcess } from "../support/protocol.ts";
import { lines, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const RANGE = { kind: "between", from: "HEAD~2", to: "HEAD~" };

/** The last commit deletes `unchanged`, so the clone never fetches it. */
async function cloneWithout(unchanged, before, after, filter = "blob:none") {
  const origin = await Repo.create({ ...unchanged, ...before });
  await origin.commit(after);
  await origin.commit(Object.fromEntries(Object.keys(unchanged).map((path) => [path, null])));
  await origin.git("config", "uploadpack.allowFilter", "true");
  const clone = await origin.clone(`--filter=${filter}`);
  await clone.git("diff", "HEAD~2", "HEAD~");
  return [origin, clone];
}

const factsOf = ({ data }) => data.facts.map(({ text }) => text);
const needing = (...names) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "1"])) }, null, 2);

/** What is missing, and the two sides of a change whose facts depend on it. */
const KINDS = {
  "package.json": [
    { "package.json": '{"private":true}' },
    { "a.ts": "export function a() {}\nexport function b() {}\n" },
    { "a.ts": "export function a() {}\n" },
  ],
  "src/lib.rs": [
    { "src/lib.rs": "mod a;\n" },
    { "src/a.rs": "pub fn a() {}\npub fn b() {}\n" },
    { "src/a.rs": "pub fn a() {}\n" },
  ],
  "b/package.json": [
    { "b/package.json": needing("left-pad") },
    { "package.json": needing("left-pad", "z") },
    { "package.json": needing("z") },
  ],
  "migrations/1.sql": [
    { "migrations/1.sql": "CREATE TABLE a (x int, y int);\n" },
    {},
    { "migrations/2.sql": "CREATE TABLE b (x int);\nDROP TABLE a;\nALTER TABLE b RENAME TO a;\n" },
  ],
};

for (const [path, [unchanged, before, after]] of Object.entries(KINDS)) {
  Deno.test(`a missing ${path} costs only the facts that depend on it`, async () => {
    const repos = await cloneWithout(
      unchanged,
      { ...before, "a.test.ts": 'it("stays", f);\nit("goes", g);\n' },
      { ...after, "a.test.ts": 'it("stays", f);\n' },
      path.endsWith(".rs") ? "tree:0" : "blob:none",
    );
    using origin = repos[0], clone = repos[1];
    const untouched = clone.snapshot();
    const [whole, part] = await Promise.all(repos.map((repo) => repo.recap({ range: RANGE })));
    assert.deepEqual(clone.snapshot(), untouched);
    assert.match(part.output, new RegExp(`^partial: .* lacks ${path}$`, "m"));
    assert.equal(part.data.gate_status, "partial");
    assert.match(factsOf(part).join(), /removes the test `goes`/);
    for (const fact of factsOf(part)) {
      if (path.endsWith(".sql")) assert.doesNotMatch(fact, /a\.y/);
      else assert.ok(factsOf(whole).includes(fact), fact);
    }
    assert.equal((await origin.recap({ range: RANGE })).data.gate_status, "clean");
  });
}

Deno.test("missing attributes hide nothing, and those of other folders are not asked for", async () => {
  const repos = await cloneWithout(
    { "kept/.gitattributes": "* -linguist-generated\n", "other/.gitattributes": "* text\n" },
    { ".gitattributes": "*.txt linguist-generated\n", "kept/a.txt": lines(1) },
    { "kept/a.txt": lines(3) },
  );
  using _ = repos[0], clone = repos[1];
  const { data } = await clone.recap({ range: RANGE });
  assert.equal(data.files[0].lines.read, 2);
  assert.match(data.gaps.join(), /lacks kept\/\.gitattributes$/);
});

Deno.test("a treeless clone's filter leaves out the commits that it cannot place", async () => {
  using origin = await Repo.create({ "src/a.txt": "1\n" });
  for (const text of ["2\n", "3\n"]) await origin.commit({ "src/a.txt": text }, "feat!: more");
  await origin.git("config", "uploadpack.allowFilter", "true");
  using clone = await origin.clone("--filter=tree:0");
  await clone.git("diff", "HEAD~2", "HEAD");
  const { data } = await clone.recap({ range: { ...RANGE, to: "HEAD" }, paths: ["src"] });
  assert.equal(data.totals.added, 1);
  assert.match(data.gaps.join(), /lacks the files of some commits/);
});

Deno.test("an overlay without its importers has the changed files, and a warning", async () => {
  const repos = await cloneWithout({ "b.ts": 'import "./a.ts";\n' }, {}, { "a.ts": "f();\n" });
  using _ = repos[0], clone = repos[1];
  const { code, stdout, stderr } = await inProcess(clone, ["overlay", "HEAD~2..HEAD~"]);
  assert.equal(code, 0);
  assert.deepEqual(JSON.parse(stdout).changedFiles, ["a.ts"]);
  assert.match(stderr, /partial: .* lacks files that the blast radius needs/);
});

Deno.test("--last-seen says how to fetch what its replay lacks, and then works", async () => {
  using origin = await Repo.create({ "a.txt": lines(9) });
  await origin.git("config", "uploadpack.allowFilter", "true");
  await origin.git("switch", "-qc", "seen");
  await origin.commit({ "a.txt": `mine\n${lines(9)}` });
  await origin.git("switch", "-q", "main");
  await origin.commit({ "a.txt": `${lines(9)}theirs\n` });
  await origin.git("switch", "-qc", "topic");
  await origin.commit({ "a.txt": `amended\n${lines(9)}theirs\n` });
  using clone = await origin.clone("--filter=blob:none");
  const range = { kind: "branch", base: "origin/main", lastSeen: "origin/seen" };
  const { message } = await clone.recap({ range }).catch((error) => error);
  for (const call of message.match(/(?<=git )(?:log -p|diff) \S+/g)) {
    await clone.git(call.split(" "));
  }
  assert.deepEqual(await clone.rows(range), ["M a.txt +1 -1"]);
});

Deno.test("a recap is not called edited because one of two clones lacks a file", async () => {
  const repos = await cloneWithout(...KINDS["b/package.json"]);
  using origin = repos[0], clone = repos[1];
  for (const format of ["text", "markdown", "yon"]) {
    for (const [maker, checker] of [[origin, clone], [clone, origin]]) {
      const { output } = await maker.recap({ range: RANGE, format });
      assert.match(await verify(checker, output), /^(?:matches|stale)/);
    }
  }
});

Deno.test("a recap whose commits' files were never fetched is stale, and is refreshed", async () => {
  using origin = await Repo.create({ "a.txt": "1\n" });
  await origin.git("config", "uploadpack.allowFilter", "true");
  await origin.git("switch", "-qc", "topic");
  await origin.commit({ "a.txt": "2\n" });
  const { text } = await into(origin, "");
  await origin.commit({ "a.txt": "3\n4\n" });
  await origin.git("switch", "-q", "main");
  using clone = await origin.clone("--filter=blob:none", "--branch=topic");
  await clone.git("diff", "origin/main...");
  assert.match(await verify(clone, text), /^stale/);
  assert.match((await into(clone, text)).text, /\+2 \/ −1/);
});
