/** Runs every sort of fact, and puts their lines in the list's order. */
import { remember } from "../base/caching.ts";
import { heaviestFirst } from "../base/lists.ts";
import type { Change } from "../change/change.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Derived } from "../recap/types.ts";
import { checks } from "./checks.ts";
import { developmentPackages, runtimePackages } from "./dependencies/dependencies.ts";
import { assertions, guards } from "./guards.ts";
import { droppingMigrations, newMigrations } from "./migrations/migrations.ts";
import { movedDefinitions, renames } from "./moves.ts";
import { addedNames, changedSignatures, removedNames } from "./public_names.ts";
import { repeats } from "./repeats.ts";
import { routes } from "./routes.ts";
import { settings } from "./settings.ts";
import type { Sort } from "./sort.ts";
import * as tests from "./tests.ts";
import { stubs, suppressions } from "./unfinished.ts";
import { values } from "./values.ts";
import { breakingCommits, changedFiles, fewToRead } from "./whole_change.ts";
import { workflowGains } from "./workflows.ts";

/** Every sort of fact, in the list's order: the rarest and least reversible come first. */
const SORTS: readonly Sort[] = [
  droppingMigrations,
  breakingCommits,
  fewToRead,
  tests.focused,
  tests.skipped,
  tests.uncollected,
  tests.maybeSkipped,
  workflowGains,
  checks,
  changedFiles,
  removedNames,
  newMigrations,
  tests.removed,
  guards,
  assertions,
  stubs,
  routes,
  runtimePackages,
  settings,
  values,
  repeats,
  suppressions,
  renames,
  changedSignatures,
  movedDefinitions,
  tests.unskipped,
  developmentPackages,
  // These are only in the data.
  tests.added,
  addedNames,
];

export async function findFacts(
  change: Change,
): Promise<Pick<Derived, "statements" | "facts" | "unexamined">> {
  const found = await Promise.all(SORTS.map((sort) => sort(change)));
  // A line of a file gives one line of the list: that of the sort which ranks highest.
  const stated = new Map<string, unknown>();
  const ranked = found.flatMap((own) =>
    own.statements.filter(({ facts }) =>
      facts.length === 0 ||
      facts.map(({ path, side, line }) =>
        line ? remember(stated, `${line} ${side} ${path}`, () => own) : own
      ).includes(own)
    )
  );
  // Each type of fact gets a line before any gets a second. Those that get one keep their rank.
  const byType = Map.groupBy(ranked, ({ facts }) => facts[0]?.type);
  const inTurns = heaviestFirst(
    ranked,
    (one) => -(byType.get(one.facts[0]?.type)?.indexOf(one) ?? 0),
  );
  const chosen = new Set(inTurns.slice(0, MOST_STATED));
  const statements = heaviestFirst(ranked, (statement) => Number(chosen.has(statement)));
  const rest = found.flatMap((
    own,
  ) => [...own.statements.flatMap((one) => one.facts), ...own.others]);
  return {
    statements,
    facts: [...new Set([...statements.flatMap(({ facts }) => facts), ...rest])],
    unexamined: found.flatMap(({ unexamined }) => unexamined),
  };
}
