import type { Node, Program } from "@babel/types";
import type { Definition, DefinitionKind } from "../syntax.ts";
import { localExports, nameOf, spanOf } from "./nodes.ts";
import { testsIn } from "./tests.ts";

const KINDS: Readonly<Partial<Record<Node["type"], DefinitionKind>>> = {
  FunctionDeclaration: "function",
  FunctionExpression: "function",
  ArrowFunctionExpression: "function",
  TSDeclareFunction: "function",
  ClassDeclaration: "class",
  ClassExpression: "class",
  TSInterfaceDeclaration: "type",
  TSTypeAliasDeclaration: "type",
  TSEnumDeclaration: "type",
  TSModuleDeclaration: "type",
};

/** A definition as its nodes. */
export interface Found extends Pick<Definition, "name" | "kind" | "owner" | "isPublic"> {
  readonly guards?: string;
  readonly node: Node;
  /** The function or class that it names, or any other value. */
  readonly value?: Node | null;
}

export function definitionsIn({ body }: Program, leadOf: (start: number) => number): Definition[] {
  const exported = new Set(localExports(body).values());
  return body.flatMap(declaredBy)
    .flatMap((
      found,
    ) => [{ ...found, isPublic: found.isPublic || exported.has(found.name) }, ...membersOf(found)])
    .map(({ node, value, ...named }) => {
      const { start, end } = spanOf(node);
      const inside = value && "body" in value && !Array.isArray(value.body) ? value.body : value;
      const signature = { start, end: inside !== node && inside?.start || end };
      return { guards: "", ...named, start, end, signature, lead: leadOf(start) };
    });
}

/** What one top-level statement defines. */
function declaredBy(statement: Node): Found[] {
  const exported = "declaration" in statement ? statement.declaration : undefined;
  const declared = exported ?? statement;
  const tests = testsIn(statement);
  if (tests.length > 0) return tests;

  function define(
    name: string | undefined,
    value: Found["value"],
    node = statement,
    isPublic = Boolean(exported),
  ): Found[] {
    const kind = (value && KINDS[value.type]) ?? (isPublic ? "constant" : "variable");
    return name === undefined ? [] : [{ name, kind, isPublic, node, value }];
  }

  if (declared.type === "VariableDeclaration") {
    const { declarations } = declared;
    return declarations.flatMap((item) =>
      define(nameOf(item.id), item.init, declarations.length === 1 ? statement : item)
    );
  }
  if (
    declared.type === "ExpressionStatement" && declared.expression.type === "AssignmentExpression"
  ) {
    const { left, right } = declared.expression;
    return define(commonJsExport(left), right, statement, true);
  }
  const own = "id" in declared ? nameOf(declared.id) : undefined;
  const isDefault = statement.type === "ExportDefaultDeclaration" && declared.type !== "Identifier";
  if (!isDefault && !KINDS[declared.type]) return [];
  return define(own ?? (isDefault ? "default" : undefined), declared);
}

function membersOf({ name: owner, value: holder }: Found): Found[] {
  if (holder?.type !== "ClassDeclaration" && holder?.type !== "ClassExpression") return [];
  return holder.body.body.flatMap((node): Found[] => {
    const name = "key" in node ? nameOf(node.key) : undefined;
    if (!name) return [];
    const value = "value" in node ? node.value : node;
    const isMethod = node.type.endsWith("Method") || value && KINDS[value.type] === "function";
    const isPublic = !name.startsWith("#") &&
      !("accessibility" in node && node.accessibility === "private");
    return [{ name, kind: isMethod ? "method" : "field", owner, isPublic, node, value }];
  });
}

/** The `x` of `exports.x` or `module.exports.x`. */
function commonJsExport(target: Node): string | undefined {
  if (target.type !== "MemberExpression") return undefined;
  const holder = target.object.type === "MemberExpression" ? target.object.property : target.object;
  return nameOf(holder) === "exports" ? nameOf(target.property) : undefined;
}
