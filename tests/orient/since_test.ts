import assert from "node:assert/strict";
import { startOfSpan } from "../../references/lib/orient/dates.ts";
import { factLines } from "../../references/lib/orient/orientation.ts";
import { orient } from "../support/orient.ts";
import { inProcess } from "../support/protocol.ts";
import { Repo } from "../support/repo.ts";

/** A Tuesday, in a week when no country moves its clocks. */
const NOW = new Date("2026-07-28T15:30");

Deno.test("a day starts at its midnight, and a span is that long ago", () => {
  const meanings = {
    "2026-03-01T00:00": ["2026-03-01", " 2026/3/1 ", "1 March 2026", "March 1st, 2026", "mar 1"],
    "2025-12-24T00:00": ["24 December", "24.12.2025", "12/24/2025"],
    "2026-03-01T17:05": ["2026-03-01T17:05", "2026-03-01 17:05:00", "March 1, 2026 at 5:05 PM"],
    "2026-03-01T15:05Z": [
      "2026-03-01T15:05:00.000Z",
      "2026-03-01T10:05-05:00",
      "2026-03-01 17:05:00 +0200",
      "Sun, 1 Mar 2026 15:05:00 GMT",
      "Sun Mar 1 17:05:00 2026 +0200",
      "@1772377500",
    ],
    "2026-07-21T15:30": ["7d", "1W", "7 days", "7.days.ago", "a week ago", "last week", "168h"],
    "2026-07-19T15:30": ["1 week 2 days ago", "one week and two days ago", "1w2d"],
    "2026-06-28T15:30": ["1mo", "last month"],
    "2026-07-28T00:00": ["today", "midnight"],
    "2026-07-28T12:00": ["noon", "12pm"],
    "2026-07-27T00:00": ["yesterday", "Monday", "last mon"],
    "2026-07-27T17:00": ["yesterday 5pm"],
    "2026-07-21T00:00": ["tuesday"],
  };
  for (const [moment, spellings] of Object.entries(meanings)) {
    for (const text of spellings) assert.deepEqual(startOfSpan(text, NOW), new Date(moment), text);
  }
  assert.deepEqual(startOfSpan("1mo", new Date("2026-03-31T09:00")), new Date("2026-02-28T09:00"));
});

Deno.test("what could be misread is refused", () => {
  const faults = {
    "not understood": [
      "",
      "7",
      "3m",
      "1.5d",
      "2 wekes ago",
      "v1.2.3",
      "HEAD~3",
      "2026-02-30",
      "2026-03-01 25:00",
      "2026-03-01 or so",
      "999999999 years",
    ],
    "either of two days": ["03/04/2026"],
    "in the future": ["2026-07-29", "4pm"],
  };
  for (const [fault, texts] of Object.entries(faults)) {
    for (const text of texts) assert.throws(() => startOfSpan(text, NOW), RegExp(fault), text);
  }
});

async function commitAt(repo, date, message, files = { [message]: "\n" }) {
  repo.write(files);
  await repo.git("add", "-A");
  await repo.command("commit", "-m", message).env("GIT_COMMITTER_DATE", `${date}Z`);
}

Deno.test("the span has its first second, and older work that was merged within it", async () => {
  using repo = await Repo.create();
  await commitAt(repo, "2025-02-01T12:00:00", "old");
  await repo.git("switch", "-qc", "topic");
  await commitAt(repo, "2025-02-02T12:00:00", "reviewed for weeks");
  await repo.git("switch", "-q", "main");
  await commitAt(repo, "2025-02-28T23:59:59", "the night before");
  await commitAt(repo, "2025-03-01T00:00:00", "first thing");
  await repo.git("merge", "-q", "--no-edit", "topic");
  const { rows } = await orient(repo, "--since 2025-03-01");
  assert.deepEqual(rows.map(({ what, status }) => `${what}: ${status}`), [
    "first thing: committed",
    "reviewed for weeks: committed",
  ]);
});

Deno.test("authors are counted past the commits that are listed", async () => {
  using repo = await Repo.create();
  const commits = Array.from({ length: 1300 }, (_, at) => {
    const who = `${at < 1100 ? "early" : "late"} <tests@example.invalid> ${1.7e9 + at} +0000`;
    return `commit refs/heads/main\ncommitter ${who}\ndata 1\nc\n`;
  });
  await repo.command("fast-import").stdinText(commits.join(""));
  const { notes, more } = await orient(repo, "--since 2020-01-01");
  assert.deepEqual([notes, more], [["by early (1,100), late (200)"], 300]);
});

const manifest = (...names) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "1.0.0"])) });

async function withNews(...cloning) {
  const origin = await Repo.create();
  await origin.git("config", "uploadpack.allowFilter", "true");
  await commitAt(origin, "2025-01-01T12:00:00", "old", { "package.json": manifest("ms") });
  const repo = await origin.clone(...cloning);
  await commitAt(origin, "2025-06-01T12:00:00", "news", {
    "package.json": manifest("ms", "zod"),
    "db/migrations/002_trim.sql": "DROP TABLE hoses;\n",
  });
  await repo.git("fetch", "-q");
  return { origin, repo, [Symbol.dispose]: () => [origin, repo].map((r) => r[Symbol.dispose]()) };
}

Deno.test("--since and pull open with the facts of what came in, and not of my own work", async () => {
  using news = await withNews();
  const { repo } = news;
  await repo.commit({ "mine/package.json": manifest("left-pad") });
  await repo.git("pull", "-q", "--rebase");
  for (const args of [["pull"], ["--since", "2025-03-01"]]) {
    const { stdout } = await inProcess(repo, ["recap", ...args]);
    assert.match(stdout, /^.*\n+.*hoses.*\n.*zod.*\n+range: /);
    const { facts } = await orient(repo, args.join(" "));
    assert.deepEqual(facts.map(({ type }) => type).sort(), ["dependency", "migration"]);
  }
  const { rows } = await orient(repo, "--since 2025-03-01");
  assert.deepEqual(rows.map(({ status }) => status), ["unpushed", "landed"]);
});

Deno.test("a clone that lacks content or history lists what it has, as partial", async () => {
  using news = await withNews("--filter=blob:none");
  const blobless = await orient(news.repo, "--since 2025-03-01");
  assert.deepEqual([blobless.whats, blobless.facts], [["news"], []]);
  assert.match(blobless.gaps.join(), /facts could not be read: .*partial clone/);

  using shallow = await news.origin.clone("--depth=1");
  const { gaps, facts } = await orient(shallow, "--since 2024-01-01");
  assert.deepEqual(facts, []);
  assert.match(gaps.join(), /begins within the span; deepen/);

  using treeless = await news.origin.clone("--filter=tree:0");
  const { lines } = await orient(treeless, "--since 2024-01-01");
  assert.match(lines.at(-1), /^old .* paths were not read in this partial clone$/);
});

Deno.test("no sort of fact crowds out a migration or a package", () => {
  const facts = (type, count) =>
    Array.from({ length: count }, (_, at) => ({ type, text: `${type} ${at}` }));
  const sorts = [..."abcdefg"].flatMap((type) => facts(type, 2));
  const lines = factLines([...sorts, ...facts("dependency", 3), ...facts("migration", 1)]);
  assert.deepEqual(lines, [
    "migration 0",
    ...["dependency 0", "dependency 1", "dependency 2"],
    "a 0",
    "and 13 more: 1 a, 2 b, 2 c, 2 d, 2 e, 2 f, 2 g",
  ]);
});
