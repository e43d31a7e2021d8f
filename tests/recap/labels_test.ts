import assert from "node:assert/strict";
import { statedCount } from "../../references/lib/recap/apply_labels.ts";
import { cli } from "../support/cli.ts";
import { inProcess } from "../support/protocol.ts";
import { BRANCH, COMMIT, lines, Repo } from "../support/repo.ts";
import { storyRepo } from "../support/story.ts";

const words = ({ data }) =>
  data.files.map(({ path, group, label }) => `${path}: ${group}, ${label}`);

Deno.test("rules give every file a group and say what happened to it", async () => {
  using repo = await Repo.create({
    "src/a.ts": lines(9, "a"),
    "src/b.ts": lines(9, "b"),
    "src/c.ts": lines(9, "c"),
    "package.json": "{}\n",
    "CHANGELOG.md": lines(2),
    "old.css": "a {}\n",
  });
  await repo.commit({
    "src/a.ts": lines(8, "a"),
    "src/b.ts": null,
    "lib/b.ts": lines(9, "b"),
    "src/c.ts": null,
    "src/d.ts": lines(10, "c"),
    "package.json": "[]\n",
    "CHANGELOG.md": lines(3),
    "old.css": null,
    "src/a.test.ts": lines(2, "test"),
  });
  assert.deepEqual(words(await repo.recap({ range: COMMIT })), [
    "CHANGELOG.md: docs, `line 0 line line 1 line` → `line 0 line line 1 line line 2 line`",
    "lib/b.ts: source, moved",
    "old.css: source, code deleted",
    "package.json: config, file edited",
    "src/a.test.ts: tests, new test code",
    "src/a.ts: source, removes `a 8 a`",
    "src/d.ts: source, adds `c 9 c`",
  ]);
});

Deno.test("a labels file lays words over the rules', and changes no number", async () => {
  using repo = await storyRepo();
  const plain = await repo.recap({ range: BRANCH });
  const labelled = await repo.recap({
    range: BRANCH,
    labels: `
      summary: Clients are limited.
      groups: {docs: what users read, core: the limiter}
      files:
        src/limit.ts: {group: core, label: token bucket}
        src/server.ts: {group: core}`,
  });
  const ruleLabel = (path) => plain.data.files.find((file) => file.path === path).label;
  assert.deepEqual(words(labelled), [
    `README.md: docs, ${ruleLabel("README.md")}`,
    "src/limit.ts: core, token bucket",
    `src/server.ts: core, ${ruleLabel("src/server.ts")}`,
    "tests/limit_test.ts: tests, new test code",
  ]);
  assert.deepEqual(labelled.data.groups.map(({ name }) => name), ["docs", "core", "tests"]);
  assert.deepEqual(labelled.data.totals, plain.data.totals);
  assert.deepEqual(labelled.data.kinds, plain.data.kinds);
  assert.match(labelled.output, /^\*\*Clients are limited\.\*\*$/m);
});

Deno.test("the trailer says who wrote which words", async () => {
  using repo = await storyRepo();
  const twin = async (labels) => (await repo.recap({ range: BRANCH, labels })).output;
  assert.match(await twin(), /· labels from rules ·/);
  assert.match(await twin(""), /· labels from rules ·/);
  assert.match(await twin({ summary: "Limits." }), /from rules, other words from a labels file ·/);
  assert.match(await twin({ files: { "**": "limits" } }), /· labels from a labels file ·/);

  const mixed = await twin({ files: { "README.md": "limits" } });
  assert.match(mixed, /labels from a labels file \(° from rules\)/);
  assert.match(mixed, /new code° [^]* limits +◆/);
});

Deno.test("a described group with no file is left out, with a warning", async () => {
  using repo = await storyRepo();
  const { output, warnings } = await repo.recap({ range: BRANCH, labels: "groups: {ui: buttons}" });
  assert.doesNotMatch(output, /buttons/);
  assert.match(warnings.join(), /no file is in the group "ui"/);
});

