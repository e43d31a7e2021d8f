/** Each pattern of a table has an example beside it, which it must match. */
import assert from "node:assert/strict";
import { ASSERTIONS, GUARDS, HANDLERS } from "../../references/lib/facts/guards.ts";
import { ROUTES } from "../../references/lib/facts/routes.ts";
import { SETTINGS } from "../../references/lib/facts/settings.ts";
import { STUBS, SUPPRESSIONS } from "../../references/lib/facts/unfinished.ts";
import { NAMED } from "../../references/lib/syntax/names.ts";
import { DECLARATIONS } from "../../references/lib/syntax/plain/parser.ts";

const TABLES = {
  ASSERTIONS,
  DECLARATIONS,
  GUARDS,
  HANDLERS,
  NAMED,
  ROUTES,
  SETTINGS,
  STUBS,
  SUPPRESSIONS,
};

for (const [name, rows] of Object.entries(TABLES)) {
  Deno.test(`each pattern of ${name} matches its example`, () => {
    for (const row of rows) {
      const [pattern, example] = Array.isArray(row) ? row.slice(-2) : [row.pattern, row.example];
      assert.ok(example.search(pattern) >= 0, example);
    }
  });
}
