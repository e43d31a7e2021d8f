/** What a script defines, imports and exports, and its tests. */
import type { CallExpression, ImportDeclaration, Node, Program } from "@babel/types";
import type { Binding, Definition, DefinitionKind, Mark, Marks, Reading, Span } from "../tree.ts";
import { leadFinder, qualifiedName } from "../tree.ts";
import { childrenOf, LISTED, spanOf } from "./nodes.ts";

/** A definition as Babel's nodes. */
interface Found extends Omit<Definition, "start" | "end" | "signature" | "lead"> {
  readonly node: Node;
  /** The function or class that the definition names, or any other value. */
  readonly value?: Node | null;
}

const KINDS: Readonly<Partial<Record<Node["type"], DefinitionKind>>> = {
  FunctionDeclaration: "function",
  FunctionExpression: "function",
  ArrowFunctionExpression: "function",
  ObjectMethod: "function",
  TSDeclareFunction: "function",
  ClassDeclaration: "class",
  ClassExpression: "class",
  TSInterfaceDeclaration: "type",
  TSTypeAliasDeclaration: "type",
  TSEnumDeclaration: "type",
  TSModuleDeclaration: "type",
};

export function outlineOf(
  text: string,
  program: Program,
  comments: readonly Span[],
): Pick<Reading, "definitions" | "imports" | "exports"> {
  const [leadOf, testsIn] = [leadFinder(text, comments), testFinder(text, program)];
  const listed = new Map(program.body.flatMap(exportsListedBy));
  const [locals, exports] = [new Set(listed.values()), new Set(listed.keys())];
  const found = program.body.flatMap((statement) => {
    const declared = declaredBy(statement, locals);
    if (statement.type === "ExportNamedDeclaration") {
      declared.forEach(({ name }) => exports.add(name));
    }
    return declared.length > 0
      ? declared.flatMap((one) => [one, ...membersOf(one)])
      : testsIn(statement);
  });

  const definitions = found.map(({ node, value, name, kind, owner, ...traits }): Definition => {
    const { start, end } = spanOf(node);
    const inside = value && "body" in value && !Array.isArray(value.body) ? value.body : value;
    const decorator = "decorators" in node ? node.decorators?.at(-1) : undefined;
    const signature = {
      start: decorator?.end ?? start,
      end: inside !== node && inside?.type !== "TSDeclareFunction" && inside?.start || end,
    };
    return { name, kind, owner, start, end, signature, lead: leadOf(start), ...traits };
  });
  const imports = program.body.flatMap((node) =>
    node.type === "ImportDeclaration" && node.specifiers.length > 0
      ? { ...spanOf(node), lead: leadOf(node.start ?? 0), bindings: bindingsOf(node) }
      : []
  );
  return { definitions, imports, exports };
}

function bindingsOf({ source, specifiers, importKind, attributes, phase }: ImportDeclaration) {
  const settings = attributes?.map(({ key, value }) => [nameOf(key), value.value]);
  return specifiers.map((item): Binding => {
    const named = item.type === "ImportSpecifier" ? item : undefined;
    const isType = importKind === "type" || named?.importKind === "type";
    const { name } = item.local;
    const origin = `${source.value}/${nameOf(named?.imported) ?? item.type}`;
    return { name, origin, key: JSON.stringify([origin, isType, settings, phase, name]) };
  });
}

/** Each exported name that is not a declaration's own, with the local name behind it if it has one. */
function exportsListedBy(node: Node): [exported: string, local: string | undefined][] {
  switch (node.type) {
    case "ExportAllDeclaration":
      return [[`*${node.source.value}`, undefined]];
    case "ExportDefaultDeclaration":
      return [["default", nameOf((node.declaration as { id?: Node }).id ?? node.declaration)]];
    case "ExportNamedDeclaration":
      return node.specifiers.map((item) => [
        nameOf(item.exported) ?? "",
        !node.source && "local" in item ? nameOf(item.local) : undefined,
      ]);
    default:
      return commonJsExports(node).map(({ name, value }) => [name, nameOf(value)]);
  }
}

