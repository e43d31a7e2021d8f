/** What a person struck out with `***` stays out, and so does a secret that an old recap quoted. */
import assert from "node:assert/strict";
import { into, seen } from "../support/into.ts";
import { BRANCH, Repo } from "../support/repo.ts";
import { verify } from "../support/verify.ts";

const settings = (community) => ({ "app.yml": `snmp:\n  community: ${community}\n` });

async function changed() {
  const repo = await Repo.create(settings("marigold"));
  await repo.git("switch", "-qc", "topic");
  await repo.commit(settings("public"), "Stop using marigold");
  return repo;
}

const struck = (text) => {
  assert.match(text, /marigold/);
  return text.replaceAll("marigold", "***");
};

Deno.test("a struck word is no edit, and verify never prints it", async () => {
  using repo = await changed();
  for (const format of ["markdown", "text", "yon"]) {
    const page = struck((await repo.recap({ range: BRANCH, format })).output);
    assert.match(await verify(repo, page), /^matches.*\n.*\n$/, format);
    const verdict = await verify(repo, page.replaceAll("public", "private"));
    assert.match(verdict, /^edited/, format);
    assert.doesNotMatch(verdict, /marigold/, format);
  }
});

Deno.test("a struck word stays out of every refresh, though the change moves on", async () => {
  using repo = await changed();
  const olds = [(await into(repo, "Why.\n")).text, (await repo.recap({ range: BRANCH })).output];
  const once = [];
  for (const old of olds) {
    const { text, warnings } = await into(repo, struck(old));
    assert.doesNotMatch(text + warnings, /marigold|labels file/);
    assert.match(seen(text), /\*\*\*.*public/);
    assert.equal((await into(repo, text)).text, text);
    once.push(text);
  }
  await repo.git("reset", "-q", "--hard", "main");
  await repo.commit(settings("shared"));
  await repo.git("reflog", "expire", "--expire=now", "--all");
  await repo.git("gc", "-q", "--prune=now");
  for (const old of [...olds.map(struck), ...once]) {
    const { text, warnings } = await into(repo, old);
    assert.doesNotMatch(text + warnings, /marigold/);
    assert.match(await verify(repo, text), /^matches/);
  }
});

Deno.test("a password that an earlier recap quoted is hidden wherever it is carried to", async () => {
  using repo = await changed();
  const { text: old } = await into(repo, "", { labels: { files: { "app.yml": "LABEL" } } });
  const quote = "`password: Tr0ub4dor!x` → `password: none`";
  const carried = [
    old.replace("LABEL", quote),
    old.replace(/^- .*/m, `- ${quote}`),
    old.replace("[diff-recap-drawn", `<!-- diff-recap:kept\n["spare","${quote}"]\n-->\n$&`),
  ];
  for (const description of carried) {
    const { text, warnings } = await into(repo, description);
    assert.match(text, /password: \*\*\*/);
    assert.doesNotMatch(text + warnings, /Tr0ub4dor/);
  }
});
