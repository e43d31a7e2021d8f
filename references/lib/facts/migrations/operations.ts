/** Turns a migration's text into the operations of its way up. */
import { countBelow } from "../../base/collections.ts";
import { ANY_STRING, lexiconOf, readBrackets, SQL_TEXT } from "../../syntax/plain/brackets.ts";
import { blanked, type Node, Tree } from "../../syntax/tree.ts";
import type { Operation, Verb } from "./effects.ts";
import { DEFINED_COLUMN, VOCABULARIES, type Vocabulary } from "./spellings.ts";

/** A comment that is all one of these turns the SQL below it. */
const TURN =
  /^[ \t]*(?:--|#)[^\w\n]*(?:goose |migrate[: ]|create above \/ )?(?:(ups?|changeset .*)|downs?|drop below|(?:undo|rollback)(?!.*\r?\n--))(?: migration| \w+:\w+| notransaction)*[^\w\n]*$/im;
/** A function, a block or a value that does not run on the way up. */
const DOWN =
  /^(?:[\w ]*\b(?:def|function|func|fun|fn|async|void|const) (?:self\.|\(.*?\) )?|[\w.]+\.|["'])?(?:(?:down|Down|safeDown|[rR]ollback|[uU]ndo)(?:grade\w*|[A-Z\d]\w*)?\b|(?:reverse\w*|state_operations)["']? ?[:=])/;
/** The second argument of these is the way down. Rails gives `execute` a name there instead. */
const BOTH_WAYS = /\b(?:RunSQL|RunPython|AddMigration\w*|MustRegister\w*|step|execute)$/;
const HELPER =
  /^(?:(?:private|async) )*(?:def|function|func|const|(?=[A-Z_]+ =)) ?(?!up|self)(\w+)/;
/** What Rails makes of an operation in a `revert` block. */
const REVERTED: Partial<Record<Verb, Verb>> = { adds: "drops", drops: "adds" };

/** What stands before a message, or before a value that is given to some other key than SQL's. */
const BEFORE_DATA =
  /\b(?:print\w*|puts|say\w*|echo|log|info|warn\w*|debug|raise|\w*error\w*)[ (]+f?$|\b(?!\w*(?:sql|query|statement|up|down|reverse))\w+(?:["']?: |=|["'] => )$/i;
/** These hold the words of a statement, and do not run it. */
const DEFINES =
  /^(?:create (?:or \w+ )?(?:function|procedure|trigger|rule|event)|alter (?:publication|extension)|grant|revoke|comment)\b/i;
const CREATES = /^\S*create(?:_?table\b|\(| temp)/i;
/** A statement that may change a database: in SQL, and as a call or a string in code. */
const IS_WORK = {
  sql: /^\s*(?!(?:begin|commit|end|pragma|set(?! @)|go|use|start|select|declare|delimiter)\b)\w/i,
  sqlInCode: /^[ \t]*(?:create|alter|drop|insert|update|delete|truncate)\s/im,
  code:
    /^(?:await |return )?(?:[\w$]+(?:\.|->|::))*(?:add(?!Migration|\()|alter|change|create|delete|drop|insert|remove|rename|run|truncate|update)\w*(?:[(<]| (?![-+:]?=))|^(?!def |if |func|\w+: )[^=]*?(?:\b(?:purge|destroy)|\)(?:\.|->)(?:delete|update|truncate))(?!d|ed)/i,
};

/** Every language is read by the small parser, so that one set of rules serves them all. */
export function operationsIn(text: string, path: string): Operation[] {
  const language = /\.sq[lm]$/i.test(path) ? "sql" : "code";
  const own = language === "sql"
    ? SQL_TEXT
    : { ...lexiconOf(path, text) ?? SQL_TEXT, string: ANY_STRING };
  const tree = new Tree(text, path, (tree) => readBrackets(tree, own));
  const down = language === "sql" ? turnedDown(tree) : waysDown(tree);
  const isUp = (node: Node): boolean => !node.lineage.some((one) => down.has(one));
  const views = language === "sql" ? { code: "", sql: runningSql(tree) } : viewsOf(tree);
  const spelt = VOCABULARIES.flatMap((words) => speltIn(views[words.view], words, tree))
    .filter(({ node }) => isUp(node)).sort((a, b) => a.at - b.at);
  const told = Map.groupBy(spelt, ({ node }) => node.lineage.find(isStatement) ?? tree.root);

  const unknown = new Set(
    statementsIn(tree.root).filter((node) => {
      // Each clause of an `ALTER TABLE` must be one that is known.
      const sql = views.sql.slice(node.start, node.end);
      const [alters = ""] = /^[ \t]*alter table [^;]*/im.exec(sql) ?? [];
      const clauses = alters.replace(/\([^)]*\)?/g, "").split(",").length;
      const own = told.get(node)?.filter(({ verb }) => verb !== "reads") ?? [];
      if (own.length > 0) return own.length < clauses;
      // Rows that are copied into a new table go without saying, unless some are left behind.
      const [, filled] = /\binto\s+\W?([\w.]+)/i.exec(sql) ?? [];
      const isNew = !filled || spelt.some(({ verb, table }) => verb === "adds" && table === filled);
      if (told.has(node) && isNew && !(filled && /\bwhere\b/i.test(sql))) return false;
      // What a new table is given, or a temporary one, goes without saying.
      const isOfNewTable = node.lineage.some(({ code }) => CREATES.test(code));
      const isWork = language === "sql"
        ? IS_WORK.sql.test(sql)
        : IS_WORK.code.test(node.code) || IS_WORK.sqlInCode.test(sql) && !/^["'`]/.test(node.code);
      return isWork && isUp(node) && !isOfNewTable;
    }),
  );
  const understood = [...told].flatMap(([node, operations]) =>
    operations.flatMap((one) => {
      const isReverted = node.lineage.some(({ code }) => /^revert\b/.test(code));
      const verb = isReverted ? REVERTED[one.verb] : one.verb;
      return verb && (verb === "drops" || !unknown.has(node)) ? { ...one, verb, node } : [];
    })
  );
  const runs = { verb: "runs", noun: "table", table: "" } as const;
  return [...understood, ...unknown.values().map((node) => ({ ...runs, node, at: node.start }))];
}

/** An argument or an entry is only a part of its call, but for an operation in Django's list. */
function isStatement({ type, parent, code }: Node): boolean {
  if (type === "element") return parent?.type === "[" && /^[\w.]+\(/.test(code);
  return type === "statement" && (!parent?.parent || !/^(?:["'`]|\w+: )/.test(code));
}

/** The innermost ones. */
function statementsIn({ items }: Node): Node[] {
  return items.flatMap((item) => {
    const inner = statementsIn(item);
    return inner.length === 0 && isStatement(item) ? item : inner;
  });
}

/** The statements of SQL that stand below a comment such as `-- +goose Down`. */
function turnedDown({ root }: Tree): Set<Node> {
  let isDown = false;
  return new Set(root.children.filter(({ type, tree, start, end }) => {
    const turn = type === "comment" && TURN.exec(tree.text.slice(start, end + 4));
    return isDown = turn && turn.index === 0 ? !turn[1] : isDown;
  }));
}

function waysDown(tree: Tree): Set<Node> {
  const [down, helpers] = [new Set<Node>(), [] as [string, Node][]];
  const visit = (node: Node): void => {
    if (node.isItem && DOWN.test(node.code)) return void down.add(node);
    const [, helper] = node.isItem && HELPER.exec(node.code) || [];
    if (helper) helpers.push([helper, node]);
    const callee = node.type === "("
      ? tree.text.slice(Math.max(0, node.start - 30), node.start)
      : "";
    const second = BOTH_WAYS.test(callee) &&
      node.children.filter(({ type }) => type === "element")[1];
    if (second && !/^\w+ ?[:=]/.test(second.text)) down.add(second);
    node.children.forEach(visit);
  };
  visit(tree.root);
  // So is a function or a constant that only the way down uses.
  const up = blanked(tree.code, [...down].sort((a, b) => a.start - b.start));
  const [all, left] = [tree.code, up].map((code) => Map.groupBy(code.match(/\w+/g) ?? [], String));
  for (const [name, node] of helpers) {
    if (left?.get(name)?.length === 1 && all?.get(name)?.length !== 1) down.add(node);
  }
  return down;
}

/** Parts a migration's code from the SQL in its strings. Each view blanks the rest, so offsets hold. */
function viewsOf(tree: Tree): Record<Vocabulary["view"], string> {
  const { text: source, path, root } = tree;
  const strings = root.leavesIn().filter(({ type, text }) => type === "string" && /\s/.test(text));
  let sql = "";
  for (const { start, end, text, parent } of strings) {
    const isDocstring = parent?.type === "statement" && parent.start === start;
    if (isDocstring || BEFORE_DATA.test(source.slice(Math.max(0, start - 40), start))) continue;
    const [, open = "", body = ""] =
      /^(<<.*\n|[\w#%]*(?:"""|["'`{]))([^]*?)(?:"""|["'`}]#?|\n[ \t]*\w+)?$/.exec(text) ?? [];
    // A string ends its statement, unless it is joined to another or to something computed.
    const [joins, quote] =
      /^\s*(?:[+.\\]?\s*f?(["'`])|\+|\.\s*\$)/.exec(source.slice(end, end + 80)) ?? [];
    const plain = body.replace(/\\[nt]/g, "  ").replace(/\\(?=["'])/g, " ");
    sql = sql.padEnd(start + open.length) + plain + (quote ? "" : joins ? "$" : ";");
  }
  const sqlTree = new Tree(sql, path, (own) => readBrackets(own, SQL_TEXT));
  return { code: blanked(tree.code, strings), sql: runningSql(sqlTree) };
}

/** SQL without its comments and its data, and without what is only defined. A `DO` block runs. */
function runningSql({ root, code }: Tree): string {
  const lastEnd = root.items.findLast(({ code }) => /^end ?;?$/i.test(code))?.start ?? 0;
  let isInBody = false;
  return blanked(
    code,
    root.items.flatMap((statement) => {
      const own = statement.code;
      const isDefinition = isInBody || DEFINES.test(own);
      // The first word stays, to show that a statement stands there.
      const start = statement.start + (isInBody ? 0 : own.indexOf(" ") + 1);
      // A trigger's body has semicolons of its own.
      isInBody = isInBody ? !/^end ?;?$/i.test(own) : isDefinition && start < lastEnd &&
        /^[^$]*\bbegin\b(?!(?:(?!\bcase\b).)*\bend ?;?$)/i.test(own);
      if (isDefinition) return { start, end: statement.end - 1 };
      return statement.leavesIn().filter((one) => one.type === "string" && !/^["$]/.test(one.text));
    }),
  );
}

function speltIn(text: string, { view, opener, spellings }: Vocabulary, tree: Tree): Operation[] {
  const scopes = [...text.matchAll(opener)];
  const starts = scopes.map(({ index }) => index);
  const temporary = scopes.flatMap(({ groups }) => groups?.temporary ? namesIn(groups.table) : []);
  // Of two spellings that fit the same words, the first counts.
  const taken = new Set<number>();
  return spellings.flatMap(({ verb, pattern, implied }) =>
    [...text.matchAll(pattern)].flatMap(({ 0: words, index: at, groups = {} }) => {
      const scope = scopes[countBelow(starts, at) - 1];
      const isInScope = scope && (view === "sql" || at < tree.itemAt(scope.index).end);
      const list = groups.table ?? (isInScope ? scope.groups?.table : undefined);
      const tables = namesIn(list).filter((name) => !temporary.includes(name));
      if (tables.length === 0 || taken.has(at)) return [];
      taken.add(at);
      const columns = verb === "adds" && !groups.column && !implied
        ? [undefined, ...definedColumns(text.slice(at + words.length))]
        : columnsIn(groups.column, verb, implied);
      const [whole, part] = groups.model
        ? ["model", "field"] as const
        : [groups.schema ? "schema" : "table", "column"] as const;
      const [node, [to]] = [tree.nodeAt(at), namesIn(groups.to)];
      const common = { verb, node, at, to, isGuarded: Boolean(groups.guard) };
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

/** Those between the brackets of `CREATE TABLE`, with which the text starts. */
function definedColumns(sql: string): string[] {
  const [, inside = ""] = /^\s*\(([^;]*)/.exec(sql) ?? [];
  return inside.replace(/\([^()]*\)/g, "").split(",").flatMap((item) =>
    namesIn(DEFINED_COLUMN.exec(item)?.[1])
  );
}
