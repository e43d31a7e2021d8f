import assert from "node:assert/strict";
import { factsFor } from "../support/causes.ts";
import { lines } from "../support/repo.ts";
import { DROPPING } from "../support/samples.ts";

Deno.test("what a migration plainly drops is named, and what its reverse drops is not", async () => {
  const { ofType } = await factsFor({}, {
    ...DROPPING,
    "migrations/1.down.sql": "DROP TABLE no;",
    "src/a.sql": "DROP TABLE no;",
  });
  assert.deepEqual(
    ofType("migration", "path", "drops"),
    Object.keys(DROPPING).sort().map((path) => `${path} a,b.c`),
  );
});

Deno.test("only new migrations and new drops are stated", async () => {
  const { listed } = await factsFor({
    "db/migrate/1_a.rb": lines(9),
    "migrations.sql": "DROP TABLE old;\n",
  }, {
    "db/migrate/1_a.rb": null,
    "db/old/migrate/1_a.rb": lines(9),
    "db/migrate/2_b.rb": "create_table :b",
    "app/migrations/__init__.py": "",
    "migrations.sql": "DROP TABLE old;\nDROP TABLE one, two;\n",
  });
  assert.deepEqual(listed, [
    "a migration in `migrations.sql` drops the tables `one`, `two`",
    "adds the migration `db/migrate/2_b.rb`",
  ]);
});
