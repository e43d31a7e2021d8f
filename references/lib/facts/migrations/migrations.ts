/** The migrations that are new, and what added lines drop. */
import { fileName, namedPath } from "../../base/paths.ts";
import { firstFew, named, plural } from "../../base/text.ts";
import type { Fact } from "../../recap/types.ts";
import type { Account } from "../causes/account.ts";
import { type Pass, together } from "../pass.ts";
import { type Drop, dropsIn } from "./drops.ts";

const FOLDER = String
  .raw`(?:^|/)(?:migrat(?:e|ions?)|\w+_migrate|(?:alembic|migrations)\w*/versions|drizzle)/`;
/** One step of a series: its name, or its own folder's, starts with a number or a hash. */
const STEP = new RegExp(
  String
    .raw`${FOLDER}(?:[^/]+/)*(?:[Vm]|Version)?(?:\d|[\da-f]{8})[^/]*(?:/(?:migration|up))?\.(?:sql|rb|py|go|[cm]?[jt]s|php|cs|java|exs|rs)$`,
  "i",
);
const HOLDS_STEPS = new RegExp(
  String.raw`${FOLDER}.*\.sql$|(?:^|/)migrations\.(?:go|py|rb|rs|[jt]s|sql|java|cs|php)$`,
  "i",
);
const UNDOES = /[./_](?:down|rollback|undo)\.\w+$|\.Designer\.cs$/i;

export const migrations: Pass = async ({ accounts }) => {
  const deleted = new Set(
    accounts.flatMap(({ file: { change } }) => change.status === "D" ? stepName(change.path) : []),
  );
  const own = accounts.filter(({ file: { kind, change: { path } } }) =>
    kind !== "tests" && kind !== "vendored" && (STEP.test(path) || HOLDS_STEPS.test(path)) &&
    !UNDOES.test(path) && !deleted.has(stepName(path))
  );
  const found = await Promise.all(
    own.map(async (account) => ({ ...account.file.change, drops: await addedDrops(account) })),
  );
  const dropping = found.filter(({ drops }) => drops.length > 0);
  const others = found.filter(({ status, path, drops }) =>
    status === "A" && STEP.test(path) && drops.length === 0
  );

  const facts = dropping.map(({ path, status, drops }) => {
    const subject = status === "A" ? "the new migration" : "a migration in";
    return fact(path, `${subject} ${namedPath(path)} drops ${described(drops)}`, drops);
  });
  const all = dropping.flatMap(({ drops }) => drops);
  const text = `${plural(facts.length, "migration")} drop ${described(all)}`;
  return {
    findings: [
      ...facts.length > 2
        ? [{ rank: "drop", facts, text } as const]
        : facts.map((fact) => ({ rank: "drop", facts: [fact] } as const)),
      ...together(
        "migration",
        others.map(({ path }) => fact(path, `adds the migration ${namedPath(path)}`, [])),
        ["adds", "new migration"],
        others.map(({ path }) => named(stepName(path).replace(/\.\w+$/, ""))),
      ),
    ],
  };
};

function stepName(path: string): string {
  return /[^/]+\/(?:migration|up)\.\w+$/.exec(path)?.[0] ?? fileName(path);
}

function fact(path: string, text: string, drops: readonly Drop[]): Fact {
  return { type: "migration", path, text, drops: [...new Set(drops.map(nameOf))] };
}

function nameOf({ table, column }: Drop): string {
  return column ? `${table}.${column}` : table;
}

function described(drops: readonly Drop[]): string {
  return [...Map.groupBy(drops, ({ column }) => column ? "column" : "table")].map(([noun, own]) => {
    const names = [...new Set(own.map(nameOf))].map((name) => named(name));
    return `the ${noun}${names.length > 1 ? "s" : ""} ${firstFew(names, 4)}`;
  }).join(", and ");
}

/** A drop that the old side had too is no news, however its line has changed. */
async function addedDrops({ file: { before, after, change } }: Account): Promise<Drop[]> {
  if (change.added === 0) return [];
  const [old = "", now = ""] = await Promise.all([before?.text(), after?.text()]);
  const known = Map.groupBy(dropsIn(old), nameOf);
  return dropsIn(now).filter((drop) => !known.get(nameOf(drop))?.pop());
}
