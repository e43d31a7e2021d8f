/** With no `--repo`, the repository is the one that git would use. */
import assert from "node:assert/strict";
import { cli, MOD } from "../support/cli.ts";
import { orient } from "../support/orient.ts";
import { lines, Repo } from "../support/repo.ts";

/** A home folder whose files a bare repository tracks, with another repository inside it. */
async function dotfiles() {
  const home = await Repo.create({ ".zshrc": "a\n", "etc/app.ts": "export const a = 1;\n" });
  await home.commit({ ".zshrc": "b\n" }, "tune the shell");
  await home.git("config", "core.bare", "true");
  await home.git("config", "status.showUntrackedFiles", "no");
  Deno.renameSync(home.path(".git"), home.path("../dots"));
  home.write({ "etc/app.ts": "export const a = 2;\n", "diary.txt": "mine\n", "code/a.txt": "a\n" });
  await home.git("init", "-q", "code");
  return Object.assign(home, { env: { GIT_DIR: home.path("../dots"), GIT_WORK_TREE: home.dir } });
}

async function pathsIn(folder, args, options) {
  const { stdout, stderr } = await cli(folder, ["--format", "json", ...args], options);
  assert.equal(stderr, "");
  return JSON.parse(stdout).files.map(({ path }) => path);
}

Deno.test("dotfiles are recapped from any folder, unless --repo names a repository", async () => {
  using home = await dotfiles();
  const { env } = home;
  const relative = { GIT_DIR: "../../dots", GIT_WORK_TREE: ".." };
  for (
    const [args, folder, variables, paths] of [
      [["--blast"], "code", env, ["etc/app.ts"]],
      [["commit"], "..", env, [".zshrc"]],
      [["--", "app.ts"], "etc", relative, ["etc/app.ts"]],
      [["--untracked"], ".", env, ["diary.txt", "etc/app.ts"]],
      [["--untracked", "--repo", "."], "code", env, ["a.txt"]],
    ]
  ) assert.deepEqual(await pathsIn(home, args, { cwd: home.path(folder), env: variables }), paths);

  const { stdout } = await cli(home, [], { env });
  assert.match(stdout, /untracked files were not looked for/);
  assert.doesNotMatch(stdout, /diary/);
  assert.match((await cli(home, ["verify", "-"], { env, stdin: stdout })).stdout, /^matches/);
});

Deno.test("catching up obeys the variables too, but for a project that is named", async () => {
  using home = await dotfiles();
  const options = { cwd: home.path("code"), env: { ...home.env, HOME: home.root, TZ: "UTC" } };
  assert.deepEqual((await orient(home, "project", options)).whats, [
    "tune the shell",
    "1 uncommitted change",
  ]);
  assert.match((await orient(home, "--since 2026-01-01", options)).lines[0], /^tune.* \.zshrc$/);
  assert.equal((await orient(home, "session", options)).rows.length, 1);
  assert.match((await orient(home, "project .", options)).lines.join(), /dirty \| a\.txt$/);
});

Deno.test("a GIT_DIR that leads nowhere is an error, and no other repository's recap", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  const { code, stderr } = await cli(repo, ["commit"], { env: { GIT_DIR: "nowhere" } });
  assert.deepEqual([code, /not a git repository: 'nowhere'/.test(stderr)], [2, true]);
});

Deno.test("a pre-receive hook sees the commits that git has not let in yet", async () => {
  using seed = await Repo.create({ "a.ts": "export const a = 1;\n" });
  using server = await seed.clone("--bare");
  const recap = `'${Deno.execPath()}' run -qA '${MOD}'`;
  server.write({
    "hooks/pre-receive": `#!/bin/sh
      read old new ref
      ${recap} "$old..$new" > ../seen && ${recap} recap "$old..$new" >> ../seen`,
  });
  Deno.chmodSync(server.path("hooks/pre-receive"), 0o755);
  await seed.commit({ "b.txt": lines(3) }, "pushed work");
  await seed.git("push", "-q", server.dir, "main");
  const seen = Deno.readTextFileSync(server.path("../seen"));
  assert.match(seen, /b\.txt +\+3 [^]*1 commit[^]*· b\.txt/);
});
