/** How SQL and the common builders spell each operation. */
import type { Verb } from "./effects.ts";

/**
 * In a pattern, TABLE, COLUMN and TO stand for a name, TABLES and COLUMNS for a list of names, and
 * a space for any white space. `implied` are the columns that it stands for, with `$` for the one it names.
 */
type Spelling = readonly [verb: Verb, pattern: string, implied?: string];

export interface Vocabulary {
  readonly view: "sql" | "code";
  /** Opens the stretch in which spellings that name no table apply. */
  readonly opener: RegExp;
  readonly spellings: readonly { verb: Verb; pattern: RegExp; implied?: string }[];
}

const r = String.raw;

function vocabulary(view: Vocabulary["view"], name: string, opener: string, rows: Spelling[]) {
  const compile = (pattern: string): RegExp => {
    const whole = pattern.replaceAll(" ", r`\s+`).replace(
      /\b(TABLE|COLUMN|TO)(S?)\b/g,
      (_, key, many) => r`(?<${key.toLowerCase()}>${name}${many && r`(?:\s*,\s*${name})*`})`,
    );
    return new RegExp(whole, view === "sql" ? "gimu" : "gmu");
  };
  const spellings = rows.map(([verb, row, implied]) => ({ verb, pattern: compile(row), implied }));
  return { view, opener: compile(opener), spellings };
}

const PART = r`(?:\\?["\x60\[][\p{L}\w -]+\\?["\x60\]]|[\p{L}\w]+)`;
const SQL_NAME = r`${PART}(?:\.${PART})*(?![\p{L}\w#\{$%.])`;
const START = r`\b(?<=(?:^|[;()$]|\b(?:begin|then|else|loop))\s*)`;
const END = r`(?=\s*(?:[,;]|$)| (?:cascade|restrict|restart|continue|purge)\b)`;
const IF = r`(?<guard>if (?:not )?exists )?(?:only )?`;
const CLAUSE = r`\b(?<=,\s*|\btable (?:if exists )?(?:only )?\S{1,130} )`;
const NO_KEYWORD =
  r`(?!(?:column|if|constraint|index|key|primary|foreign|unique|check|exclude|default|fulltext|spatial|partition\w*|period|system|projection|like)\b)`;
const A_COLUMN = r`(?:column ${IF}|${IF}${NO_KEYWORD})`;
const ALIAS = r`(?: as)?(?: \w+)?`;
const CREATE = r`create (?:(?<temporary>temp\w*) |unlogged |virtual )?table ${IF}`;

const SQL = vocabulary("sql", SQL_NAME, r`\b(?:alter table ${IF}|${CREATE})(?:TABLE)?|;`, [
  ["drops", r`${START}drop (?:temporary )?(?:table|(?<schema>schema)) ${IF}TABLES${END}`],
  ["drops", r`${CLAUSE}drop ${A_COLUMN}COLUMNS${END}`],
  ["adds", r`${START}${CREATE}TABLE(?=\s*\(| (?:as|like|using|partition|select)\b)`],
  ["adds", r`${CLAUSE}add ${A_COLUMN}COLUMN`],
  ["renames", r`${CLAUSE}(?:rename (?:column )?COLUMN to|rename to) TO`],
  ["renames", r`${CLAUSE}change ${A_COLUMN}COLUMN (?!\k<column>\s)TO`],
  ["renames", r`(?:${START}rename table |(?<=\bto \S{1,130}),\s*)TABLE to TO`],
  ["alters", r`${CLAUSE}(?:alter|modify|change) ${A_COLUMN}COLUMN`],
  ["empties", r`${START}truncate (?:table )?(?:only )?TABLES${END}`],
  ["deletes", r`${START}delete from (?:only )?TABLE(?=${ALIAS}(?:\s*(?:;|$)| (?:where|using)\b))`],
  ["updates", r`${START}update (?:only |ignore |or \w+ )?TABLE${ALIAS} (?:set|(?:\w+ )?join)\b`],
  ["reads", r`\bselect\b(?<column>[^;]{1,4000}?)\bfrom TABLE`],
]);

/** Starts each item between the brackets of `CREATE TABLE`. */
export const DEFINED_COLUMN = new RegExp(r`^\s*${NO_KEYWORD}(${PART})`, "iu");

