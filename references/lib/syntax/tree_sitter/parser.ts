/** A parser for any language that has a grammar in the package and a query in `queries/`. */
import TreeSitter, { type Node } from "@vscode/tree-sitter-wasm";
import { once } from "../../base/once.ts";
import type { Parser, Syntax } from "../syntax.ts";
import { Captures } from "./captures.ts";
import { spanOf } from "./nodes.ts";
import { outlineOf } from "./outline.ts";
import { tokensIn } from "./tokens.ts";

export interface Grammar {
  readonly name: string;
  /** Where a name, and not a modifier, makes a definition public. */
  readonly publicNames?: RegExp;
}

export interface TreeSyntax extends Syntax {
  readonly root: Node;
}

const startRuntime = once(() => TreeSitter.Parser.init());

export async function loadParser({ name, publicNames }: Grammar): Promise<Parser> {
  const wasm = new URL(`tree-sitter-${name}.wasm`, import.meta.resolve("@vscode/tree-sitter-wasm"));
  const [bytes, source] = await Promise.all([
    Deno.readFile(wasm),
    Deno.readTextFile(new URL(`queries/${name}.scm`, import.meta.url)),
    startRuntime(),
  ]);
  const language = await TreeSitter.Language.load(bytes);
  const parser = new TreeSitter.Parser().setLanguage(language);
  const query = new TreeSitter.Query(language, source);

  return (text): TreeSyntax | undefined => {
    const tree = parser.parse(text);
    if (!tree) return undefined;
    const root = tree.rootNode;
    const captures = once(() => new Captures(query.matches(root)));
    const outline = once(() => outlineOf(text, captures(), publicNames));
    return {
      text,
      root,
      broken: root.hasError,
      definitions: () => outline().definitions,
      imports: () => outline().imports,
      comments: once(() => captures().all("comment").map(spanOf)),
      tokens: once(() => tokensIn(text, root, captures())),
      // The tree lives in WebAssembly's memory, which no collector frees.
      [Symbol.dispose]: () => tree.delete(),
    };
  };
}
