import assert from "node:assert/strict";
import * as fc from "fast-check";
import { computeDiffOverlay, loadDiffOverlay, saveDiffOverlay } from "../../mod.ts";
import { cli, read } from "../support/cli.ts";
import { Folder, Repo } from "../support/repo.ts";

const EMPTY = { nodes: [], edges: [] };
const node = (path, name) => ({
  id: name ? `function:${path}:${name}` : `file:${path}`,
  filePath: path,
});
const edge = (source, target) => ({ source: `file:${source}`, target: `file:${target}` });

async function overlay(folder, ...args) {
  const { code, stdout, stderr } = await cli(folder, ["overlay", ...args]);
  assert.equal(code, 0, stderr);
  return { ...JSON.parse(stdout), stderr };
}

Deno.test("an overlay is the changed nodes and their neighbours, either way", () => {
  const ids = fc.nat(11).map(String);
  const edges = fc.array(fc.record({ source: ids, target: ids }));
  const nodes = Array.from(
    { length: 12 },
    (_, at) => ({ id: `${at}`, filePath: at < 10 ? `f${at % 5}` : undefined }),
  );
  fc.assert(
    fc.property(edges, fc.subarray(["f0", "f1", "f2", "new"]), (edges, files) => {
      const { changedNodeIds, affectedNodeIds, changedFiles } = computeDiffOverlay(
        { nodes, edges },
        files,
      );
      const changed = nodes.filter(({ filePath }) => files.includes(filePath)).map(({ id }) => id);
      const touches = (id) =>
        edges.some(({ source, target }) =>
          source === id && changed.includes(target) || target === id && changed.includes(source)
        );
      assert.deepEqual([changedFiles, changedNodeIds], [files, changed]);
      assert.deepEqual(
        affectedNodeIds.toSorted(),
        nodes.map(({ id }) => id).filter((id) => !changed.includes(id) && touches(id)).sort(),
      );
    }),
    { seed: 23, numRuns: 500 },
  );
  assert.equal(computeDiffOverlay(EMPTY, [], "main").baseBranch, "main");
  assert.ok(!("baseBranch" in computeDiffOverlay(EMPTY, [])));
});

Deno.test("no absolute path reaches the disk, and the root is judged by whole segments", () => {
  using app = new Folder("app");
  const files = [
    app.path("src/a.ts"),
    `${app.dir}-old/b.ts`,
    app.path("../c.ts"),
    "C:\\x\\d.ts",
    "e/f.ts",
  ];
  const graph = {
    nodes: [node(files[0], "run"), node(files[1]), {
      id: "endpoint:/api/users",
      filePath: files[4],
    }],
    edges: [],
  };
  saveDiffOverlay(`${app.dir}/`, computeDiffOverlay(graph, files));
  const { changedFiles, changedNodeIds } = loadDiffOverlay(app.dir);
  assert.deepEqual(changedFiles, ["src/a.ts", "b.ts", "c.ts", "d.ts", "e/f.ts"]);
  assert.deepEqual(changedNodeIds, ["function:src/a.ts:run", "file:b.ts", "endpoint:/api/users"]);
});

Deno.test("the old data folder wins wherever it exists, and a failed save leaves nothing", () => {
  using app = new Folder();
  assert.equal(loadDiffOverlay(app.dir), null);
  const saved = computeDiffOverlay(EMPTY, ["a"]);
  app.write({ ".understand-anything/diff-overlay.json/blocked": "" });
  assert.throws(() => saveDiffOverlay(app.dir, saved), /cannot save/);
  assert.equal([...Deno.readDirSync(app.path(".understand-anything"))].length, 1);
  app.write({ ".understand-anything/diff-overlay.json": null });
  saveDiffOverlay(app.dir, saved);
  assert.deepEqual(
    JSON.parse(Deno.readTextFileSync(app.path(".understand-anything/diff-overlay.json"))),
    saved,
  );
});

Deno.test("a stored overlay opens whole, however it was saved; a damaged one is a clear error", () => {
  using app = new Folder();
  const stored = read("tests/stored/diff-overlay-1.json");
  app.write({ ".ua/diff-overlay.json": `\ufeff${stored.replaceAll("\n", "\r\n")}` });
  assert.deepEqual(loadDiffOverlay(app.dir), JSON.parse(stored));
  for (const text of ["", stored.slice(0, 40), "null", stored.replace("changedNodeIds", "x")]) {
    app.write({ ".ua/diff-overlay.json": text });
    assert.throws(() => loadDiffOverlay(app.dir), /diff-overlay\.json is damaged/);
  }
});

Deno.test("with no graph it is built from imports, and only --save writes", async () => {
  using repo = await Repo.create({
    "a.ts": 'import "./b";',
    "b.ts": 'import "./c";',
    "c.ts": 'import "./d";',
    "d.ts": "",
  });
  await repo.git("switch", "-qc", "topic");
  await repo.commit({ "b.ts": 'import "./c";\n' });
  const before = repo.snapshot();
  const printed = await overlay(repo, "branch");
  assert.deepEqual(repo.snapshot(), before);
  assert.deepEqual([printed.baseBranch, printed.changedNodeIds, printed.affectedNodeIds], [
    "main",
    ["file:b.ts"],
    ["file:a.ts", "file:c.ts"],
  ]);
  const { stderr: _, ...saved } = await overlay(repo, "branch", "--save");
  assert.deepEqual(loadDiffOverlay(repo.dir), saved);
  assert.equal(await repo.git("status", "--porcelain", "-uall"), "?? .ua/diff-overlay.json");
});

Deno.test("a project's own graph is used, from its own root, with a warning once it is old", async () => {
  using repo = await Repo.create({
    "web/a.ts": "1",
    "web/old.ts": "moved\n",
    "api.go": "1",
    ".gitignore": ".ua",
  });
  const gitCommitHash = await repo.commit({ "web/a.ts": "2", "api.go": "2" });
  const graph = {
    project: { gitCommitHash },
    nodes: [node("a.ts"), node("a.ts", "run"), node("old.ts"), node("far.ts"), null, { id: 3 }],
    edges: [edge("far.ts", "a.ts"), edge("a.ts", "no-such-node"), "junk"],
  };
  repo.write({ "web/.ua/knowledge-graph.json": `\ufeff${JSON.stringify(graph)}` });
  const web = { dir: repo.path("web") };

  const fresh = await overlay(web, "commit", "--save");
  assert.deepEqual(
    [fresh.changedFiles, fresh.changedNodeIds, fresh.affectedNodeIds, fresh.stderr],
    [
      ["a.ts"],
      ["file:a.ts", "function:a.ts:run"],
      ["file:far.ts"],
      "",
    ],
  );
  assert.deepEqual(loadDiffOverlay(web.dir).changedFiles, ["a.ts"]);

  await repo.commit({ "web/old.ts": null, "web/new.ts": "moved\n" });
  const stale = await overlay(repo, "commit", "--graph", "web/.ua/knowledge-graph.json");
  assert.deepEqual([stale.changedFiles, stale.changedNodeIds], [["old.ts", "new.ts"], [
    "file:old.ts",
  ]]);
  assert.match(stale.stderr, /older than the code.*differs in 1 file/);

  const { code, stderr } = await cli(repo, ["overlay", "--graph", "web/a.ts"]);
  assert.deepEqual([code, /is not a knowledge graph/.test(stderr)], [2, true]);
});
