/** What a reader sees without a click, and without scrolling. */
import assert from "node:assert/strict";
import { draw } from "../../references/lib/faces/draw.ts";
import { into, seen } from "../support/into.ts";
import { inProcess, protocol } from "../support/protocol.ts";
import { COMMIT, lines, manyFiles, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

/** Nine settings, and the rest source. */
async function changeOf(count) {
  const path = (at) => at < 9 ? `config/${at}.yaml` : `src/${at}.c`;
  const side = (step) =>
    manyFiles(count, path, (at) => at < 9 ? `limit${at}: ${at + step}\n` : lines(step, `f${at}`));
  const repo = await Repo.create(side(10));
  await repo.commit(side(20), "Raise the limits");
  return repo;
}

/** More facts than the list holds, at long paths, among many files. */
async function fullList() {
  const deep = "packages/a-service/with/a/long/name/";
  const side = (v) => ({
    ...manyFiles(60, (at) => `src/${at}.c`, (at) => lines(v, `f${at}`)),
    [`${deep}package.json`]: JSON.stringify({ dependencies: { a: `${v}.0` } }),
    [`${deep}a.yaml`]: `max: ${v}\n`,
    [`${deep}a.ts`]: v === 1 ? "export class Gone {}\n" : "// @ts-ignore\nf(process.env.PORT);\n",
    [`${deep}a.test.ts`]: v === 1
      ? 'it("a", f);\nit("b", g);\nit("c", h);\n'
      : 'it.skip("a", f);\nit.only("b", g);\n',
  });
  const repo = await Repo.create(side(1));
  await repo.commit(side(2), "Change much");
  return repo;
}

const markdown = async (repo, labels) =>
  (await repo.recap({ range: COMMIT, format: "markdown", labels })).output;
const visible = (page) =>
  seen(page).replace(/(?<=<\/summary>)[^]*<\/details>/, "").split("\n").filter(Boolean);

const LABELS = {
  groups: { limits: "— 3 ways, range: `**` | more", source: "as it was" },
  files: { "config/**": { group: "limits" } },
};
const OPTIONS = { range: "commit" };

Deno.test("past eight rows the table is put away, and the page fits 16 lines", async () => {
  using few = await changeOf(8);
  assert.doesNotMatch(await markdown(few), /<details/);
  using many = await fullList();
  const page = await markdown(many);
  assert.deepEqual(page.match(/<details.*/g), [
    "<details><summary>64 files: 61 source, 1 tests, 2 config</summary>",
  ]);
  assert.equal(page.match(/^\| M /gm).length, 64);
  assert.equal(page.match(/^- /gm).length, 6);
  assert.ok(visible(page).length <= 16);
});

Deno.test("a caption with other figures is an edit", async () => {
  using repo = await changeOf(12);
  const page = await markdown(repo);
  const captions = ["13 files: 4 source, 9 config", "12 files: 9 source, 3 config", "2 files"];
  for (const caption of [...captions, "12 files: 3 source", "only 2 files", "12 files: 12 docs"]) {
    const forged = page.replace("12 files: 3 source, 9 config", caption);
    assert.match(await verify(repo, forged), /^edited/, caption);
  }
  const later = page.replace(/diff-recap [\d.]+/, "diff-recap 9.0.0");
  assert.match(await verify(repo, later.replace("3 source", "3 docs")), /^stale/);
  assert.match(await verify(repo, later.replace("3 source", "4 source")), /^edited/);
});

Deno.test("written groups stay above the table, a line each, through a refresh", async () => {
  using repo = await changeOf(12);
  const { text } = await into(repo, "", { ...OPTIONS, labels: LABELS });
  assert.deepEqual(visible(text).filter((line) => line.startsWith("**")), [
    "**limits** · +9 / −9 · — 3 ways, range: `**` `|` more",
    "**source** · +30 / −0 · as it was",
  ]);
  assert.match(await verify(repo, text), /^matches/);
  assert.match(await verify(repo, text.replace("** · +9", "** · +8")), /^edited/);
  assert.equal((await into(repo, text, OPTIONS)).text, text);
  const asText = await into(repo, text, { ...OPTIONS, flags: ["--format", "text"] });
  assert.equal((await into(repo, asText.text, OPTIONS)).text, text);
});

Deno.test("a group may be given a new name above the table, or in it", async () => {
  using repo = await changeOf(12);
  const { text } = await into(repo, "", { ...OPTIONS, labels: LABELS });
  const groups = { quotas: LABELS.groups.limits, source: LABELS.groups.source };
  const labels = { groups, files: { "config/**": { group: "quotas" } } };
  const { text: expected } = await into(repo, "", { ...OPTIONS, labels });
  for (const place of [/^\*\*limits/m, /(?<=\| )\*\*limits/]) {
    const typed = text.replace(place, "**quotas");
    assert.match(await verify(repo, typed), /^matches/);
    assert.equal((await into(repo, typed, OPTIONS)).text, expected);
  }
});

Deno.test("advice goes to stderr, and what was left out stays on the page", async () => {
  using repo = await changeOf(40);
  repo.write({ "src/9.c": "edited\n", "new.c": "new\n" });
  const { stdout, stderr } = await inProcess(repo, [
    "HEAD~",
    "--format",
    "markdown",
    "--budget",
    "2000",
  ]);
  assert.match(stdout, /note: 1 untracked file not counted: new\.c/);
  assert.doesNotMatch(stdout, /--(?:untracked|format|budget)/);
  assert.match(stderr, /^diff-recap: to count untracked.*\ndiff-recap: to list every file.*\n$/);
  assert.equal((await inProcess(repo, ["HEAD~", "--format", "json"])).stderr, "");
});

Deno.test("a terminal's recap fits its height, with the whole list and the way to the rest", async () => {
  using repo = await fullList();
  const { recap, record } = await protocol.gatedRecap({ repo: repo.dir, range: COMMIT });
  const drawn = async (width, height) =>
    (await draw({ width, height }, recap, record)).output.trimEnd();
  for (const [width, height] of [[100, 48], [80, 22], [60, 22]]) {
    const output = await drawn(width, height);
    const shown = output.split("\n");
    assert.ok(shown.length <= height && shown.every(({ length }) => length <= width), output);
    assert.equal(output.match(/\.(?:yaml|json|ts):\d/g).length, 5, output);
    assert.match(output, /to list every file[^]*range: [^]*gate: clean$/);
  }
  assert.equal((await drawn(80, 3)).match(/^• /gm).length, 6);
  assert.equal(await drawn(100, 500), await drawn(100));
});

Deno.test("lines to read are spoken of only where a fifth can be skipped", async () => {
  for (const [count, isSpoken] of [[4, true], [5, false]]) {
    using repo = await Repo.create({ "a.txt": "" });
    await repo.commit({ "a.txt": lines(count), "yarn.lock": "a\n" });
    const { output } = await repo.recap({ range: COMMIT, format: "markdown" });
    assert.equal(/to read/i.test(output), isSpoken, output);
    assert.match(await verify(repo, output), /^matches/);
    const unsaid = output.replace(/ · \*\*4 lines.*/, "").replace(/(?<=−0\** \|) \**\d\** \|/g, "")
      .replace(" To read |", "").replace("-: | -: |", "-: |");
    assert.match(await verify(repo, unsaid), isSpoken ? /^edited/ : /^matches/);
  }
});

Deno.test("a terminal gives a file one line, and keeps source longest; text fits 120 columns", async () => {
  using repo = await Repo.create({ "a.txt": "" });
  await repo.commit({
    ...manyFiles(12, (at) => `src/some/deep/folder/of/code/part${at}.ts`, (at) => `f(${at});\n`),
    ...manyFiles(12, (at) => `tests/big${at}.txt`, (at) => lines(900, `case${at}`)),
  });
  const labels = { files: { "**": "a label that goes on ".repeat(5) } };
  const terminal = { width: 80, height: 20 };
  const { output: screen } = await repo.recap({ range: COMMIT, labels, terminal });
  assert.equal(screen.match(/^ {2}\+ \S*part\d+\.ts .*…$/gm).length, 12, screen);
  assert.match(screen, /^tests, 12 files .*\n(?! )/m);
  const { output: text } = await repo.recap({ range: COMMIT, labels });
  assert.ok(text.split("\n").every(({ length }) => length <= 120), text);
  assert.match(await verify(repo, text), /^matches/);
  const { text: refreshed } = await into(repo, text, { range: "commit" });
  assert.equal(refreshed.match(/goes on \|$/gm).length, 24);
});

Deno.test("for a chat, the text is folded with no budget given", async () => {
  using repo = await Repo.create(manyFiles(400, (at) => `src/${at}.txt`));
  const { output } = await repo.recap({ range: COMMIT, handler: "human" });
  assert.ok(output.length < 16_000 && /more files/.test(output));
  assert.doesNotMatch((await repo.recap({ range: COMMIT })).output, /more files/);
});

Deno.test("a tight screen cuts a path between words, and gives a fact's path once", async () => {
  const path = "packages/a-service-with-a-very-long-name/settings/limits.yaml";
  using repo = await Repo.create({ [path]: "max: 1\n" });
  await repo.commit({ [path]: "max: 1\nmin: 0\n", ...manyFiles(3, (at) => `docs/${at}.txt`) });
  const drawn = async (height) =>
    (await repo.recap({ range: COMMIT, terminal: { width: 80, height } })).output;
  assert.match(await drawn(10), /^• adds the setting `min` = `0` in\s+`\S+limits\.yaml:2`$/m);
  assert.match(await drawn(50), /~ …-[a-z-]+\/settings\/limits\.yaml [^]* ·\n.*gate: clean/);
});
