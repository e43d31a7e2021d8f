/** What is left of a run of operations once they have all been done. */
import type { Node } from "../../syntax/tree.ts";

/** No text spells `recreates`, which is only ever a net effect. What is not understood `runs`. */
export type Verb = "drops" | "recreates" | "renames" | "adds" | "alters" | "runs" | OfRows;
type OfRows = "empties" | "deletes" | "updates" | "reads";

export interface Operation {
  readonly verb: Verb;
  /** Django names models and fields, whose tables and columns are called otherwise. */
  readonly noun: "table" | "column" | "schema" | "model" | "field";
  readonly table: string;
  readonly column?: string;
  /** A new name. */
  readonly to?: string;
  /** The statement says `IF EXISTS`, and so may do nothing. */
  readonly isGuarded?: boolean;
  /** The statement that spells the operation, and the offset at which it does. */
  readonly node: Node;
  readonly at: number;
}

export function nameOf({ table, column }: Pick<Operation, "table" | "column">): string {
  return column ? `${table}.${column}` : table;
}

const keyOf = (name: string): string => name.toLowerCase().replace(/^(?:public|dbo|main)\./, "");

/** What is made and dropped again leaves nothing, so an unknown way down drops nothing either. */
export function effectsOf(operations: readonly Operation[]): Operation[] {
  // A table or a column is known by the first operation on it, and followed through its renames.
  const holders = new Map<string, Operation | undefined>();
  const lasts = new Map<Operation, Operation>();
  const holderOf = (name: string) => holders.get(keyOf(name));
  const others: Operation[] = [];
  for (const one of operations) {
    const { verb, table, column, to } = one;
    const key = keyOf(nameOf(one));
    const isOfName = verb === "adds" || verb === "drops" || verb === "renames";
    if ((column || !isOfName) && holderOf(table)?.verb === "adds") continue;
    if (!isOfName && holderOf(key)?.verb !== "adds") others.push(one);
    // A name that is gone already is named again by a branch for another database.
    const first = verb === "adds" || !holders.has(key) ? one : holders.get(key);
    if (!isOfName || !first) continue;
    lasts.set(first, one);
    holders.set(key, verb === "adds" ? one : undefined);
    if (to) holders.set(keyOf(nameOf(renamed(one, to))), first);
  }

  const made = namesOf(operations, "adds");
  const read = new Set(operations.flatMap((one) => one.verb === "reads" ? keyOf(one.table) : []));
  const live = new Set(holders.values());
  const effects = [...lasts].flatMap(([first, { to }]): Operation[] => {
    const [key, heir] = [keyOf(nameOf(first)), holderOf(nameOf(first))];
    if (first.verb === "adds") return live.has(first) ? [renamed(first, to)] : [];
    if (live.has(first)) return heir === first ? [] : [{ ...first, to }];
    // `DROP … IF EXISTS` before `CREATE` only clears the way, unless the rows are copied.
    if (first.isGuarded && made.has(key) && !read.has(key)) return [];
    return [{ ...first, verb: heir ? "recreates" : "drops", to: undefined }];
  });
  const recreated = namesOf(effects, "recreates");
  const isSaid = (one: Operation) => one.verb === "adds" && recreated.has(keyOf(nameOf(one)));
  return [...effects, ...others].filter((one) => one.verb !== "reads" && !isSaid(one));
}

function namesOf(operations: readonly Operation[], verb: Operation["verb"]): Set<string> {
  return new Set(operations.flatMap((one) => one.verb === verb ? keyOf(nameOf(one)) : []));
}

function renamed(one: Operation, to?: string): Operation {
  return { ...one, ...to && { [one.column ? "column" : "table"]: to } };
}

/** The columns that a recreated table loses and gains, where the earlier steps defined it. */
export function columnsChanged(whole: Operation, earlier: Operation[], own: Operation[]) {
  const table = keyOf(whole.table);
  const [before, after] = [columnsOf(table, earlier), columnsOf(table, [...earlier, ...own])];
  // The old table may be read under a name such as `users_old`.
  const reads = own.filter((one) => one.verb === "reads" && keyOf(one.table).includes(table));
  const copied = new Set(reads.map(({ column = "" }) => keyOf(column)));
  if (before.size === 0 || after.size === 0 || copied.has("*")) return [];
  const only = (verb: "adds" | "drops", these: typeof before, those: typeof before) =>
    [...these].filter(([key]) => !those.has(key) && !copied.has(key))
      .map(([, column]): Operation => ({ ...whole, verb, noun: "column", column }));
  return [...only("drops", before, after), ...only("adds", after, before)];
}

function columnsOf(wanted: string, operations: readonly Operation[]): Map<string, string> {
  const tables = new Map<string, Map<string, string> | undefined>();
  for (const { verb, table, column, to } of operations) {
    const columns = tables.get(keyOf(table));
    if (verb === "drops" || to) (column ? columns : tables)?.delete(keyOf(column ?? table));
    const name = verb === "adds" ? column ?? table : to;
    if (name && column) columns?.set(keyOf(name), name);
    else if (name) tables.set(keyOf(name), to ? columns : columns ?? new Map());
  }
  return tables.get(wanted) ?? new Map();
}
