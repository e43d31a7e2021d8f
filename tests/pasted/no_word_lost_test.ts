/** A refresh keeps whatever a person wrote, or is refused. */
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { RecapError } from "../../mod.ts";
import { oneLine } from "../../references/lib/base/text.ts";
import { END, START } from "../../references/lib/pasted/seen.ts";
import { statedDiffstat } from "../../references/lib/recap/apply_labels.ts";
import { sweepRepo } from "../support/causes.ts";
import { read } from "../support/cli.ts";
import { awkwardText } from "../support/generated.ts";
import { into, seen } from "../support/into.ts";
import { inProcess } from "../support/protocol.ts";
import { BRANCH, lines, manyFiles, Repo } from "../support/repo.ts";
import { FORMS } from "../support/stored_forms.ts";
import { storyRepo } from "../support/story.ts";
import { verify } from "../support/verify.ts";

const TEXT = { flags: ["--format", "text"] };
const LABELS = { summary: "Fair shares", files: { "src/limit.ts": "a bucket" } };
const marked = (text) => `${START}\n\n${text}\n${END}\n`;

async function branchOf(count) {
  const repo = await Repo.create(manyFiles(count, (at) => `src/m${at}.txt`));
  await repo.git("switch", "-qc", "topic");
  await repo.commit(manyFiles(count, (at) => `src/m${at}.txt`, (at) => lines(at + 1, `new${at}`)));
  return repo;
}

/** It also checks that the result verifies, and that a second refresh changes nothing. */
async function refreshed(repo, description, options) {
  const result = await into(repo, description, options);
  assert.match(await verify(repo, result.text), /^matches/, result.text);
  assert.equal((await into(repo, result.text, options)).text, result.text);
  return result;
}

Deno.test("typed words are told from the product's with no old commits and no old version", async () => {
  using repo = await storyRepo();
  const olds = [await into(repo, "Mine.\n"), await into(repo, "Mine.\n", TEXT)];
  await repo.git("reset", "-q", "--soft", "main");
  await repo.commit({ "src/server.ts": null }, "Another subject");
  await repo.git("reflog", "expire", "--expire=now", "--all");
  await repo.git("gc", "-q", "--prune=now");
  for (const old of olds) {
    const typed = old.text.replace(
      /(?<=limit\.ts.*−0(?: \| | {3}))\w.*?(?= \|| {2})/,
      "a Map<T> | two",
    )
      .replace(START, "$&\nDeploy the [worker](https://a.invalid) first.")
      .replace(END, "Ask @ops.\n$&");
    const { text } = await refreshed(repo, typed);
    assert.match(text, /limit\.ts.* a `Map<T>` `\\\|` two \|$/m);
    assert.match(
      text,
      /^Mine\.\n\n<!--.*\n\nDeploy the \[worker\]\(https:.*first\.\n\n<details>.*\n\nAnother subj/,
    );
    assert.match(text, /<\/details>\n\nAsk @ops\.\n\n<!-- diff-recap:end -->\n$/);
    assert.doesNotMatch(text, /each client's rate|diff-recap:kept/);
    assert.equal(text.match(/°/g).length, 4);
  }
});

Deno.test("what would pass for part of the recap is moved outside its markers", async () => {
  using repo = await storyRepo();
  const { text: old } = await into(repo, "");
  const typed = old.replace(/^4 files.*/m, "$&\n\n- [ ] tell support");
  assert.match(await verify(repo, typed), /^edited/);
  const { text, warnings } = await refreshed(repo, typed);
  assert.ok(text.endsWith(`${END}\n\n- [ ] tell support\n\n`), text);
  assert.match(warnings, /moved outside.*tell support/);
});

Deno.test("words typed into a group, the headline, the footer or the summary are kept", async () => {
  using repo = await storyRepo();
  const { text: old } = await into(repo, "", { labels: LABELS });
  const typed = old.replace("**docs**", "**manual**").replace(
    /(?<=\*\*tests\*\*.*\| ) \|$/m,
    "slow |",
  )
    .replace(/^4 files.*/m, "$& · mostly new").replace("</sub>\n\n<!--", " by hand$&")
    .replace("Fair shares", "Fairer shares");
  const { text, warnings } = await refreshed(repo, typed, { labels: { summary: "By a model" } });
  for (const words of ["**manual**", "slow |", "**Fairer shares**"]) {
    assert.ok(seen(text).includes(words), words);
  }
  for (const place of [text, warnings]) assert.match(place, /mostly new[^]*by hand/);
});

Deno.test("words of folded rows wait in a comment, and come back with their rows", async () => {
  using repo = await branchOf(30);
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [
    `src/m${at}.txt`,
    { label: at ? `why n${at}` : "why --> @all", group: at < 3 ? "part c" : undefined },
  ]));
  const { text: whole } = await into(repo, "Mine.\n", {
    labels: { groups: { "part c": "last" }, files },
  });
  const budget = Buffer.byteLength(whole) - 20;
  const { text: folded } = await refreshed(repo, whole, { flags: ["--budget", `${budget}`] });
  assert.ok(Buffer.byteLength(folded) <= budget && seen(folded).match(/why/g).length < 30);
  assert.doesNotMatch(folded.match(/<!-- diff-recap:kept([^]*?)\n-->/)[1], /[@>]/);
  assert.equal((await into(repo, folded)).text, whole);

  await assert.rejects(into(repo, whole, { flags: ["--budget", "1200"] }), /1,200 bytes.*--fresh/);
  const labels = { files };
  const given = await into(repo, whole, { labels, flags: ["--budget", "1200", "--fresh"] });
  assert.match(given.warnings, /did not fit/);
});

