/** The list that opens a recap. Each line leads to its place, by a link or as `path:line`. */
import { fileName, shownPath } from "../base/paths.ts";
import { grouped, ticked } from "../base/text.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Derived, Fact, Statement } from "../recap/types.ts";
import { CODE_SPAN, spanText, type Text, words } from "./document.ts";
import type { Linker } from "./permalinks.ts";

/** The list's lines, where there is room for `stated` statements. */
export function listed(derived: Derived | undefined, stated: number): Statement[] {
  const { statements = [] } = derived ?? {};
  return [...statements.slice(0, stated), ...andMore(statements.slice(stated))];
}

/** The line that ends a list which leaves these out. */
export function andMore(left: readonly Statement[]): Statement[] {
  const count = left.reduce((sum, { facts }) => sum + Math.max(1, facts.length), 0);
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
  { statements }: Derived,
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

/** A line with its first fact's place. A path that the phrase has already is not repeated. */
export function located({ text, facts: [first] }: Statement): string {
  if (!first?.path) return text;
  const path = shownPath(first.path);
  const place = placeOf(path, first);
  const named = text.matchAll(CODE_SPAN).find(([span]) => spanText(span) === path);
  return named
    ? text.slice(0, named.index) + place + text.slice(named.index + named[0].length)
    : `${text} · ${place}`;
}

/** A line's phrase, and then its place in the fewest letters. */
export function briefly({ text, facts: [first] }: Statement): Text {
  if (!first?.path) return [words(text)];
  return [words(text), words(` · ${placeOf(fileName(shownPath(first.path)), first)}`)];
}

function placeOf(path: string, { line, side }: Fact): string {
  return ticked(line ? `${path}:${line}` : path) + (side === "before" ? " (before)" : "");
}

/** Each name links to its fact's line. The first fact, if unnamed, takes its path or the first name. */
export function linked(statement: Statement, link?: Linker): Text {
  const { text, facts } = statement;
  const [first] = facts;
  // At the start of a line, `[a]: b` would be a link's definition.
  const names = [...text.matchAll(CODE_SPAN)].filter(([span]) => !span.includes("]:"));
  if (!first || !link?.(first)) return [words(located(statement))];
  if (names.length === 0) return [{ ...words(located(statement)), href: link(first) }];

  const owners = names.map(([span]) => facts.find((fact) => isNamed(fact, spanText(span))));
  const own = names.findIndex(([span]) => spanText(span) === shownPath(first.path ?? ""));
  if (!owners.includes(first)) owners[Math.max(0, own)] = first;
  let done = 0;
  const spans = names.flatMap(({ 0: span, index }, at) => {
    const owner = owners[at];
    const href = owner && owners.indexOf(owner) === at && link(owner);
    if (!href) return [];
    const before = text.slice(done, index);
    done = index + span.length;
    return [words(before), { ...words(span), href }];
  });
  return [...spans, words(text.slice(done))];
}

/** A phrase cuts a long name short. */
function isNamed({ name, change, method }: Fact, shown: string): boolean {
  return [name, change, `${method} ${name}`].some((whole) =>
    whole === shown ||
    typeof whole === "string" && shown.endsWith("…") && whole.startsWith(shown.slice(0, -1))
  );
}
