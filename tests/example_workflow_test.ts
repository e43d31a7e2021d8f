/** Runs the example workflow's own steps, on a clone made as CI makes one. */
import assert from "node:assert/strict";
import $ from "dax";
import { parse } from "yaml";
import { copyOfSkill, exec, read } from "./support/cli.ts";
import { lines, Repo } from "./support/repo.ts";

const workflow = parse(read("examples/diff-recap.workflow.yml"));
const { env, steps, if: condition } = workflow.jobs.recap;

// The stand-in for `gh --jq` is jq itself.
const ignore = !await $.which("jq");

const BOT = { login: "github-actions[bot]" };
const NEW_PACKAGE = { "package.json": '{"dependencies":{"zod":"1.0.0"}}\n' };

/** A pull request whose branch name and description would run a command, if a shell saw them. */
async function pullRequest() {
  const origin = await Repo.create({ ".gitattributes": ".claude export-ignore\n" });
  await origin.git("switch", "-qc", "adopt");
  copyOfSkill(origin.path(env.SKILL));
  await origin.commit({ "package.json": "{}\n" });
  await origin.git("switch", "-qC", "main");
  const base = await origin.commit({ "later.txt": "later\n" });
  await origin.git("switch", "-qc", "$(touch${IFS}pwned)", "HEAD~");
  origin.write({ "../bin/gh": read("tests/support/gh.sh") });
  Deno.chmodSync(`${origin.root}/bin/gh`, 0o755);
  return Object.assign(origin, {
    base,
    comments: [],
    body: 'Mine: $(touch pwned) `touch x` "\r\n',
  });
}

/** Runs the job to its first failing step, and tells what it did. */
async function job(pull, variables = {}) {
  using runner = await pull.clone();
  const newest = await pull.git("rev-parse", "HEAD");
  const all = {
    ...env,
    BASE: pull.base,
    HEAD: newest,
    NUMBER: "7",
    CAN_COMMENT: "true",
    GITHUB_REPOSITORY: "garden/orchard",
    GITHUB_STEP_SUMMARY: `${runner.root}/summary`,
    RUNNER_TEMP: runner.root,
    HUB: runner.root,
    PATH: `${pull.root}/bin:${Deno.env.get("PATH")}`,
    ...variables,
  };
  await runner.git("switch", "-q", "--detach", all.HEAD);
  runner.write({
    "../pull.json": JSON.stringify({ head: { sha: newest }, body: pull.body }),
    "../comments.json": JSON.stringify(pull.comments),
    "../writes": "",
    "../summary": "",
  });
  const holds = {
    "env.CAN_COMMENT == 'true'": all.CAN_COMMENT === "true",
    "env.CAN_COMMENT != 'true'": all.CAN_COMMENT !== "true",
  };
  let result;
  for (const { run } of steps.filter((step) => step.run && (!step.if || holds[step.if]))) {
    assert.doesNotMatch(run, /\$\{\{/);
    result = await exec("bash", ["-ec", run], { cwd: runner.dir, env: all });
    if (result.code !== 0) break;
  }
  assert.equal(await runner.git("status", "--porcelain"), "");
  const text = (name) => Deno.readTextFileSync(`${runner.root}/${name}`);
  pull.comments = JSON.parse(text("comments.json"));
  return { ...result, did: `${result.code} ${text("writes")}`.trim(), summary: text("summary") };
}

Deno.test("the workflow keeps one comment up to date, and only its own", { ignore }, async () => {
  using pull = await pullRequest();
  await pull.commit({ "notes.txt": lines(3) });
  assert.equal((await job(pull)).did, "0");

  const older = await pull.commit(NEW_PACKAGE);
  assert.equal((await job(pull)).did, "0 POST issues/7/comments");
  const [own] = pull.comments;
  assert.match(own.body, /^- .*zod/m);

  const others = [
    { id: 1, user: { login: "copier" }, body: own.body },
    { id: 2, user: BOT, body: `Another workflow quotes it:\n${own.body}` },
    ...Array.from({ length: 120 }, (_, at) => ({ id: at + 3, user: null, body: "+1" })),
  ];
  pull.comments = [...others, { ...own, body: `${own.body}\nA maintainer's remark.` }];
  assert.match((await job(pull)).did, /^0 PATCH/);
  assert.equal((await job(pull)).did, "0");

  // With the package gone there would be nothing to post, but the comment must not go on naming it.
  await pull.commit({ "package.json": "{}\n" });
  assert.equal((await job(pull, { OUTAGE: "GET issues/7/comments" })).did, "1");
  assert.equal((await job(pull)).did, `0 PATCH issues/comments/${own.id}`);
  assert.deepEqual(pull.comments.slice(0, -1), others);
  assert.match(pull.comments.at(-1).body, /^(?![^]*zod)[^]*notes\.txt[^]*A maintainer's remark/);

  assert.equal((await job(pull, { HEAD: older })).did, "0");
});

Deno.test("a recap with no list is posted where it spares lines", { ignore }, async () => {
  using pull = await pullRequest();
  await pull.commit({ "app.min.js": lines(3), "notes.txt": "one\n" });
  assert.equal((await job(pull)).did, "0 POST issues/7/comments");
  assert.doesNotMatch(pull.comments[0].body, /^- /m);
});

Deno.test("a fork's recap goes to the summary, and an edited one fails", { ignore }, async () => {
  using pull = await pullRequest();
  const fork = () => job(pull, { CAN_COMMENT: "false" });
  await pull.commit(NEW_PACKAGE);
  const { did, summary } = await fork();
  assert.deepEqual([did, /^- .*zod/m.test(summary)], ["0", true]);

  pull.body += `\n${summary}`;
  assert.match((await fork()).stdout, /^matches/);
  await pull.commit({ "notes.txt": "one\n" });
  const stale = await fork();
  assert.deepEqual([stale.did, /^::warning::/m.test(stale.stdout)], ["0", true]);
  pull.body = pull.body.replaceAll("+1", "+2");
  const edited = await job(pull);
  assert.deepEqual([edited.did, edited.stdout.slice(0, 6)], ["1 POST issues/7/comments", "edited"]);
});

Deno.test(
  "the pull request that adds the tool is recapped by its own copy",
  { ignore },
  async () => {
    using pull = await pullRequest();
    pull.base = await pull.git("rev-parse", "HEAD~");
    assert.match((await job(pull, { CAN_COMMENT: "false" })).summary, /`mod\.ts`/);
  },
);

Deno.test("the workflow takes the head commit, of an open pull request, and cancels no other's", () => {
  assert.equal(steps[0].with.ref, env.HEAD);
  assert.equal(condition, "github.event.pull_request.state == 'open'");
  assert.ok(workflow.concurrency.group.includes(env.HEAD));
});
