import assert from "node:assert/strict";
import { parseSpec } from "../../references/lib/cli/parse_args.ts";
import { specOf } from "../../references/lib/git/range_request.ts";
import { cli, read } from "../support/cli.ts";
import { into } from "../support/into.ts";
import { inProcess } from "../support/protocol.ts";
import { BRANCH, COMMIT, lines, manyFiles, Repo, UNTRACKED } from "../support/repo.ts";
import { FORMS } from "../support/stored_forms.ts";
import { storyRepo } from "../support/story.ts";
import { verify } from "../support/verify.ts";

const FORMATS = ["text", "markdown", "yon"];

const face = async (repo, format, options) =>
  (await repo.recap({ range: BRANCH, format, ...options })).output;

Deno.test("verify answers in one word, with exit 0, 1 or 2", async () => {
  using repo = await storyRepo();
  const twin = await face(repo, "text");
  const said = (
    { code, stdout, stderr },
  ) => [code, (stdout + stderr).split("\n")[0].split(/[:;]/, 2).join(":")];
  const run = async (text, ...args) => {
    repo.write({ "../pasted": text });
    return said(await inProcess(repo, ["verify", `${repo.root}/pasted`, ...args]));
  };
  assert.deepEqual(await run(twin), [
    0,
    "matches: 4 files · +155 / −7 · 4d4816856a0c..58808b931ed0",
  ]);
  assert.deepEqual(said(await cli(repo, ["verify", "-"], { stdin: twin.replace("◆ A", "◆ M") })), [
    1,
    "edited: 1 difference from git",
  ]);
  assert.deepEqual(await run(twin, "HEAD"), [1, "stale: the change has moved on"]);
  assert.deepEqual(await run("## 4 files · +155 / −7"), [2, "diff-recap: no recap found"]);
  assert.deepEqual(await run(twin, "a...b"), [2, 'diff-recap: unknown revision "a"']);
});

Deno.test("a recap is found inside any text, as people save and paste it", async () => {
  using repo = await storyRepo();
  const prefixed = (prefix) => (text) => text.replace(/^/gm, prefix);
  const pastes = [
    (text) => `\ufeff${text.replaceAll("\n", "  \r\n").trimEnd()}`,
    (text) =>
      `# Why\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n<details>\n\n${text}\n</details>\n\nonly: me`,
    (text) =>
      text.replaceAll("new code", "a *new* label, 3 files long").replaceAll("readme edited", ""),
    (text) => text.replaceAll("−", "-"),
    (text) => text.replaceAll(" / ", "\xa0/\xa0"),
    prefixed("> "),
    prefixed("  "),
  ];
  for (const format of ["text", "markdown"]) {
    const text = await face(repo, format);
    for (const paste of pastes) {
      assert.match(await verify(repo, paste(text)), /^matches/, String(paste));
    }
  }
  for (const format of ["text", "yon"]) {
    const text = await face(repo, format);
    for (
      const paste of [pastes[0](text), `See:\n\`\`\`\`\n${text}\`\`\`\``, prefixed("    ")(text)]
    ) {
      assert.match(await verify(repo, paste), /^matches/, paste);
    }
  }
});

Deno.test("each difference is listed, even where the sums were made to agree", async () => {
  using repo = await storyRepo();
  const forged = (await face(repo, "text"))
    .replace("+88", "+108").replace("+24", "+4").replace("README.md", "MANUAL.md");
  const lineOf = (path) => forged.split("\n").findLastIndex((line) => line.includes(path)) + 1;
  assert.deepEqual((await verify(repo, forged)).split("\n"), [
    "edited: 4 differences from git",
    "  line 6: src/limit.ts shows +108 / −0, but git says +88 / −0",
    "  line 7: src/server.ts shows +4 / −6, but git says +24 / −6",
    `  line ${lineOf("MANUAL.md")}: MANUAL.md is not in git's diff`,
    "  README.md (M, +3 / −1) is in git's diff, but has no row",
    "  to refresh it, run: diff-recap branch --into DESCRIPTION",
    "",
  ]);
  const record = (await face(repo, "yon")).replace("status=A", "status=M");
  assert.match(
    await verify(repo, record),
    /^edited.*\n.*line 5: file\.f2\.status: found M, expected A/,
  );
});

