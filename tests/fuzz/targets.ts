/** What is fuzzed: each reader, with real inputs to start from. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { asValue, GateRefusal } from "../../references/lib/base/errors.ts";
import { both } from "../../references/lib/base/collections.ts";
import { ChangedFile } from "../../references/lib/change/changed_file.ts";
import { Definitions } from "../../references/lib/change/definitions.ts";
import { findEdits } from "../../references/lib/change/edits.ts";
import { packagesIn } from "../../references/lib/facts/dependencies/listings.ts";
import { operationsIn } from "../../references/lib/facts/migrations/operations.ts";
import { parseSession } from "../../references/lib/orient/notes.ts";
import { latestArc } from "../../references/lib/orient/progress.ts";
import { carryWords } from "../../references/lib/pasted/carry.ts";
import { slotIn } from "../../references/lib/pasted/describe.ts";
import { claimsIn } from "../../references/lib/pasted/judge.ts";
import { redact } from "../../references/lib/secrets/redact.ts";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { parseWith, Unparsed } from "../../references/lib/syntax/parser.ts";
import { parsePlain } from "../../references/lib/syntax/plain/parser.ts";
import { checkRecord } from "../../references/tools/diff-recap-check/check.mjs";
import { readCases } from "../cases/case.ts";
import { read, ROOT } from "../support/cli.ts";
import { importedCommit } from "../support/generated.ts";
import { into } from "../support/into.ts";
import { COMMIT, Repo } from "../support/repo.ts";
import { DROPPING, FORMATS } from "../support/samples.ts";
import { storyRepo } from "../support/story.ts";
import { verify } from "../support/verify.ts";
import { pick } from "./mutations.ts";

const corpus = (folders, ending) =>
  folders.flatMap((folder) =>
    [...Deno.readDirSync(ROOT + folder)]
      .filter(({ name }) => ending.test(name))
      .map(({ name }) => read(`${folder}/${name}`))
  );
const CASES = ["honest", "lying"].map((name) => `tests/gate/cases/${name}`);
const records = corpus([...CASES, "tests/gate/yon_cases", "tests/stored"], /\.yon$/);
const captures = corpus(CASES, /\.(numstat|name-status)$/)
  .flatMap((text) => [text, text.replaceAll("\n", "\0")]);
const pastes = corpus(
  ["tests/stored", "tests/stored/first-shape", "tests/stored/second-shape"],
  /\.(md|txt|yon)$/,
);
const manifests = Object.values(FORMATS).flatMap((files) => Object.entries(files))
  .map(([path, text]) => `${path}\n${text("1.0.0")}`);
const migrations = Object.entries(DROPPING).map(([path, text]) => `${path}\n${text}`);
const notes = [
  read("README.md"),
  "---\nat: 2026-01-01\n---\n## TODO\n- [ ] a\n## Pending handoffs\n### a · unconsumed\n- focus: a\n",
];

const changes = readCases().map((sides) =>
  ["before", "after"].flatMap((side) =>
    [...sides[side]].map(([path, bytes]) => `-- ${side}/${path} --\n${bytes}`)
  ).join("")
).filter(({ length }) => length < 20_000);
/** The lines of the tests of secrets, each as if from a file of every sort. */
const secrets = read("tests/secrets/redact_test.ts").split("\n").filter((line) =>
  line.includes("§")
)
  .map((line) =>
    line.trim().slice(1, -2).replaceAll("\\n", "\n").replaceAll("§", "x7Kq9ZpW2mVt4RbN8cYd")
  )
  .flatMap((text) => ["a.py", "a.yml", "a.md", ".env"].map((path) => `${path}\n${text}\n`));

const [scratch, story] = [await Repo.create(), await storyRepo()];
addEventListener("unload", () => [scratch, story].forEach((repo) => repo[Symbol.dispose]()));
const descriptions = [];
for (const format of ["markdown", "text"]) {
  const labels = { summary: "Limits each client.", files: { "README.md": "describe the limit" } };
  descriptions.push((await into(story, "Why.\n", { labels, flags: ["--format", format] })).text);
}

/** For an input whose first line is a path. */
const byPath = (reader) => (input) => {
  const end = input.indexOf("\n");
  return reader(input.slice(end + 1), input.slice(0, Math.min(end, 200)));
};

async function placedPackages(text, path) {
  const listed = await packagesIn(text, path);
  return listed?.all.map(({ at }) => listed.lineOf(at));
}