/** What `exports.x = …` and `module.exports = …` offer. */
function commonJsExports(statement: Node): { name: string; value: Node; node: Node }[] {
  const assigned = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  if (assigned?.type !== "AssignmentExpression") return [];
  const [found, member] = /^(?:module\.)?exports(?:\.([^.]+))?$/.exec(dotted(assigned.left)) ?? [];
  const { right: value } = assigned;
  if (!found) return [];
  if (member || value.type !== "ObjectExpression") {
    return [{ name: member ?? "default", value, node: statement }];
  }
  return value.properties.map((node) => ({
    name: "key" in node && nameOf(node.key) ||
      `*${dotted("argument" in node ? node.argument : node)}`,
    value: node.type === "ObjectProperty" ? node.value : node,
    node,
  }));
}

/** What one top-level statement defines. */
function declaredBy(statement: Node, listed: ReadonlySet<string | undefined>): Found[] {
  const exported = "declaration" in statement ? statement.declaration : undefined;
  const declared = exported ?? statement;

  function define(
    name: string,
    value: Found["value"],
    node = statement,
    isPublic = Boolean(exported) || listed.has(name),
  ): Found {
    // `memo(() => …)` and its kin stand for the function that they wrap.
    const wraps = !isPublic && value?.type === "CallExpression" &&
      KINDS[value.arguments[0]?.type ?? "File"] === "function";
    const kind = (value && KINDS[value.type]) ?? (isPublic || wraps ? "constant" : "variable");
    return { name, kind, isPublic, node, value };
  }

  if (declared.type === "VariableDeclaration") {
    const { declarations } = declared;
    return declarations
      .filter(({ init }) => exported || !init || !/^require\b/.test(dotted(init)))
      .flatMap((item) =>
        boundBy(item.id).map((name) =>
          define(name, item.init, declarations.length === 1 ? statement : item)
        )
      );
  }
  const assigned = declared.type === "ExpressionStatement" ? declared.expression : undefined;
  if (assigned?.type === "AssignmentExpression") {
    const { left, right } = assigned;
    const offered = commonJsExports(declared);
    if (offered.length > 0) {
      return offered
        .filter(({ name, value }) => value.type !== "Identifier" && !name.startsWith("*"))
        .map(({ name, value, node }) => define(name, value, node, true));
    }
    const [, owner, name] = /^([\w$]+)(?:\.prototype)?\.([\w$]+)$/.exec(dotted(left)) ?? [];
    return name && KINDS[right.type] === "function"
      ? [{ ...define(name, right), kind: "method", owner }]
      : [];
  }
  const own = "id" in declared ? nameOf(declared.id) : undefined;
  const isDefault = statement.type === "ExportDefaultDeclaration" && declared.type !== "Identifier";
  const name = own ?? (isDefault ? "default" : undefined);
  return name && (isDefault || KINDS[declared.type]) ? [define(name, declared)] : [];
}

/** The names in `{ a, b: [c], ...d }`. */
function boundBy(pattern?: Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectProperty":
      return boundBy(pattern.value);
    case "AssignmentPattern":
      return boundBy(pattern.left);
    case "ObjectPattern":
    case "ArrayPattern":
    case "RestElement":
      return childrenOf(pattern).flatMap(({ node }) => boundBy(node));
    default:
      return [];
  }
}

function membersOf({ name: owner, value: holder }: Found): Found[] {
  const hasMembers = holder?.type === "ClassDeclaration" || holder?.type === "ClassExpression" ||
    holder?.type === "TSInterfaceDeclaration";
  return (hasMembers ? holder.body.body : []).flatMap((node): Found[] => {
    const name = "key" in node ? nameOf(node.key) : undefined;
    if (!name) return [];
    const value = "value" in node ? node.value : node;
    const isMethod = node.type.includes("Method") || value && KINDS[value.type] === "function";
    const access = "accessibility" in node && node.accessibility || "public";
    const isPublic = access === "public" && !name.startsWith("#");
    return [{ name, kind: isMethod ? "method" : "field", owner, isPublic, node, value }];
  });
}

