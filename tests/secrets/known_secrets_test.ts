import assert from "node:assert/strict";
import { knownSecretsOf } from "../../references/lib/secrets/known_secrets.ts";
import { inProcess } from "../support/protocol.ts";
import { COMMIT, Repo } from "../support/repo.ts";

/** Nothing in its shape gives it away, so only its other place can. */
const PASSWORD = "yellow-hose-4";

function added(path, text, changed = text) {
  const blocks = [{ before: { lines: [] }, after: { lines: [changed] } }];
  return { path, texts: { after: text }, blocks };
}

Deno.test("what is hidden once is hidden on the other side, in messages, in supplied words and in the brief", async () => {
  using repo = await Repo.create({ "a.yml": `password: ${PASSWORD}\n`, "b.py": "go(1)\n" });
  await repo.commit(
    { "a.yml": `word: ${PASSWORD}\n`, "b.py": `go("${PASSWORD}")\n` },
    `feat!: move ${PASSWORD}\n\nIt was ${PASSWORD} all along.`,
  );
  const said = `moves ${PASSWORD}`;
  const labels = { summary: said, files: { "a.yml": said } };
  for (const format of ["text", "markdown", "json", "yon"]) {
    const { output } = await repo.recap({ range: COMMIT, format, labels, intent: said });
    assert.doesNotMatch(output, /yellow/);
    assert.match(output, /moves `?\*\*\*/);
  }
  const { stdout } = await inProcess(repo, ["brief", "commit"]);
  assert.match(stdout, /go\("\*\*\*"\)/);
  assert.doesNotMatch(stdout, /yellow/);
});

Deno.test("a known value is hidden where a quotation cut it short", () => {
  const hide = knownSecretsOf([added("a.yml", `password: ${PASSWORD}\n`)]);
  assert.equal(hide("`yellow-ho…` → `…w-hose-4`, in yellow"), "`***` → `***`, in yellow");
  assert.equal(hide("`yellow-ho …` → `… w-hose-4`"), "`***` → `***`");
});

Deno.test("a short value, or one with no digit, is hidden only where it stands", () => {
  const hide = knownSecretsOf([added("a.yml", "password: postgres\ntoken: abc123\n")]);
  assert.equal(hide("postgres abc123"), "postgres abc123");
});

Deno.test("a URL's password is known without its user", () => {
  const hide = knownSecretsOf([added("a.yml", `db: postgres://app:${PASSWORD}@db/shop\n`)]);
  assert.equal(hide(`app has ${PASSWORD}`), "app has ***");
});

Deno.test("a file too large to search whole is searched in its changed lines", () => {
  const line = `password: ${PASSWORD}\n`;
  const hide = knownSecretsOf([added("a.yml", "a: b\n".repeat(200_000) + line, line)]);
  assert.equal(hide(PASSWORD), "***");
});
