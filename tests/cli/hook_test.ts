import assert from "node:assert/strict";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { cli, withGitScript } from "../support/cli.ts";
import { inProcess } from "../support/protocol.ts";
import { Folder, Repo } from "../support/repo.ts";

const test = (title, mark = "") => `it${mark}("${title}", () => {\n  check("${title}");\n});\n`;
const RUNNING = { "a.test.js": test("refuses a stranger") + test("greets a friend") };
const SKIPPED = { "a.test.js": test("refuses a stranger", ".skip") + test("greets a friend") };
const SKIP = "- skips the test `refuses a stranger` in `a.test.js:1`";

/** Ends a turn, and gives what the user is shown. With any options, the hook has its own process. */
async function stop(folder, event = {}, given) {
  const { args = ["hook"], env, ...options } = given ?? {};
  const TMPDIR = `${folder.root}/tmp`;
  Deno.mkdirSync(TMPDIR, { recursive: true });
  const { code, stdout, stderr } = await (given ? cli : inProcess)({ dir: folder.root }, args, {
    stdin: JSON.stringify({ session_id: "one", cwd: folder.dir, ...event }),
    env: { TMPDIR, ...env },
    deno: ["--allow-run=git", "--allow-env", "--allow-read", `--allow-write=${TMPDIR}`],
    ...options,
  });
  assert.deepEqual([code, stderr], [0, ""]);
  if (stdout === "") return "";
  const { systemMessage, ...rest } = JSON.parse(stdout);
  assert.deepEqual(rest, {});
  return systemMessage.replace("diff-recap: also in this change\n", "");
}

async function branchWith(files) {
  const repo = await Repo.create(RUNNING);
  await repo.git("switch", "-qc", "work");
  await repo.commit(files);
  return repo;
}

Deno.test("a fact is told once in a conversation, wherever its line moves", async () => {
  using repo = await branchWith({ ...SKIPPED, "package.json": '{"dependencies":{"zod":"1"}}' });
  assert.equal(await stop(repo, { last_assistant_message: "refuses a stranger passes." }), SKIP);
  repo.write({
    "a.test.js": `\n\n${SKIPPED["a.test.js"]}`,
    "b.test.js": test("is new", ".only"),
  });
  assert.equal(await stop(repo), "- runs only the test `is new` in `b.test.js:1`");
  assert.equal(await stop(repo), "");
  assert.match(await stop(repo, { session_id: "two" }), /is new[^]*a\.test\.js:3/);
});

Deno.test("what the agent has mentioned is not told, then or later", async () => {
  using repo = await branchWith({
    ...SKIPPED,
    "migrations/0002_tidy.sql": "DROP TABLE invoices;\nCREATE TABLE notes (id int);\n",
    "migrations/0003_more.sql": "CREATE TABLE tags (id int);\n",
  });
  const last_assistant_message = "- Skipped `refuses a stranger`\n- Dropped **invoices**";
  assert.equal(await stop(repo, { last_assistant_message }), "");
  assert.equal(await stop(repo, { last_assistant_message: "You are welcome." }), "");
  assert.match(await stop(repo, { session_id: "two" }), /^(?![^]*tags)[^]*`invoices`/);
});

Deno.test("a runner's report mentions no skip, since each of its lines is a sentence", async () => {
  using repo = await branchWith(SKIPPED);
  const last_assistant_message = "✓ refuses a stranger\n↓ skipped a slow one";
  assert.equal(await stop(repo, { last_assistant_message }), SKIP);
});

Deno.test("what finds no room is told in the next turn", async () => {
  const pair = (name, isLoose) => ({
    [`${name}.ts`]: `function ${name}(n) {\n  if (n <${isLoose ? "=" : ""} ${name}s) throw 1;\n}\n`,
    [`${name}.test.ts`]: `it("${name}", () => {\n  expect(${name}).toBe(${isLoose});\n});\n`,
    [`${name}/tsconfig.json`]: `{\n  "${name}": ${!isLoose && name.length}\n}\n`,
  });
  const files = (isLoose) => ({ ...pair("strict", isLoose), ...pair("noImplicitAny", isLoose) });
  using repo = await Repo.create(files(false));
  await repo.git("switch", "-qc", "work");
  await repo.commit(files(true));
  const turns = [await stop(repo), await stop(repo), await stop(repo)];
  assert.deepEqual(turns.map((told) => told.match(/^- (?!and)/gm)?.length), [5, 1, undefined]);
});

