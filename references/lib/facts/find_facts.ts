/** Runs every sort, and puts their lines in the list's order. */
import { heaviestFirst } from "../base/lists.ts";
import type { Change } from "../change/change.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Derived, Fact, Statement } from "../recap/types.ts";
import type { Found, Sort } from "./sort.ts";
import { SORTS } from "./sorts.ts";

export async function findFacts(
  change: Change,
): Promise<Pick<Derived, "statements" | "facts" | "unexamined">> {
  const keyOf = ({ path, side, line }: Pick<Fact, "path" | "side" | "line">): string =>
    `${line} ${side} ${path}`;
  const [bySort, stated] = [new Map<Sort, Found>(), new Set<string>()];
  const turns = [...Map.groupBy(SORTS, ({ deference = 0 }) => deference)].sort(([a], [b]) => a - b);
  for (const [, sorts] of turns) {
    await Promise.all(sorts.map(async (sort) => {
      bySort.set(sort, await sort(change, (fact) => stated.has(keyOf(fact))));
    }));
    const listed = sorts.flatMap((sort) => bySort.get(sort)?.statements ?? []);
    for (const fact of listed.flatMap(({ facts }) => facts)) stated.add(keyOf(fact));
  }

  const found = SORTS.flatMap((sort) => bySort.get(sort) ?? []);
  const statements = inTurns(found.flatMap(({ statements }) => statements));
  return {
    statements,
    facts: [...statements.flatMap(({ facts }) => facts), ...found.flatMap(({ others }) => others)],
    unexamined: found.flatMap(({ unexamined }) => unexamined),
  };
}

/** Each type of fact gets a line before any gets a second. Those that get one keep their rank. */
function inTurns(ranked: readonly Statement[]): Statement[] {
  const byType = Map.groupBy(ranked, ({ facts }) => facts[0]?.type);
  const turnOf = (statement: Statement): number =>
    byType.get(statement.facts[0]?.type)?.indexOf(statement) ?? 0;
  const chosen = new Set(
    heaviestFirst(ranked, (statement) => -turnOf(statement)).slice(0, MOST_STATED),
  );
  return heaviestFirst(ranked, (statement) => Number(chosen.has(statement)));
}
