/** What the README and the manual show must be true. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { FLAGS } from "../references/lib/cli/flags.ts";
import { cli, exec, GATE, MOD, read, ROOT } from "./support/cli.ts";
import { BRANCH } from "./support/repo.ts";
import { showcaseRepo } from "./support/showcase.ts";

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

/** Each command, with the output that the page shows right below it. */
function sessionsIn(page) {
  const pattern = /^```(sh|bash)\n([^]*?)^```\n(?:\n```text\n([^]*?)^```$)?/gm;
  // Other blocks marked `bash` install or develop the product. install_test.ts and CI cover those.
  return [...read(page).matchAll(pattern)]
    .filter(([, language, script]) => language === "sh" || script.startsWith("old="))
    .map(([, , script, shown = ""]) => ({ script, shown }));
}

/** A page may show part of the output: some lines, each from its start, with any spacing. */
function assertShows(output, shown) {
  const tight = (line) => line.replace(/\s+/g, " ");
  const lines = output.split("\n").map(tight);
  for (const line of shown.split("\n").filter((line) => line !== "…").map(tight)) {
    assert.ok(lines.some((own) => own.startsWith(line)), `${line}\nis not in\n${output}`);
  }
}

Deno.test("the manual's commands run, and print what it shows", async (test) => {
  using repo = await showcaseRepo();
  for (const [name, script] of Object.entries(COMMANDS)) {
    repo.write({ [`../bin/${name}`]: `#!/bin/sh\n${script}\n` });
    Deno.chmodSync(`${repo.root}/bin/${name}`, 0o755);
  }
  await repo.git("update-ref", "refs/remotes/origin/parent", "main");
  repo.write({
    ".git/info/exclude": "*.md\nrecap.*\n.ua\n",
    "comment.md": "",
    "description.md":
      "One busy client could starve the rest. Each now gets `RATE_LIMIT` requests a minute.\n",
    "recap.md": (await repo.recap({ range: BRANCH, format: "markdown" })).output,
    "recap.yon": read("examples/diff-recap.example.yon"),
    "recap.numstat": read("examples/diff-recap.numstat"),
  });
  const env = { HOME: repo.root, PATH: `${repo.root}/bin:${Deno.env.get("PATH")}` };
  for (const page of ["README.md", ...MANUAL].filter((page) => sessionsIn(page).length > 0)) {
    await test.step(page, async () => {
      for (const { script, shown } of sessionsIn(page)) {
        // `set -e` does not stop at a failure inside an `&&` list.
        const strict = script.replace(/&&.*$/gm, "$& || exit 1");
        const { code, stdout, stderr } = await exec("bash", ["-ec", strict], {
          cwd: repo.dir,
          env,
        });
        assert.deepEqual([code, stderr.replace(/^diff-recap: to .*\n/gm, "")], [0, ""], script);
        assert.notEqual(stdout, "", script);
        assertShows(stdout, shown);
      }
    });
  }
});

Deno.test("no example that a model may copy has a form that Claude Code asks about", async () => {
  using repo = await showcaseRepo();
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

Deno.test("the README lists every page", () => {
  const readme = read("README.md");
  for (const page of MANUAL) assert.ok(readme.includes(`](${page})`), page);
});

const anchorsIn = (page) =>
  read(page).match(/(?<=^#+ ).*/gm).map((title) =>
    title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
  );

Deno.test("every link leads somewhere, and every flag is in the manual", () => {
  for (const page of ["README.md", "SKILL.md", ...MANUAL]) {
    for (const [, target, anchor] of read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)) {
      const path = target ? join(dirname(page), target) : page;
      assert.ok(existsSync(ROOT + path), `${page}: ${target}`);
      assert.ok(!anchor || anchorsIn(path).includes(anchor), `${page}: ${target}#${anchor}`);
    }
  }
  const page = read("references/command-line.md");
  for (const flag of Object.keys(FLAGS)) assert.match(page, RegExp(`--${flag}\\b`));
});
