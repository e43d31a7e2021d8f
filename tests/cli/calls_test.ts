import assert from "node:assert/strict";
import { FLAGS } from "../../references/lib/cli/flags.ts";
import { parseArgs } from "../../references/lib/cli/parse_args.ts";
import { cli, exec, MOD } from "../support/cli.ts";
import { manyFiles, Repo } from "../support/repo.ts";
import { storyRepo } from "../support/story.ts";

const WRONG_WORDS = [
  ["--nope", /unknown option --nope/],
  ["--output=x", /unknown option --output/],
  ["--constructor", /unknown option/],
  ["--format", /--format needs a value/],
  ["--intent --staged", /--intent needs a value/],
  ["--format pdf", /one of text, .*not "pdf"/],
  ["--staged=yes", /takes no value/],
  ["--repo a --repo b", /given twice/],
  ["--staged --untracked", /not both/],
  ["commit --staged", /uncommitted work/],
  ["a..b --untracked", /uncommitted work/],
  ["HEAD src", /unexpected "src".*after --/],
  ["branch main extra", /unexpected "extra"/],
  ["HEAD --range main", /unexpected "HEAD"/],
  ["--range=", /range is empty/],
  ["verify", /needs a file/],
  ["--save", /--save does not go with a diff recap/],
  ["recap push main", /"main" does not go with recap push/],
  ["recap commit --rows -", /--rows does not go with recap commit/],
  ["recap --format svg", /one of text, markdown, json/],
  ["--budget 4k", /number of bytes/],
  ["--labels - --into -", /only one of/],
  ["--under - --into -", /only one of/],
  ["--under a.md", /--under goes with --into/],
  ["--into a.md --format json", /one of markdown, text/],
  ["brief --labels a.yaml", /--labels does not go with brief/],
];

Deno.test("wrong words are refused before git is asked", () => {
  for (const [call, message] of WRONG_WORDS) {
    assert.throws(() => parseArgs(call.split(" ")), message, call);
  }
});

Deno.test("a wrong call is one line on stderr and exit 2", async () => {
  using repo = await storyRepo();
  repo.write({ "../latin.yaml": new Uint8Array([0x61, 0xe4]), "../bad.yaml": "files: [" });
  const calls = [
    [["--nope"], /unknown option/],
    [["no\nsuch\x1b[31m"], /unknown revision "no such<U\+001B>/],
    [["--range=--output=x"], /starts with a dash/],
    [["--repo", "missing"], /missing is not a folder/],
    [["--", ":(nonsense)x"], /Invalid pathspec magic/],
    [["branch", "--labels", "missing"], /labels from missing: No such file/],
    [["branch", "--labels", "src"], /labels from src: Is a directory/],
    [["branch", "--labels", "../latin.yaml"], /not UTF-8/],
    [["branch", "--labels", "../bad.yaml"], /labels, line 1: not valid YAML/],
  ];
  await Promise.all(calls.map(async ([args, message]) => {
    const { code, stdout, stderr } = await cli(repo, args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, /^diff-recap: [^\n]+\n$/);
    assert.match(stderr, message);
  }));
});

Deno.test("--range takes a revision that spells a command", async () => {
  using repo = await storyRepo();
  await repo.git("branch", "commit", "main");
  const { stdout } = await cli(repo, ["--range", "commit"]);
  assert.match(stdout, /^range: --range commit · \w{12}\.\.worktree/m);
});

Deno.test("labels come from standard input, which git does not eat", async () => {
  using repo = await storyRepo();
  const stdin = "files:\n  README.md: tell of the limit\n";
  const { stdout, stderr } = await cli(repo, ["branch", "--labels", "-"], { stdin });
  assert.match(stdout, /README\.md .* tell of the limit/);
  assert.equal(stderr, "diff-recap: to name another base, use branch BASE\n");
});

Deno.test("the environment never chooses the face", async () => {
  using repo = await storyRepo();
  const args = ["branch", "--handler", "human", "--visualize", "--explicit"];
  const { stdout } = await cli(repo, args, { env: { CLAUDECODE: "1" } });
  assert.match(stdout, /^## 4 files/m);
});

Deno.test("a closed pipe ends quietly", async () => {
  using repo = await Repo.create(manyFiles(600, (at) => `file${at}.ts`));
  const script = '"$0" run -A "$1" commit --format json | head -c 1';
  const { code, stdout, stderr } = await exec(
    "bash",
    ["-o", "pipefail", "-c", script, Deno.execPath(), MOD],
    { cwd: repo.dir },
  );
  assert.deepEqual([code, stdout, stderr], [0, "{", ""]);
});

Deno.test("--help names every flag in 80 columns, and --version the version", async () => {
  using repo = await Repo.create();
  const { stdout: help } = await cli(repo, ["-h"]);
  for (const flag of Object.keys(FLAGS)) assert.match(help, RegExp(`--${flag}\\b`));
  assert.deepEqual(help.match(/^.{81,}/gm), null);
  assert.match((await cli(repo, ["--version"])).stdout, /^diff-recap \d+\.\d+\.\d+\n$/);
});
