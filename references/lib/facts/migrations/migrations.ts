/** The migrations that are new, and what added lines do to a database. */
import { namedPath } from "../../base/paths.ts";
import { named, plural } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { unlessMissing } from "../../git/missing.ts";
import { redact, type Redacted, reshaped } from "../../secrets/redact.ts";
import { takeInventory } from "../inventory.ts";
import {
  defineSort,
  eachAlone,
  type Line,
  oncePerChange,
  type Position,
  positionOf,
  together,
} from "../sort.ts";
import { columnsChanged, effectsOf, nameOf } from "./effects.ts";
import type { Operation } from "./operations.ts";
import { IS_SQL, mayMigrateUp, STEP, stepName } from "./paths.ts";
import { type Effect, phraseEffects } from "./phrases.ts";

type Listing = "drops" | "empties" | "deletes" | "updates" | "recreates" | "adds" | "alters";

interface Migration extends Position, Readonly<Record<Listing, readonly Redacted[]>> {
  readonly type: "migration";
  readonly renames: readonly { readonly from: Redacted; readonly to: Redacted }[];
  readonly wording: { readonly isNew: boolean; readonly effects: readonly Effect[] };
}

/** A step that only moved is not new, and an operation that the old side had too is no news. */
const migrations = oncePerChange(async (change): Promise<Map<ChangedFile, Migration>> => {
  const deleted = new Set(
    change.files.flatMap(({ git }) => git.status === "D" ? stepName(git.path) : []),
  );
  const files = change.files.filter(({ kind, path, git }) =>
    kind !== "tests" && kind !== "vendored" && mayMigrateUp(path) && !deleted.has(stepName(path)) &&
    (git.added > 0 || git.status === "A")
  );
  const { come } = await takeInventory(change, files, async (file, side) => {
    const operations = await operationsUp(await file.pair[side]?.text() ?? "", file.path);
    // A step runs as a whole, while in a file of many steps the old ones have run already.
    const own = STEP.test(file.path) ? await effectsOfStep(operations, file, change) : operations;
    return {
      entries: own.map((one) => ({ ...one, name: `${one.verb} ${nameOf(one)} ${one.to}` })),
    };
  });
  const byFile = Map.groupBy(come, ({ file }) => file);
  return new Map(files.flatMap((file) => {
    const [own, isStep] = [byFile.get(file) ?? [], STEP.test(file.path)];
    const effects = isStep ? own : effectsOf(own);
    const isNews = effects.length > 0 || isStep && file.git.status === "A";
    return isNews ? [[file, factOf(file, effects)]] : [];
  }));
});

/** What each migration does, where any of that could be read. */
export async function effectsByFile(change: Change): Promise<Map<ChangedFile, readonly Effect[]>> {
  const all = [...await migrations(change)].filter(([, { wording }]) => wording.effects.length > 0);
  return new Map(all.map(([file, { wording }]) => [file, wording.effects]));
}

export const droppingMigrations = defineSort<Migration>({
  find: async (change) => [...(await migrations(change)).values()].filter(destroys),
  phrase,
  lines: (facts) => facts.length > 2 ? inOneLine(facts) : eachAlone(facts),
});

export const newMigrations = defineSort<Migration>({
  find: async (change) => [...(await migrations(change)).values()].filter((one) => !destroys(one)),
  phrase,
  lines: (facts) => facts.length > 1 ? inOneLine(facts) : eachAlone(facts),
});

function destroys({ drops, empties }: Migration): boolean {
  return drops.length + empties.length > 0;
}

function phrase({ path, wording: { isNew, effects } }: Migration): string {
  if (effects.length === 0) return `adds the migration ${namedPath(path)}`;
  const subject = isNew ? "the new migration" : "a migration in";
  return `${subject} ${namedPath(path)} ${phraseEffects(effects, 4)}`;
}