/** A file whose heading is damaged becomes a part of the one above. No name is past the gate's limit. */
async function recapOf(archive) {
  const files = archive.split(
    /^(?=-- (?:before|after)\/(?:\.?\w[\w.-]{0,60}\/){0,9}\.?\w[\w.-]{0,60} --\n)/m,
  )
    .map((file) => /^-- (before|after)\/(\S{0,1000}\w) --\n([^]*)/.exec(file) ?? []);
  const commits = ["before", "after"].map((side) =>
    importedCommit(files.filter((file) => file[1] === side).map((file) => file.slice(2)))
  );
  await scratch.command("fast-import", "--force").stdinText(commits.join(""));
  return await scratch.recap({ range: COMMIT, format: pick(["markdown", "json", "patch"]) });
}

/** An error that names its cause is an answer. That the gate refuses our own record is not. */
function refusal(error) {
  if (error instanceof GateRefusal) throw error;
  return asValue(error);
}

async function wordsOrRefusal(text) {
  const nothing = { changes: [], attributes: new Map(), range: { spec: "HEAD", paths: [] } };
  try {
    return await carryWords(slotIn(Buffer.from(text)).earlier, nothing);
  } catch (error) {
    return asValue(error);
  }
}

/** Every file of the cases, also under the names that choose the small parser's other lexicons. */
const texts = readCases().flatMap(({ after }) => [...after])
  .filter(([, bytes]) => bytes.length < 20_000)
  .flatMap(([path, bytes]) =>
    [path, pick(["a.kt", "a.sh", "a.ini", "a.sql", "a.md"])].map((name) => `${name}\n${bytes}`)
  );

/** The small parser takes any text, and its leaves are all of that text but for white space. */
function plainLeaves(text, path) {
  const leaves = parseWith(parsePlain, text, path).root.leavesIn().map((leaf) => leaf.text);
  assert.equal(leaves.join("").replace(/\s/g, ""), text.replace(/\s/g, ""));
}

const BETWEEN_SIDES = "\n-- after --\n";
/** Both sides of each file that a case edits, also under a name that has no grammar. */
const pairs = readCases().flatMap(({ before, after }) =>
  [...after].filter(([path, bytes]) => before.has(path) && bytes.length < 20_000)
    .flatMap(([path, bytes]) =>
      [path, pick(["a.kt", "a.c"])].map((name) =>
        `${name}\n${before.get(path)}${BETWEEN_SIDES}${bytes}`
      )
    )
);

/** A word that only one side has is in some edit, and a side has no edit against itself. */
async function editsHoldEveryWord(input, path) {
  const [before, after = before] = input.split(BETWEEN_SIDES);
  const texts = { before, after };
  const parser = await languageOf(path)?.parser() ?? parsePlain;
  const exact = both((side) => parseWith(parser, texts[side], path));
  const trees = Object.values(exact).some((tree) => tree instanceof Unparsed)
    ? both((side) => parseWith(parsePlain, texts[side], path))
    : exact;
  try {
    const block = both((side) => ({ start: 0, lines: texts[side].split("\n") }));
    const change = { path, added: block.after.lines.length, removed: block.before.lines.length };
    const file = new ChangedFile({ pair: { change }, kind: "source" }, [block], trees);
    const edits = findEdits(file, new Definitions([file]));
    if (before === after) assert.equal(edits.length, 0);
    // A grammar that mends an error may cut a word in two.
    if (trees.before.reading.isBroken || trees.after.reading.isBroken) return;

    const wordsOf = (text) => new Set(text.match(/[a-z]{3,}/g));
    for (const [side, other] of [["before", "after"], ["after", "before"]]) {
      const edited = edits.flatMap(({ differences }) => differences.map((one) => one[side]?.text));
      const lone = wordsOf(texts[side]).difference(wordsOf(texts[other]));
      assert.deepEqual([...lone.difference(wordsOf(edited.join()))], []);
    }
  } finally {
    Object.values(exact).forEach((tree) => tree[Symbol.dispose]?.());
  }
}

const NO_CHANGE = { changes: [], evidence: new Uint8Array() };

export const TARGETS = {
  changes: [changes, recapOf],
  plain: [texts, byPath(plainLeaves)],
  edits: [pairs, byPath(editsHoldEveryWord)],
  secrets: [secrets, byPath(redact)],
  manifests: [manifests, byPath(placedPackages)],
  migrations: [migrations, byPath(operationsIn)],
  claims: [pastes, (text) => claimsIn(text).map((claim) => claim.faults(NO_CHANGE))],
  words: [pastes, wordsOrRefusal],
  into: [descriptions, (text) => into(story, text).catch(refusal)],
  verify: [descriptions, (text) => verify(story, text).catch(refusal)],
  records: [records, (text) => checkRecord(text, { numstat: Buffer.from(pick(captures)) })],
  captures: [
    captures,
    (text) =>
      checkRecord(pick(records), {
        "numstat": Buffer.from(text),
        "name-status": Buffer.from(text),
      }),
  ],
  notes: [notes, (text) => [latestArc(text), parseSession(text)]],
};
