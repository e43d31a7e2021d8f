import assert from "node:assert/strict";
import { COMMIT, Repo } from "../support/repo.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");

Deno.test("among thousands of functions, only the way up is stated", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  await repo.commit({
    "migrations/1_a.js": times(4000, (at) => `function down${at}() { db.dropTable("t${at}") }\n`) +
      `function up() { db.dropTable("old") }\n`,
    "migrations/2_b.sql": times(4000, (at) => `create function f${at}() begin select 1;\n`) +
      "drop table older;\n",
  });
  const { facts } = (await repo.recap({ range: COMMIT })).data;
  assert.deepEqual(facts.flatMap(({ drops = [] }) => drops), ["old", "older"]);
});
