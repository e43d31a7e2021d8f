/** A recap's words live through pushes, rebases and force-pushes. */
import assert from "node:assert/strict";
import { END, START } from "../../references/lib/pasted/seen.ts";
import { sweepRepo } from "../support/causes.ts";
import { read } from "../support/cli.ts";
import { inProcess } from "../support/protocol.ts";
import { COMMIT, lines, manyFiles, Repo } from "../support/repo.ts";
import { FORMS } from "../support/stored_forms.ts";
import { storyRepo } from "../support/story.ts";
import { verify } from "../support/verify.ts";

const LABELS = `summary: "Limits \`each\` client, for #12."
groups:
  "+ core": "the | limiter"
files:
  src/limit.ts: { group: "+ core", label: "a bucket (binary)" }
  README.md: "says how"
  tests/limit_test.ts: "see \`a/path/that/is/too/long/for/one/line\` and AnotherVeryLongNameThatHasNoBreakInIt"
`;

const run = (repo, ...args) => inProcess(repo, args.map((arg) => arg.replace(/^\.\./, repo.root)));

async function into(repo, description, args = [], range = "branch") {
  repo.write({ "../body.md": description, "../labels.yaml": LABELS });
  const { stdout, stderr, code } = await run(repo, range, "--into", "../body.md", ...args);
  assert.equal(code, 0, stderr);
  assert.match(await verify(repo, stdout), /^matches/);
  return { text: stdout, stderr: stderr.replace(/.*to name another base.*\n/, "") };
}

const opened = async (repo, ...args) =>
  (await into(repo, "Mine.\n", ["--labels", "../labels.yaml", "--intent", "be fair", ...args]))
    .text;
const withoutIds = (text) => text.replace(/[\da-f]{12}/g, "");

Deno.test("a refresh keeps every word, from either format, and a pure rebase marks none", async () => {
  using repo = await storyRepo();
  const [markdown, twin] = [await opened(repo), await opened(repo, "--format", "text")];
  await repo.git("switch", "-q", "main");
  await repo.commit({ "README.md": `top\n${lines(10, "readme")}${lines(1, "no limits")}` });
  await repo.git("rebase", "-q", "main", "rate-limit");
  for (const old of [markdown, twin]) {
    assert.match(await verify(repo, old), /^stale/);
    const { text, stderr } = await into(repo, old);
    assert.deepEqual([withoutIds(text), stderr], [withoutIds(markdown), ""]);
  }
});

Deno.test("a label older than its file is kept, marked and named, until it is written again", async () => {
  using repo = await storyRepo();
  const old = await opened(repo);
  await repo.commit({
    "README.md": lines(10, "readme") + lines(3, "same counts"),
    "new.ts": "a\n",
  });
  const { text, stderr } = await into(repo, old);
  assert.match(text, /says how \(older than the file\) \|/);
  assert.match(text, /\(older than the change\)\*\*$/m);
  assert.equal(text.match(/older/g).length, 2);
  assert.match(stderr, /labels of README\.md\n.*summary\n$/);
  assert.equal((await into(repo, text)).text, text);

  repo.write({ "../body.md": old });
  const { stdout: brief } = await run(repo, "brief", "branch", "--into", "../body.md");
  assert.deepEqual(brief.match(/(?<=^ {2}").*(?=": "")/gm).sort(), ["README.md", "new.ts"]);

  repo.write({ "../new.yaml": "summary: Fresh.\nfiles: { README.md: rewritten }" });
  const over = await into(repo, text, ["--labels", "../new.yaml"]);
  assert.deepEqual([/older/.test(over.text), /a bucket/.test(over.text), over.stderr], [
    false,
    true,
    "",
  ]);
  assert.doesNotMatch((await into(repo, text, ["--fresh"])).text, /bucket|Limits|fair|core/);
});

Deno.test("where the old commits are gone it goes by counts, and a label with no file is named", async () => {
  using origin = await storyRepo();
  const old = await opened(origin);
  await origin.git("reset", "-q", "main");
  await origin.git("checkout", "README.md");
  await origin.commit({ "src/server.ts": lines(1) });
  using repo = await origin.clone();
  await repo.git("branch", "-qm", "topic");
  await repo.git("remote", "set-head", "origin", "main");
  await repo.git("branch", "--unset-upstream");
  const { text, stderr } = await into(repo, old);
  assert.match(text, /a bucket \(binary\)\. \|/);
  assert.match(text, /older than the change/);
  assert.match(stderr, /"says how" of README\.md/);
});

Deno.test("a fold's label goes back to its files, and a rule's label is never kept", async () => {
  using repo = await sweepRepo();
  repo.write({ "../glob.yaml": 'files: { "src/**": tidied }' });
  const { text } = await into(repo, "", ["--labels", "../glob.yaml"], "commit");
  assert.equal((await into(repo, text, [], "commit")).text, text);

  const plain = (await into(repo, "", [], "commit")).text;
  await repo.commit({ "src/7.ts": "export const other = 1;\n" });
  assert.equal(
    (await into(repo, plain, [], "commit")).text,
    (await into(repo, "", [], "commit")).text,
  );
});

Deno.test("the words of a recap in the first shape are kept", async () => {
  using repo = await FORMS.labels.build();
  const words = { intent: "water less", labels: FORMS.labels.stdin };
  const { output: expected } = await repo.recap({ range: COMMIT, format: "markdown", ...words });
  const bare = (text) => text.replace(/[` ]/g, "");
  for (const ending of ["txt", "md"]) {
    const old = `${START}\n\n${read(`tests/stored/first-shape/labels.${ending}`)}\n${END}\n`;
    const { text } = await into(repo, old, [], "commit");
    assert.equal(bare(text), bare(`${START}\n\n${expected}\n${END}\n`));
  }
});

Deno.test("a carried label singles out two files, and not three", async () => {
  using repo = await Repo.create(manyFiles(6, (at) => `${at}.txt`, (at) => lines(at + 1, at)));
  for (const [count, expected] of [[2, "105432"], [3, "543210"]]) {
    const files = manyFiles(count, (at) => `${at}.txt`, () => "same words");
    repo.write({ "../own.json": JSON.stringify({ files }) });
    const { text: old } = await into(repo, "", ["--labels", "../own.json"], "commit");
    const { text } = await into(repo, old, [], "commit");
    assert.equal(text.match(/(?<=^\| A \| `)\d/gm).join(""), expected);
  }
});
