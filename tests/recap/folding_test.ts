import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { draw } from "../../references/lib/faces/draw.ts";
import { changes, repoWith } from "../support/generated.ts";
import { protocol } from "../support/protocol.ts";
import { COMMIT, lines, manyFiles, Repo, WORKTREE } from "../support/repo.ts";

const ROWS = {
  text: /^[ ┌└] (?:… (\d+)|[+~−→]).*? {3,}\+([\d,]+) \/ −([\d,]+) .*◆ .$/gm,
  markdown: /^\| (?:… \| (\d+)|[┌└ ]*[AMDR] \|).*? \| \+([\d,]+)\s\/\s−([\d,]+) \|/gm,
};

Deno.test("any fold at any budget fits, and sums to the headline", async () => {
  const budgets = fc.array(fc.integer({ min: 1100, max: 7000 }), { minLength: 3, maxLength: 3 });
  let folds = 0;
  await fc.assert(
    fc.asyncProperty(changes(120), budgets, async (files, budgets) => {
      using repo = await repoWith(files);
      const read = (countsOnly) =>
        protocol.gatedRecap({ repo: repo.dir, range: COMMIT, countsOnly });
      const [whole, counted] = [await read(false), await read(true)];
      for (const budget of budgets) {
        const { recap, record } = budget === budgets[0] ? whole : counted;
        for (const [format, pattern] of Object.entries(ROWS)) {
          const { output, advice } = await draw(format, recap, record, { budget });
          assert.ok(Buffer.byteLength(output) <= budget);
          const rows = [...output.matchAll(pattern)];
          const sum = (at) =>
            rows.reduce((total, row) => total + Number(row[at]?.replace(",", "") ?? 1), 0);
          assert.deepEqual({ files: sum(1), added: sum(2), removed: sum(3) }, recap.totals);

          const sizes = rows.flatMap(([, files]) => files ?? []);
          assert.ok(sizes.every((files) => files >= 3));
          assert.equal(/to list every file/.test(advice), output.includes("more files"));
          folds += sizes.length;
        }
      }
    }),
    { seed: 3, numRuns: 12, endOnFailure: true },
  );
  assert.ok(folds > 100);
});

Deno.test("generated files fold, and one that is labelled by its path does not", async () => {
  using repo = await Repo.create(manyFiles(6, (at) => `dist/js/${at}.js`, (at) => lines(at + 1)));
  const labels = { files: { "dist/js/0.js": "patched by hand" } };
  const { output } = await repo.recap({ range: COMMIT, budget: 9000, labels });
  assert.match(output, /0\.js .* patched by hand .*\n +… 5 files in dist\/js\/ +\+20 \/ −0 /);
});

Deno.test("an edited binary or a new mode never hides among pure moves", async () => {
  const binary = (tail) => `\0${lines(99)}${tail}`;
  using repo = await Repo.create({ ...manyFiles(4, (at) => `a/${at}.sh`), "a/x.bin": binary("1") });
  await repo.git("mv", "a", "b");
  repo.write({ "b/x.bin": binary("2") });
  Deno.chmodSync(repo.path("b/0.sh"), 0o755);
  const { output } = await repo.recap({ range: WORKTREE, budget: 9000 });
  assert.match(output, /b\/0\.sh .*100755[^]*… 3 files: a\/ → b\/[^]*x\.bin .*moved and edited/);
});

Deno.test("a tight budget keeps the top of every group", async () => {
  using repo = await Repo.create({
    ...manyFiles(200, (at) => `src/${at}.ts`, (at) => lines(10 + at % 40, `s${at}`)),
    ...manyFiles(9, (at) => `conf/${at}.yml`, (at) => lines(at === 4 ? 150 : 1, `c${at}`)),
  });
  assert.match((await repo.recap({ range: COMMIT, budget: 2000 })).output, /conf\/4\.yml/);
});

Deno.test("the record, the JSON and the twin alone hold every row", async () => {
  using repo = await Repo.create(manyFiles(50, (at) => `dist/${at}.js`));
  const rows = async (options) =>
    (await repo.recap({ range: COMMIT, ...options })).output.match(/dist\/\d+\.js/g).length;
  assert.equal(await rows({}), 50);
  assert.equal(await rows({ format: "yon", budget: 500 }), 50);
  assert.equal(await rows({ format: "json", budget: 500 }), 50);
});

Deno.test("a budget that nothing fits is refused with the size that would", async () => {
  using repo = await Repo.create(manyFiles(50, (at) => `${at}.ts`));
  const error = await repo.recap({ range: COMMIT, budget: 100 }).catch((error) => error);
  const budget = Number(error.message.match(/takes (\d+) bytes/)[1]);
  assert.match((await repo.recap({ range: COMMIT, budget })).output, /50 more files/);
});