Deno.test("on a trunk with no base, the work is what the conversation has done", async () => {
  using repo = await Repo.create(RUNNING);
  await repo.commit({ "b.test.js": test("was there", ".only") });
  repo.write({ "../transcript": "", ...SKIPPED });
  const later = `@${Math.floor(Date.now() / 1000) + 5} +0000`;
  await repo.command("commit", "-qam", "skip").env({ GIT_COMMITTER_DATE: later });
  assert.equal(await stop(repo, { transcript_path: `${repo.root}/transcript` }), SKIP);
  assert.equal(await stop(repo, { session_id: "two", transcript_path: `${repo.root}/none` }), "");
});

Deno.test("before the first commit all is work, and outside a repository nothing is", async () => {
  using repo = await Repo.create();
  using folder = new Folder();
  for (const own of [repo, folder]) own.write({ "../transcript": "", ...SKIPPED });
  assert.equal(await stop(repo, { transcript_path: `${repo.root}/transcript` }), SKIP);
  assert.equal(await stop(folder, {}, {}), "");
});

Deno.test("the memory is one private file of digests, and no link is followed", async () => {
  using repo = await branchWith(SKIPPED);
  const event = { session_id: `../${"ü/".repeat(300)}\0` };
  assert.equal(await stop(repo, event, {}), SKIP);
  const files = () => readdirSync(`${repo.root}/tmp`).map((name) => `${repo.root}/tmp/${name}`);
  const [file] = files();
  const digests = Deno.readTextFileSync(file);
  assert.match(digests, /^[\da-f]+$/);
  assert.equal(statSync(file).mode & 0o777, 0o600);

  Deno.renameSync(file, `${repo.root}/other`);
  symlinkSync(`${repo.root}/other`, file);
  repo.write({ "b.test.js": test("is new", ".only") });
  assert.match(await stop(repo, event), /is new[^]*refuses a stranger/);
  assert.deepEqual([files(), Deno.readTextFileSync(file)], [[file], digests]);
});

Deno.test("a failure is shown to the user, and is never an exit status", async () => {
  using repo = await branchWith(SKIPPED);
  const failures = [
    [{ args: ["hook", "--nope"] }, /unknown option --nope/],
    [{ args: ["--repo", ".", "hook"] }, /--repo does not go with hook/],
    [{ args: ["hook", "main"] }, /no range/],
    [{ stdin: "{" }, /not JSON/],
    [{ stdin: "null" }, /no session_id/],
    [{ deno: ["--no-prompt", "--allow-env", "--allow-read"] }, /Requires \w+ access/],
  ];
  for (const [options, reason] of failures) assert.match(await stop(repo, {}, options), reason);

  const broken = { env: await withGitScript(repo, "echo 'fatal: on fire' >&2; exit 128") };
  assert.match(await stop(repo, {}, { ...broken, deno: ["-A"] }), /could not check.*on fire/);
  assert.equal(await stop(repo, {}, { ...broken, deno: ["-A"] }), "");
});

Deno.test("each sort of shortcut is told", async () => {
  using repo = await Repo.create({
    "pay.ts": "export function pay(sum) {\n  if (sum < 0) throw new Error();\n  send(sum);\n}\n",
    "tax.ts": "export function tax(sum) {\n  return sum / 5;\n}\n",
    "fee.ts": "export const fee = rate(1);\n",
    "pay.test.ts": 'it("pays", () => {\n  expect(pay(1)).toBe(1);\n});\n',
    "package.json": '{\n  "scripts": {\n    "test": "jest"\n  }\n}\n',
  });
  await repo.git("switch", "-qc", "work");
  await repo.commit({
    "pay.ts": "export function pay(sum) {\n  send(sum);\n}\n",
    "tax.ts": 'export function tax(sum) {\n  throw new Error("not implemented");\n}\n',
    "fee.ts": "// @ts-ignore\nexport const fee = rate(1);\n",
    "pay.test.ts": 'it("pays", () => {\n  expect(pay(1)).toBeDefined();\n});\n',
    "package.json": '{\n  "scripts": {\n    "test": "jest || true"\n  }\n}\n',
  });
  const told = await stop(repo);
  for (const words of ["sum < 0", "not implemented", "@ts-ignore", "toBeDefined", "|| true"]) {
    assert.ok(told.includes(words), `${words} is not in ${told}`);
  }
});
