/** The tables and columns that a migration's text plainly drops on its way up. */

export interface Drop {
  readonly table: string;
  readonly column?: string;
  /** Where the words that drop it are. */
  readonly at: number;
}

const r = String.raw;
const SQL_NAME = r`(?:\\?["\x60[]?\w+\\?["\x60\]]?\.?)+`;
const NAME = r`\s*\(?\s*[:"']+(\w+)["']?`;

/** Each finds a table, and then perhaps a column. */
const STATEMENTS: readonly RegExp[] = [
  new RegExp(r`\b(?:drop_table|dropTable(?:IfExists)?|Schema::drop(?:IfExists)?)${NAME}`, "g"),
  new RegExp(r`\b(?:remove_column|op\.drop_column)${NAME}\s*,${NAME}`, "g"),
  new RegExp(r`\bDeleteModel\(\s*(?:name=)?${NAME}`, "g"),
  new RegExp(r`\bRemoveField\(\s*(?:model_name=)?${NAME}\s*,\s*(?:name=)?${NAME}`, "g"),
];
const DROP_TABLES = new RegExp(
  r`\bdrop\s+table\s+(?:if\s+exists\s+)?(${SQL_NAME}(?:\s*,\s*${SQL_NAME})*)(?![\w#{$%])`,
  "gi",
);
/** Statements that name a table once, and then any number of its columns. */
const BLOCKS: readonly (readonly [RegExp, RegExp])[] = [
  [
    new RegExp(
      r`\balter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?(${SQL_NAME})\s(?:(?!alter\s+table)[^;])*`,
      "gi",
    ),
    new RegExp(
      r`\bdrop\s+(?:column\s+)?(?:if\s+exists\s+)?(?!(?:column|if|constraint|index|key|primary|foreign|default|not|check|partition|identity|expression|unique|trigger|table|type|view)\b)(${SQL_NAME})`,
      "gi",
    ),
  ],
  [new RegExp(r`\bremove_columns${NAME}.*`, "g"), /,\s*[:"'](\w+)/g],
  [
    new RegExp(r`\bbatch_alter_table${NAME}(?:(?!batch_alter_table)[^])*`, "g"),
    new RegExp(r`_op\.drop_column${NAME}\s*\)`, "g"),
  ],
];

/** Whichever of these came last says which way the code below it runs. */
const DIRECTION =
  /(?:\bdef (?:self\.)?|\bfunction |\basync |\bexports\.|\bconst |\w\.|\+goose |\+migrate |migrate:|\bfunc |^\s*)(up|down)(?:grade)?\b(?=\s*(?:$|[(:={]|do\b))|\b(reverse|rollback|revert|backward)\w*\s*[=(:]|\b(?:operations =|migrations\.\w+\(|def change)/gim;

const COMMENT =
  /^\s*(?:--(?!\s*(?:\+goose|\+migrate|migrate:))|#|\/\/).*|\/\*[^]*?\*\/|\s--\s(?!\+|migrate:).*/gm;

export function dropsIn(source: string): Drop[] {
  const text = source.replace(COMMENT, (comment) => comment.replace(/./g, " "));
  const bare = (name = ""): string => name.replace(/[^\w.]/g, "");
  const drops: Drop[] = [
    ...STATEMENTS.flatMap((pattern) =>
      [...text.matchAll(pattern)].map(({ 1: table = "", 2: column, index }) => ({
        table,
        column,
        at: index,
      }))
    ),
    ...[...text.matchAll(DROP_TABLES)].flatMap(({ 1: tables = "", index }) =>
      tables.split(",").map((table) => ({ table: bare(table), at: index }))
    ),
    ...BLOCKS.flatMap(([statement, columns]) =>
      [...text.matchAll(statement)].flatMap(({ 0: whole, 1: table, index }) =>
        [...whole.matchAll(columns)].map((found) => ({
          table: bare(table),
          column: bare(found[1]),
          at: index + found.index,
        }))
      )
    ),
  ];
  const turns = [...text.matchAll(DIRECTION)];
  return drops.filter((drop) => {
    const [, way = "", reversed] = turns.findLast(({ index }) => index < drop.at) ?? [];
    return !reversed && way.toLowerCase() !== "down" && !isRebuilt(drop, text);
  }).sort((a, b) => a.at - b.at);
}

/** About the length of one step, where a file holds many. */
const NEARBY = 2000;

/** To alter a table in SQLite, one makes a copy, drops the first, and gives the copy its name. */
function isRebuilt({ table, column, at }: Drop, text: string): boolean {
  const renamedTo = new RegExp(
    r`rename\s+to\s+\W*${table}\b|rename_?(?:table|\().*,\s*\W*${table}\b`,
    "i",
  );
  const temporary = new RegExp(r`create\s+temp\w*\s+table\s+\W*${table}\b`, "i");
  const nearby = text.slice(Math.max(0, at - NEARBY), at + NEARBY);
  return !column && (renamedTo.test(nearby) || temporary.test(nearby));
}
