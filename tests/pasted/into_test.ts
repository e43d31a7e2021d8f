import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fill, slotIn } from "../../references/lib/pasted/describe.ts";
import { END, START } from "../../references/lib/pasted/seen.ts";
import { cli } from "../support/cli.ts";
import { into } from "../support/into.ts";
import { BRANCH, manyFiles, Repo } from "../support/repo.ts";
import { storyRepo } from "../support/story.ts";

const splice = (description, recap) =>
  Buffer.from(fill(slotIn(Buffer.from(description, "latin1")), recap)).toString("latin1");

Deno.test("a recap is appended the first time and replaced afterwards; no file is written", async () => {
  using repo = await storyRepo();
  repo.write({ "../body.md": "Why: fairness.\n" });
  const before = repo.snapshot();
  const first = (await cli(repo, ["branch", "--into", "../body.md"])).stdout;
  assert.deepEqual(repo.snapshot(), before);
  const markdown = (await repo.recap({ range: BRANCH, format: "markdown" })).output;
  const alone = (await cli(repo, ["branch", "--into", "-"], { stdin: "" })).stdout;
  assert.equal(alone, `${START}\n\n${markdown}\n${END}\n`);
  assert.ok(first.startsWith(`Why: fairness.\n\n${START}\n`) && first.endsWith(`${END}\n`));

  await repo.commit({ "more.ts": "more\n" });
  const { text: stdout } = await into(repo, `${first}Thanks.`);
  assert.match(stdout, /^Why: fairness\.\n\n<!--[^]*>5 files[^]*-->\nThanks\.$/);
  assert.doesNotMatch(stdout, /4 files/);
});

Deno.test("every other byte is kept, and a second run changes only the recap", () => {
  const piece = fc.constantFrom(
    "a",
    " ",
    "\n",
    "\r\n",
    "\xef\xbb\xbf",
    "\xe9",
    "$&",
    "```",
    "<!--",
  );
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, (head, tail) => {
      const once = splice(head, "one\n");
      assert.ok(once.startsWith(head));
      const after = tail.replaceAll("`", "");
      assert.equal(splice(once + after, "$& two\n"), once.replace("one", () => "$& two") + after);
    }),
    { seed: 7, numRuns: 1000 },
  );
});

Deno.test("a description as people save it keeps its own line endings", () => {
  assert.equal(
    splice(`\xef\xbb\xbf${START}  \r\nold\r\n ${END} \r\n\r\nend`, "a\nb\n"),
    `\xef\xbb\xbf${START}\r\n\r\na\r\nb\r\n\r\n${END} \r\n\r\nend`,
  );
  assert.equal(splice(`why\r${START}\rold\r${END}\r`, "a\n"), `why\r${START}\r\ra\r\r${END}\r`);
});

Deno.test("markers that are only quoted are left alone", () => {
  const description = `Put \`${START}\` first:\n\n\`\`\`\n${START}\n${END}\n\`\`\`\n\n`;
  assert.equal(splice(description, "a\n"), `${description}${START}\n\na\n\n${END}\n`);
});

Deno.test("markers that do not pair are refused, so that no text is lost", () => {
  for (const markers of [[START], [END], [END, START], [START, END, START, END]]) {
    assert.throws(
      () => splice(markers.join("\nmine\n"), "a\n"),
      /on line 1.*one start and one end/,
    );
  }
});

Deno.test("a long description leaves the recap less room", async () => {
  using repo = await Repo.create(manyFiles(800, (at) => `src/some/folder/file${at}.ts`));
  const { text } = await into(repo, "words\r\n".repeat(6000), { range: "commit" });
  const length = Buffer.byteLength(text);
  assert.ok(length > 60_000 && length <= 65_536, String(length));
});