/** A symbol or a whole string. Yii writes `{{%name}}`. */
const NAME = r`(?::\w+|["'\x60](?:\{\{%?)?[\w.-]+(?:\}\})?["'\x60](?!\s*[+.%]))`;
const [OPEN, AND] = [r`(?:\s*\(\s*| )(?:\w+=)?`, r`\s*,\s*(?:\w+=)?`];
const LIST = r`(?:\[\s*|array\(\s*)?COLUMNS`;
const keyed = (key: string, name: string): string => r`(?=[^\)]{0,300}?\b${key}\s*[:=]\s*${name})`;
const EF_COLUMN = r`(?:<[^\(]*>)?\(${keyed("table", "TABLE")}${keyed("name", "COLUMN")}`;
const KEYED_FIELD = keyed("model_name", "TABLE") + keyed("(?:old_)?name", "COLUMN");
const KEYED_RENAME = keyed("(?:old_)?name", "TABLE") + keyed("new_?[nN]ame", "TO");
const FIELD = r`(?<model>Field)\((?:${KEYED_FIELD}|\s*TABLE\s*,\s*COLUMN)`;
const ON = r`(?<=\w(?:\.|->))`;
const BATCH = r`(?<=\.)(?<!\bop\.)`;
const OWN = r`(?<!\)\s*\.|(?<!this)->)\b`;
const POLYMORPHIC = r`(?=.*polymorphic: [t\{])`;
const TYPE =
  r`(?:unsigned|[bB]ig|[sS]mall|[tT]iny|[mM]edium|long|foreign)*(?:[sS]tring|[tT]ext|[iI]nt(?:eger)?|[iI]ncrements|boolean|char|date(?:[tT]ime)?|time(?:stamp)?|[dD]ecimal|float|double|jsonb?|[uU][ul]id|binary|enum?|foreignId|specificType)(?:Tz)?`;
const CHANGED = r`[^;\n]*(?:\n\s*(?:->|\.)[^;\n]*)*(?:->change|\.alter)\(`;
const ROWS =
  r`(?:\b(?:DB::table|knex|trx)\(TABLE\)|(?<![\w.:])(?<table>[A-Z]\w+)(?:\.objects)?)(?:\s*(?:\.|->)(?:\w*[wW]here\w*|filter|exclude|all|not|unscoped|in_batches)(?:\((?:[^\(\)]|\([^\(\)]*\))*\))?)*\s*(?:\.|->)`;
const [STAMPS, PAIR] = ["created_at updated_at", "$_id $_type"];

