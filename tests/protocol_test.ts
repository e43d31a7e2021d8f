import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import * as api from "../mod.ts";
import { cli, read, ROOT } from "./support/cli.ts";
import { BRANCH, Folder, Repo, STAGED } from "./support/repo.ts";
import { storyRepo } from "./support/story.ts";

const ALL_FOUR = { handler: "human", runtime: "claude-code", visualize: true, explicit: true };

Deno.test("mod.ts exports little", () => {
  assert.deepEqual(Object.keys(api), [
    "GateRefusal",
    "RecapError",
    "computeDiffOverlay",
    "diffRecap",
    "loadDiffOverlay",
    "saveDiffOverlay",
  ]);
});

Deno.test("an agent gets the record, all four signs get the widget, and the rest the twin", async () => {
  using repo = await storyRepo();
  const face = async (options) => (await repo.recap({ range: BRANCH, ...options })).output;
  const [twin, widget] = [await face({ format: "text" }), await face({ format: "svg" })];

  assert.match(await face({ ...ALL_FOUR, handler: "agent" }), /^(@.*\n)+$/);
  assert.equal(await face(ALL_FOUR), `${widget}\n${twin}`);
  assert.equal(await face({ handler: "agent", format: "text" }), twin);
  assert.equal(await face({}), twin);
  for (const sign of Object.keys(ALL_FOUR)) {
    assert.equal(await face({ ...ALL_FOUR, [sign]: undefined }), twin, sign);
  }
  assert.equal(await face({ ...ALL_FOUR, handler: "robot" }), twin);
  assert.equal(await face({ ...ALL_FOUR, runtime: "elsewhere" }), twin);
});

Deno.test("only a stated intent gives a recap a purpose", async () => {
  using repo = await storyRepo();
  const record = async (intent) =>
    (await repo.recap({ range: BRANCH, format: "yon", intent })).output;
  assert.match(await record(), /purpose="",intent_status=absent/);
  assert.match(await record(" "), /purpose="",intent_status=absent/);
  assert.match(await record("be fair"), /purpose="be fair",intent_status=stated/);
  assert.match((await repo.recap({ range: BRANCH })).output, /^(?![^]*Intent)/);
});

Deno.test("no face holds a path of the machine", async () => {
  using repo = await storyRepo();
  for (const format of ["text", "yon", "svg", "json"]) {
    const { output } = await repo.recap({ range: BRANCH, format, paths: [repo.path("src")] });
    assert.ok(output.includes("src/limit.ts") && !output.includes(repo.root), format);
  }
});

Deno.test("with a faulty writer, no face is shown", async () => {
  using repo = await storyRepo();
  const real = pathToFileURL(`${ROOT}references/lib/faces/record.ts`);
  // The sums still agree, so only git's own bytes can give this writer away.
  repo.write({
    "../faulty.ts": `
      import { writeRecord as honest } from "${real}?real";
      export const writeRecord = (...args) =>
        honest(...args).replace("added:int=88", "added:int=87").replace("added:int=24", "added:int=25");`,
    "../deno.json": JSON.stringify({
      lock: false,
      imports: { ...JSON.parse(read("deno.json")).imports, [real]: "./faulty.ts" },
    }),
  });
  const deno = ["-A", "--config", `${repo.root}/deno.json`];
  for (const format of ["text", "yon", "svg", "json"]) {
    const { code, stdout, stderr } = await cli(repo, ["branch", "--format", format], { deno });
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /added: found 87, expected 88, from git/);
  }
});

Deno.test("with no repository or no git, the card says which, and the run succeeds", async () => {
  using folder = new Folder();
  using repo = await storyRepo();
  for (
    const [{ code, stdout }, cause] of [
      [await cli(folder, []), "not in a git repository"],
      [await cli(repo, [], { env: { PATH: folder.dir } }), "git is not installed"],
    ]
  ) {
    assert.equal(code, 0);
    assert.match(stdout, RegExp(`│  NO DIFF +│\n│.*${cause}[^]*\n→ Next: `));
    assert.ok(stdout.endsWith("Trust: ◌◌◌ · [gate: barren · attested: false]\n"));
  }
  const { output } = await api.diffRecap({ repo: folder.dir, format: "yon" });
  assert.match(
    output,
    /total_files:int=0.*attested:bool=false,gate_status=barren,overall_trust=low/,
  );
});

Deno.test("the card for an empty diff suggests the range that was likely meant", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  const next = async (options) => (await repo.recap(options)).data.no_diff.next;
  assert.match(await next(), /`commit` or `branch`/);
  assert.match(await next({ range: STAGED }), /git add/);
  assert.match(await next({ range: BRANCH }), /branch BASE/);
  assert.match(await next({ paths: ["docs"] }), /paths/);
  assert.match((await repo.recap({ format: "svg" })).output, /<title>Diff recap: NO DIFF</);
});
