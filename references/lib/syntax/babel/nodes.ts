/** Babel's tree as plain nodes. That tree is exact, so `, ; ( )` and the kind of quote are layout. */
import type { JSXText, Node as Native } from "@babel/types";
import { Node, type Span, tokenAt, type Tree } from "../tree.ts";

/** Between a node's children stand only comments, keywords, names and signs. */
const BETWEEN = /\/\/.*|\/\*[^]*?(\*\/|$)|[\w$\x80-\uffff]+|[=!<>]==?|=>|\.{3}|&&|\|\||\?[?.]|\S/g;
const VERBATIM =
  /^(?:(?:String|Directive|RegExp|BigInt)Literal|TemplateElement|InterpreterDirective)$/;
const ITEM = /(?<!Block)Statement$|^(?:Decorator|CatchClause|JSX(?:Spread)?Attribute)$/;
/** What these hold in a list are items. */
const HOLDS_ITEMS =
  /^(?:Program|(?:Object|Array)Expression|Switch\w+|JSX(?:Element|Fragment)|TSTypeLiteral)$|Block|Body$/;

export function spanOf({ start, end }: Pick<Native, "start" | "end">): Span {
  return { start: start ?? 0, end: end ?? 0 };
}

/** The field of a child that stands in a list. */
export const LISTED = "[]";

/** In the text's order. This runs for every node of a sweep, and is written for speed. */
export function childrenOf(parent: Native): { field: string; node: Native; start: number }[] {
  const children: ReturnType<typeof childrenOf> = [];
  const add = (field: string, node: Native | null): void => {
    if (!node?.type) return;
    // A parameter's decorators stand before its own start.
    const decorator = "decorators" in node ? node.decorators?.[0] : undefined;
    children.push({ field, node, start: Math.min(node.start ?? 0, decorator?.start ?? Infinity) });
  };
  for (const field in parent) {
    const value: unknown = parent[field as keyof Native];
    if (Array.isArray(value)) value.forEach((item) => add(LISTED, item));
    else if (typeof value === "object" && value) add(field, value as Native);
  }
  return children.sort((a, b) => a.start - b.start || (b.node.end ?? 0) - (a.node.end ?? 0));
}

/** The nodes of a span: those of Babel's children that are in it, and the leaves between them. */
export function nodesIn(tree: Tree, parent: Native, { start: at, end }: Span): Node[] {
  const nodes: Node[] = [];
  // A comma makes the hole in `[a, , b]`. A union's sign may also stand before its first member.
  const layout = "elements" in parent && parent.elements.includes(null)
    ? ""
    : /^TS(?:Union|Intersection)Type$/.test(parent.type)
    ? "|&()"
    : ",;()";
  const fillTo = (stop: number): void => {
    if (at >= stop) return;
    const gap = tree.text.slice(at, stop);
    for (let found; (found = BETWEEN.exec(gap));) {
      const [token, from, to] = [found[0], at + found.index, at + BETWEEN.lastIndex];
      const isComment = token.length > 1 && token[0] === "/";
      const leaf = isComment ? new Node(tree, "comment", from, to) : tokenAt(tree, from, to);
      leaf.isLayout = layout.includes(token);
      nodes.push(leaf);
    }
  };

  const holdsItems = HOLDS_ITEMS.test(parent.type);
  for (const { field, node, start } of childrenOf(parent)) {
    // In `{ a }`, the key and the value are one text.
    const isEmpty = node.type === "EmptyStatement" && field === LISTED;
    if (start < at || (node.end ?? 0) > end || isEmpty) continue;
    fillTo(start);
    at = node.end ?? 0;
    if (node.type === "JSXText") nodes.push(...wordsOf(tree, node));
    else if (isJsxSpace(node, field)) nodes.push(tokenAt(tree, start, at).with({ meaning: " " }));
    else {
      const isKey = field === "key" && parent.type === "ObjectProperty" && !parent.computed;
      const child = nodeOf(tree, node, start, isKey);
      child.field = field;
      child.isItem = holdsItems && field === LISTED || !child.isLeaf && ITEM.test(node.type);
      nodes.push(child);
    }
  }
  fillTo(end);
  return nodes;
}

/** @param isKey `{ a: 1 }` and `{ "a": 1 }` have the same key. */
function nodeOf(tree: Tree, node: Native, start: number, isKey: boolean): Node {
  const end = node.end ?? 0;
  if (node.type === "Identifier" && node.name.length === end - start) {
    return leafOf(tree, "word", node, isKey ? `"${node.name}` : undefined);
  }
  if (node.type === "NumericLiteral") return leafOf(tree, "word", node, String(node.value));
  if (node.type === "StringLiteral" || node.type === "DirectiveLiteral") {
    const isOneLine = !tree.text.slice(start, end).includes("\n");
    return leafOf(tree, "string", node, isOneLine ? `"${node.value}` : undefined);
  }
  if (VERBATIM.test(node.type)) return leafOf(tree, "string", node);
  const type = node.type === "ObjectProperty" && node.shorthand ? "shorthand" : node.type;
  return new Node(tree, type, start, end, () => nodesIn(tree, node, { start, end }));
}

function leafOf(tree: Tree, type: string, { start, end }: Native, meaning?: string): Node {
  const leaf = new Node(tree, type, start ?? 0, end ?? 0);
  leaf.meaning = meaning;
  return leaf;
}

/** `{" "}`, which a formatter writes where a line break would swallow a space. */
function isJsxSpace(node: Native, field: string): boolean {
  return field === LISTED && node.type === "JSXExpressionContainer" &&
    node.expression.type === "StringLiteral" && node.expression.value === " " &&
    (node.end ?? 0) - (node.start ?? 0) === '{" "}'.length;
}

/** JSX drops white space that touches a line break, and joins what is left with a space. */
function wordsOf(tree: Tree, node: JSXText): Node[] {
  const { start, end } = spanOf(node);
  return [...tree.text.slice(start, end).matchAll(/[ \t\r\n]+|[^ \t\r\n]+/g)].flatMap((found) => {
    const [from, to] = [start + found.index, start + found.index + found[0].length];
    if (!found[0].includes("\n")) return new Node(tree, "string", from, to);
    return from > start && to < end ? new Node(tree, "string", to, to).with({ meaning: " " }) : [];
  });
}
