/** Turns a migration's text into the operations that it spells out. */
import { countBelow } from "../../base/lists.ts";
import { lineFinder } from "../../base/text.ts";
import { DEFINED_COLUMN, type Dialect, DIALECTS, type Verb } from "./spellings.ts";
import { viewsOf } from "./views.ts";
import { blocksOf, endOfBlock, spansDown, valueEnder, within } from "./ways.ts";

export interface Operation {
  readonly verb: Verb;
  /** Django names models and fields, whose tables and columns are called otherwise. */
  readonly noun: "table" | "column" | "schema" | "model" | "field";
  readonly table: string;
  readonly column?: string;
  /** A new name. */
  readonly to?: string;
  /** It says `IF EXISTS`, and so may do nothing. */
  readonly isGuarded: boolean;
  readonly way: "up" | "down";
  /** From 0. */
  readonly line: number;
}

type Spelt = Omit<Operation, "way" | "line"> & { readonly at: number };

/** What Rails makes of an operation in a `revert` block. */
const REVERTED: Partial<Record<Verb, Verb>> = { adds: "drops", drops: "adds" };

export function operationsIn(source: string, path: string): Operation[] {
  const views = viewsOf(source, path);
  const isDown = within(spansDown(source, views.code));
  const isReverted = within(blocksOf(views.code, /\brevert (?:do|\{)/g));
  const lineOf = lineFinder(source);
  return DIALECTS.flatMap((dialect) => speltIn(views[dialect.view], dialect))
    .sort((a, b) => a.at - b.at).flatMap(({ at, ...spelt }) => {
      const verb = isReverted(at) ? REVERTED[spelt.verb] : spelt.verb;
      const way = isDown(at) ? "down" : "up";
      return verb ? { ...spelt, verb, way, line: lineOf(at) } : [];
    });
}

function speltIn(text: string, { view, opener, spellings }: Dialect): Spelt[] {
  const scopes = [...text.matchAll(opener)].map(({ index: start, groups = {} }) => {
    return { start, end: view === "sql" ? Infinity : endOfBlock(text, start), groups };
  });
  const endOfValue = valueEnder(text);
  const starts = scopes.map(({ start }) => start);
  const temporary = scopes.flatMap(({ groups }) => groups.temporary ? namesIn(groups.table) : []);
  // Of two spellings that fit the same words, the first counts.
  const taken = new Set<number>();
  return spellings.flatMap(({ verb, pattern, implied }) =>
    [...text.matchAll(pattern)].flatMap(({ 0: words, index: at, groups = {} }) => {
      const scope = scopes[countBelow(starts, at) - 1];
      const list = groups.table ?? (scope && at < scope.end ? scope.groups.table : undefined);
      const tables = namesIn(list).filter((name) => !temporary.includes(name));
      if (tables.length === 0 || taken.has(at)) return [];
      taken.add(at);
      const columns = verb === "adds" && !groups.column && !implied
        ? [undefined, ...definedColumns(text, at + words.length, endOfValue)]
        : columnsIn(groups.column, verb, implied);
      const whole = groups.model ? "model" : groups.schema ? "schema" : "table";
      const part = groups.model ? "field" : "column";
      const common = { verb, at, to: namesIn(groups.to)[0], isGuarded: Boolean(groups.guard) };
      return tables.flatMap((table) =>
        columns.map((column) => ({ ...common, table, column, noun: column ? part : whole }))
      );
    })
  );
}

function columnsIn(list: string | undefined, verb: Verb, implied?: string): (string | undefined)[] {
  if (!list) return implied?.split(" ") ?? [undefined];
  if (verb === "reads") return list.match(/[\p{L}\w*]+/gu) ?? [];
  const template = implied?.includes("$") ? implied : "$";
  return namesIn(list).flatMap((name) => template.split(" ").map((one) => one.replace("$", name)));
}

function namesIn(list?: string): string[] {
  return list?.split(",").map((name) => name.replace(/[^\p{L}\w. -]/gu, "").trim()) ?? [];
}

function* definedColumns(
  sql: string,
  at: number,
  endOfValue: (start: number) => number,
): Generator<string> {
  at += /^\s*(?=\()/.exec(sql.slice(at, at + 80))?.[0].length ?? sql.length;
  while (sql[at] === "(" || sql[at] === ",") {
    const item = sql.slice(at + 1, at = endOfValue(at + 1));
    yield* namesIn(DEFINED_COLUMN.exec(item)?.[1]);
  }
}
