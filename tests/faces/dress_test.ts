/** The terminal, the picture, and what Markdown does to fit a page. */
import assert from "node:assert/strict";
import stringWidth from "string-width";
import { sweepRepo } from "../support/causes.ts";
import { into } from "../support/into.ts";
import { render, tableRows, textOf } from "../support/render.ts";
import { COMMIT, lines, manyFiles, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const DEEP = "packages/some-package/src/";
const LONG = "features/a-long-folder/another-long-folder/文書.ts";

Deno.test("a terminal gets bars and folds within its width, and colour only where it may", async () => {
  using repo = await sweepRepo();
  repo.write({ [DEEP + LONG]: lines(30) });
  await repo.git("add", ".");
  await repo.git("commit", "-q", "--amend", "--no-edit");
  const drawn = async (terminal, format) =>
    (await repo.recap({ range: COMMIT, terminal, format })).output;
  for (const width of [40, 80, 160]) {
    const [plain, coloured] = [await drawn({ width }), await drawn({ width, hasColour: true })];
    assert.ok(plain.split("\n").every((line) => stringWidth(line) <= width), plain);
    assert.equal(coloured.replaceAll("\x1b", "ESC").replace(/ESC\[\d+m/g, ""), plain);
    assert.notEqual(coloured, plain);
    assert.doesNotMatch(plain, /```|^## /m);
    if (width > 80) {
      assert.match(plain, /\+{9}[^]*… 19 files in src\/ .*·{5}[^]*Σ rows[^]*Trust: /);
    }
  }
  assert.equal(await drawn({ width: 80 }, "text"), await drawn());
});

Deno.test("Markdown gives a shared folder once, and still verifies", async () => {
  using repo = await Repo.create({ [`${DEEP}old.ts`]: lines(9) });
  await repo.commit({ [`${DEEP}old.ts`]: null, [`${DEEP}new.ts`]: lines(9), [DEEP + LONG]: "a\n" });
  const { output } = await repo.recap({ range: COMMIT, format: "markdown" });
  assert.deepEqual(tableRows(render(output)).map(([, name]) => textOf(name)), [
    "source",
    `in ${DEEP}`,
    LONG,
    "old.ts → new.ts",
  ]);
  assert.match(output, /\| `features\/[^`]*文書\.ts` \| \+1\xa0\/\xa0−0 /);
  assert.match(await verify(repo, output), /^matches/);
  assert.match(await verify(repo, output.replace("some-", "")), /^edited/);
});

Deno.test("the picture has its own colours, and the widget only its host's classes", async () => {
  using repo = await Repo.create(manyFiles(2, (at) => `${at}.ts`));
  const face = async (format) => (await repo.recap({ range: COMMIT, format })).output;
  const [picture, widget] = [await face("picture"), await face("svg")];
  for (const [, name] of widget.matchAll(/class="(c-\w+|th|ts)"/g)) {
    assert.ok(picture.includes(`.${name}{`), name);
  }
  assert.match(picture, /^<svg [^>]*width="680" height="\d+"[^]*prefers-color-scheme:dark/);
  assert.doesNotMatch(widget, /<style/);
});

Deno.test("a long quotation in a label comes through a refresh whole", async () => {
  using repo = await Repo.create({ "a.ts": "a\n" });
  const long = "aVeryLongCallee.withAnotherLongMember.andOneMore";
  for (const quote of [`\`if (${long}) return\``, `\`\` \`${long}\` \`\``]) {
    const options = { range: "commit" };
    const { text } = await into(repo, "", { ...options, labels: { files: { "a.ts": quote } } });
    const [, [, , , cell]] = tableRows(render(text));
    assert.equal(textOf(cell), textOf(render(quote)));
    const { text: asText } = await into(repo, text, { ...options, flags: ["--format", "text"] });
    assert.ok(asText.includes(quote), asText);
  }
});
