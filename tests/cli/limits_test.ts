import assert from "node:assert/strict";
import { cli, exec, GATE } from "../support/cli.ts";
import { storyRepo } from "../support/story.ts";

Deno.test("an input past its limit is refused by name", async () => {
  using repo = await storyRepo();
  repo.write({ "../huge": "" });
  Deno.truncateSync(`${repo.root}/huge`, 257 * 2 ** 20);
  const calls = [
    ["branch --labels", /labels .* limit of 16 MiB/],
    ["branch --into", /description .* limit of 16 MiB/],
    ["verify", /recap .* limit of 64 MiB/],
    ["overlay --graph", /graph .* limit of 256 MiB/],
    ["recap --rows", /rows .* limit of 16 MiB/],
    ["recap project all --roster", /roster .* limit of 16 MiB/],
  ];
  for (const [call, message] of calls) {
    const { code, stdout, stderr } = await cli(repo, [...call.split(" "), "../huge"]);
    assert.deepEqual([code, stdout], [2, ""], call);
    assert.match(stderr, message);
  }
  const { code, stderr } = await exec("node", [GATE, `${repo.root}/huge`]);
  assert.deepEqual([code, /limit of 256 MiB/.test(stderr)], [2, true]);
});
