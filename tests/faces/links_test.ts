/** From the page to the line. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { rawPath } from "../../references/lib/base/paths.ts";
import { shownPath } from "../../references/lib/base/text.ts";
import { draw } from "../../references/lib/faces/draw.ts";
import { readRemote } from "../../references/lib/git/repository.ts";
import { linkerFor } from "../../references/lib/view/permalinks.ts";
import { awkwardName, repoWith } from "../support/generated.ts";
import { into } from "../support/into.ts";
import { protocol } from "../support/protocol.ts";
import { render, textOf } from "../support/render.ts";
import { COMMIT, lines, manyFiles, Repo, STAGED } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const GITHUB = "https://github.com/garden/timer.git";

/** A test goes from the old side's line 2, and two values change on lines 3 and 4. */
async function published(address = GITHUB, others = {}) {
  const settings = (max) => `# limits\nname: timer\nmax: ${max}\nburst: ${max}\n`;
  const repo = await Repo.create({
    "a.test.ts": 'it("stays", f);\nit("goes", g);\n',
    "gone.txt": lines(3),
    "config/app.yaml": settings(100),
  });
  const base = await repo.git("rev-parse", "HEAD");
  const head = await repo.commit({
    "a.test.ts": 'it("stays", f);\n',
    "gone.txt": null,
    "config/app.yaml": settings(1000),
    ...others,
  });
  await repo.git("remote", "add", "origin", address);
  return Object.assign(repo, { base, head });
}

const page = async (repo, options) =>
  (await repo.recap({ range: COMMIT, format: "markdown", ...options })).output;

/** Reads the change once, and gives a function that draws it for the remote as it then is. */
async function pagesOf(repo) {
  const { recap, record, comparison } = await protocol.gatedRecap({
    repo: repo.dir,
    range: COMMIT,
  });
  return async (budget) => {
    const remote = await readRemote(comparison.repository);
    return (await draw("markdown", recap, record, { budget, remote })).output;
  };
}

/** What each link shows, to its address. */
const linksIn = (markdown) =>
  Object.fromEntries(
    render(markdown).matchAll(/<a href="(.*?)">(.*?)<\/a>/g)
      .map(([, address, html]) => [textOf(html), address]),
  );

Deno.test("each fact links to its line and each row to its file, on the side that has it", async () => {
  using repo = await published();
  const [before, after] = [repo.base, repo.head]
    .map((id) => `https://github.com/garden/timer/blob/${id}`);
  assert.deepEqual(linksIn(await page(repo)), {
    "goes": `${before}/a.test.ts#L2`,
    "max": `${after}/config/app.yaml#L3`,
    "burst": `${after}/config/app.yaml#L4`,
    "a.test.ts": `${after}/a.test.ts`,
    "gone.txt": `${before}/gone.txt`,
    "config/app.yaml": `${after}/config/app.yaml`,
  });
});

Deno.test("each name in a line links its own fact, and a line that names none links its first", async () => {
  using repo = await Repo.create({ "app.js": "" });
  const head = await repo.commit({
    "db/migrate/1_a.sql": "CREATE TABLE pots (id int);\n",
    "db/migrate/2_b.rb": "tidy\n",
    "app.js": 'app.get("/x", f);\napp.put("/y", g);\n',
  });
  await repo.git("remote", "add", "origin", GITHUB);
  const after = `https://github.com/garden/timer/blob/${head}`;
  assert.deepEqual(linksIn((await page(repo)).match(/^- .*/gm).join("\n")), {
    "GET /x": `${after}/app.js#L1`,
    "PUT /y": `${after}/app.js#L2`,
    "pots": `${after}/db/migrate/1_a.sql#L1`,
  });
});

const ADDRESSES = {
  "https://github.com/garden/timer/blob/ID/config/app.yaml#L3": [
    "https://github.com/garden/timer/",
    "https://gardener:hunter2@github.com/garden/timer.git",
    "https://gardener:hunter@2@GitHub.com:443/garden/timer",
    "git@github.com:garden/timer.git",
    "ssh://git@ssh.github.com:443/garden/timer.git",
  ],
  "https://gitlab.com/garden/beds/timer/-/blob/ID/config/app.yaml#L3": [
    "https://oauth2:hunter2@gitlab.com/garden/beds/timer.git",
    "git@gitlab.com:garden/beds/timer.git",
  ],
  "https://bitbucket.org/garden/timer/src/ID/config/app.yaml#app.yaml-3": [
    "https://gardener@bitbucket.org/garden/timer.git",
    "git@bitbucket.org:garden/timer.git",
  ],
  "https://codeberg.org/garden/timer/src/commit/ID/config/app.yaml#L3": [
    "https://codeberg.org/garden/timer.git",
    "ssh://git@codeberg.org/garden/timer.git",
  ],
  "none": [
    "https://gardener:hunter2@git.example.invalid/garden/timer.git",
    "https://github.com.example.invalid/garden/timer.git",
    "https://example.invalid/hunter2@github.com/garden/timer",
    "https://github.com/garden/timer?token=hunter2",
    "https://github.com/garden/ti)mer",
    "github.com/garden/timer",
  ],
};

