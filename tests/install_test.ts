/** The ways in. Each starts outside the checkout; the package cache is the machine's. */
import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { cli, copyOfSkill, exec, read } from "./support/cli.ts";
import { Folder, Repo } from "./support/repo.ts";
import { storyRepo } from "./support/story.ts";

const DENO = Deno.execPath();

async function assertRecaps(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^(?:## )?4 files · \+155 \/ −7$/m);
  return stderr;
}

const HOSTS = {
  "a Node project": {
    "package.json": '{"dependencies": {"yaml": "1.0.0"}}',
    "node_modules/.keep": "",
  },
  "a Deno workspace": { "deno.json": '{"workspace": ["./app"]}', "app/deno.json": "{}" },
  "a project whose deno.json is broken": { "deno.json": "{" },
};

// The ways share one folder, since Deno compiles the skill anew for each path that it is at.
Deno.test("the skill works however it is installed", async (t) => {
  using host = await storyRepo();
  const skill = host.path(".claude/skills/diff-recap");

  await t.step("the archive holds the skill without its tests, and works unpacked", async () => {
    using source = await Repo.create();
    copyOfSkill(source.dir);
    await source.commit({ "tests/a_test.ts": "" });
    assert.equal((await exec(DENO, ["task", "archive"], { cwd: source.dir })).code, 0);

    const page = read("references/install.md");
    const unpack = page.match(/^mkdir .* tar .*/m)[0].replaceAll("path/to/project", host.dir);
    assert.equal((await exec("sh", ["-c", unpack], { cwd: source.dir })).code, 0);
    assert.ok(existsSync(`${skill}/SKILL.md`));
    assert.ok(!existsSync(`${skill}/tests`));
    host.write({ ".git/info/exclude": "lib/\n*.lock\n" });
    assert.equal(await host.git("ls-files", "--others", "--ignored", "--exclude-standard"), "");
    const confirm = page.match(/^deno run .*mod\.ts commit$/m)[0];
    await assertRecaps(exec("sh", ["-c", confirm], { cwd: host.dir, env: { HOME: host.dir } }));
  });

  for (const [name, files] of Object.entries(HOSTS)) {
    await t.step(`in the skills folder of ${name}, it runs and leaves nothing behind`, async () => {
      await host.git("clean", "-qfdx");
      host.write(files);
      copyOfSkill(skill);
      const before = host.snapshot();
      const args = ["run", "-qA", `${skill}/mod.ts`, "branch", "--blast", "--labels", "-"];
      const stderr = await assertRecaps(exec(DENO, args, { cwd: host.dir, stdin: "summary: a" }));
      assert.match(stderr, /^diff-recap: to name another base.*\n$/);
      assert.deepEqual(host.snapshot(), before);
    });
  }
  await host.git("clean", "-qfdx", "--exclude=/.claude");

  await t.step("installed globally, it is diff-recap and git diff-recap", async () => {
    using home = new Folder();
    const args = ["install", "-g", "-A", "--root", home.dir, "--config", `${skill}/deno.json`];
    const { code, stderr } = await exec(DENO, [...args, "-n", "diff-recap", `${skill}/mod.ts`], {
      cwd: home.dir,
    });
    assert.equal(code, 0, stderr);
    symlinkSync("diff-recap", home.path("bin/git-diff-recap"));

    const env = { PATH: `${home.path("bin")}:${Deno.env.get("PATH")}` };
    await assertRecaps(exec("diff-recap", ["branch"], { cwd: host.path("src"), env }));
    await assertRecaps(exec("git", ["diff-recap", "branch"], { cwd: host.path("src"), env }));
  });

  await t.step("another Deno program imports it through links, as the manual shows", async () => {
    const page = read("references/api.md");
    host.write({
      ".claude/skills/app/deno.json": page.match(/^```json\n([^]*?)^```/m)[1],
      ".claude/skills/app/main.ts": page.match(/^```ts\n([^]*?)^```/m)[1],
    });
    const cwd = host.path(".claude/skills/app");
    await assertRecaps(exec(DENO, ["run", "-A", "main.ts"], { cwd }));
  });
});

Deno.test("the narrow permissions are enough for every command, offline", async () => {
  using repo = await storyRepo();
  repo.write({ "../tmp/.keep": "", "a.py": "def a(): 1\n", "PROGRESS.md": "## a" });
  const env = { TMPDIR: `${repo.root}/tmp` };
  const deno = [
    "--cached-only",
    "--allow-run=git",
    "--allow-env",
    "--allow-read",
    `--allow-write=${env.TMPDIR}`,
  ];
  const stdin = (await cli(repo, ["branch"], { deno, env })).stdout;
  const calls = [
    "--untracked --blast",
    "brief --untracked",
    "verify -",
    "overlay branch",
    "recap project",
  ];
  await Promise.all(calls.map(async (call) => {
    const { code, stderr } = await cli(repo, call.split(" "), { deno, env, stdin });
    assert.deepEqual([code, stderr], [0, ""], call);
  }));
});

Deno.test("the plugin has the skill's name and the product's version", () => {
  const { name, version } = JSON.parse(read(".claude-plugin/plugin.json"));
  assert.deepEqual([name, version], ["diff-recap", JSON.parse(read("deno.json")).version]);
  assert.deepEqual(JSON.parse(read(".claude-plugin/marketplace.json")).plugins, [{
    name,
    source: "./",
  }]);
});

Deno.test("the first run downloads no package that only tests need", () => {
  const [own, forTests] = ["deno.json", "tests/config.json"].map((file) =>
    JSON.parse(read(file)).imports
  );
  const locked = Object.keys(JSON.parse(read("deno.lock")).specifiers);
  for (const [name, specifier] of Object.entries(forTests)) {
    assert.deepEqual([own[name] ?? specifier, locked.includes(specifier)], [
      specifier,
      name in own,
    ]);
  }
});
