import assert from "node:assert/strict";
import { dateIn } from "../../references/lib/orient/dates.ts";
import { latestArc } from "../../references/lib/orient/progress.ts";

Deno.test("dates read alike however they are typed", () => {
  const typed =
    `2026-06-21|2026/6/21|21 June 2026|21st of June, 2026|June 21, 2026|jun. 21 2026|21-Jun-2026
    |21.06.2026|21/06/2026|6/21/2026|2026年6月21日|Sunday 2026-06-21T10:00|2026-06-19 to 2026-06-21`;
  for (const text of typed.split("|")) assert.equal(dateIn(text), "2026-06-21", text);
  for (const text of ["2026-02-30", "v1.2.3", "June 2026", "03/04/2026"]) {
    assert.equal(dateIn(text), undefined, text);
  }
});

Deno.test("the latest arc is the one with the latest date, or else the last heading", () => {
  const cases = [
    ["## 2026-01-01 a\n## 2 March 2026 b\n## Backlog", "2 March 2026 b"],
    ["## 2026-03-02 b\n## 2026-03-02 a\n## 2026-01-01", "2026-03-02 b"],
    ["## 2026-01-01\n## 2026-03-02 a\n## 2026-03-02 b", "2026-03-02 b"],
    ["## Log\n### 2026-03-02 b\n### 2026-01-01 a", "2026-03-02 b"],
    ["# Title\n## a\n## b\n### detail\n~~~\n## c\n~~~", "b"],
    ["---\nupdated: 2030-01-01\n---\n# a\n# b", "b"],
    ["no heading", undefined],
  ];
  for (const [text, title] of cases) assert.equal(latestArc(text)?.title, title, text);
});

Deno.test("an arc of prose has its paragraphs for items", () => {
  const { items } = latestArc("## a\n\nWired\nthe pump.\n\nTODO tune it");
  assert.deepEqual(items.map(({ text, status }) => [text, status]), [
    ["Wired the pump.", "noted"],
    ["TODO tune it", "open"],
  ]);
});

Deno.test("a date that could be either of two days is pointed out, not guessed", () => {
  const { date, doubts } = latestArc("## 2026-01-01\n## 03/04/2026");
  assert.equal(date, "2026-01-01");
  assert.match(doubts.join(), /PROGRESS\.md:2: 03\/04\/2026 .*YYYY-MM-DD/);
});

Deno.test("real notes: open headings, future dates, a day's own order, and prose beside a list", () => {
  const cases = [
    ["## Done\n- a\n## In progress\n- b\n## Design\n- c", "In progress", ["b"]],
    ["## Built\n- [x] a\n## Not yet\n### Export\n- Where: a\n- Why: b\n## Notes", "Not yet", [
      "Export",
    ]],
    ["## 2026-01-01\n- [ ] a\n# Template\n- [ ] b", "2026-01-01", ["a"]],
    ["## Current status\nFine.\n## Licence", "Current status", []],
    ["## 2026-01-01\n- a\n## 2099-01-01 launch\n## TODO\n- b\n- ✅ c", "2026-01-01", ["b"]],
    ["## 2026-01-01 session 10\n## 2026-01-01 session 9", "2026-01-01 session 10", []],
    ["## 2026-01-02\n### Next\n- a\n## 2026-01-01\n### Next\n- old", "2026-01-02", ["a"]],
  ];
  for (const [text, ...expected] of cases) {
    const { title, open } = latestArc(text);
    assert.deepEqual([title, open.map(({ text }) => text)], expected, text);
  }
  assert.equal(latestArc("## a\nWhy it stalled.\n- b").items.length, 2);
});
