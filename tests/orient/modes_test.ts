import assert from "node:assert/strict";
import stringWidth from "string-width";
import { cli } from "../support/cli.ts";
import { orient } from "../support/orient.ts";
import { inProcess } from "../support/protocol.ts";
import { render, tableRows, textOf } from "../support/render.ts";
import { Folder, manyFiles, Repo } from "../support/repo.ts";
import { storyRepo } from "../support/story.ts";

const ROWS =
  "- what: add a limiter\n  where: src/limit.ts\n  status: done\n  context: 429 when empty\n- what: ask about bursts\n";

const PROGRESS = `# Progress

## 2026-06-21 Timer

- [x] wire the \`pump\`
- [ ] tune the clock
- TODO: docs
- hose is in progress

\`\`\`
## 2030-01-01 only an example
\`\`\`

## 2026-05-01 Hose

- [ ] old worry
`;

const SESSION = `---
lastEvent: handoff
at: 2026-06-22T10:00:00Z
currentFocus: timer: the hard part
nextAction: tune [the] clock
---
## Next session prompt

\`\`\`
Tune the clock.

\`\`\`
## Where we left off
\`\`\`
\`\`\`

## Prior sessions
`;

const asSaved = (text) =>
  `\ufeff${text.replaceAll("\n", " \r\n").replace("Next session", "Next\xa0session").trimEnd()}`;

async function garden() {
  const repo = await Repo.create({
    "PROGRESS.md": PROGRESS,
    "SESSION.md": SESSION,
    "src/a.ts": "",
  });
  repo.write({
    "web/SESSION.md":
      "## Where we left off\n\n- styling\n\n## Prior sessions\n## Next session prompt\nold",
  });
  return repo;
}

Deno.test("session: a model's rows are drawn as they are, however they were saved", async () => {
  using folder = new Folder();
  const clean = await orient(folder, "--rows -", { stdin: ROWS });
  assert.equal(clean.headline, "this session · 2 changes");
  assert.deepEqual(clean.lines, [
    "add a limiter | src/limit.ts | done | 429 when empty",
    "ask about bursts |  | ",
  ]);
  for (
    const stdin of [asSaved(ROWS.replaceAll("what", "What")), JSON.stringify({ rows: clean.rows })]
  ) {
    assert.deepEqual(await orient(folder, "Session --rows -", { stdin }), clean);
  }
  for (
    const [stdin, message] of [["- what: a\n- wat: b", /line 2: unknown key "wat"/], [
      "- where: a",
      /no "what"/,
    ], ["a", /a list/]]
  ) {
    const { code, stderr } = await inProcess(folder, ["recap", "--rows", "-"], { stdin });
    assert.deepEqual([code, message.test(stderr)], [2, true], stderr);
  }
});

Deno.test("session: by hand it says so, and shows today's commits and uncommitted work", async () => {
  using repo = await Repo.create({ "a.ts": "a\n" });
  await repo.command("commit", "--allow-empty", "-m", "today's").env(
    "GIT_COMMITTER_DATE",
    undefined,
  );
  repo.write({ "b.ts": "b\n" });
  const { headline, notes, lines } = await orient(repo, "whatever");
  assert.equal(headline, "this session · 2 changes");
  assert.match(notes.join("\n"), /^"whatever" is not a mode.*\n.*no --rows/);
  assert.match(
    lines.join("\n"),
    /^new code \| b\.ts \| uncommitted \+1 \/ −0\ntoday's \| \w{12} \| committed \| diff-recap tests · [\d-]+$/,
  );
});

Deno.test("commit: the subject and the files", async () => {
  using repo = await storyRepo();
  const { headline, lines } = await orient(repo, "commit rate-limit");
  assert.equal(headline, "commit 58808b931ed0 · Limit each client's rate · 4 files");
  assert.equal(lines[0], "new code | src/limit.ts | A +88 / −0");
});

Deno.test("arc: the latest by date, plus any rows; with no file, the session", async () => {
  using repo = await garden();
  const { headline, lines } = await orient({ ...repo, dir: repo.path("src") }, "arc --rows -", {
    stdin: "- what: new",
  });
  assert.equal(headline, "arc since PROGRESS 2026-06-21 entry");
  assert.deepEqual(lines, [
    "new |  | ",
    "wire the pump | PROGRESS.md:5 | done",
    "tune the clock | PROGRESS.md:6 | open",
    "TODO: docs | PROGRESS.md:7 | open",
    "hose is in progress | PROGRESS.md:8 | in progress",
  ]);
  repo.write({ "PROGRESS.md": null });
  const fallback = await orient(repo, "arc");
  assert.deepEqual([fallback.mode, /no PROGRESS\.md/.test(fallback.notes[0])], ["session", true]);
});

