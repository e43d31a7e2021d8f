/** Situations that other tools got wrong. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inProcess } from "./support/protocol.ts";
import { render, tableRows } from "./support/render.ts";
import { BRANCH, COMMIT, lines, manyFiles, Repo, UNTRACKED, WORKTREE } from "./support/repo.ts";

Deno.test("a file that is moved and then edited is one rename with its edit", async () => {
  using repo = await Repo.create({ "a.txt": lines(6) });
  await repo.git("mv", "a.txt", "b.txt");
  repo.write({ "b.txt": lines(7) });
  assert.deepEqual(await repo.rows(WORKTREE), ["R a.txt b.txt +1 -0"]);
  assert.match((await repo.recap()).output, /→ a\.txt → b\.txt +\+1 \/ −0/);
});

Deno.test("a name with an umlaut is readable", async () => {
  using repo = await Repo.create({ "bär.txt": "a\n" });
  repo.write({ "bär.txt": "a\nhoney\n" });
  assert.match((await repo.recap()).output, /~ bär\.txt +\+1 \/ −0/);
  assert.match((await inProcess(repo, ["brief"])).stdout, /^│=== bär\.txt\n[^]*^│2 \+honey$/m);
});

Deno.test("lines that look like patch headers are counted", async () => {
  using repo = await Repo.create({ "a.sql": "-- note\nkeep\n" });
  repo.write({ "a.sql": "keep\n++i;\n" });
  assert.deepEqual(await repo.rows(WORKTREE), ["M a.sql +1 -1"]);
  assert.match(
    (await inProcess(repo, ["brief"])).stdout,
    /^│ {2}--- note\n│1 {2}keep\n│2 \+\+\+i;$/m,
  );
});

Deno.test("a base that may be stale is named with its commit, and can be overridden", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  using repo = await origin.clone();
  const stale = await repo.git("rev-parse", "--short=12", "origin/main");
  await repo.git("switch", "-qc", "release");
  await repo.commit({ "landed.txt": "landed\n" });
  await repo.git("switch", "-qc", "topic");
  await repo.commit({ "own.txt": "own\n" });

  assert.ok((await repo.recap({ range: BRANCH })).output.includes(`origin/main at ${stale}`));
  assert.deepEqual(await repo.rows({ kind: "branch", base: "release" }), ["A own.txt +1 -0"]);
});

Deno.test("a shallow clone with no merge base gives no numbers", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  await origin.git("switch", "-qc", "topic");
  await origin.commit({ "own.txt": "own\n" });
  await origin.git("switch", "-q", "main");
  await origin.commit({ "main.txt": "main\n" });
  using repo = await origin.clone("--depth=1", "--no-single-branch", "--branch=topic");
  await assert.rejects(repo.recap({ range: BRANCH }), /no merge base; deepen/);
});

Deno.test("one untracked file is never reported as no change without a word", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  repo.write({ "new.txt": "new\n" });
  const { output, data } = await repo.recap();
  assert.match(output, /not counted: new\.txt[^]*→ Next: .*--untracked/);
  assert.deepEqual(data.uncounted, ["new.txt"]);
  assert.deepEqual(await repo.rows(UNTRACKED), ["A new.txt +1 -0"]);
});

Deno.test("an untracked binary has no lines", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  repo.write({ "dump.bin": "\0" + "\n".repeat(270_000) });
  const [file] = (await repo.recap({ range: UNTRACKED })).data.files;
  assert.deepEqual([file.binary, file.added, file.removed], [true, 0, 0]);
});

Deno.test("a large diff is counted whole, and its brief says how long it is", async () => {
  using repo = await Repo.create(manyFiles(100, (at) => `f${at}.ts`, (at) => lines(200, `f${at}`)));
  const { data } = await repo.recap({ range: COMMIT });
  assert.deepEqual(data.totals, { files: 100, added: 20_000, removed: 0 });
  const { stdout } = await inProcess(repo, ["brief", "commit"]);
  assert.ok(stdout.length < 28_000);
  assert.match(stdout, /page 1 of 1\d\n[^]*too many pages/);
});

Deno.test("a moved folder adds no lines, even with renames turned off", async () => {
  using repo = await Repo.create(manyFiles(5, (at) => `old/${at}.ts`));
  await repo.git("config", "diff.renames", "false");
  await repo.git("mv", "old", "new");
  assert.deepEqual((await repo.recap()).data.totals, { files: 5, added: 0, removed: 0 });
});

Deno.test("a one-line branch far behind its base is one line", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("branch", "topic");
  for (let at = 0; at < 30; at++) await repo.commit({ [`main${at}.txt`]: `${at}\n` });
  await repo.git("switch", "-q", "topic");
  await repo.commit({ "a.txt": "a\nb\n" });
  assert.deepEqual(await repo.rows(BRANCH), ["M a.txt +1 -0"]);
});

Deno.test("a recap too long for GitHub folds to fit, with exact totals and closed tags", async () => {
  using repo = await Repo.create(
    manyFiles(900, (at) => `src/${"long-folder/".repeat(3)}f${at}.ts`.replace("src", at)),
  );
  const { output } = await repo.recap({ range: COMMIT, format: "markdown" });
  assert.ok(Buffer.byteLength(output) < 60_000);
  assert.deepEqual(output.match(/<\/?details>/g), ["<details>", "</details>"]);
  const listed = output.match(/^\| A \|/gm).length;
  assert.ok(
    output.replaceAll("\xa0", " ").replaceAll(",", "").includes(
      `| ${900 - listed} more files | +${2700 - 3 * listed} / −0 |`,
    ),
  );
});

Deno.test("names and words that Markdown would act on show literally, and ping nobody", async () => {
  using repo = await Repo.create({ "__tests__/a.ts": "a\n", "a|b.md": "b\n", "a\\|b.md": "c\n" });
  const files = { "__tests__/a.ts": "Map<T>", "a|b.md": "fixes #12", "a\\|b.md": "ask @user" };
  const options = { range: COMMIT, intent: "bump @scope/pkg", labels: { files } };
  const html = render((await repo.recap({ ...options, format: "markdown" })).output);
  assert.deepEqual(tableRows(html).filter(([status]) => status).map((row) => [row[1], row[3]]), [
    ["<code>__tests__/a.ts</code>", "<code>Map&lt;T&gt;</code>"],
    ["<code>a\\</code>|<code>b.md</code>", "ask <code>@user</code>"],
    ["<code>a|b.md</code>", "fixes <code>#12</code>"],
  ]);
  for (const face of [html, render((await repo.recap(options)).output)]) {
    assert.match(face, /bump <code>@scope\/pkg<\/code>/);
  }
});

/** The rows of a twin that is allowed to fold, without their padding. */
async function foldedRows(repo, labels) {
  const { output } = await repo.recap({ budget: 16_000, labels, range: UNTRACKED });
  return output.match(/^.*◆ [AMDRΣ]$/gm).map((row) => row.trim().replace(/ {2,}/g, "  "));
}

