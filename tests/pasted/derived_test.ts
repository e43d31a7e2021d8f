/** What `verify` makes of causes and facts, which are worked out again. */
import assert from "node:assert/strict";
import { END, START } from "../../references/lib/pasted/seen.ts";
import { checkRecord } from "../../references/tools/diff-recap-check/check.mjs";
import { sweepRepo } from "../support/causes.ts";
import { COMMIT, Repo } from "../support/repo.ts";
import { FORMS } from "../support/stored_forms.ts";
import { verify } from "../support/verify.ts";

const face = async (repo, format, options) =>
  (await repo.recap({ range: COMMIT, format, ...options })).output;

/** Every figure agrees with the others, and says that nothing is to be read. */
const whitewashed = (text) =>
  text.replace(/\b2( lines to read| to read|(?=(?:\*\*)? \|))/g, "0$1").replace(
    "38 form",
    "40 form",
  )
    .replace("read=2", "formatting=2");

Deno.test("a false cause is edited under this version, and stale under another", async () => {
  using repo = await sweepRepo();
  for (const format of ["text", "markdown", "yon"]) {
    const text = await face(repo, format);
    const older = (text) => text.replace(/(?<=diff-recap |"version"->")[\d.]+/, "0.1.9");
    assert.match(await verify(repo, older(text)), /^matches/);
    assert.match(await verify(repo, whitewashed(text)), /^edited/);
    assert.match(
      await verify(repo, older(whitewashed(text))),
      /^stale[^]*made by diff-recap 0\.1\.9/,
    );
  }
});

Deno.test("changed attributes make a recap stale, never edited", async () => {
  using repo = await sweepRepo();
  const text = await face(repo, "markdown");
  repo.write({ ".gitattributes": "src/7.ts linguist-documentation\n" });
  assert.match(await verify(repo, text), /^stale[^]*attributes have changed/);
});

Deno.test("a fact that is added, changed or removed is an edit", async () => {
  using repo = await Repo.create({ "a.ts": "const Foo = 1;\n" });
  await repo.commit({ "a.ts": "const Foo = 20;\n" });
  for (const format of ["text", "markdown"]) {
    const text = await face(repo, format);
    assert.match(await verify(repo, text), /^matches/);
    for (
      const other of ["", "- `Foo`: `1` → `2`\n", "$&- adds a test\n", "$&- and 1 more\n"]
    ) {
      assert.match(await verify(repo, text.replace(/^- `Foo.*\n/m, other)), /^edited/, other);
    }
  }
});

Deno.test("every list item between the markers is part of the list, and prose is not", async () => {
  using repo = await FORMS.facts.build();
  const text = `${START}\n\n${await face(repo, "markdown")}\n${END}\n`;
  const places = [/^change$/m, /^4 files.*/m, /<sub>.*Trust.*/];
  for (const place of places) {
    assert.match(await verify(repo, text.replace(place, "$&\n\nRead `a.ts` first.")), /^matches/);
    for (const item of ["- adds a test", "> 1. adds a test"]) {
      assert.match(await verify(repo, text.replace(place, `$&\n\n${item}`)), /^edited[^]*the list/);
    }
  }
  assert.match(await verify(repo, `- mine\n\n${text}\n- mine too\n`), /^matches/);
});

Deno.test("the list may be short only where no row was left to fold", async () => {
  using repo = await FORMS.facts.build();
  const text = await face(repo, "markdown");
  const short = await face(repo, "markdown", { budget: 600 });
  const [list, shortList] = [text, short].map((page) => page.match(/(?:^- .*\n)+/m)[0]);
  assert.ok(shortList.length < list.length);
  assert.match(await verify(repo, short), /^matches/);
  assert.match(await verify(repo, short.replace(/^- .*\n/m, "")), /^edited/);
  assert.match(await verify(repo, text.replace(list, () => shortList)), /^edited/);
});

Deno.test("a false or missing split by kind is an edit, though its sums agree", async () => {
  using repo = await FORMS.labels.build();
  const swapped = (text) =>
    text.replace(/\b(?:source|docs)\b/g, (kind) => kind === "docs" ? "source" : "docs");
  const labels = FORMS.labels.stdin;
  for (const format of ["text", "markdown"]) {
    const text = await face(repo, format, { labels });
    assert.match(await verify(repo, swapped(text)), /^edited.*\n.*the split by kind/);
    assert.match(
      await verify(repo, text.replace(/^\+2 .*/m, "")),
      /^edited.*\n.*the split by kind/,
    );
    assert.match(
      await verify(repo, swapped(await face(repo, format))),
      /^edited.*\n.*the kind docs/,
    );
  }
  assert.match(await verify(repo, swapped(await face(repo, "yon"))), /^edited.*\n.*the kind of/);
});

Deno.test("a record's fact that is changed, added or removed is an edit", async () => {
  using repo = await FORMS.facts.build();
  const record = await face(repo, "yon");
  const last = /(?<=name=facts .*),\s*"[^"]*"->"[^"]*"(?=\])/;
  for (
    const forged of [
      record.replace(/(?<=name=facts .*)removes/, "keeps"),
      record.replace(last, ""),
      record.replace(last, '$&,"x"->"y"'),
    ]
  ) {
    assert.match(await verify(repo, forged), /^edited.*\n {2}fact \d/);
  }
});

Deno.test("a read that fails never makes a recap edited", async () => {
  using repo = await Repo.create({ "a.ts": "a(1)\n" });
  await repo.commit({ "a.ts": "a(2)\n" });
  const text = await face(repo, "markdown");
  const id = await repo.git("rev-parse", "HEAD~1:a.ts");
  await repo.commit({ "a.ts": "a(3)\n" });
  Deno.removeSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  await assert.rejects(verify(repo, text), /git diff.* failed/);
});

Deno.test("counts alone verify, and cannot be claimed of a recap that has more", async () => {
  using repo = await sweepRepo();
  assert.match(await verify(repo, await face(repo, "text", { countsOnly: true })), /^matches/);
  const excused = whitewashed(await face(repo, "text")).replace("clean", "clean · counts only");
  assert.match(await verify(repo, excused), /^edited/);
});

Deno.test("an uncommitted edit that keeps every count is stale", async () => {
  using repo = await Repo.create({ "a.ts": "a()\n" });
  repo.write({ "a.ts": "b()\n" });
  const { output } = await repo.recap();
  repo.write({ "a.ts": "c()\n" });
  assert.match(await verify(repo, output), /^stale/);
});

Deno.test("the gate refuses causes that do not add up to a row's counts", async () => {
  using repo = await sweepRepo();
  const record = await face(repo, "yon");
  for (const causes of ["read=1", "read=1 read=1", "guessed=2", ""]) {
    const { faults } = checkRecord(record.replace("read=2", causes));
    assert.deepEqual(faults.map(({ rule }) => rule), ["causes"], causes);
  }
});
