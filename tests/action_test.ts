/** Runs the action's own step, on a clone made as the example workflow makes one. */
import assert from "node:assert/strict";
import $ from "dax";
import { parse } from "yaml";
import { cli, exec, read, ROOT } from "./support/cli.ts";
import { lines, Repo } from "./support/repo.ts";

const FOLDER = ".github/actions/recap";
const action = parse(read(`${FOLDER}/action.yml`));
const step = action.runs.steps.at(-1);

// The stand-in for `gh --jq` is jq itself.
const ignore = !await $.which("jq");

const BOT = { login: "github-actions[bot]" };
const NEW_PACKAGE = { "package.json": '{"dependencies":{"zod":"1.0.0"}}\n' };
const MINIFIED = { "app.min.js": lines(30), "notes.txt": "one\n" };
const BASE = "$(touch${IFS}pwned)";

const inSight = ({ body }) => body.split("<details")[0];

/** A pull request whose base's name and description would run a command, if a shell saw them. */
async function pullRequest() {
  const origin = await Repo.create({ "package.json": "{}\n" });
  await origin.git("switch", "-qc", BASE);
  await origin.commit({ "later.txt": "later\n" });
  await origin.git("switch", "-qc", "work", "HEAD~");
  origin.write({ "../bin/gh": read("tests/support/gh.sh") });
  Deno.chmodSync(`${origin.root}/bin/gh`, 0o755);
  const body = 'Mine: $(touch pwned) `touch pwned` "\r\n';
  return Object.assign(origin, { state: "open", comments: [], body });
}

/** Runs the step, and tells what it did. */
async function job(pull, { head, token = "may-write", outage = "" } = {}) {
  using runner = await pull.clone();
  const sha = await pull.git("rev-parse", "HEAD");
  await runner.git("switch", "-q", "--detach", head ?? sha);
  runner.write({
    "../pull.json": JSON.stringify({ state: pull.state, head: { sha }, body: pull.body }),
    "../comments.json": JSON.stringify(pull.comments),
    "../writes": "",
    "../summary": "",
  });
  const expressions = {
    "${{ inputs.token }}": token,
    "${{ inputs.login }}": action.inputs.login.default,
    "${{ github.event.pull_request.number }}": "7",
    "${{ github.event.pull_request.head.sha }}": head ?? sha,
  };
  const env = {
    ...Object.fromEntries(Object.entries(step.env).map(([name, own]) => [name, expressions[own]])),
    GITHUB_ACTION_PATH: ROOT + FOLDER,
    GITHUB_BASE_REF: BASE,
    GITHUB_REPOSITORY: "garden/orchard",
    GITHUB_STEP_SUMMARY: `${runner.root}/summary`,
    GITHUB_WORKSPACE: runner.dir,
    RUNNER_TEMP: runner.root,
    HUB: runner.root,
    OUTAGE: outage,
    PATH: `${pull.root}/bin:${Deno.env.get("PATH")}`,
  };
  const result = await exec(step.shell, ["-ec", step.run], { cwd: runner.dir, env });
  assert.equal(await runner.git("status", "--porcelain"), "");
  assert.doesNotMatch(runner.snapshot().join("\n"), /\/pwned /);
  const text = (name) => Deno.readTextFileSync(`${runner.root}/${name}`);
  pull.comments = JSON.parse(text("comments.json"));
  return { ...result, did: `${result.code} ${text("writes")}`.trim(), summary: text("summary") };
}

/** Puts a recap in the description, as its author would. */
async function describe(pull) {
  pull.body = (await cli(pull, ["branch", BASE, "--into", "-"], { stdin: pull.body })).stdout;
}

