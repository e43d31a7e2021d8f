/** Under somebody's prose the recap steps back, and shows only what the prose leaves out. */
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { isMentioned } from "../../references/lib/facts/mentions.ts";
import { listedUnder } from "../../references/lib/view/list.ts";
import { into } from "../support/into.ts";
import { render, textOf } from "../support/render.ts";
import { COMMIT, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const TITLES = ["refuses a stranger", "logs a refusal", "waits a day", "counts tries", "forgets"];
const suite = (call) => TITLES.map((title) => `${call}("${title}", () => go());\n`).join("");

async function changed(remote = "https://github.com/garden/timer.git") {
  const repo = await Repo.create({
    "a.test.ts": suite("it"),
    "package.json": '{ "dependencies": { "left-pad": "1.0.0" } }\n',
  });
  await repo.git("remote", "add", "origin", remote);
  await repo.commit({
    "a.test.ts": suite("it.skip"),
    "package.json": '{ "dependencies": { "left-pad": "2.0.0" } }\n',
    "db/migrate/2_drop.sql": "ALTER TABLE users DROP COLUMN is_admin;\n",
  }, "Tidy up");
  return repo;
}

const described = async (repo, description, options) =>
  (await repo.recap({ range: COMMIT, labels: { description }, ...options })).output;

/** What a reader sees of the recap with no click. */
const inSight = (page) =>
  textOf(
    render(
      page.slice(page.indexOf("<!-- diff-recap:start")).replace(/<details>[^]*<\/details>/, ""),
    ),
  )
    .trim();

Deno.test("a description is printed unaltered, as --into prints a file that holds it", async () => {
  using repo = await changed();
  const prose = "## Why\n\nNote\xa0:\xa0for  @ops,\n\xa0see #12 (+3/-1).\n\n```\nx: |\n```\n" +
    "long ".repeat(900) + "\n";
  const yaml = `description: |\n${prose.replace(/^(?=.)/gm, "  ")}`;
  const { text } = await into(repo, prose, { range: "commit" });
  assert.ok(text.startsWith(prose));
  for (const labels of [yaml, yaml.replaceAll("\n", "\r\n"), { description: prose }]) {
    assert.equal((await repo.recap({ range: COMMIT, labels })).output, text);
  }
  await assert.rejects(into(repo, "", { labels: { description: "a" } }), /does not go with --into/);
  await assert.rejects(described(repo, "a", { format: "json" }), /not go with --format json/);
  await assert.rejects(described(repo, "a".repeat(66_000)), /65,536 characters/);
});

Deno.test("under prose the caption has the lines to read alone, and verifies", async () => {
  using repo = await Repo.create({ "a.ts": "f(1,2);\ng(1,2);\n" });
  await repo.commit({ "a.ts": "f(1, 2);\ng(1, 3);\n" });
  const page = await described(repo, "Tidies up.");
  assert.match(page, /<summary>1 file · \+2 \/ −2 · 2 lines to read<\/summary>/);
  assert.match(await verify(repo, page), /^matches/);
  assert.match(await verify(repo, page.replace("2 lines to", "0 lines to")), /^edited/);
});

Deno.test("only what the prose leaves out is in sight, fact by fact", async () => {
  using repo = await changed();
  const all = inSight(await described(repo, "Tidies up."));
  assert.match(all, /^Also in this change:[^]*is_admin[^]*skips the tests[^]*2 more[^]*left-pad/);
  assert.doesNotMatch(all, /Trust|files|Tidy up/);

  const told = "Drops `is_admin`, and takes left-pad 2. ";
  const skips = (titles) => `${told}Skips ${titles.join(" and ")}.`;
  assert.equal(inSight(await described(repo, skips(TITLES))), "");
  assert.match(
    inSight(await described(repo, skips(TITLES.slice(1)))),
    /^Also in this change:\s+skips the test refuses a stranger in a\.test\.ts$/,
  );
  assert.match(
    inSight(await described(repo, skips(TITLES.slice(0, 1)))),
    /:\s+skips the test logs a refusal in a\.test\.ts, and 3 more like it$/,
  );
  for (const unseen of ["<!-- & -->", "<details><summary>More</summary>\n\n&\n\n</details>"]) {
    const prose = `Tidies up.\n\n${unseen.replace("&", skips(TITLES))}\n`;
    assert.equal(inSight(await described(repo, prose)), all);
  }
});

Deno.test("with no prose, in text and on Bitbucket, nothing steps back", async () => {
  using repo = await changed();
  const { text } = await into(repo, "<!-- Say why. -->\n", {
    range: "commit",
    labels: { summary: "Drops is_admin" },
  });
  assert.match(inSight(text), /^Drops is_admin\s+3 files[^]*drops the column[^]*Trust/);
  assert.doesNotMatch(text, /Tidy up/);
  assert.doesNotMatch(await described(repo, "Why.", { format: "text" }), /<details|Also in/);

  using elsewhere = await changed("git@bitbucket.org:garden/timer.git");
  await elsewhere.commit(Object.fromEntries([..."abcdefghi"].map((name) => [`${name}.ts`, name])));
  const range = { kind: "between", from: "HEAD~2", to: "HEAD" };
  const { output } = await elsewhere.recap({ range, format: "markdown", blast: true });
  for (const page of [output, await described(elsewhere, "Why.", { range })]) {
    assert.doesNotMatch(page, /<\/?\w/);
    assert.match(await verify(elsewhere, page), /^matches/);
  }
});

Deno.test("whatever the prose says or comes to say, the recap matches, and no line can go", async () => {
  using repo = await changed();
  const sentences = [
    "Drops is_admin.",
    "Takes left-pad.",
    ...TITLES.map((title) => `Skips ${title}.`),
  ];
  const property = fc.asyncProperty(fc.subarray(sentences), fc.nat(), async (said, pick) => {
    const page = await described(repo, `Why. ${said.join(" ")}`);
    assert.match(await verify(repo, page.replace(/^Why.*/, "Other words.")), /^matches/);
    const lines = page.match(/^- .*\n/gm);
    assert.match(await verify(repo, page.replace(lines[pick % lines.length], "")), /^edited/);
  });
  await fc.assert(property, { seed: 30, numRuns: 8, endOnFailure: true });
});

Deno.test("a fact is mentioned by its most particular name, and a loss by its verb too", () => {
  const skip = { type: "test", name: "removes a member", change: "skipped" };
  const gone = { ...skip, change: "removed" };
  const guard = { type: "guard", name: "deleteUser", from: "if (!user.isAdmin) throw e", to: null };
  const column = { type: "migration", drops: ["users.role"], adds: ["users.rank"] };
  const check = { type: "check", name: "lint", from: "eslint .", to: "eslint . || true" };
  const bump = { type: "dependency", name: "rails", from: "7", to: "8" };
  for (
    const [fact, prose, expected] of [
      [skip, "Skips removes a member for now", true],
      [skip, "removes a member passes now", false],
      [skip, "No longer skips removes a member", false],
      [skip, "Skips one|It is removes a member", false],
      [skip, "Ran removes a member: 0 skipped", false],
      [skip, "Fixes removes a member instead of skipping it", false],
      [check, "Ran the lint job", false],
      [check, "The lint job may now fail", true],
      [gone, "See removes a member", false],
      [guard, "Drops the isAdmin check", true],
      [guard, "Drops a check of the user from deleteUser", false],
      [guard, "Does not remove the isAdmin check", false],
      [column, "Replaces role by rank", true],
      [column, "Adds rank beside role", false],
      [column, "Drops users", false],
      [bump, "Moves to Rails 8", true],
      [bump, "Moves to rails-html 8", false],
      [{ type: "setting", name: "PORT", change: "added" }, "Listens on a port", false],
      [{ type: "value", name: "apiLimit.max", from: "1", to: "2" }, "Raises max", true],
      [{ type: "breaking" }, "This is breaking", false],
    ]
  ) assert.equal(isMentioned(fact, prose.split("|")), expected, prose);
});

Deno.test("a description's words are checked, as advice alone", async () => {
  using repo = await changed();
  const description = "Removes `legacy_login()` and drops `is_admin`.";
  const { output, advice } = await repo.recap({ range: COMMIT, labels: { description } });
  assert.deepEqual(advice, ["not found in this change or the repository: legacy_login"]);
  assert.ok(output.startsWith(description) && !output.includes("not found"));
});

Deno.test("of a line that the prose tells in part, two facts get a line each, and three share one", () => {
  const inSight = (count) => {
    const facts = Array.from({ length: count + 1 }, (_, at) => ({ text: `skips ${at}` }));
    const { inSight } = listedUnder(new Set([facts[0]]), { statements: [{ facts }] }, 5);
    return inSight.map(({ text }) => text);
  };
  assert.deepEqual(inSight(2), ["skips 1", "skips 2"]);
  assert.deepEqual(inSight(3), ["skips 1, and 2 more like it"]);
});
