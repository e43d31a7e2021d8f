import assert from "node:assert/strict";
import { inProcess } from "../support/protocol.ts";
import { Repo } from "../support/repo.ts";

const WORD = "hunter2";
const TOKEN = ["ghp", "Zq8Lm3Xv7Rt1Ks9Wd4Yb6Nc2Hf5Jg0PaUe7T"].join("_");

Deno.test("catching up shows no secret of a note, a row, a subject or a stash", async () => {
  using origin = await Repo.create({ "a.txt": "a\n" });
  using repo = await origin.clone();
  await origin.commit({
    "PROGRESS.md":
      `## 2026-01-01 rotate ${TOKEN}\n\n- [ ] **DB\\_PASSWORD**: ${WORD}\n  and tell them\n`,
    "SESSION.md":
      `---\ncurrentFocus: try postgres://app:${WORD}@db/app\nnextAction: ${TOKEN}\n---\n`,
    // An excerpt is cut at 300 characters, which is inside this token.
    "web/SESSION.md": `${"long ".repeat(57)}${TOKEN}\n`,
    "api/SESSION.md": `**password**: ${WORD}\n`,
  }, `Set API_KEY=${WORD} and ${TOKEN}`);
  await repo.git("pull", "-q");
  repo.write({ "a.txt": "b\n" });
  await repo.git("stash", "-qm", `with ${TOKEN}`);

  const modes = ["project", "project all ..", "arc", "commit", "push", "pull", "--rows -"];
  for (const mode of modes) {
    const stdin = mode.includes("--rows") ? `- what: log in\n  context: ${TOKEN}\n` : undefined;
    const { stdout } = await inProcess(repo, ["recap", ...mode.split(" "), "--format", "json"], {
      stdin,
    });
    assert.match(stdout, /\*\*\*/, mode);
    assert.doesNotMatch(stdout, RegExp(`${WORD}|${TOKEN.slice(4, 10)}`), mode);
  }
});

Deno.test("a commit's body reaches the brief without its secrets", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.commit({ "a.txt": "b\n" }, `Log in\n\nTried it with ${TOKEN} today.`);
  assert.match((await inProcess(repo, ["brief", "commit"])).stdout, /Tried it with \*\*\* today/);
});

Deno.test("a message does not repeat a password that its own commit holds", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.git("switch", "-qc", "work");
  await repo.commit({ "c.yaml": "password: almond99\nimage: redis7alpine\n" }, "Use almond99");
  await repo.commit({ "c.yaml": null, "a.txt": "b\n" }, "Drop almond99 from redis7alpine");
  const calls = ["recap commit", "recap main..work", "recap project", "recap project all .."];
  for (const call of [...calls, "brief branch", "commit -- a.txt"]) {
    const { stdout } = await inProcess(repo, call.split(" "));
    assert.match(stdout, /Drop `?\*\*\*`? from\s+redis7alpine/, call);
    assert.doesNotMatch(stdout, /almond/, call);
  }
});