// Tests are calls with a title, as in Jest, Vitest, Mocha, Playwright, Node and Deno.

const MODIFIERS = "(?:\\.(?:skip|only|todo|each|for|concurrent|serial|sequential|parallel|" +
  "skipIf|runIf|todoIf|if|fails|failing|fail|fixme|ignore))*$";
const SUITE = new RegExp(`^(?:[xf]?describe|x?context|suite|test\\.describe)${MODIFIERS}`);
const TEST = new RegExp(`^(?:[xf]?it|x?test|x?specify|Deno\\.test|t\\.(?:test|step))${MODIFIERS}`);
const MAY_HOLD_ANY = /(?:\b(?:[xf]?it|x?specify|[xf]?describe|suite|x?context|step)|[tT]est)[.(]/;
/** A project's own name for `test`: `const shop = test.extend(…)`, or an imported `shopTest`. */
const OWN_NAMES =
  /\b\w+(?= = (?:(?:\w*[tT]est|base|it)\.extend|mergeTests)\b)|\b[a-z]+Test(?=[\w\s,]*\} from )/g;
const HOOK = /(?:^|\.)before(?:Each|All)?$/;

/** By a part of the call's name, or by an option's. */
const MARKS: readonly (readonly [Mark, RegExp])[] = [
  ["skip", /^x|(?:^|\.)(?:skip|todo|fixme|ignore)\b/],
  ["skip_if", /\.(?:skipIf|runIf|todoIf|if)\b/],
  ["focus", /^f(?:it|describe)|(?:^|\.)only\b/],
];

