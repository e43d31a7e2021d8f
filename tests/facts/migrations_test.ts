import assert from "node:assert/strict";
import { factsFor } from "../support/causes.ts";
import { lines } from "../support/repo.ts";

/** Each drops `a` and `b.c` on its way up, and nothing else. */
const DROPPING = {
  "migrations/1.sql":
    '-- DROP TABLE no;\nDROP TABLE IF EXISTS "a";\nALTER TABLE b DROP CONSTRAINT no, DROP COLUMN c, ALTER d DROP NOT NULL;\n-- +goose Down\nDROP TABLE no;',
  "db/migrate/2_x.rb":
    'def up\n  drop_table :a\n  remove_column :b, "c"\nend\ndef down\n  drop_table :no\nend',
  "app/migrations/0003_x.py":
    'operations = [\n  migrations.RunSQL("", reverse_sql="DROP TABLE no"),\n  migrations.DeleteModel(name="a"),\n  migrations.RemoveField(\n model_name="b",\n name="c"),\n]',
  "alembic/versions/ab12cd34ef56_x.py":
    "def upgrade():\n  op.drop_table('a')\n  op.drop_column('b', 'c')\ndef downgrade():\n  op.drop_table('no')",
  "store/migrations.go":
    "package p\nvar all = `drop table a; alter table b drop c;\nDROP TABLE no; ALTER TABLE copy RENAME TO no`",
};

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
