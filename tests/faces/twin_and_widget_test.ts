import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import stringWidth from "string-width";
import { COMMIT, lines, manyFiles, Repo } from "../support/repo.ts";

const BOTH = {
  range: COMMIT,
  handler: "human",
  runtime: "claude-code",
  visualize: true,
  explicit: true,
};
const COUNTS = /\+([\d,]+) \/ −([\d,]+)/;

/** Each group and row as `subject +1 / −0`. */
function twinRows(twin) {
  return twin.split("```\n")[1].split("\n\n")[0].split("\n").filter((row) => !/^ +↳/.test(row)).map(
    (row) => row.trim().split(/ {2,}/).slice(0, 2).join(" "),
  );
}

/** The same from the widget: whatever shares a baseline with right-aligned counts. */
function widgetRows(svg) {
  const texts = [...svg.matchAll(/<text ([^>]*) y="(\d+)"[^>]*>([^<]*)(?:<title>([^<]*))?/g)];
  return [...Map.groupBy(texts, ([, , y]) => y).values()]
    .filter((row) => row.at(-1)[1].includes("text-anchor"))
    .map((row) => row.map(([, , , shown, whole]) => whole ?? shown).join(" "));
}

async function both(repo) {
  const { output, data } = await repo.recap(BOTH);
  const [svg, twin] = output.split(/(?<=<\/svg>\n)\n/);
  assert.deepEqual(widgetRows(svg), twinRows(twin));
  for (const total of [/(?<=^## ).*/m, /^Σ.*/m, /^Trust.*/m, /^range.*/m]) {
    assert.ok(svg.includes(`>${twin.match(total)[0]}<`), String(total));
  }
  return { svg, twin, data };
}

Deno.test("twin and widget carry the same rows and totals", async () => {
  using repo = await Repo.create({ "old.ts": lines(9), "gone.md": lines(4, "gone") });
  const long = `src/${"very-long-folder/".repeat(8)}name.ts`;
  await repo.commit({
    "old.ts": null,
    "new.ts": lines(10),
    "gone.md": null,
    "logo.png": "\0",
    [long]: lines(2, "long"),
    "文書/使い方.md": lines(3, "wide"),
  });
  const { svg, twin } = await both(repo);
  assert.deepEqual(twinRows(twin), [
    "source +3 / −0",
    `+ ${long} +2 / −0`,
    "→ old.ts → new.ts +1 / −0",
    "docs +3 / −4",
    "− gone.md +0 / −4",
    "+ 文書/使い方.md +3 / −0",
    "asset +0 / −0",
    "+ logo.png +0 / −0",
  ]);
  assert.equal(svg.match(/^<rect/gm).length, 5);
});

Deno.test("a widget that would be too large ends a group in one exact fold, and the twin is whole", async () => {
  using repo = await Repo.create({
    ...manyFiles(150, (at) => `src/file${at}.ts`, (at) => lines(at + 1, `s${at}`)),
    ...manyFiles(60, (at) => `tests/file${at}.ts`, (at) => lines(at + 1, `t${at}`)),
    "a.md": "a\n",
    "b.md": "b\n",
  });
  const { output, data } = await repo.recap(BOTH);
  const [svg, twin] = output.split(/(?<=<\/svg>\n)\n/);
  assert.ok(Buffer.byteLength(svg) < 12_000 && Buffer.byteLength(svg) > 11_000);

  const rows = widgetRows(svg).filter((row) => /^[+…] /.test(row));
  const sum = (value) =>
    rows.reduce((total, row) => total + Number(`${value(row)}`.replace(",", "")), 0);
  assert.equal(sum((row) => row.match(/^… (\d+) more files/)?.[1] ?? 1), 212);
  assert.equal(sum((row) => row.match(COUNTS)[1]), data.totals.added);
  assert.equal(rows.filter((row) => row.startsWith("…")).length, 2);
  assert.equal(rows[0], "+ src/file149.ts +150 / −0");
  assert.equal(twin.match(/◆ A$/gm).length, 212);
});

Deno.test("the widget fits however many groups and words there are", async () => {
  const files = manyFiles(120, (at) => `file${at}.ts`);
  using repo = await Repo.create(files);
  const words = "word ".repeat(390);
  const labels = {
    summary: words,
    files: Object.fromEntries(
      Object.keys(files).map((path) => [path, { group: path, label: words }]),
    ),
  };
  const { output } = await repo.recap({ range: COMMIT, format: "svg", labels, intent: words });
  assert.ok(Buffer.byteLength(output) < 12_000);
  assert.match(output, />other groups<[^]*more files<[^]*Σ rows = \+360 /);
});

Deno.test("the widget is what its host asks for, and users' text stays text in it", async () => {
  using repo = await Repo.create({ "<b>&.ts": "a\n" });
  const { output } = await repo.recap({ range: COMMIT, format: "svg", intent: "</svg><script>" });
  assert.match(output, /^<svg [^>]*viewBox="0 0 680 \d+" role="img"[^>]*>\n<title>.+\n<desc>.+\n/);
  assert.doesNotMatch(output, /#[\da-f]{3}|rgb|hsl|<text (?!class="t[hs]?")|<b>|<script>/);
  assert.match(output, /&lt;b&gt;&amp;\.ts/);
});

Deno.test("the twin's columns line up under wide characters", async () => {
  using repo = await Repo.create({ "日本語.ts": "a\n", "e\u0301🙂.ts": "b\n", "plain.ts": "c\n" });
  const { output } = await repo.recap({ range: COMMIT, labels: { files: { "plain.ts": "説明" } } });
  const rows = output.split("\n").filter((row) => row.endsWith("◆ A"));
  assert.equal(rows.length, 3);
  assert.equal(new Set(rows.map((row) => stringWidth(row.split(" / ")[0]))).size, 1);
  assert.equal(new Set(rows.map((row) => stringWidth(row))).size, 1);
});

Deno.test("nothing in a row can close the twin's fence", async () => {
  using repo = await Repo.create({ "a.ts": "a\n" });
  const labels = { files: { "a.ts": { group: "````" } } };
  assert.equal((await repo.recap({ range: COMMIT, labels })).output.match(/^`{5}$/gm).length, 2);
});