Deno.test("folders and globs label many files; a path wins, then the narrower pattern", async () => {
  const paths = ["a.md", "app/(shop)/[id]/page.tsx", "app/.hidden/x.ts", "docs/b.md", "docs/c.md"];
  using repo = await Repo.create(Object.fromEntries(paths.map((path) => [path, path])));
  const labelled = async (files) =>
    (await repo.recap({ range: COMMIT, labels: { files } })).data.files
      .map(({ label, label_source }) => label_source === "rule" ? "-" : label).join(" ");

  assert.equal(await labelled({ "docs": "d", "./app/": "a" }), "- a a d d");
  assert.equal(await labelled({ "docs/b.md": "b", "*.md": "m", "**": "all" }), "m all all b m");
  assert.equal(await labelled({ "**": "all", "docs/*": "d" }), "all all all d d");
  assert.equal(await labelled({ "app/(shop)/[id]/*": "p", "**/*.{ts,js}": "t" }), "- p t - -");
  assert.equal(await labelled({ [paths[1]]: "page", "a.md": "" }), "- page - - -");
});

const REFUSED = [
  ["files:\n  README.md: a\n  src/none.ts: b", /line 3: src\/none\.ts is not in the diff/],
  ["files:\n  limit.ts: a", /line 2: .*did you mean src\/limit\.ts\?/],
  ["files:\n  src\\limit.ts: a", /line 2: .*did you mean src\/limit\.ts\?/],
  ['files:\n  "lib/**": a', /line 2: lib\/\*\* matches no file/],
  ["summary: a\ndigest: 000000", /line 2: digest 000000 is stale/],
  ["summary: a\ntotal: 9", /line 2: unknown key "total"/],
  ["files:\n  README.md:\n    added: 9", /line 3: unknown key "added"/],
  ["files:\n  README.md: {label: one, two}", /line 2: unknown key "two".*needs quotes/],
  ["groups:\n  docs: +3/-1", /line 2: "\+3\/-1" states a count/],
  ['{\n"files": {\n"README.md": "is +12 −3"}}', /line 3: "\+12 −3" states a count/],
  ["files:\n  README.md: a\n  README.md: b", /line 3: README\.md is given twice/],
  ["files:\n  README.md: fixes #12", /line 2: #12 would be lost as a comment/],
  [
    "description: |\n  Waters at dawn.\n\n## Notes\n",
    /line 4: this line would be lost as a comment/,
  ],
  ["files:\n  *.md: a", /line 2: .*in quotes/],
  ["files:\n\tREADME.md: a", /line 2: .*indent with spaces/],
  ["summary: fix: a bug", /line 1: not valid YAML.*in quotes/],
  ["files:\n  - README.md", /line 1: wanted "key: value" entries, found a list/],
  ["summary: &a [*a]", /nested more than 1000 deep/],
  [`summary: [&a b${", *a".repeat(1001)}]`, /more than 1000 aliases/],
];

Deno.test("labels that could lie, or that say more than is read, are refused by line", async () => {
  using repo = await storyRepo();
  for (const [labels, message] of REFUSED) {
    await assert.rejects(repo.recap({ range: BRANCH, labels }), message, labels);
  }
});

Deno.test("a number of lines in a sentence is accepted", async () => {
  using repo = await storyRepo();
  const labels = { summary: "keeps the last 8 lines" };
  assert.match((await repo.recap({ range: BRANCH, labels })).output, /keeps the last 8 lines/);
});

Deno.test("counts of files and lines are told from ordinary numbers", () => {
  const counts =
    `12 files|Update 3 new test files|1 file|a 40-line helper|two lines|1,200 lines|+12 −3
    |2k LOC|dozens of files|10+ files|(+88)|files changed: 4|5 insertions|twenty-one files`;
  const ordinary = `HTTP 429|v2.1|404 file not found|UTF-8 files|ES2015 files|C++17
    |retry 3 times|one line for the pull request|returns -1|UTC+2|413 for large files|v2.1 files`;
  for (const text of counts.split(/\s*\|/)) assert.ok(statedCount(text), text);
  for (const text of ordinary.split(/\s*\|/)) assert.equal(statedCount(text), undefined, text);
});

Deno.test("a labels file as people save it reads like a clean one", async () => {
  using repo = await storyRepo();
  const { digest } = (await repo.recap({ range: BRANCH })).data;
  const clean =
    `digest: ${digest}\nsummary: no\nfiles:\n  README.md: 1e3\n  tests/: {label: cases}\n`;
  const expected = await cli(repo, ["branch", "--labels", "-"], { stdin: clean });
  assert.match(expected.stdout, /^\*\*no\*\*$[^]*README\.md .* 1e3 /m);

  const files = { "README.md": "1e3", "tests/": { label: "cases", group: null } };
  const variants = [
    `\ufeff${clean.replaceAll("\n", "  \r\n\r\n").trimEnd()}`,
    clean.replaceAll("\n", "\r"),
    clean.replace(/^ +|(?<=^[^:\n]*:) /gm, (spaces) => "\xa0".repeat(spaces.length)),
    `\ufeff${JSON.stringify({ summary: "no", files }, null, "\t").replaceAll("\n", "\r\n")}`,
  ];
  for (const variant of variants) {
    repo.write({ "../labels": variant });
    const { stdout, stderr } = await inProcess(repo, ["branch", "--labels", `${repo.root}/labels`]);
    assert.deepEqual([stdout, stderr], [expected.stdout, expected.stderr]);
  }
});

Deno.test("a glob can negate and be anchored, and a real name in brackets is literal", async () => {
  const paths = [
    "app/[...slug]/p.tsx",
    "app/s/p.tsx",
    "bar.md",
    "foo.md",
    "root.ts",
    "src/deep.ts",
  ];
  using repo = await Repo.create(Object.fromEntries(paths.map((path) => [path, path])));
  const globs = {
    "[!f]*.md": "bar.md",
    "[^f]*.md": "bar.md",
    "/*.ts": "root.ts",
    "./*.ts": "root.ts",
    "*.ts": "root.ts src/deep.ts",
    "**/root.ts": "root.ts",
    "app/[...slug]/**": "app/[...slug]/p.tsx",
    "**/[...slug]/*.{ts,tsx}": "app/[...slug]/p.tsx",
    "app/[rs]/p.ts?": "app/s/p.tsx",
    "{src,app/s}/**": "app/s/p.tsx src/deep.ts",
    "src/**/deep.ts": "src/deep.ts",
  };
  for (const [glob, expected] of Object.entries(globs)) {
    const labels = { files: { [glob]: "hit" } };
    const { data } = await repo.recap({ range: COMMIT, labels, countsOnly: true });
    const hits = data.files.filter(({ label }) => label === "hit").map(({ path }) => path);
    assert.equal(hits.join(" "), expected, glob);
  }
});

Deno.test("labels and rows in a code fence are read, and keep their line numbers", async () => {
  using repo = await storyRepo();
  const recap = (labels) => repo.recap({ range: BRANCH, labels });
  assert.equal((await recap("\n```yaml\r\nsummary: a\r\n```\r\n")).data.summary, "a");
  assert.equal((await recap('~~~\n{"summary": "b"}\n~~~')).data.summary, "b");
  await assert.rejects(recap("```\nsummary: a\ntotal: 9\n```"), /line 3: unknown key/);
  const stdin = "```yaml\n- what: water the trees\n```\n";
  assert.match((await cli(repo, ["recap", "--rows", "-"], { stdin })).stdout, /water the trees/);
});

Deno.test("groups that differ only in letter case are one, and lose no word", async () => {
  using repo = await storyRepo();
  const labels = {
    groups: { Core: "the limiter", core: "its wiring", Tests: "cases" },
    files: { "src/limit.ts": { group: "core" }, "src/server.ts": { group: "CORE" } },
  };
  const { data, warnings } = await repo.recap({ range: BRANCH, labels });
  assert.deepEqual(data.groups.map(({ name, summary, files }) => [name, summary, files]), [
    ["Core", "the limiter; its wiring", 2],
    ["Tests", "cases", 1],
    ["docs", undefined, 1],
  ]);
  assert.deepEqual(warnings, []);
});
