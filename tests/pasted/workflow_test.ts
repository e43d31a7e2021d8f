/** Runs the example workflow's own steps, on a clone made as CI makes one. */
import assert from "node:assert/strict";
import { parse } from "yaml";
import { copyOfSkill, exec, read } from "../support/cli.ts";
import { Repo } from "../support/repo.ts";

const { env, steps } = parse(read("examples/diff-recap.workflow.yml")).jobs.recap;

/** Stands in for GitHub: the description is a file. */
const GH = `#!/bin/sh
case "$2" in view) cat "$DESCRIPTION";; edit) cp "$5" "$DESCRIPTION";; esac`;

Deno.test("the workflow writes a recap, verifies it, refreshes it, and fails on an edit", async () => {
  using origin = await Repo.create();
  copyOfSkill(origin.path(env.SKILL));
  await origin.commit();
  await origin.git("switch", "-qc", "$(touch${IFS}pwned)");
  await origin.commit({ "a.ts": "a\n" });
  await origin.git("switch", "-q", "main");
  const base = await origin.commit({ "later.ts": "later\n" });
  await origin.git("switch", "-q", "-");

  const description = `${origin.root}/description`;
  const mine = 'Mine: $(touch pwned) `touch pwned` "\r\n';
  origin.write({ "../description": mine, "../bin/gh": GH });
  Deno.chmodSync(`${origin.root}/bin/gh`, 0o755);

  async function job(canEdit = true) {
    using runner = await origin.clone();
    const head = await origin.git("rev-parse", "HEAD");
    await runner.git("switch", "-q", "--detach", base);
    await runner.git("merge", "-q", "--no-ff", head);
    const variables = {
      ...env,
      BASE: base,
      HEAD: head,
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
  assert.match(Deno.readTextFileSync(`${origin.root}/summary`), /## 1 file/);
  assert.equal(await job(), "0 ");
  assert.ok(text().startsWith(mine) && text().includes("## 1 file · +1 / −0"));
  assert.equal(await job(), "0 matches");
  await origin.commit({ "b.ts": "b\n" });
  assert.equal(await job(), "0 stale");
  assert.match(text(), /## 2 files/);
  Deno.writeTextFileSync(description, text().replace("b.ts", "c.ts"));
  assert.equal(await job(), "1 edited");
});
