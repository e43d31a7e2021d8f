import assert from "node:assert/strict";
import { COMMIT, Repo } from "../support/repo.ts";

Deno.test("a lost executable bit and a script's new line endings are listed", async () => {
  using repo = await Repo.create({ "setup.sh": "a\n", "backup.sh": "a\nb\n", "notes.txt": "a\n" });
  Deno.chmodSync(repo.path("setup.sh"), 0o755);
  await repo.commit();
  Deno.chmodSync(repo.path("setup.sh"), 0o644);
  await repo.commit({ "backup.sh": "a\r\nb\r\n", "notes.txt": "a\r\n" });
  const { facts } = (await repo.recap({ range: COMMIT })).data;
  assert.deepEqual(facts.map(({ type, change, path }) => [type, change, path]), [
    ["file", "line endings", "backup.sh"],
    ["file", "mode", "setup.sh"],
  ]);
});
