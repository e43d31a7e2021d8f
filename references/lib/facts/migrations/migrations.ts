/** The migrations that are new, and what added lines do to a database. */
import { parted, SIDES } from "../../base/collections.ts";
import { fileName } from "../../base/paths.ts";
import { firstFew, named, namedPath, plural } from "../../base/text.ts";
import type { Change, ChangedFile } from "../../change/read_change.ts";
import { unlessMissing } from "../../git/missing.ts";
import { redact, type Redacted } from "../../secrets/redact.ts";
import { quote, quoted } from "../quotes.ts";
import { defineSort, oncePerChange, type Position, positionOf } from "../sort.ts";
import { columnsChanged, effectsOf, nameOf, type Operation } from "./effects.ts";

const r = String.raw;
const FOLDER = r`(?:^|/)(?:(?:[^/]*[_.-])?migrat(?:e|ions?)|alembic\w*/versions|drizzle)/`;
const NUMBERED = r`(?:[VUm]|Version)?(?:\d|[\da-f]{8})[^/]*(?:/(?:migration|up|down))?`;
const ENDING = r`\.(?:sq[lm]|rb|py|go|[cm]?[jt]s|php|cs|java|kt|exs|rs)$`;

/** One step of a series: its name, or its own folder's, starts with a number or a hash. */
const STEP = new RegExp(`${FOLDER}(?:[^/]+/)*${NUMBERED}${ENDING}`, "i");
const IS_SQL = /\.sq[lm]$/i;
const SCRIPT = new RegExp(r`${FOLDER}.*\.sql$|(?:^|/)migrations\.sql$`, "i");
/** Such a file may hold every step, or only the code that runs them. */
const PROGRAM = new RegExp(`(?:^|/)migrations${ENDING}`, "i");
const NOT_UP = /[./](?:down|rollback|revert|undo)[./]|_down\.sql$|\/U\d[^/]*$|\.Designer\.cs$/i;

/** Whether the file is a migration and nothing else, whichever way it runs. */
export function isMigration(path: string): boolean {
  return STEP.test(path) || SCRIPT.test(path);
}

function mayMigrateUp(path: string): boolean {
  return (isMigration(path) || PROGRAM.test(path)) && !NOT_UP.test(path);
}

/** The end of the path, which tells a step from the others of its series. */
function stepName(path: string): string {
  return /[^/]+\/(?:migration|up)\.\w+$/.exec(path)?.[0] ?? fileName(path);
}

export interface Effect extends Pick<Operation, "verb" | "noun"> {
  /** A column is `table.column`. */
  readonly name: Redacted;
  readonly to?: Redacted;
  readonly statement?: Redacted;
}

type Listing = "drops" | "empties" | "deletes" | "updates" | "recreates" | "adds" | "alters";

interface Migration extends Position, Readonly<Record<Listing, readonly Redacted[]>> {
  readonly type: "migration";
  readonly renames: readonly { readonly from: Redacted; readonly to: Redacted }[];
  readonly wording: { readonly isNew: boolean; readonly effects: readonly Effect[] };
}

/** By file. A step that only moved is not new, and an operation that the old side had is no news. */
export const migrationsIn = oncePerChange(async (change) => {
  const deleted = new Set(change.files.map(({ git }) => git.status === "D" && stepName(git.path)));
  const facts = new Map<ChangedFile, Migration>();
  for (const file of change.files) {
    const { kind, path, git } = file;
    const isEdited = (git.added > 0 || git.status === "A") && !deleted.has(stepName(path));
    if (!isEdited || kind === "tests" || kind === "vendored" || !mayMigrateUp(path)) continue;
    const [old = [], now = []] = await Promise.all(SIDES.map(async (side) => {
      const own = await operationsUp(await file.pair[side]?.text() ?? "", path);
      // A step runs as a whole, while in a file of many steps the old ones have run already.
      return STEP.test(path) ? await effectsOfStep(own, path, change) : own;
    }));
    const keyOf = (one: Operation) =>
      one.verb === "runs" ? one.node.code : `${one.verb} ${nameOf(one)} ${one.to}`;
    const known = Map.groupBy(old, keyOf);
    const come = now.filter((one) => !known.get(keyOf(one))?.pop());
    // A statement that was only edited is not run anew, and its label quotes the edit.
    const isReworded = known.values().some((left) => left.some(({ verb }) => verb === "runs"));
    const news = come.filter((one) => !isReworded || one.verb !== "runs");
    const effects = STEP.test(path) ? news : effectsOf(news);
    if (effects.length > 0 || STEP.test(path) && git.status === "A") {
      facts.set(file, factOf(file, effects));
    }
  }
  return facts;
});

export const droppingMigrations = migrationsThat(true);
export const newMigrations = migrationsThat(false);