Deno.test("what a reader sees is what is checked", async () => {
  using repo = await storyRepo();
  const honest = await face(repo, "markdown");
  const row = honest.match(/^\| M \| `README.*\n/m)[0];
  const forged = honest.replace("+88", "+8");
  const tricks = [
    `<!--\n${honest}\n-->\n\n${forged}`,
    `${forged}\n<details>\n\n${honest}\n</details>`,
    honest.replace(row, `<!--\n${row}-->\n`),
    honest.replace("| +88", "| +8<!--8-->"),
    honest.replace("+88", "+8[](8)"),
    honest.replace(row, row + row),
    honest.replace(row, `${row}| A | \`SECURITY.md\` | plus 9 | audited |\n`),
    honest.replace(/^4 files.*/m, "Four tiny files"),
    honest.replace(/`range.*?` · /, ""),
    honest.replace(/Σ.*?✓ · /, ""),
    `## 1 file · +1 / −0\n\n${honest}`,
    honest.replace("gate: clean", "gate: barren"),
  ];
  for (const text of tricks) assert.match(await verify(repo, text), /^edited/, text);
  await assert.rejects(verify(repo, `<!--\n${honest}\n-->`), /no recap found/);
});

Deno.test("folded files are checked as a sum and by their folders, and it says how many", async () => {
  using repo = await Repo.create(manyFiles(40, (at) => `old/${at}.ts`));
  await repo.git("mv", "old", "new");
  await repo.commit({ "a.ts": "a\n" });
  const twin = await face(repo, "text", { range: COMMIT, budget: 9000 });
  assert.match(
    await verify(repo, twin),
    /^matches.*\n {2}1 file checked row by row, 40 only as a sum/,
  );
  assert.match(
    await verify(repo, twin.replace("→ new/", "→ safe/")),
    /^edited[^]*git has only 0 files/,
  );
  const hidden = twin.replace("41 files", "40 files").replace("… 40", "… 39");
  assert.match(await verify(repo, hidden), /^edited[^]*git's other files are 40 files/);
});

Deno.test("new commits make a recap stale, even once a force-push has taken the old ones", async () => {
  using repo = await storyRepo();
  const texts = await Promise.all(FORMATS.map((format) => face(repo, format)));
  await repo.git("commit", "-q", "--amend", "-m", "reworded");
  const stale =
    /^stale.*\n {2}the recap covers \w+\.\.58808b931ed0, but .* is now .*\n {2}to refresh/;
  for (const text of texts) assert.match(await verify(repo, text), stale);
  assert.match(await verify(repo, texts[0].replace("◆ A", "◆ M")), /^edited[^]*also stale/);

  using fresh = await repo.clone();
  for (const text of texts) assert.match(await verify(fresh, text, "origin/main...HEAD"), stale);
  assert.match(await verify(fresh, texts[0].replace("+88", "+8")), /^edited/);
});

Deno.test("a filtered recap matches its own range, and is stale for the whole one", async () => {
  using repo = await storyRepo();
  for (const format of FORMATS) {
    const text = await face(repo, format, { repo: repo.path("src"), paths: [".", "two words"] });
    assert.match(await verify(repo, text, "--repo", repo.path("tests")), /^matches: 2/);
    assert.match(await verify(repo, text, "branch", "--", "src/two words", "src/"), /^matches/);
    assert.match(await verify(repo, text, "main...HEAD"), /^stale[^]*should have no filter/);
  }
});

Deno.test("uncommitted work matches until it changes", async () => {
  using repo = await storyRepo();
  const card = (await repo.recap()).output;
  assert.match(await verify(repo, card), /^matches: 0 files/);
  for (const [at, format] of FORMATS.entries()) {
    repo.write({ "new.ts": lines(at + 1), "README.md": "short\n" });
    const text = await face(repo, format, { range: UNTRACKED });
    assert.match(await verify(repo, text), /^matches: 2 files/);
    assert.match(await verify(repo, text.replace("new.ts", "old.ts")), /^edited/);
    repo.write({ "new.ts": lines(9) });
    assert.match(await verify(repo, text), /^stale.*\n.*uncommitted work has changed/);
  }
  assert.match(await verify(repo, card), /^stale/);
});

Deno.test("another writer's record is checked against the range that it names", async () => {
  using repo = await Repo.create({
    "GUIDE.md": "",
    "src/hose.ts": lines(7, "h"),
    "src/pump.ts": lines(3),
  });
  await repo.commit({
    "GUIDE.md": lines(2),
    "src/hose.ts": null,
    "src/pump.ts": lines(5, "p"),
    "src/timer.ts": lines(8, "t"),
  });
  assert.match(await verify(repo, read("tests/gate/cases/honest/base.yon")), /^matches/);
  assert.match(
    await verify(repo, read("tests/gate/cases/lying/status-deletion-as-edit.yon")),
    /^edited/,
  );
});

Deno.test("the range in somebody's text cannot become an option", async () => {
  using repo = await storyRepo();
  const twin = await face(repo, "text");
  const before = repo.snapshot(repo.dir);
  for (const spec of ["--output=README.md", "commit --output=README.md", "--range=--output=a"]) {
    await assert.rejects(
      verify(repo, twin.replace("range: branch", `range: ${spec}`)),
      /option|dash/,
    );
  }
  assert.deepEqual(repo.snapshot(repo.dir), before);
});

Deno.test("every range reads back from the way that a recap names it", () => {
  const specs = [
    "HEAD",
    "v1 --untracked",
    "--staged",
    "--staged --range commit",
    "branch",
    "a...b",
  ];
  for (const spec of [...specs, "--range brief", "commit :/fix the pump", "branch commit"]) {
    assert.equal(specOf(parseSpec(spec)), spec);
  }
});

Deno.test("a rename must show its old path", async () => {
  using repo = await FORMS.rename.build();
  for (const format of ["text", "markdown"]) {
    const text = (await face(repo, format, { range: COMMIT })).replace(/`?a\.ts`? → /, "");
    assert.match(await verify(repo, text), /^edited[^]*no old path, but git says old path a\.ts/);
  }
});

Deno.test("a recap cannot call partial evidence clean", async () => {
  using repo = await FORMS.partial.build();
  for (const format of ["text", "markdown"]) {
    const text = (await repo.recap({ format })).output.replace("gate: partial", "gate: clean");
    assert.match(await verify(repo, text), /^edited[^]*says clean, but git's evidence is partial/);
  }
});

Deno.test("a fold cannot claim another folder's lines, even where the sums agree", async () => {
  using repo = await Repo.create({ "a.ts": "a\n" });
  await repo.commit({
    ...manyFiles(3, (at) => `dist/${at}.js`),
    ...manyFiles(3, (at) => `vendor/${at}.js`, (at) => lines(9, at)),
  });
  const text = await face(repo, "markdown", { range: COMMIT });
  const swapped = text.replace(
    /dist\/|vendor\//g,
    (name) => name === "dist/" ? "vendor/" : "dist/",
  );
  assert.match(
    await verify(repo, swapped),
    /^edited[^]*dist\/ shows 3 files · \+27 .* only .* \+9 /,
  );
});

Deno.test("a recap matches under a list item, and beside a quoted copy of any age", async () => {
  using repo = await storyRepo();
  const pages = [
    (await into(repo, "Why.\n")).text.replace("Why.\n", ""),
    (await repo.recap({ range: BRANCH, format: "markdown" })).output,
    (await repo.recap({ range: BRANCH })).output,
  ];
  for (const page of pages) {
    const quoted = page.replace("+88", "+89").replace(/^/gm, "> ");
    for (
      const text of [
        `1. Recap:\n\n${page.replace(/^./gm, "   $&")}`,
        `${page}\n${quoted}\n\nWhy?`,
        `${quoted}\n\n${page}`,
        page.replace(/^/gm, "> "),
      ]
    ) {
      assert.match(await verify(repo, text), /^matches.*\n.*\n$/, text);
      assert.match(await verify(repo, text.replaceAll("+40", "+41")), /^edited/, text);
    }
  }
});

Deno.test("retyped lines to read are an edit with no version too, and a retyped label is named", async () => {
  using repo = await storyRepo();
  for (const format of ["markdown", "text"]) {
    const { output } = await repo.recap({ range: BRANCH, format });
    const spared = output.replace(/4 files · \+155 \/ −7/, "$& · 1 line to read · 161 formatting");
    assert.match(await verify(repo, spared.replace(/ · diff-recap [\d.]+/, "")), /^edited/);
    assert.match(
      await verify(repo, output.replace("new test code", "old tests")),
      /^matches[^]*typed by hand.* tests\/limit_test\.ts\n$/,
    );
    const older = await verify(repo, spared.replace(/diff-recap [\d.]+/, "diff-recap 0.2.0"));
    assert.match(older, /^stale: the change is the same/);
  }
});