Deno.test("the address comes from the remote however it is spelt, and never its user", async () => {
  using repo = await published();
  await repo.git("remote", "add", "another", "https://github.com/other/timer");
  const drawn = await pagesOf(repo);
  for (const [expected, addresses] of Object.entries(ADDRESSES)) {
    for (const address of addresses) {
      await repo.git("remote", "set-url", "origin", address);
      const output = await drawn();
      assert.equal(linksIn(output).max ?? "none", expected.replace("ID", repo.head), address);
      assert.doesNotMatch(output, /gardener|hunter|oauth2|git@/);
    }
  }
});

Deno.test("a line of a document is linked in its source", async () => {
  using repo = await published(GITHUB, { "notes.md": lines(1) });
  const { range } = (await repo.recap({ range: COMMIT })).data;
  const link = linkerFor({ range, rows: [] }, { host: "github.com", project: "garden/timer" });
  assert.match(link({ path: "notes.md", line: 1 }), /\/notes\.md\?plain=1#L1$/);
  assert.match(linksIn(await page(repo))["notes.md"], /\/notes\.md$/);
});

Deno.test("where there can be no link, a fact has path:line", async () => {
  using repo = await published();
  const pages = [await page(repo, { format: "text" })];
  await repo.git("reset", "-q", "--soft", "HEAD~");
  pages.push(await page(repo, { range: STAGED }));
  for (const output of pages) {
    assert.match(output, /^- .*`goes` in `a\.test\.ts:2` \(before\)$/m);
    assert.match(output, /^- .*`1000` · `config\/app\.yaml:3`$/m);
    assert.doesNotMatch(output, /https/);
  }
});

Deno.test("what was last seen has no link, since no host has it", async () => {
  using repo = await published();
  const range = { kind: "between", from: repo.base, to: "HEAD", lastSeen: repo.base };
  const output = await page(repo, { range });
  assert.deepEqual(Object.keys(linksIn(output)).sort(), [
    "a.test.ts",
    "burst",
    "config/app.yaml",
    "max",
  ]);
  assert.match(output, /`a\.test\.ts:2` \(before\)/);
});

Deno.test("the verdict is the same in a fork, or with no remote, and checks a place but no address", async () => {
  using repo = await published();
  const linked = await page(repo);
  await repo.git("remote", "remove", "origin");
  const located = await page(repo);
  for (const address of [undefined, "git@gitlab.com:fork/timer.git"]) {
    if (address) await repo.git("remote", "add", "origin", address);
    for (const text of [linked, located, linked.replaceAll("garden", "moved")]) {
      assert.match(await verify(repo, text), /^matches/);
    }
    assert.match(await verify(repo, located.replace("yaml:3", "yaml:2")), /^edited/);
    assert.match(await verify(repo, linked.replace("[`max`]", "[`min`]")), /^edited/);
  }
});

Deno.test("under a budget the rows' links go first, and the facts' before any fact", async () => {
  using repo = await published(GITHUB, manyFiles(6, (at) => `src/${at}.txt`));
  const [drawn, stages] = [await pagesOf(repo), []];
  let budget = 60_000;
  while (stages.at(-1) !== "no links") {
    const output = await drawn(budget);
    const links = linksIn(output);
    assert.match(output, /`goes`[^]*`1000`/);
    const stage = links["gone.txt"] ? "all" : !links.max ? "no links" : "facts";
    stages.push(stage === "facts" && /more files/.test(output) ? "folded" : stage);
    budget = Buffer.byteLength(output) - 1;
  }
  assert.deepEqual([...new Set(stages)], ["all", "facts", "folded", "no links"]);
});

Deno.test("a refresh gives up the links that it drew, and keeps one that was typed", async () => {
  using repo = await published();
  const options = { range: "commit" };
  const { text: old } = await into(repo, "", options);
  await repo.git("remote", "set-url", "origin", "https://codeberg.org/fork/timer");
  const typed = old.replace(/(?<=\[`gone\.txt`\]\().*?(?=\))/, "https://example.invalid/why");
  const { text } = await into(repo, typed, options);
  assert.doesNotMatch(text, /github/);
  assert.deepEqual(text.match(/^\["spare".*/gm), ['["spare","https://example.invalid/why"]']);
});

Deno.test("a linked path stays text, and its address is its bytes", async () => {
  const names = fc.uniqueArray(awkwardName, { minLength: 24, maxLength: 24 });
  const property = fc.asyncProperty(names, async (paths) => {
    using repo = await repoWith(paths.map((path) => ({ path, change: "add", size: 1 })));
    await repo.git("remote", "add", "origin", GITHUB);
    const { output, data } = await repo.recap({ range: COMMIT, format: "markdown" });
    const bytesOf = (address) => unescape(address.split(`/${data.range.head}/`)[1]);
    assert.deepEqual(
      Object.entries(linksIn(output)).map(([shown, address]) => [shown, bytesOf(address)]).sort(),
      data.files.map(({ path }) => [shownPath(path), rawPath(path)]).sort(),
    );
    assert.match(await verify(repo, output), /^matches/);
  });
  await fc.assert(property, { seed: 31, numRuns: 4, endOnFailure: true });
});
