import type { Node } from "@babel/types";
import type { SymbolKind } from "../../../recap/types.ts";
import type { Definition } from "../language.ts";

const KINDS: Readonly<Partial<Record<Node["type"], SymbolKind>>> = {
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

/** What one top-level statement defines. */
export function definitionsIn(statement: Node): Definition[] {
  const exported = "declaration" in statement ? statement.declaration : undefined;
  const node = exported ?? statement;

  function define(
    name: string | undefined,
    value: Node | null | undefined,
    span: Node,
    isPublic: boolean,
  ): Definition[] {
    if (name === undefined) return [];
    const kind = (value && KINDS[value.type]) ?? (isPublic ? "constant" : undefined);
    return [{ name, kind, ...spanOf(span) }, ...methodsOf(value, name)];
  }

  if (node.type === "VariableDeclaration") {
    const { declarations } = node;
    return declarations.flatMap((item) =>
      define(
        nameOf(item.id),
        item.init,
        declarations.length === 1 ? statement : item,
        Boolean(exported),
      )
    );
  }
  if (node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
    return define(commonJsExport(node.expression.left), node.expression.right, statement, true);
  }
  const own = "id" in node ? nameOf(node.id) : undefined;
  const isDefault = statement.type === "ExportDefaultDeclaration" && node.type !== "Identifier";
  if (!isDefault && !KINDS[node.type]) return [];
  return define(own ?? (isDefault ? "default" : undefined), node, statement, true);
}

function methodsOf(node: Node | null | undefined, owner: string): Definition[] {
  if (node?.type !== "ClassDeclaration" && node?.type !== "ClassExpression") return [];
  return node.body.body.flatMap((member): Definition[] => {
    const name = "key" in member ? nameOf(member.key) : undefined;
    const isMethod = member.type.endsWith("Method") ||
      "value" in member && member.value && KINDS[member.value.type] === "function";
    return name && isMethod ? [{ name, kind: "method", owner, ...spanOf(member) }] : [];
  });
}

/** The `x` of `exports.x` or `module.exports.x`. */
function commonJsExport(target: Node): string | undefined {
  if (target.type !== "MemberExpression") return undefined;
  const holder = target.object.type === "MemberExpression" ? target.object.property : target.object;
  return nameOf(holder) === "exports" ? nameOf(target.property) : undefined;
}

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "Identifier" ? node.name : undefined;
}

function spanOf({ start, end }: Node): Pick<Definition, "start" | "end"> {
  return { start: start ?? 0, end: end ?? 0 };
}
