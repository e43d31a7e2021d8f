/** Tests that are calls with a title, as Jest, Vitest, Mocha, Playwright, Node and Deno write them. */
import type { Node } from "@babel/types";
import { qualifiedName } from "../syntax.ts";
import type { Found } from "./definitions.ts";
import { nameOf } from "./nodes.ts";

const SUITE = /^(?:[xf]?describe|context|suite|test\.describe)(?:\.|$)/;
const TEST = /^(?:[xf]?it|x?test|specify|Deno\.test)(?:\.(?!before|after|use|extend|step|set)|$)/;

export function testsIn(statement: Node, owner?: string, guards = ""): Found[] {
  const call = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  if (call?.type !== "CallExpression") return [];
  const callee = dotted(call.callee);
  const kind = SUITE.test(callee) ? "suite" : TEST.test(callee) ? "test" : undefined;
  const name = titleOf(call.arguments[0]);
  if (!kind || name === undefined) return [];

  const value = call.arguments.findLast(({ type }) => type.endsWith("FunctionExpression"));
  const found: Found = { name, kind, owner, guards, isPublic: false, node: statement, value };
  const block = kind === "suite" && value && "body" in value ? value.body : undefined;
  const inside = block && "type" in block && block.type === "BlockStatement" ? block.body : [];
  const modifiers = callee.replace(/^describe/, "");
  return [
    found,
    ...inside.flatMap((one) => testsIn(one, qualifiedName(found), guards + modifiers)),
  ];
}

/** `it.skip.each`, for `it.skip.each([…])`. */
function dotted(node: Node): string {
  if (node.type === "CallExpression") return dotted(node.callee);
  if (node.type === "TaggedTemplateExpression") return dotted(node.tag);
  if (node.type !== "MemberExpression") return nameOf(node) ?? "";
  return `${dotted(node.object)}.${nameOf(node.property)}`;
}

function titleOf(node?: Node): string | undefined {
  switch (node?.type) {
    case "StringLiteral":
      return node.value;
    case "TemplateLiteral":
      return node.quasis.map(({ value }) => value.cooked).join("${…}");
    case "ObjectExpression": {
      const named = node.properties.find((one) => "key" in one && nameOf(one.key) === "name");
      return named?.type === "ObjectProperty" ? titleOf(named.value) : undefined;
    }
  }
}
