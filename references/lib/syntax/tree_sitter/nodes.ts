import type { Node } from "@vscode/tree-sitter-wasm";
import type { Span } from "../syntax.ts";

export type { Node };

export function childrenOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child) => child !== null);
}

export function descendantsOf(node: Node, ...types: string[]): Node[] {
  return node.descendantsOfType(types).filter((found) => found !== null);
}

export function fieldText(node: Node, field: string): string {
  return node.childForFieldName(field)?.text ?? "";
}

export function spanOf(node: Node): Span {
  return { start: node.startIndex, end: node.endIndex };
}