Deno.test("a glob's label takes one line of the comment, however many files it has", async () => {
  using repo = await branchOf(60);
  const labels = { files: { "src/**": "tidied" } };
  const { text } = await refreshed(repo, "", { labels, flags: ["--budget", "900"] });
  assert.match(text, /kept\n\["folded","tidied","src\/\*"\]\n-->/);
  assert.equal(seen((await into(repo, text)).text).match(/tidied/g).length, 60);
});

Deno.test("a label that is typed on a fold waits in the comment, and is named", async () => {
  using repo = await sweepRepo();
  const options = { range: "commit" };
  const { text: old } = await into(repo, "", options);
  const { text, warnings } = await refreshed(
    repo,
    old.replace(/(?<=19 files.*\| 0 \| ).*(?= \|)/, "by fmt"),
    options,
  );
  assert.deepEqual(text.match(/^\["spare".*/gm), ['["spare","by fmt"]']);
  assert.match(warnings, /in case they were typed: "by fmt"/);
});

Deno.test("what is typed on a fold goes over no label that it hides", async () => {
  using repo = await branchOf(20);
  const names = Array.from({ length: 20 }, (_, at) => [`src/m${at}.txt`, `why n${at % 2}`]);
  const labels = { files: Object.fromEntries(names) };
  const { text: whole } = await into(repo, "", { labels });
  const { text: folded } = await into(repo, whole, { flags: ["--budget", `${whole.length}`] });
  const typed = folded.replace(/(?<=more files.*\| ) \|$/m, "minor |").replace(
    "**docs**",
    "**notes**",
  );
  const { text } = await refreshed(repo, typed);
  assert.equal(seen(text).match(/why n/g).length, 20);
  assert.deepEqual(text.match(/\*\*[a-z]+\*\*|"spare".*/g), [
    "**notes**",
    "**notes**",
    "**docs**",
    '"spare","minor"]',
  ]);
});

Deno.test("a typed <details> keeps its end, and the recap's own leaves none", async () => {
  using repo = await branchOf(20);
  const { text: old } = await into(repo, "");
  const typed = old.replace(END, "<details><summary>Log</summary>\n\nok\n\n</details>\n\n$&");
  assert.equal((await into(repo, typed)).text, typed);
});

Deno.test("words of any spelling come through the comment and the table unchanged", async () => {
  using repo = await branchOf(12);
  const words = awkwardText.filter((text) => oneLine(text) && !statedDiffstat(oneLine(text)));
  const property = fc.asyncProperty(words, words, async (group, label) => {
    const labels = {
      summary: label,
      groups: { [group]: label },
      files: { "**": { group, label } },
    };
    const flags = ["--counts-only"];
    const { text } = await into(repo, "", { labels, flags });
    const budget = `${Buffer.byteLength(text) - 1}`;
    const folded = await into(repo, text, { flags: [...flags, "--budget", budget] });
    assert.match(folded.text, /diff-recap:kept/);
    assert.equal((await into(repo, folded.text, { flags })).text, text);
  });
  await fc.assert(property, { seed: 29, numRuns: 8, endOnFailure: true });
});

Deno.test("words outlast their file, and even the whole change, and come back", async () => {
  using repo = await storyRepo();
  const { text: old } = await into(repo, "", { labels: LABELS, flags: ["--intent", "be fair"] });
  const head = await repo.git("rev-parse", "HEAD");
  await repo.commit({ "src/limit.ts": null });
  const without = await refreshed(repo, old);
  assert.doesNotMatch(seen(without.text), /bucket/);
  assert.match(without.warnings, /"a bucket" of src\/limit\.ts/);
  await repo.git("reset", "-q", "--hard", "main");
  const card = await refreshed(repo, without.text);
  assert.match(card.text, /NO DIFF/);
  await repo.git("reset", "-q", "--hard", head);
  const { text } = await refreshed(repo, card.text);
  assert.match(text, /^\*\*Fair shares[^]*^Intent: be fair$[^]*a bucket \(older than the file\)/m);
  assert.doesNotMatch(text, /diff-recap:kept/);
});

Deno.test("a recap that cannot be read is refused, and --fresh gives it up", async () => {
  using repo = await storyRepo();
  const { text: old } = await into(repo, "Mine.\n", { labels: LABELS });
  const damaged = [
    old.replace(/.*Trust:.*\n/, ""),
    old.replace(/4 files.*?(?=<)/, "Four files"),
    old.replace(/^\| A \| `src\/limit/m, "\nSee:\n$&"),
    old.replace(END, '<!-- diff-recap:kept\n["spare", 1]\n-->\n$&'),
    Buffer.concat(
      old.split("bucket").map((part, at) =>
        Buffer.from([...at ? [0xe9] : [], ...Buffer.from(part)])
      ),
    ),
  ];
  for (const description of damaged) {
    await assert.rejects(into(repo, description), /--fresh/);
    assert.match((await into(repo, description, { flags: ["--fresh"] })).text, /^Mine[^]*Trust/);
  }
  const unmarked = damaged[3].replace(START, "").replace(END, "");
  assert.match((await into(repo, unmarked, { flags: ["--fresh"] })).text, /^Mine[^]*Trust/);
  repo.write({ "../damaged": damaged[0] });
  const { code, stdout } = await inProcess(repo, ["branch", "--into", `${repo.root}/damaged`]);
  assert.deepEqual([code, stdout], [2, ""]);
});

Deno.test("with no budget, a description never passes 65,536 characters", async () => {
  using repo = await storyRepo();
  await assert.rejects(into(repo, "a".repeat(65_400)), /65,536 characters.*--budget/);
  assert.match((await into(repo, "日".repeat(60_000))).text, /src\/limit\.ts/);
  assert.match(
    (await into(repo, "a".repeat(70_000), { flags: ["--budget", "99000"] })).text,
    /Trust/,
  );
});

Deno.test("a recap with no markers is taken over in place, as verify advises", async () => {
  using repo = await storyRepo();
  const faces = [];
  for (const format of ["text", "markdown"]) {
    faces.push((await repo.recap({ range: BRANCH, format, labels: LABELS })).output);
  }
  await repo.commit({ "more.ts": "more\n" });
  const { text: expected } = await into(repo, `Why.\n\n${marked(faces[1])}\nThanks.\n`);
  const pastes = [
    String,
    (text) => `\`\`\`\`\n${text}\`\`\`\`\n`,
    (text) => text.replace(/^(?=.|\n)/gm, "> "),
  ];
  assert.equal((await refreshed(repo, expected)).text, expected);
  for (
    const old of faces.flatMap((face) => pastes.map((paste) => `Why.\n\n${paste(face)}\nThanks.\n`))
  ) {
    assert.match(await verify(repo, old), /^stale[^]*run: diff-recap branch --into DESCRIPTION/);
    assert.equal((await into(repo, old)).text, expected, old);
  }

  const bare = (await repo.recap({ range: BRANCH, format: "markdown" })).output;
  const { text: under } = await into(repo, "Why.\n");
  for (const flags of [[], ["--fresh"]]) {
    assert.equal((await into(repo, bare, { flags })).text, marked(bare));
    const unmarked = under.replace(`${START}\n\n`, "").replace(`\n${END}\n`, "");
    assert.match(await verify(repo, unmarked), /^matches/);
    assert.equal((await into(repo, unmarked, { flags })).text, under);
  }
  await assert.rejects(into(repo, faces.join("\n")), /several recaps/);
  assert.match(await verify(repo, `${faces[0]}\n${marked(bare)}`), /^stale[^]*remove it and paste/);
});

Deno.test("a recap that has no digests keeps what may have been typed", async () => {
  using repo = await FORMS.facts.build();
  const old = read("tests/stored/second-shape/facts.md").replace(
    "change f; remove Gone",
    "narrower",
  )
    .replace("- and 1 more", "$&\n- tell support").replace("code extended", "drop it°");
  const { text, warnings } = await refreshed(repo, old, { range: "commit" });
  assert.match(
    text,
    /\["spare","narrower"\][^]*\["spare","drop it"\][^]*\["spare","tell support"\]/,
  );
  assert.match(warnings, /in case they were typed.*tell support/);
});

Deno.test("a secret that 0.2.0 may have quoted is not carried on in a comment", async () => {
  using repo = await FORMS.facts.build();
  const step = "now from `https://bot:hunter2@example.invalid/a`";
  const old = read("tests/stored/second-shape/facts.md")
    .replace("- and 1 more", `$&\n- ${step}`).replace("code extended", `${step} too°`);
  const { text, warnings } = await refreshed(repo, old, { range: "commit" });
  assert.equal(text.match(/\["spare",".*?https:\/\/\*\*\*/g).length, 2, text);
  assert.doesNotMatch(text + warnings, /hunter2/);
});

Deno.test("what an older recap gives to the rules waits in the comment, and the rest stays", async () => {
  using repo = await FORMS.labels.build();
  const old = read("tests/stored/second-shape/labels.md").replace("docs edited°", "edit after f°");
  const { text } = await refreshed(repo, old, { range: "commit" });
  assert.match(text, /\["spare","edit after f"\]/);
  assert.doesNotMatch(seen(text), /edit after f/);
  assert.match(seen(text), /ring at `dawn`/);
});

Deno.test("a label typed into this version's text stays in its place, though it has no digests", async () => {
  using repo = await storyRepo();
  const { output } = await repo.recap({ range: BRANCH });
  const { text } = await refreshed(repo, output.replace("new test code", "all green"));
  assert.match(seen(text), /limit_test\.ts.* all green \|/);
});

Deno.test("words typed among the figures are kept and named, with digests or without", async () => {
  using repo = await storyRepo();
  const pages = [
    (await into(repo, "Mine.\n")).text,
    (await into(repo, "", TEXT)).text,
    (await repo.recap({ range: BRANCH })).output,
  ];
  const places = [
    /(?<=^\| A)(?= \|)|(?<=◆ A)$/m,
    /(?<=range: branch)/,
    /(?<=limit_test\.ts`?)(?= )(?!`)/,
    /(?=^Trust:|Σ rows)/m,
    /(?<=gate: clean)/,
    /(?<=4 files · \+155 \/ −7)/,
  ];
  for (const page of pages) {
    for (const place of places) {
      const typed = page.replace(place, place.source.startsWith("(?=") ? "ZEBRA " : " ZEBRA");
      const { text, warnings } = await into(repo, typed).catch(({ message }) => {
        assert.match(message, /--fresh/);
        return { text: typed, warnings: "ZEBRA" };
      });
      assert.match(text, /ZEBRA/, typed);
      assert.match(seen(text) + warnings, /ZEBRA/, typed);
    }
    assert.equal((await into(repo, page)).warnings, "");
  }
});

Deno.test("a refresh is refused while a rebase has stopped", async () => {
  using repo = await Repo.create({ "a.py": "X = 1\n" });
  await repo.git("branch", "topic");
  await repo.commit({ "a.py": "X = 3\n" });
  await repo.git("switch", "-q", "topic");
  await repo.commit({ "a.py": "X = 2\n" });
  const { text } = await into(repo, "Why.\n");
  await assert.rejects(repo.git("rebase", "main"));
  await assert.rejects(into(repo, text), /a rebase is in progress/);
  await repo.git("rebase", "--abort");
  assert.equal((await into(repo, text)).text, text);
});

const TYPINGS = [
  (word) => `A sentence on ${word}.`,
  (word) => `\nA paragraph on ${word}.\n`,
  (word) => `\n**${word}**\n`,
  (word) => `- ${word} --> #12`,
  (word) => `\n> ${word}\n`,
  (word) => `\n\`\`\`\n${word} | +1 / −0\n\`\`\`\n`,
  (word) => `<!-- ${word} -->`,
  (word) => `\n![a](${word}.png)\n`,
  (word) => `\n<details><summary>More</summary>\n\n${word}\n\n</details>\n`,
  (word) => `\n| a | b |\n|-|-|\n| ${word} | c |\n`,
  (word) => `note: ${word}`,
  (word) => `Intent: ${word}`,
  (word) => `only: ${word}`,
];

const STEP = fc.record({
  action: fc.constantFrom(
    ..."insert insert append frame frame cell cell edit revert rebase".split(" "),
  ),
  place: fc.nat(999),
  typing: fc.nat(TYPINGS.length - 1),
  budget: fc.constantFrom(0, 0, 0, 1900, 2400, 3000),
  format: fc.constantFrom("markdown", "markdown", "text"),
});

Deno.test("through random typing, folding and rebasing, each word is kept or the refresh refused", async () => {
  const outcomes = { kept: 0, refused: 0 };
  const property = fc.asyncProperty(
    fc.array(STEP, { minLength: 8, maxLength: 8 }),
    async (steps) => {
      using repo = await branchOf(14);
      await repo.commit({ "a.test.ts": 'it.only("a", f);\nit.skip("b", f);\n' });
      await repo.git("remote", "add", "origin", "https://github.com/garden/timer.git");
      const labels = {
        summary: "wordsummary",
        groups: { wordgroup: "wordabout" },
        files: {
          "src/m1*.txt": { group: "wordgroup", label: "wordglob" },
          "src/m2.txt": "wordpath",
        },
      };
      const prose = steps[0].place % 2 ? "wordmine\n" : "";
      let { text } = await into(repo, prose, { labels, flags: ["--intent", "wordintent"] });
      assert.match(text, /^- .*#L1\)[^]*^<details>[^]*^\| M \| \[/m);
      for (const [at, { action, place, typing, budget, format }] of steps.entries()) {
        const [word, path, typed] = [
          `word${"abcdefgh"[at]}x`,
          `src/m${place % 14}.txt`,
          text.split("\n"),
        ];
        const pick = (pattern) => {
          const places = [...typed.keys()].filter((at) => pattern.test(typed[at]));
          return places[place % places.length];
        };
        if (action === "insert") typed.splice(pick(/^/), 0, TYPINGS[typing](word));
        if (action === "append") {
          typed[pick(/^(?!<!-- diff-recap:(?:start|end)|```)./)] += ` ${word}`;
        }
        if (action === "frame") {
          // In a caption, a link's address, or a group's line above the table.
          const spot = /(?=<\/summary>)|(?<=\]\(https:\/\/)[^)]*|(?<=^\*\*\w+\*\* · .*)$/;
          const line = pick(typing % 2 ? spot : /<summary>|^\*\*\w+\*\* · /) ?? 0;
          typed[line] = typed[line].replace(spot, (address) => address ? word : ` ${word}`);
        }
        if (action === "cell") {
          const row = pick(/^\|.*\d|◆ .$/);
          typed[row] = typed[row].replace(
            typing % 2 ? /(?= \|$| +◆ .$)/ : /(?<=\| )[^|]*(?= \|$)/,
            ` ${word}`,
          );
        }
        if (action === "edit") await repo.commit({ [path]: lines(at + 2, "again") });
        if (action === "revert") await repo.commit({ [path]: lines(3, path) });
        if (action === "rebase") {
          await repo.git("switch", "-q", "main");
          await repo.commit({ "base.txt": lines(at + 1) });
          await repo.git("rebase", "-q", "main", "topic");
          if (place % 2) await repo.git("reflog", "expire", "--expire=now", "--all");
          if (place % 2) await repo.git("gc", "-q", "--prune=now");
        }

        const before = typed.join("\n");
        const flags = ["--format", format, ...budget ? ["--budget", `${budget}`] : []];
        try {
          text = (await into(repo, before, { flags })).text;
        } catch (error) {
          assert.ok(error instanceof RecapError && /--fresh/.test(error.message), error);
          outcomes.refused++;
          continue;
        }
        outcomes.kept++;
        // Only a label that was shown on a fold can be typed over, and the comment's copy goes with it.
        const shown = seen(before) === before
          ? before
          : before.replace(/^\["folded".*/gm, (entry) => action === "cell" ? "" : entry);
        for (const [word] of shown.matchAll(/word[a-z]+/g)) {
          assert.ok(text.includes(word), `${word}\n${before}\n${text}`);
        }
        assert.ok(Buffer.byteLength(text) <= (budget || Infinity));
        assert.match(await verify(repo, text), /^matches/, `${before}\n${text}`);
      }
    },
  );
  await fc.assert(property, {
    seed: 23,
    numRuns: 4,
    endOnFailure: true,
  });
  assert.ok(outcomes.kept > 2 * outcomes.refused, JSON.stringify(outcomes));
});
