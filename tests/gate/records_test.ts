import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { checkRecord } from "../../references/tools/diff-recap-check/check.mjs";
import { read, ROOT } from "../support/cli.ts";

const CASES = "tests/gate/cases";
const BASE = read(`${CASES}/honest/base.yon`);
const NUMSTAT = read(`${CASES}/honest/base.numstat`);

/** The rules that a record breaks, given evidence as text or bytes. */
function broken(text, evidence = {}) {
  const captures = Object.entries(evidence).map(([name, capture]) => [name, Buffer.from(capture)]);
  const [own, spaced] = [text, text.replaceAll(" | set=[", "  | set=[")]
    .map((spelling) => checkRecord(spelling, Object.fromEntries(captures)));
  // With the space, no row takes the short cut for our own spelling, and that must change nothing.
  assert.deepEqual(own, spaced);
  return [...new Set(own.faults.map(({ rule }) => rule))];
}

function edited(from, to) {
  const text = BASE.replace(from, to);
  assert.notEqual(text, BASE, String(from));
  return text;
}

Deno.test("every case gets its verdict, from no more evidence than it needs", () => {
  const cases = read(`${CASES}/index.tsv`).trim().split("\n").slice(1).map((row) =>
    row.split("\t")
  );
  assert.equal(cases.length, 52);
  for (const [name, verdict, needs] of cases) {
    const file = (kind) => `${ROOT}${CASES}/${name}.${kind}`;
    const kinds = needs === "record"
      ? []
      : ["numstat", needs].filter((kind) => existsSync(file(kind)));
    const evidence = Object.fromEntries(kinds.map((kind) => [kind, Deno.readFileSync(file(kind))]));
    const rules = broken(read(`${CASES}/${name}.yon`), evidence);
    assert.equal(rules.length === 0, verdict === "accept", `${name}: ${rules}`);
  }
});

Deno.test("honest records pass however their writer spells them", () => {
  const spellings = [
    [/,(?=\w+[:=])/g, ", "],
    [/ \| set=/g, "\n    | set="],
    [/:int=(\d+)/g, "=$1"],
    [/:int=(\d+)/g, ':int="$1"'],
    [/@CFG id=(file\S+) \| (set=.*)/g, '@CFG $2 | id="$1"'],
    [/path="([^"]+)"/g, "path=$1"],
    [/file\.f/g, "file."],
    [/\n/g, "  \r\n\r\n"],
    [/^([^]*)\n$/, "\ufeff$1"],
    ["05Z", "05.123+02:00"],
    ["(1 file, +2/-0)", "(1 file, +2)"],
    ["(3 files, +13/-10)", "3 files, +13 / −10"],
    [" (3 files, +13/-10)", " for UTF-8, where -1 means 2 files are open"],
    [/^@MAP.*\n/gm, ""],
    [',repo="."', ""],
    [/$/, '@STAMP ts:ts=2026-01-02T00:00:00Z | src=model\n@MAP name=flags | pairs=["a"->"b"]'],
    [/clean,overall_trust=high/, "partial,overall_trust=med"],
  ];
  for (const [from, to] of spellings) {
    assert.deepEqual(broken(edited(from, to), { numstat: NUMSTAT }), [], String(from));
  }
});

