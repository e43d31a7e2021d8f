/** What a script defines, imports and exports. */
import type { ImportDeclaration, Node, Program } from "@babel/types";
import {
  type Binding,
  type Definition,
  type DefinitionKind,
  leadFinder,
  type Reading,
  type Span,
} from "../tree.ts";
import { childrenOf, spanOf } from "./nodes.ts";
import { dotted, type Found, nameOf, testFinder } from "./tests.ts";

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
    const [name, origin] = [
      item.local.name,
      `${source.value}/${nameOf(named?.imported) ?? item.type}`,
    ];
    return { name, origin, key: JSON.stringify([origin, isType, settings, phase, name]) };
  });
}

/** Each exported name that is not a declaration's own, with the local name behind it if it has one. */
function exportsListedBy(node: Node): [exported: string, local: string | undefined][] {
  switch (node.type) {
    case "ExportAllDeclaration":
      return [[`*${node.source.value}`, undefined]];
    case "ExportDefaultDeclaration":
      return [[
        "default",
        nameOf("id" in node.declaration ? node.declaration.id : node.declaration),
      ]];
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