const BUILDERS = vocabulary(
  "code",
  NAME,
  r`(?:\b(?:change_table|(?:batch_)?alter_table|alterTable|alter table)|(?<!DB)(?:::|\.|->)table)${OPEN}(?:TABLE)?`,
  [
    // Within a table's block: Rails, Laravel, Knex, Kysely, Alembic, Ecto, Sequel and Phinx.
    ["drops", r`\b(?:dropColumns?|dropConstrainedForeignId|t\.remove)${OPEN}${LIST}`],
    [
      "drops",
      r`\b(?:${BATCH}drop_column|removeColumn|(?<=^[ \t]*)remove(?:_if_exists)?)${OPEN}COLUMN`,
    ],
    ["drops", r`${ON}(?:drop\w*Morphs|remove_references${POLYMORPHIC})${OPEN}COLUMNS`, PAIR],
    ["drops", r`${ON}remove_(?:references|belongs_to)${OPEN}COLUMNS`, "$_id"],
    ["drops", r`${ON}(?:dropTimestamps(?:Tz)?\(\)|remove_timestamps\b)`, STAMPS],
    ["drops", r`${ON}dropSoftDeletes(?:Tz)?\((?:COLUMN|\))`, "deleted_at"],
    ["drops", r`${ON}dropRememberToken\(`, "remember_token"],
    ["alters", r`${ON}(?:${TYPE}(?=${CHANGED})|change|${BATCH}alter_column)${OPEN}COLUMN`],
    ["adds", r`(?:${ON}(?:${TYPE}|column)|\baddColumn|(?<=^[ \t]*)add)${OPEN}COLUMN`],
    ["adds", r`${BATCH}add_column${OPEN}(?:[\w.]*Column${OPEN})?COLUMN`],
    ["adds", r`\bt\.(?:references|belongs_to)${OPEN}COLUMNS`, "$_id"],
    ["renames", r`\b(?:renameColumn|t\.rename)${OPEN}COLUMN${AND}TO`],
    // With the table first: Rails, Alembic, Sequelize, TypeORM, node-pg-migrate, Yii and Laravel.
    [
      "drops",
      r`\b(?:drop_?[tT]able|Schema::drop|drop(?= |_if))(?<guard>IfExists|_if_exists)?(?: table)?${OPEN}TABLES`,
    ],
    ["drops", r`\bdrop_?(?<schema>[sS]chema)(?:IfExists)?${OPEN}TABLE`],
    ["drops", r`${OWN}(?:remove_columns|dropColumns)${OPEN}TABLE${AND}${LIST}`],
    ["drops", r`${OWN}(?:remove|drop)_?[cC]olumn${OPEN}TABLE${AND}COLUMN`],
    ["drops", r`\bremove_(?:reference|belongs_to)${POLYMORPHIC}${OPEN}TABLE${AND}COLUMN`, PAIR],
    ["drops", r`\bremove_(?:reference|belongs_to)${OPEN}TABLE${AND}COLUMN`, "$_id"],
    ["drops", r`\bremove_timestamps${OPEN}TABLE`, STAMPS],
    ["adds", r`\b(?:create_?[tT]able|Schema::create|create(?:_if_not_exists)? table)${OPEN}TABLE`],
    ["adds", r`${OWN}add_?[cC]olumn${OPEN}TABLE${AND}(?:[\w.]*Column${OPEN})?COLUMN`],
    ["adds", r`\badd_timestamps${OPEN}TABLE`, STAMPS],
    ["adds", r`\badd_(?:reference|belongs_to)${OPEN}TABLE${AND}COLUMN`, "$_id"],
    ["renames", r`\b(?:rename_?[tT]able|Schema::rename)${OPEN}TABLE${AND}TO`],
    ["renames", r`\brename table\(TABLE\),\s*(?:COLUMN,\s*)?to: (?:table\()?TO`],
    ["renames", r`${OWN}rename_?[cC]olumn${OPEN}TABLE${AND}COLUMN${AND}TO`],
    ["renames", r`\balter_column${keyed("new_column_name", "TO")}${OPEN}(?:TABLE${AND})?COLUMN`],
    ["alters", r`${OWN}(?:change|alter)_?[cC]olumn(?:_null|_default)?${OPEN}TABLE${AND}COLUMN`],
    ["empties", r`\btruncate(?:Table)?${OPEN}TABLE|${ROWS}truncate\(`],
    [
      "deletes",
      r`\bbulkDelete${OPEN}TABLE|${ROWS}(?:(?:delete|destroy)_all\b|(?<=\)\s*\S{1,130})del(?:ete)?\()`,
    ],
    [
      "updates",
      r`\bbulkUpdate${OPEN}TABLE|${ROWS}(?:update_all\b|(?<=(?:\)|objects)\s*\S{1,130})update\()`,
    ],
    // By keyword: Entity Framework and Django.
    ["drops", r`\b(?:DropTable|Delete(?<model>Model))\((?:\s*TABLE|${keyed("name", "TABLE")})`],
    ["drops", r`\bDropColumn(?:${EF_COLUMN}|\(\s*COLUMN\s*,\s*TABLE)|\bRemove${FIELD}`],
    ["adds", r`\bCreate(?:Table|(?<model>Model))\((?:\s*TABLE|${keyed("name", "TABLE")})`],
    ["adds", r`\bAddColumn${EF_COLUMN}|\bAdd${FIELD}`],
    ["renames", r`\b(?:RenameColumn${EF_COLUMN}|Rename${FIELD})${keyed("new_?[nN]ame", "TO")}`],
    ["renames", r`\bRename(?:Table|(?<model>Model))\(${KEYED_RENAME}`],
    ["alters", r`\bAlterColumn${EF_COLUMN}|\bAlter${FIELD}`],
    ["deletes", r`\bDeleteData\(${keyed("table", "TABLE")}`],
    ["updates", r`\bUpdateData\(${keyed("table", "TABLE")}`],
  ],
);

export const VOCABULARIES = [SQL, BUILDERS];