function migrationsThat(destroy: boolean) {
  return defineSort<Migration>({
    find: async (change) =>
      [...(await migrationsIn(change)).values()].filter(({ wording }) =>
        wording.effects.some(mayDestroy) === destroy
      ),
    phrase({ path, wording: { isNew, effects } }) {
      if (effects.length === 0) return `adds the migration ${namedPath(path)}`;
      const subject = isNew ? "the new migration" : "a migration in";
      return `${subject} ${namedPath(path)} ${phraseEffects(effects, 4)}`;
    },
    lines(facts) {
      if (facts.length <= (destroy ? 2 : 1)) return facts.map((one) => ({ facts: [one] }));
      const noun = facts.every(({ wording }) => wording.isNew) ? "new migration" : "migration";
      const deeds = phraseEffects(facts.flatMap(({ wording }) => wording.effects), 4);
      const names = firstFew(facts.map(({ path }) => named(stepName(path))), 2);
      return [{ facts, text: `${plural(facts.length, noun)}: ${deeds || names}` }];
    },
  });
}

/** The spellings take a while to compile, and most changes have no migration. */
async function operationsUp(text: string, path: string): Promise<Operation[]> {
  return (await import("./operations.ts")).operationsIn(text, path);
}

async function effectsOfStep(own: Operation[], path: string, change: Change): Promise<Operation[]> {
  const effects = effectsOf(own);
  const rebuilt = effects.filter(({ verb, column }) => verb === "recreates" && !column);
  if (rebuilt.length === 0 || !IS_SQL.test(path)) return effects;
  const earlier = await unlessMissing(change.comparison, operationsBefore(path, change)) ?? [];
  return [...effects, ...rebuilt.flatMap((table) => columnsChanged(table, earlier, own))];
}

/** Those of the earlier steps of a series in SQL. A builder's tables are not read column by column. */
async function operationsBefore(path: string, change: Change): Promise<Operation[]> {
  const order = new Intl.Collator("en", { numeric: true }).compare;
  const series = path.slice(0, -stepName(path).length);
  const changed = change.files.map(({ path }) => path);
  const steps = [...new Set([...await change.basePaths(), ...changed])].filter((step) =>
    step === series + stepName(step) && STEP.test(step) && mayMigrateUp(step) &&
    order(step, path) < 0
  ).sort(order);
  if (!steps.every((step) => IS_SQL.test(step))) return [];
  const read = async (step: string) => operationsUp(await change.textOf("after", step) ?? "", step);
  return (await Promise.all(steps.map(read))).flat();
}

function factOf(file: ChangedFile, operations: readonly Operation[]): Migration {
  const inOrder = operations.toSorted((a, b) => a.at - b.at);
  const effects = inOrder.map((one): Effect => {
    const { verb, noun, node, to } = one;
    // A lone change of rows is quoted too, since its condition is the point.
    const isQuoted = verb === "runs" || inOrder.length === 1 && /^(?:deletes|updates)$/.test(verb);
    const statement = isQuoted ? quote(node, 80) : undefined;
    return { verb, noun, name: redact(nameOf(one)), to: to ? redact(to) : undefined, statement };
  });
  const byVerb = Map.groupBy(effects, ({ verb }) => verb);
  const those = (verb: Listing) => [...new Set(byVerb.get(verb)?.map(({ name }) => name))];
  const lead = inOrder[Math.max(0, effects.findIndex(mayDestroy))];
  return {
    type: "migration",
    ...positionOf({ file, side: "after", line: lead?.node.tree.lineOf(lead.at) ?? 0 }),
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

/** The least reversible come first. */
const VERBS = ["drops", "empties", "deletes", "updates", "recreates", "renames", "adds", "alters"];
/** An index or a constraint holds no data, and what is only defined does not run. */
const DESTROYS =
  /^(?!.*(?:index|constraint|key|trigger|on delete|default|null|reverse|^create|^insert)).*(?:drop|remove|delete|destroy|purge|truncate)/i;

function mayDestroy({ verb, statement }: Effect): boolean {
  return verb === "drops" || verb === "empties" ||
    verb === "runs" && DESTROYS.test(statement ?? "");
}

/** What is not wholly understood is quoted, and never told by halves. */
export function phraseEffects(effects: readonly Effect[], most: number): string {
  const runs = ([first, ...rest]: readonly Effect[]): string | undefined =>
    first && `runs ${quoted(first.statement ?? "")}${rest[0] ? ", and other statements" : ""}`;
  const objectOf = ({ name, to }: Effect): string => named(name) + (to ? ` to ${named(to)}` : "");
  const told = VERBS.map((verb) => {
    const own = effects.filter((one) => one.verb === verb && !one.statement);
    const objects = [...Map.groupBy(own, ({ noun }) => noun)].map(([noun, all]) => {
      const names = new Set(all.map(objectOf));
      const isOfRows = verb === "deletes" || verb === "updates";
      const what = isOfRows ? "rows of" : `the ${noun}${names.size > 1 ? "s" : ""}`;
      return `${what} ${firstFew([...names], Math.max(2, most))}`;
    });
    return objects.length > 0 && `${verb} ${objects.join(", and ")}`;
  });
  const [grave, others] = parted(effects.filter((one) => one.statement), mayDestroy);
  const phrases = [told[0], runs(grave), ...told.slice(1), runs(others)].filter(Boolean);
  return phrases.slice(0, most).join("; ") + (phrases.length > most ? "; and more" : "");
}