/** Makes a function that gives the tests and suites in one of a program's statements. */
function testFinder(text: string, program: Node): (statement: Node) => Found[] {
  const ownNames = new Set(/\.extend|Tests?\b/.test(text) ? text.match(OWN_NAMES) : []);
  const calleeOf = ({ callee, arguments: given }: CallExpression): string => {
    const mayBeOwn = callee.type !== "Identifier" || given[1]?.type.endsWith("FunctionExpression");
    return dotted(callee).replace(/^\w+/, (name) => mayBeOwn && ownNames.has(name) ? "test" : name);
  };

  function testsIn(node: Node, owner?: string, conditions = ""): Found[] {
    const call = node.type === "ExpressionStatement" ? node.expression : node;
    const found = call.type === "CallExpression" && testOf(text, call, calleeOf(call));
    if (found) {
      const { kind, value } = found;
      const marks = { ...owner === undefined && ofFile, ...skipsIn(value), ...found.marks };
      const own = { ...found, marks, owner, conditions, node };
      const mayHold = value &&
        (kind === "suite" || /\bt\.(?:test|step)\(/.test(textOf(text, value)));
      const within = conditions + Object.keys(found.marks ?? {});
      return [own, ...mayHold ? testsBelow(value, qualifiedName(own), within) : []];
    }
    const source = textOf(text, node);
    if (ownNames.size === 0 && !MAY_HOLD_ANY.test(source)) return [];
    // A loop or an `if` round a test decides whether it runs.
    const isCondition = node.type !== "BlockStatement" && node.type.endsWith("Statement");
    return testsBelow(node, owner, isCondition ? conditions + /.*/.exec(source) : conditions);
  }

  function testsBelow(parent: Node, owner: string | undefined, conditions: string): Found[] {
    return childrenOf(parent).flatMap(({ node }) => testsIn(node, owner, conditions));
  }

  /** Calls such as `t.skip()` in a test, in a suite or a file, or in the hooks that they run first. */
  function skipsIn(holder?: Node | null): Marks {
    if (!holder || !/\b(?:skip|fixme)\(/.test(textOf(text, holder))) return {};
    const given = "params" in holder
      ? childrenOf(holder).filter(({ field }) => field === LISTED)
      : [];
    const words = given.flatMap(({ node }) => textOf(text, node).match(/^\w+|\bskip\b/g));
    const contexts = new Set(["this", "test", ...words]);
    const walk = (node: Node, isSure: boolean): Marks => {
      if (node.type === "CallExpression") {
        const [callee, [first]] = [calleeOf(node), node.arguments];
        if (testOf(text, node, callee)) return {};
        if (HOOK.test(callee)) return isSure ? skipsIn(node.arguments.at(-1)) : {};
        const [, context] = /^(\w+)(?:(?:\.info)?\.(?:skip|fixme)|(?<=^skip))$/.exec(callee) ?? [];
        const isPlain = !first || /^(?:["'`]|true$)/.test(textOf(text, first));
        if (context && contexts.has(context) && (!first || textOf(text, first) !== "false")) {
          return { [isSure && isPlain ? "skip" : "skip_if"]: spanOf(node).start };
        }
      }
      if (node !== holder && /Function|Class/.test(node.type)) return {};
      const passes = node === holder || /^(?:Block|Expression|Return)Statement/.test(node.type);
      return Object.assign({}, ...childrenOf(node).map((one) => walk(one.node, isSure && passes)));
    };
    return walk(holder, true);
  }

  const ofFile = skipsIn(program);
  return (statement) => testsIn(statement);
}

function testOf(text: string, call: CallExpression, callee: string): Omit<Found, "node"> | void {
  const kind = SUITE.test(callee) ? "suite" : TEST.test(callee) ? "test" : undefined;
  const [first, second] = call.arguments;
  if (!kind || !first) return undefined;

  const title = propertyOf(first, "name") ?? first;
  const literal = title.type === "TemplateLiteral" ? textOf(text, title).slice(1, -1) : undefined;
  // Deno also takes a function that has a name.
  const isNamed = title.type === "FunctionExpression" && callee.startsWith("Deno.");
  const name = title.type === "StringLiteral" ? title.value : isNamed ? nameOf(title.id) : literal;
  const value = call.arguments.findLast(({ type }) => type.endsWith("FunctionExpression"));
  // Playwright's `test.skip(condition, reason)` has neither.
  if (name === undefined && (!value || value === first)) return undefined;
  if (!second && first === title && !isNamed && !callee.endsWith(".todo")) return undefined;

  const marks: Partial<Record<Mark, number>> = {};
  for (const [mark, words] of MARKS) if (words.test(callee)) marks[mark] = spanOf(call).start;
  for (const one of [first, second]) {
    for (const option of one?.type === "ObjectExpression" ? one.properties : []) {
      if (option.type !== "ObjectProperty" || textOf(text, option.value) === "false") continue;
      const [mark] = MARKS.find(([, words]) => words.test(`.${nameOf(option.key)}`)) ?? [];
      const isConditional = mark === "skip" && !option.value.type.endsWith("Literal");
      if (mark) marks[isConditional ? "skip_if" : mark] = spanOf(option).start;
    }
  }
  return { name: name ?? textOf(text, title), kind, value, marks };
}

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "Identifier" ? node.name : undefined;
}

function textOf(text: string, node: Node): string {
  return text.slice(node.start ?? 0, node.end ?? 0);
}

/** `it.skip.each`, for `it.skip.each([…])`. */
function dotted(node: Node): string {
  if (node.type === "CallExpression") return dotted(node.callee);
  if (node.type === "TaggedTemplateExpression") return dotted(node.tag);
  if (node.type === "ThisExpression") return "this";
  if (node.type !== "MemberExpression") return nameOf(node) ?? "";
  return `${dotted(node.object)}.${nameOf(node.property)}`;
}

function propertyOf(object: Node, name: string): Node | undefined {
  if (object.type !== "ObjectExpression") return undefined;
  return object.properties.filter((one) => one.type === "ObjectProperty")
    .find(({ key }) => nameOf(key) === name)?.value;
}
