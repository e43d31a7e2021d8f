/** A parser for any language that has a grammar in the package and a query in `queries/`. */
import TreeSitter, { type Node } from "@vscode/tree-sitter-wasm";
import { once } from "../../base/caching.ts";
import { limitDepth } from "../guard.ts";
import type { Parser, Syntax } from "../syntax.ts";
import { Captures } from "./captures.ts";
import { exportsOf } from "./exports.ts";
import { obeysLineRules } from "./line_rules.ts";
import { withMarks } from "./marks.ts";
import { childrenOf, spanOf } from "./nodes.ts";
import { outlineOf, type Visibility } from "./outline.ts";
import { queryOf } from "./query.ts";
import { parseWhole, reparse } from "./reparse.ts";
import { tokensIn } from "./tokens.ts";

export interface TreeSyntax extends Syntax {
  readonly root: Node;
}

const startRuntime = once(() => TreeSitter.Parser.init());

export async function loadParser(name: string, visibility: Visibility): Promise<Parser> {
  const wasm = new URL(`tree-sitter-${name}.wasm`, import.meta.resolve("@vscode/tree-sitter-wasm"));
  const [bytes, source] = await Promise.all([
    Deno.readFile(wasm),
    Deno.readTextFile(new URL(`queries/${name}.scm`, import.meta.url)),
    startRuntime(),
  ]);
  const language = await TreeSitter.Language.load(bytes);
  const parser = new TreeSitter.Parser().setLanguage(language);
  const matchesIn = queryOf(language, source);

  return (text, path, earlier): TreeSyntax | undefined => {
    const old = (earlier?.syntax as TreeSyntax | undefined)?.root.tree;
    const tree = old && reparse(parser, text, old, earlier?.splices ?? []) ||
      parseWhole(parser, text);
    const root = tree.rootNode;
    const captures = once(() => {
      limitDepth(root, childrenOf, (node) => node.descendantCount);
      return new Captures(matchesIn(root, text));
    });
    const outline = once(() => outlineOf(text, path, captures(), visibility));
    const isBroken = once(() => root.hasError || !obeysLineRules(name, text, captures()));
    return {
      text,
      root,
      get broken() {
        return isBroken();
      },
      definitions: once(() => withMarks(outline().definitions, captures())),
      exports: once(() => exportsOf(outline(), captures(), path, visibility)),
      imports: () => outline().imports,
      comments: once(() => captures().all("comment").map(spanOf)),
      tokens: (isUntouched) => tokensIn(text, root, captures(), isUntouched),
      // The tree lives in WebAssembly's memory, which no collector frees.
      [Symbol.dispose]: () => tree.delete(),
    };
  };
}
