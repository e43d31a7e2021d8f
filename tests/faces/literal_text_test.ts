import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { storedPath } from "../../references/lib/base/paths.ts";
import { oneLine, shownPath } from "../../references/lib/base/text.ts";
import { statedDiffstat } from "../../references/lib/recap/apply_labels.ts";
import { awkwardName, awkwardText, repoWith } from "../support/generated.ts";
import { facesOf, inProcess } from "../support/protocol.ts";
import { render, tableRows, textOf } from "../support/render.ts";
import { COMMIT, Repo } from "../support/repo.ts";

const words = awkwardText.filter((text) =>
  oneLine(text) && !/`.*`/s.test(text) && !statedDiffstat(oneLine(text))
);
const names = fc.uniqueArray(awkwardName, {
  minLength: 8,
  maxLength: 8,
});

/** GitHub links these wherever they stand outside code. */
const LIVE = /@\w|#\d|\bGH-\d|:\w+:|\bdeadbeef1\b/;

Deno.test("paths, labels, groups, summary and intent stay literal once rendered", async () => {
  const sample = fc.array(words, { minLength: 11, maxLength: 11 });
  await fc.assert(
    fc.asyncProperty(names, sample, async (paths, [intent, summary, group, ...texts]) => {
      using repo = await repoWith(paths.map((path) => ({ path, change: "add", size: 1 })));
      const stored = paths.map((path) => storedPath(Buffer.from(path).toString("latin1")));
      const files = Object.fromEntries(
        stored.map((path, at) => [path, { group, label: texts[at] }]),
      );
      const face = await facesOf(repo, { range: COMMIT, intent, labels: { summary, files } });

      for (const format of ["markdown", "text"]) {
        const html = render(await face(format));
        const tags = new Set(html.match(/(?<=<)\w+/g));
        const ours = "p h2 pre code strong sub wbr table thead tbody tr th td".split(" ");
        assert.deepEqual([...tags].filter((tag) => !ours.includes(tag)), []);
        assert.equal(html.match(/<strong>/g).length, format === "text" ? 1 : 3);
        assert.doesNotMatch(html.replace(/<code>[^]*?<\/code>/g, " "), LIVE);
        assert.ok(textOf(html).includes(`\nIntent: ${oneLine(intent)}\n`));
        assert.ok(textOf(html).startsWith(`${oneLine(summary)}\n`));
        if (format === "text") continue;

        assert.deepEqual(
          tableRows(html).map(([, name, , label]) => [textOf(name), textOf(label)]).sort(),
          [
            [oneLine(group), ""],
            ...stored.map((path, at) => [shownPath(path), oneLine(texts[at])]),
          ].sort(),
        );
      }
    }),
    { seed: 5, numRuns: 25, endOnFailure: true },
  );
});

Deno.test("control characters and bidi overrides are shown, never obeyed, in every face", async () => {
  const nasty = "a\x1b[2J\u202eb\x9b\u2066";
  using repo = await Repo.create(undefined, { name: nasty });
  await repo.commit({ [nasty]: `${nasty}\n`, "\u202e.ts": "a\n" }, nasty);
  const labels = {
    summary: nasty,
    groups: { [nasty]: nasty },
    files: { "*": { group: nasty, label: nasty } },
  };
  const outputs = [(await inProcess(repo, ["brief", "commit", "--intent", nasty])).stdout];
  for (const format of ["text", "markdown", "svg", "yon", "json"]) {
    const options = { range: COMMIT, format, labels, intent: nasty, paths: [nasty, "\u202e*"] };
    outputs.push((await repo.recap(options)).output);
  }
  for (const output of outputs) {
    assert.doesNotMatch(output.replaceAll("\n", ""), /[\p{Cc}\p{Bidi_Control}]/u);
    assert.match(output, /U\+001B.*U\+202E/);
  }
});