Deno.test("one edit among many moves keeps its own row, above theirs", async () => {
  using repo = await Repo.create(
    manyFiles(34, (at) => `lib/ui/f${at}.ts`, (at) => lines(9, `f${at}`)),
  );
  await repo.git("mv", "lib", "src");
  repo.write({ "src/ui/f7.ts": lines(10, "f7") });
  assert.deepEqual(await foldedRows(repo), [
    "→ lib/ui/f7.ts → src/ui/f7.ts  +1 / −0  adds `f7 9 f7`  ◆ R",
    "… 33 files: lib/ui/ → src/ui/  +0 / −0  moved, content unchanged  ◆ Σ",
  ]);
});

Deno.test("files that moved and were rewritten are git's deletes and adds, in pairs", async () => {
  using repo = await Repo.create(manyFiles(80, (at) => `old/d${at % 40}/f${at >= 40}.ts`));
  repo.write({ old: null, ...manyFiles(80, (at) => `new/d${at % 40}/f${at >= 40}.ts`) });
  const rows = await foldedRows(repo);
  assert.equal(rows.length, 160);
  for (let at = 0; at < 160; at += 2) {
    const [, tail] = rows[at].match(/^┌ − old(\S+) {2}\+0 \/ −3 .*D$/);
    assert.ok(rows[at + 1].startsWith(`└ + new${tail}  +3 / −0`));
  }
});

Deno.test("one glob labels a codemod, and the other files stay visible", async () => {
  const path = (at) => `src/f${at}.ts`;
  using repo = await Repo.create(manyFiles(391, path, () => "oldLog\n"));
  repo.write(manyFiles(391, path, (at) => at < 315 ? "newLog\n" : lines(2, `own${at}`)));
  const rows = await foldedRows(repo, { files: { "src/**": "use the new logger" } });
  assert.equal(rows.length, 78);
  assert.equal(
    rows.at(-1),
    "… 314 files in src/  +314 / −314  0 to read  use the new logger (`oldLog` → `newLog`, 315+ times in all)  ◆ Σ",
  );
});
