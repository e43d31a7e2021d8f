import assert from "node:assert/strict";
import * as fc from "fast-check";
import { rawPath } from "../../references/lib/base/paths.ts";
import { checkRecord } from "../../references/tools/diff-recap-check/check.mjs";
import { changes, repoWith, singleChanges, wordedChanges } from "../support/generated.ts";
import { COMMIT } from "../support/repo.ts";

async function captures(repo, ...options) {
  const capture = (kind) =>
    repo.command("diff", "-M", `--${kind}`, ...options, "HEAD~1", "HEAD").bytes();
  return { "numstat": await capture("numstat"), "name-status": await capture("name-status") };
}

Deno.test("any record that the product writes is accepted, and reads back equal", async () => {
  await fc.assert(
    fc.asyncProperty(wordedChanges(30), async ({ files, ...words }) => {
      using repo = await repoWith(files);
      const { output, data } = await repo.recap({ range: COMMIT, format: "yon", ...words });
      for (const options of [[], ["-z"]]) {
        assert.deepEqual(checkRecord(output, await captures(repo, ...options)).faults, []);
      }
      const spoken = (text) => text.replaceAll('"', "'").replaceAll("＠", "@");
      assert.deepEqual(
        [...checkRecord(output).record.rows.values()].map((
          row,
        ) => [
          row.name,
          row.status,
          Number(row.added),
          Number(row.removed),
          spoken(row.group),
          spoken(row.label),
        ]),
        data.files.map((
          row,
        ) => [
          rawPath(row.path),
          row.status,
          row.added,
          row.removed,
          spoken(row.group),
          spoken(row.label),
        ]),
      );
    }),
    { seed: 11, numRuns: 16, endOnFailure: true },
  );
});

Deno.test("any single change to a count, a path or a status in a record is caught", async () => {
  await fc.assert(
    fc.asyncProperty(changes(8), async (files) => {
      using repo = await repoWith(files);
      const { output } = await repo.recap({ range: COMMIT, format: "yon" });
      const evidence = await captures(repo);
      const forgeries = singleChanges(output, {
        counts: /(?<=:int=)\d+|(?<=\()\d+(?= files?, )|(?<=, \+|\d\/-)\d+(?=[/)])/g,
        paths: /(?<=set=\[path=")|(?<=^@MAP name=renames.*"file\.f\d+"->")/gm,
        statuses: /(?<=",status=)[AMDR]/g,
      });
      assert.ok(forgeries.length >= 12);
      for (const text of forgeries) {
        assert.notDeepEqual(checkRecord(text, evidence).faults, [], text);
      }
    }),
    { seed: 13, numRuns: 20, endOnFailure: true },
  );
});