function inOneLine(facts: readonly Migration[]): Line<Migration>[] {
  const read = facts.map(({ wording }) => wording.effects).filter(({ length }) => length > 0);
  const stem = ({ path }: Migration): string => named(stepName(path).replace(/\.\w+$/, ""));
  if (read.length === 0) return together("adds", "new migration", stem)(facts);
  const noun = facts.every(({ wording }) => wording.isNew) ? "new migration" : "migration";
  const some = read.length < facts.length ? `, of which ${read.length}` : "";
  const deeds = phraseEffects(read.flat(), 4, read.length > 1);
  return [{ facts, text: `${plural(facts.length, noun)}${some} ${deeds}` }];
}

/** The spellings take a while to compile, and most changes have no migration. */
async function operationsUp(text: string, path: string): Promise<Operation[]> {
  const { operationsIn } = await import("./operations.ts");
  return operationsIn(text, path).filter(({ way }) => way === "up");
}

async function effectsOfStep(own: Operation[], file: ChangedFile, change: Change) {
  const effects = effectsOf(own);
  const rebuilt = effects.filter(({ verb, column }) => verb === "recreates" && !column);
  const earlier =
    rebuilt.length > 0 && await unlessMissing(change.comparison, operationsBefore(file, change)) ||
    [];
  return [...effects, ...rebuilt.flatMap((table) => columnsChanged(table, earlier, own))];
}

/** Those of the earlier steps of a series in SQL. A builder's tables are not read column by column. */
async function operationsBefore({ path }: ChangedFile, change: Change): Promise<Operation[]> {
  const order = new Intl.Collator("en", { numeric: true }).compare;
  const seriesOf = (step: string): string => step.slice(0, -stepName(step).length);
  const isEarlier = (step: string): boolean =>
    seriesOf(step) === seriesOf(path) && STEP.test(step) && mayMigrateUp(step) &&
    order(step, path) < 0;
  const texts = new Map(
    await Promise.all(
      [...await change.basePaths()].filter(isEarlier).map(async (step) =>
        [step, await change.baseText(step)] as const
      ),
    ),
  );
  for (const { pair, path: step } of change.files) {
    if (isEarlier(step)) texts.set(step, await pair.after?.text() ?? "");
  }
  const steps = [...texts.keys()].sort(order);
  if (![path, ...steps].every((step) => IS_SQL.test(step))) return [];
  return (await Promise.all(steps.map((step) => operationsUp(texts.get(step) ?? "", step)))).flat();
}

function factOf(file: ChangedFile, operations: readonly Operation[]): Migration {
  const inOrder = operations.toSorted((a, b) => a.line - b.line);
  const effects = inOrder.map((one): Effect => {
    const [name, to] = [redact(nameOf(one)), one.to ? redact(one.to) : undefined];
    const clauses = inOrder.length === 1 ? clausesAt(file, one.line) : undefined;
    return { verb: one.verb, noun: one.noun, name, to, clauses };
  });
  const byVerb = Map.groupBy(effects, ({ verb }) => verb);
  const those = (verb: Listing) => [...new Set(byVerb.get(verb)?.map(({ name }) => name))];
  const lead = inOrder.find(({ verb }) => verb === "drops" || verb === "empties") ?? inOrder[0];
  return {
    type: "migration",
    ...positionOf({ file, side: "after", line: lead?.line ?? 0 }),
    drops: those("drops"),
    empties: those("empties"),
    deletes: those("deletes"),
    updates: those("updates"),
    recreates: those("recreates"),
    renames: effects.flatMap(({ name, to }) => to ? { from: name, to } : []),
    adds: those("adds"),
    alters: those("alters"),
    wording: { isNew: file.git.status === "A", effects },
  };
}

function clausesAt(file: ChangedFile, line: number): Redacted {
  const text = redact(IS_SQL.test(file.path) ? file.texts.after ?? "" : "", file.path);
  const statement =
    /^\s*(?:update|delete from) [^;]*?\b((?:set|where)\s(?:'[^']*'|[^;']){0,2000});/i;
  return reshaped(text, (all) => statement.exec(all.split("\n").slice(line).join("\n"))?.[1] ?? "");
}
