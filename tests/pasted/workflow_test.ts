/** Runs the example workflow's own steps, on a clone made as CI makes one. */
import assert from "node:assert/strict";
import { parse } from "yaml";
import { copyOfSkill, exec, read } from "../support/cli.ts";
import { Repo } from "../support/repo.ts";

const { env, steps, if: condition } = parse(read("examples/diff-recap.workflow.yml")).jobs.recap;

/** Stands in for GitHub: the description is a file. */
const GH = `#!/bin/sh
case "$*" in
  "pr view"*) cat "$DESCRIPTION";;
  "api --silent -X PATCH repos/garden/orchard/pulls/7 -F body=@"*) cp "\${7#body=@}" "$DESCRIPTION";;
  *) exit 1;;
esac`;

Deno.test("the workflow writes a recap, verifies it, refreshes it, and fails on an edit", async () => {
  using origin = await Repo.create({ ".gitattributes": ".claude export-ignore\n" });
  await origin.git("switch", "-qc", "adopt");
  copyOfSkill(origin.path(env.SKILL));
  await origin.commit();
  await origin.git("switch", "-qC", "main");
  await origin.git("switch", "-qc", "$(touch${IFS}pwned)");
  await origin.commit({ "a.ts": "a\n" });
  await origin.git("switch", "-q", "main");
  let base = await origin.commit({ "later.ts": "later\n" });
  await origin.git("switch", "-q", "-");

  const description = `${origin.root}/description`;
  const mine = 'Mine: $(touch pwned) `touch pwned` "\r\n';
  origin.write({ "../description": mine, "../bin/gh": GH });
  Deno.chmodSync(`${origin.root}/bin/gh`, 0o755);

  async function job(canEdit = true) {
    using runner = await origin.clone();
    const head = await origin.git("rev-parse", "HEAD");
    await runner.git("switch", "-q", "--detach", head);
    const variables = {
      ...env,
      BASE: base,
      HEAD: head,
      NUMBER: "7",
      GITHUB_REPOSITORY: "garden/orchard",
      CAN_EDIT: String(canEdit),
      RUNNER_TEMP: runner.root,
      GITHUB_STEP_SUMMARY: `${origin.root}/summary`,
      DESCRIPTION: description,
      PATH: `${origin.root}/bin:${Deno.env.get("PATH")}`,
    };
    let result;
    for (const { run } of steps.filter((step) => step.run)) {
      assert.doesNotMatch(run, /\$\{\{/);
      result = await exec("bash", ["-ec", run], { cwd: runner.dir, env: variables });
      if (result.code !== 0) break;
    }
    assert.equal(await runner.git("status", "--porcelain"), "");
    return `${result.code} ${result.stdout.match(/^\w*/)}`;
  }
  const text = () => Deno.readTextFileSync(description);

  assert.equal(await job(false), "0 ");
  assert.equal(text(), mine);
  assert.match(Deno.readTextFileSync(`${origin.root}/summary`), /^1 file/m);
  assert.equal(await job(), "0 ");
  assert.ok(text().startsWith(mine) && text().includes("\n1 file · +1 / −0"));
  assert.equal(await job(), "0 matches");
  await origin.commit({ "b.ts": "b\n" });
  assert.equal(await job(), "0 stale");
  assert.match(text(), /^2 files/m);
  Deno.writeTextFileSync(description, text().replace("b.ts", "c.ts"));
  assert.equal(await job(), "1 edited");

  // The pull request that adds the tool.
  await origin.git("switch", "-q", "adopt");
  base = await origin.git("rev-parse", "HEAD~1");
  Deno.writeTextFileSync(description, "");
  assert.equal(await job(), "0 ");
  assert.match(text(), /`mod\.ts`/);
});

Deno.test("the workflow checks out the head commit, and skips a closed pull request", () => {
  assert.equal(steps[0].with.ref, env.HEAD);
  assert.equal(condition, "github.event.pull_request.state == 'open'");
});