Deno.test("the action keeps one comment up to date, and only its own", { ignore }, async () => {
  using pull = await pullRequest();
  const older = await pull.commit(NEW_PACKAGE);
  assert.equal((await job(pull)).did, "0 POST issues/7/comments");
  const [own] = pull.comments;
  assert.match(inSight(own), /^Also in this change:\n- .*zod/m);
  assert.doesNotMatch(own.body, /Mine/);

  const others = [
    { id: 1, user: { login: "copier" }, body: own.body },
    { id: 2, user: BOT, body: `Another workflow quotes it:\n${own.body}` },
    ...Array.from({ length: 120 }, (_, at) => ({ id: at + 3, user: null, body: "+1" })),
  ];
  pull.comments = [...others, { ...own, body: `${own.body}\nA maintainer's remark.` }];
  assert.equal((await job(pull)).did, "0");

  // With the package gone there would be nothing to post, but the comment must not go on naming it.
  await pull.commit({ "package.json": "{}\n", "notes.txt": lines(3) });
  assert.equal((await job(pull, { outage: "GET issues/7/comments" })).did, "1");
  assert.equal((await job(pull, { outage: `PATCH issues/comments/${own.id}` })).did, "1");
  assert.equal((await job(pull)).did, `0 PATCH issues/comments/${own.id}`);
  assert.deepEqual(pull.comments.slice(0, -1), others);
  assert.match(pull.comments.at(-1).body, /^(?![^]*zod)[^]*notes\.txt[^]*A maintainer's remark/);

  assert.equal((await job(pull, { head: older })).did, "0");
  await pull.commit(NEW_PACKAGE);
  pull.state = "closed";
  assert.equal((await job(pull)).did, "0");
});

Deno.test("what the description mentions is posted only to spare lines", { ignore }, async () => {
  using pull = await pullRequest();
  await pull.git("merge", "-q", BASE);
  await pull.commit(NEW_PACKAGE);
  pull.body = "Validates with zod.";
  assert.equal((await job(pull)).did, "0");
  await pull.commit(MINIFIED);
  assert.equal((await job(pull)).did, "0 POST issues/7/comments");
  assert.doesNotMatch(inSight(pull.comments[0]), /zod/);
  assert.doesNotMatch(pull.comments[0].body, /later\.txt/);

  [pull.body, pull.comments] = [null, []];
  assert.equal((await job(pull)).did, "0 POST issues/7/comments");
  assert.match(inSight(pull.comments[0]), /lines to read[^]*^- .*zod/m);
});

Deno.test("a recap in the description is verified, and not repeated", { ignore }, async () => {
  using pull = await pullRequest();
  await pull.commit({ ...NEW_PACKAGE, ...MINIFIED });
  await describe(pull);
  const fresh = await job(pull);
  assert.deepEqual([fresh.did, /^matches/m.test(fresh.stdout)], ["0", true]);

  await pull.commit({ "a.test.js": 'it.only("adds up", () => {});\n' });
  const stale = await job(pull);
  assert.equal(stale.did, "0 POST issues/7/comments");
  assert.match(stale.stdout, /^::warning::/m);
  assert.match(inSight(pull.comments[0]), /^(?![^]*zod)[^]*adds up/);

  pull.body = pull.body.replaceAll("+1", "+2");
  const edited = await job(pull);
  assert.deepEqual([edited.did, /^edited/m.test(edited.stdout)], ["1", true]);
});

Deno.test("where the action may not write, the summary has the recap", { ignore }, async () => {
  using pull = await pullRequest();
  await pull.commit(NEW_PACKAGE);
  const { did, stdout, summary } = await job(pull, { token: "read-only" });
  assert.equal(did, "0");
  assert.match(stdout, /^::notice::/m);
  assert.match(summary, /^- .*zod/m);
});

Deno.test("the example gives the action the head's commit, and cancels no other head's run", () => {
  const { jobs: { recap: { steps } }, concurrency } = parse(
    read("examples/diff-recap.workflow.yml"),
  );
  assert.equal(steps[0].with.ref, step.env.HEAD);
  assert.ok(steps[1].uses.includes(`/${FOLDER}@`));
  assert.ok(concurrency.group.includes(step.env.HEAD));
});
