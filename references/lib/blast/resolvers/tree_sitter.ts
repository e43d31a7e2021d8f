import TreeSitter, { type Node } from "@vscode/tree-sitter-wasm";
import type { Definition, Outline, Parser } from "./language.ts";

export type { Node };

let runtime: Promise<void> | undefined;

/** A parser that hands each file's syntax tree to `outline`. */
export async function treeSitterParser(
  grammar: string,
  outline: (root: Node, path: string) => Outline,
): Promise<Parser> {
  await (runtime ??= TreeSitter.Parser.init());
  const wasm = new URL(
    `tree-sitter-${grammar}.wasm`,
    import.meta.resolve("@vscode/tree-sitter-wasm"),
  );
  const parser = new TreeSitter.Parser();
  parser.setLanguage(await TreeSitter.Language.load(await Deno.readFile(wasm)));

  return (text, path) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`cannot parse ${path}`);
    try {
      return { ...outline(tree.rootNode, path), broken: tree.rootNode.hasError };
    } finally {
      // The tree lives in WebAssembly's memory, which no collector frees.
      tree.delete();
    }
  };
}

export function childrenOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child) => child !== null);
}

export function descendantsOf(node: Node, ...types: string[]): Node[] {
  return node.descendantsOfType(types).filter((found) => found !== null);
}

export function fieldText(node: Node, field: string): string {
  return node.childForFieldName(field)?.text ?? "";
}

export function spanOf(node: Node): Pick<Definition, "start" | "end"> {
  return { start: node.startIndex, end: node.endIndex };
}