Deno.test("each kind of lie is refused by its own rule", () => {
  const lies = [
    ["totals", "total_files:int=4", "total_files:int=5"],
    ["totals", "total_removed:int=10", "total_removed:int=9"],
    ["groups", "+13/-10", "+13/-1"],
    ["groups", "(3 files, +13/-10)", "+13"],
    ["groups", "(3 files, +13/-10)", "(4 files)"],
    ["groups", "code changes (", "really +1/-1 ("],
    ["value", "added:int=8", "added:int=-8"],
    ["value", "added:int=8", "added:int=08"],
    ["value", "added:int=8", "added:int=8e0"],
    ["value", "added:int=8", "added:float=8"],
    ["value", "2026-01-02", "2026-02-30"],
    ["value", "T03:", "T25:"],
    ["value", "overall_trust=high", "overall_trust=total"],
    ["value", "ephemeral:bool=true", "ephemeral:bool=false"],
    ["value", /$/, "@STAMP ts:ts=soon | src=model"],
    ["keys", "group=docs", "group=docs,lines:int=9"],
    ["keys", "tool=diff-recap,", ""],
    ["structure", "added:int=8", "added:int=800,added=8"],
    ["structure", "id=file.f4", "id=files.f4"],
    ["structure", "id=file.f4", "id=file.f3"],
    ["structure", "id=subject |", "id=subject | total_added=9 |"],
    ["structure", /^@CFG id=subject.*/m, ""],
    ["structure", /$/, '@MAP name=flags | pairs=["file.f9"->"binary"]'],
    ...["/etc/a", "a//b", "a/./b", "a/", ".git/config", String.raw`\"a\\0\"`]
      .map((path) => ["path", "GUIDE.md", path]),
    ["path", "GUIDE.md", String.raw`\"src/\\160ump.ts\"`],
    ["status", "status=M,added:int=5", "status=D,added:int=5"],
    ["status", /$/, '@MAP name=renames | pairs=["file.f1"->"OLD.md"]'],
    ["binary", /$/, '@MAP name=flags | pairs=["file.f1"->"binary"]'],
    ["fail-closed", "gate_status=clean", "gate_status=partial"],
    ["fail-closed", /true,gate_status=clean.*high/, "false,gate_status=partial"],
    ["fail-closed", /$/, '@MAP name=gaps | pairs=["1"->"conflicts"]'],
    ["intent", "tidy the watering code", ""],
    ["provenance", "recap.total_added", "recap.total_churn"],
    ["provenance", "recap.total_added", "file.f1.label"],
    ["provenance", "git-attested:high:git diff --numstat", "trust me"],
  ];
  for (const [rule, from, to] of lies) assert.ok(broken(edited(from, to)).includes(rule), to);
});

Deno.test("counts are exact at any size", () => {
  const huge = 10n ** 30n;
  const text = edited("total_added:int=15", `total_added:int=${huge + 7n}`)
    .replace("added:int=8", `added:int=${huge}`).replace("+13/", `+${huge + 5n}/`);
  assert.deepEqual(broken(text, { numstat: NUMSTAT.replace("8", huge) }), []);
  assert.deepEqual(broken(text, { numstat: NUMSTAT.replace("8", huge + 1n) }), ["git-count"]);
});

Deno.test("the original skill's folded rename paths pass, for that rename alone", () => {
  const text = read(`${CASES}/honest/rename-braces.yon`).replace("src/b.ts", "src/{a.ts => b.ts}");
  assert.deepEqual(broken(text, { numstat: "1\t0\tsrc/{a.ts => b.ts}" }), []);
  assert.deepEqual(broken(text, { numstat: "1\t0\t\0src/a.ts\0src/b.ts\0" }), []);
  assert.deepEqual(broken(text, { "name-status": "R090\tsrc/a.ts\tsrc/b.ts" }), []);
  assert.deepEqual(broken(text, { numstat: "1\t0\tsrc/{c.ts => b.ts}" }), ["git-path"]);
});

Deno.test("a binary row must say so", () => {
  const name = `${CASES}/honest/zero-line-changes`;
  const text = read(`${name}.yon`).replace(" (binary)", "");
  assert.deepEqual(broken(text, { numstat: read(`${name}.numstat`) }), ["binary"]);
});

Deno.test("evidence as people save it reads like a clean capture", () => {
  const status = "M\tGUIDE.md\nD\tsrc/hose.ts\nT\tsrc/pump.ts\nA\tsrc/timer.ts\n";
  for (
    const save of [(text) => text.trimEnd(), (text) => `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`]
  ) {
    assert.deepEqual(broken(BASE, { "numstat": save(NUMSTAT), "name-status": save(status) }), []);
  }
});

Deno.test("evidence that does not parse, or is not the whole change, is refused", () => {
  for (
    const numstat of [
      `${NUMSTAT}warning: x\n`,
      NUMSTAT.replaceAll("\t", " "),
      "1\t-\ta\n",
      "1\t0\t\0a\0",
      ":100644 100644 zz cd M\0a\0",
      ":100644 100644 ab zz M\0a\0",
    ]
  ) {
    assert.deepEqual(broken(BASE, { numstat }), ["evidence"], numstat);
  }
  assert.deepEqual(broken(BASE, { numstat: Buffer.from(NUMSTAT, "utf16le") }), ["evidence"]);
  assert.deepEqual(broken(BASE, { "name-status": NUMSTAT }), ["evidence"]);
  assert.deepEqual(broken(BASE, { "name-status": "C100\ta\tb\n" }), ["evidence"]);
  for (const numstat of ["", NUMSTAT + NUMSTAT]) {
    assert.deepEqual(broken(BASE, { numstat }), ["git-path"]);
  }
});