Deno.test("project: sessions, the arc, its open items, the last commit and the dirty tree", async () => {
  using repo = await garden();
  const { headline, lines } = await orient({ ...repo, dir: repo.path("src") }, "project");
  assert.match(headline, /^garden · handoff · ~\/garden · last touched [\d-]+$/);
  assert.deepEqual(lines.map((line) => line.replace(/\b[\da-f]{12}\b/, "ID")), [
    "timer: the hard part | SESSION.md | handoff | next: tune [the] clock",
    "a prompt for the next session | SESSION.md | ready | Tune the clock.",
    "styling | web/SESSION.md |  | no next action is recorded",
    "2026-06-21 Timer | PROGRESS.md:3 | latest arc | wire the pump",
    "tune the clock | PROGRESS.md:6 | open | from 2026-06-21 Timer",
    "TODO: docs | PROGRESS.md:7 | open | from 2026-06-21 Timer",
    "hose is in progress | PROGRESS.md:8 | in progress | from 2026-06-21 Timer",
    "first | ID | last commit | diff-recap tests · 2026-01-02 · PROGRESS.md, SESSION.md, src/a.ts",
    "1 uncommitted change | working tree | dirty | web/",
  ]);
});

Deno.test("project: outside a repository there are no git rows, and files as saved read the same", async () => {
  using folder = new Folder();
  folder.write({ "PROGRESS.md": PROGRESS, "SESSION.md": SESSION });
  const clean = await orient(folder, "project");
  assert.equal(clean.rows.length, 6);
  const unbroken = (text) => text.replace(/^(-|#+) /gm, "$1\xa0");
  for (const save of [asSaved, unbroken, (text) => text.replaceAll("\n", "\r")]) {
    folder.write({ "PROGRESS.md": save(PROGRESS), "SESSION.md": save(SESSION) });
    assert.deepEqual(await orient(folder, "project"), clean);
  }
});

const roster = (list) =>
  `---\nnot: [valid: yaml\nprojects_list: ${list}\n---\nprojects_list: no:where\n`;

Deno.test("project all: a row each, most recently active first, and a bad one spoils nothing", async () => {
  using repo = await garden();
  repo.write({
    "../my: site/SESSION.md": "---\nlastEvent: wrapup\nat: 21 July 2026\ncurrentFocus: launch\n---",
    "../odd/SESSION.md": new Uint8Array([0xff]),
    "../.gemini/antigravity/aria-knowledge.local.md": asSaved(
      roster("gone:~/gone, garden : ~/garden, site:my: site,odd:~/odd,  bare,"),
    ),
  });
  const { headline, lines } = await orient(repo, "project ALL");
  assert.equal(headline, "all projects · 5 total · 1 in flight");
  assert.deepEqual(lines, [
    "site: launch | my: site | wrapup · 2026-07-21",
    "garden: timer: the hard part | ~/garden | handoff · 1 uncommitted · 2026-06-22",
    "odd | ~/odd | SESSION.md unreadable",
    "gone | ~/gone | folder is missing",
    "bare |  | no path in the roster",
  ]);
});

Deno.test("project NAME: an exact tag, or with no roster a path; it never guesses", async () => {
  using repo = await garden();
  const refusal = async (...args) => {
    const { code, stdout, stderr } = await inProcess(repo, ["recap", "project", ...args], {
      env: { HOME: repo.root },
    });
    assert.deepEqual([code, stdout], [2, ""]);
    return stderr;
  };
  assert.match((await orient(repo, "project web")).headline, /^web · ~\/garden\/web · /);
  assert.match(await refusal("all"), /no roster.*projects_list:/);
  assert.match(await refusal("nowhere"), /not a folder/);

  repo.write({
    "../.claude/aria-knowledge.local.md": roster("yard:~/garden,site:~/site"),
    "../other.md": roster("own:garden"),
  });
  assert.match((await orient(repo, "project yard")).headline, /^yard · handoff · /);
  assert.match(await refusal("Yard"), /the tags are yard, site/);
  assert.match(
    (await orient(repo, "project own --roster ../other.md")).headline,
    /^own · handoff · /,
  );
});

Deno.test("no mode changes a byte of the project, its .git or the roster", async () => {
  using origin = await garden();
  using repo = await origin.clone();
  await repo.commit({ "sent.ts": "a\n" });
  await repo.git("push", "-q", "origin", "HEAD:refs/heads/side");
  repo.write({ "new.ts": "", "../.claude/aria-knowledge.local.md": roster("garden:~/garden") });
  Deno.utimeSync(repo.path("src/a.ts"), 1e9, 1e9);
  const before = repo.snapshot();
  const modes = [
    "session",
    "arc",
    "commit",
    "push",
    "pull",
    "project",
    "project garden",
    "project all",
  ];
  for (const mode of modes) await orient(repo, mode);
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("text fits the terminal, wide characters included, and loses nothing", async () => {
  using folder = new Folder();
  const what = "水やりのタイマーを追加して、ポンプを時計から動かす";
  const stdin = JSON.stringify([{
    what,
    where: "a/".repeat(30),
    status: "done",
    context: "🙂 ".repeat(30),
  }]);
  for (const columns of [30, 61]) {
    const { stdout } = await cli(folder, ["recap", "--rows", "-"], {
      stdin,
      env: { COLUMNS: `${columns}` },
    });
    assert.equal(Math.max(...stdout.split("\n").map((line) => stringWidth(line))), columns);
    assert.equal(stdout.match(/[\u3001-\u9fff]/g).join(""), what);
    assert.match(stdout, /^range: [^]*^What +Where +Status$[^]*^ {2}↳ 🙂/m);
  }
});

Deno.test("markdown keeps text literal, and a long list ends in how many more", async () => {
  using repo = await Repo.create();
  await repo.commit({ ...manyFiles(30, (at) => `__a__/${at}|.ts`) }, "fix *it* for @user");
  const html = render((await inProcess(repo, ["recap", "commit", "--format", "markdown"])).stdout);
  assert.match(html, /fix <code>\*it\*<\/code> for <code>@user<\/code> · 30 files/);
  assert.equal(textOf(tableRows(html)[0][1]), "__a__/0|.ts");
  assert.match(html, /<\/table>\n<p>and 5 more<\/p>\n$/);
});

Deno.test("project all: an unborn or broken repository never shifts the others' commits", async () => {
  using first = await Repo.create();
  using unborn = await Repo.create();
  using broken = await Repo.create({ a: "" });
  using last = await Repo.create();
  await first.commit({}, "the first's");
  await last.commit({}, "the last's");
  broken.write({ ".git/index": "damaged" });
  const entries = Object.entries({ first, unborn, broken, last }).map(([tag, { dir }]) =>
    `${tag}:${dir}`
  );
  first.write({ "../roster.md": roster(entries) });
  const { rows } = await orient(first, "project all --roster ../roster.md");
  assert.deepEqual(rows.map(({ what, status }) => `${what} | ${status}`), [
    "first: the first's | 2026-01-02",
    "last: the last's | 2026-01-02",
    "unborn | ",
    "broken | .git unreadable",
  ]);
});

Deno.test("a roster's relative paths are also tried where its plugin looks", async () => {
  using folder = new Folder();
  const front = (line) => `---\n${line}\nprojects_list: a:a\n---\n`;
  for (
    const [line, place] of [["", "Projects"], ["pm_projects_root: ~/code", "code"], [
      "knowledge_folder: ~/own/notes",
      "own",
    ]]
  ) {
    folder.write({ "roster.md": front(line), [`../${place}/a/CLAUDE.md`]: "" });
    assert.equal(
      (await orient(folder, "project a --roster roster.md")).headline,
      `a · ~/${place}/a`,
    );
    folder.write({ [`../${place}`]: null });
  }
});

Deno.test("pending handoffs are rows, and a session in another form is quoted", async () => {
  using folder = new Folder();
  const entry = (state) =>
    `### s1 · 2026-01-01 · handoff · ${state}\n- focus: ${state} work\n- next: go on\n- prompt:\nDo it.\n`;
  folder.write({
    "SESSION.md": `## Next session prompt\n## Pending handoffs\n\n${entry("unconsumed")}${
      entry("consumed")
    }`,
    "web/SESSION.md": "# Notes\n\n**Goal**: ship it\n",
  });
  assert.deepEqual((await orient(folder, "project")).lines.slice(1), [
    "unconsumed work | SESSION.md | pending handoff | next: go on",
    "Goal: ship it | web/SESSION.md | quoted | as the file has it",
  ]);
});
