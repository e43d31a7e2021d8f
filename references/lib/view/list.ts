/** The list that opens a recap: which lines it has, and how each is spelt. */
import { sumOf } from "../base/collections.ts";
import { CODE_SPAN, grouped, shownPath, spanText, ticked, withDots } from "../base/text.ts";
import { type Derived, type Fact, MOST_STATED, type Statement } from "../recap/types.ts";

/** The list's lines, where there is room for `stated` statements. */
export function listed(derived: Derived | undefined, stated: number): Statement[] {
  const { statements = [] } = derived ?? {};
  return [...statements.slice(0, stated), ...andMore(statements.slice(stated))];
}

/** The line that ends a list which leaves these out. */
export function andMore(left: readonly Statement[]): Statement[] {
  const count = sumOf(left, ({ facts }) => Math.max(1, facts.length));
  return count > 0 ? [{ text: `and ${grouped(count)} more`, facts: [] }] : [];
}

/** So many facts of a parted line still get a line each. */
const MOST_ALONE = 2;

/**
 * The list under prose. A line whose facts the prose tells only in part is parted, and the places
 * of the lines that step back go to those that had none.
 */
export function listedUnder(
  told: ReadonlySet<Fact>,
  { statements }: Pick<Derived, "statements">,
  stated: number,
): Record<"inSight" | "away", Statement[]> {
  const [inSight, away, left]: [Statement[], Statement[], Statement[]] = [[], [], []];
  // A list that was cut for room has none for more lines.
  const mayGrow = stated === MOST_STATED;
  statements.forEach((statement, rank) => {
    const untold = statement.facts.filter((fact) => !told.has(fact));
    const gainsAPlace = mayGrow && untold.length > 0 && inSight.length < stated;
    if (rank >= stated && !gainsAPlace) left.push(statement);
    else if (untold.length === 0) away.push(statement);
    else if (untold.length === statement.facts.length || !mayGrow) inSight.push(statement);
    else {
      away.push(...eachAlone(statement.facts.filter((fact) => told.has(fact))));
      inSight.push(...untold.length > MOST_ALONE ? [andTheLike(untold)] : eachAlone(untold));
    }
  });
  const hidesNews = left.some(({ facts }) => facts.some((fact) => !told.has(fact)));
  (hidesNews ? inSight : away).push(...andMore(left));
  return { inSight, away };
}

export function eachAlone(facts: readonly Fact[]): Statement[] {
  return [...Map.groupBy(facts, ({ text }) => text)].map(([text, facts]) => ({ text, facts }));
}

/** What is left of a parted line. */
export function andTheLike(facts: readonly Fact[]): Statement {
  return { text: `${facts[0]?.text}, and ${grouped(facts.length - 1)} more like it`, facts };
}

/** Everything that a reader may see of a line, with a link or without. */
export function spellingsOf(statement: Statement): string[] {
  return [statement.text, located(statement)];
}

/** A line with its first fact's place. A path that the phrase has already becomes the place. */
export function located({ text, facts: [first] }: Statement): string {
  if (!first?.path) return text;
  const path = shownPath(first.path);
  const place = ticked(path + (first.line ? `:${first.line}` : "")) +
    (first.side === "before" ? " (before)" : "");
  const named = text.matchAll(CODE_SPAN).find(([span]) => spanText(span) === path);
  if (!named) return withDots(text, place);
  return text.slice(0, named.index) + place + text.slice(named.index + named[0].length);
}
