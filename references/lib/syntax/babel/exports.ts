import type { Node, Program } from "@babel/types";
import { dotted, localExports, nameOf } from "./nodes.ts";

/** What `exports.x = …` and `module.exports = …` offer. */
export interface CommonJsExport {
  readonly name: string;
  readonly value: Node;
  readonly node: Node;
}

export function commonJsExports(statement: Node): CommonJsExport[] {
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

/** Each exported name that is not a declaration's own, to the local name behind it if it has one. */
export function listedExports({ body }: Program): Map<string, string | undefined> {
  const others = body.flatMap((node): [string, string | undefined][] => {
    if (node.type === "ExportAllDeclaration") return [[`*${node.source.value}`, undefined]];
    if (node.type === "ExportNamedDeclaration" && node.source) {
      return node.specifiers.map(({ exported }) => [nameOf(exported) ?? "", undefined]);
    }
    return commonJsExports(node).map(({ name, value }) => [name, nameOf(value)]);
  });
  return new Map([...localExports(body), ...others]);
}
