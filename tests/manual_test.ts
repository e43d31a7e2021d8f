/** What the README and the manual show must be true. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { FLAGS } from "../references/lib/cli/flags.ts";
import { cli, exec, GATE, MOD, read, ROOT } from "./support/cli.ts";
import { BRANCH } from "./support/repo.ts";
import { storyRepo } from "./support/story.ts";

const MANUAL = [...Deno.readDirSync(`${ROOT}references`)]
  .filter(({ name }) => name.endsWith(".md"))
  .map(({ name }) => `references/${name}`);

const blocks = (page, language) =>
  [...read(page).matchAll(RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, "gm"))].map(([, code]) =>
    code
  );

/** The hosts' clients are stood in for by scripts that give a description and take one back. */
const COMMANDS = {
  "diff-recap": `exec '${Deno.execPath()}' run -qA '${MOD}' "$@"`,
  "diff-recap-check": `exec node '${GATE.replace(".mjs", "")}' "$@"`,
  "gh": `case "$*" in
    "pr view --json body -q .body") echo Mine;;
    "pr view --json baseRefName -q .baseRefName") echo parent;;
    "pr view --json number -q .number") echo 7;;
    "api -X PATCH repos/{owner}/{repo}/pulls/7 -F body=@- --silent") grep "range: branch origin/parent";;
    *) exit 1;;
  esac`,
  "jq": `case $2 in .target_branch) echo parent;; *) echo Mine;; esac`,
  "glab": `case $2 in
    view) echo {};;
    update) echo "$4" | grep "range: branch origin/parent";;
  esac`,
};

// Other blocks marked `bash` install or develop the product. install_test.ts and CI cover those.
const scriptsIn = (page) => [
  ...blocks(page, "sh"),
  ...blocks(page, "bash").filter((script) => script.startsWith("old=")),
];

for (const page of ["README.md", ...MANUAL].filter((page) => scriptsIn(page).length > 0)) {
  Deno.test(`the commands in ${page} run`, async () => {
    using repo = await storyRepo();
    for (const [name, script] of Object.entries(COMMANDS)) {
      repo.write({ [`../bin/${name}`]: `#!/bin/sh\n${script}\n` });
      Deno.chmodSync(`${repo.root}/bin/${name}`, 0o755);
    }
    await repo.git("update-ref", "refs/remotes/origin/parent", "main");
    repo.write({
      "../.claude/aria-knowledge.local.md": "---\nprojects_list: orchard:~/orchard\n---",
      "description.md": (await repo.recap({ range: BRANCH, format: "markdown" })).output,
      "recap.yon": read("examples/diff-recap.example.yon"),
      "recap.numstat": read("examples/diff-recap.numstat"),
    });
    const env = { HOME: repo.root, PATH: `${repo.root}/bin:${Deno.env.get("PATH")}` };
    for (const script of scriptsIn(page)) {
      // `set -e` does not stop at a failure inside an `&&` list.
      const strict = script.replace(/&&.*$/gm, "$& || exit 1");
      const { code, stdout, stderr } = await exec("bash", ["-ec", strict], { cwd: repo.dir, env });
      assert.deepEqual([code, stderr.replace(/^diff-recap: to .*\n/gm, "")], [0, ""], script);
      assert.notEqual(stdout, "", script);
    }
  });
}

Deno.test("no example that a model may copy has a form that Claude Code asks about", async () => {
  using repo = await storyRepo();
  const { stdout: brief } = await cli(repo, ["brief", "branch"]);
  const examples = ["README.md", "SKILL.md", ...MANUAL]
    .flatMap((page) => [...blocks(page, "sh"), ...blocks(page, "yaml")]);
  assert.ok(examples.length > 10);
  for (const example of [...examples, brief.slice(brief.search(/^digest:/m))]) {
    assert.doesNotMatch(
      example.replace(/\$\{CLAUDE_SKILL_DIR\}|^description: \|/gm, ""),
      /[{|>]|\\$|\$\(/m,
    );
  }
});

Deno.test("the manual's labels file is accepted", async () => {
  using repo = await storyRepo();
  const [labels] = blocks("references/labels.md", "yaml");
  assert.match((await repo.recap({ range: BRANCH, labels })).output, /new token bucket/);
});

Deno.test("the README lists every page", () => {
  const readme = read("README.md");
  for (const page of MANUAL) assert.ok(readme.includes(`](${page})`), page);
});

Deno.test("every link leads to a file, and every flag is in the manual", () => {
  for (const page of ["README.md", "SKILL.md", ...MANUAL]) {
    for (const [, target] of read(page).matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(existsSync(join(ROOT, dirname(page), target)), `${page}: ${target}`);
    }
  }
  const page = read("references/command-line.md");
  for (const flag of Object.keys(FLAGS)) assert.match(page, RegExp(`--${flag}\\b`));
});
