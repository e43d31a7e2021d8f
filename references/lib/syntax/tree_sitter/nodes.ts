/**
 * Tree-sitter's tree as plain nodes. All counts but white space, and what the language's query says
 * does not. `references/code-map.md` explains the query's captures.
 */
import TreeSitter from "@vscode/tree-sitter-wasm";
import type { Language, Node as Native, QueryMatch } from "@vscode/tree-sitter-wasm";
import { once, remember } from "../../base/collections.ts";
import { Node, requoted, type Span, tokenAt, type Tree } from "../tree.ts";

export type { Native };

/** The patterns below such a line wait for a text that fits it. None of them may have a `@name`. */
const CONDITION = /^; Only where the text has \/(.+)\/$/m;

/** Makes a function that gives the matches of a file of patterns. */
export function queryOf(language: Language, source: string) {
  const pieces = ["", ...source.split(CONDITION)];
  const parts = pieces.flatMap((patterns, at) =>
    at % 2 === 0 ? [] : {
      words: new RegExp(pieces[at - 1] ?? ""),
      query: once(() => new TreeSitter.Query(language, patterns)),
    }
  );
  // The first part is always needed, and git is still at work.
  parts[0]?.query();
  return (root: Native, text: string): QueryMatch[] =>
    parts.flatMap(({ words, query }) => words.test(text) ? query().matches(root) : []);
}

/** What a query found in one tree. */
export class Captures {
  readonly #byName = new Map<string, Map<number, Native>>();
  /** Each match that has a `@name`, by its captures' names. Earlier patterns come first. */
  readonly named: readonly Readonly<Record<string, Native>>[];

  constructor(matches: readonly QueryMatch[]) {
    for (const { captures } of matches) {
      for (const { name, node } of captures) {
        // `@public.parent` gives `@public` to the node's parent.
        const own = name.endsWith(".parent") && node.parent || node;
        remember(this.#byName, name.replace(".parent", ""), () => new Map()).set(own.id, own);
      }
    }
    this.named = matches
      .filter(({ captures }) => captures.some(({ name }) => name === "name"))
      .sort((a, b) => a.patternIndex - b.patternIndex)
      .map(({ captures }) => Object.fromEntries(captures.map(({ name, node }) => [name, node])));
  }

  has(name: string, { id }: Native): boolean {
    return this.#byName.get(name)?.has(id) ?? false;
  }

  hasAny(name: string): boolean {
    return this.#byName.has(name);
  }

  /** The nodes with any of these captures, in the text's order. */
  all(...names: string[]): Native[] {
    return names.flatMap((name) => [...this.#byName.get(name)?.values() ?? []])
      .sort((a, b) => a.startIndex - b.startIndex);
  }
}

export function childrenOf(node: Native | null | undefined): Native[] {
  return (node?.namedChildren ?? []).filter((child) => child !== null);
}

export function spanOf(node: Native): Span {
  return { start: node.startIndex, end: node.endIndex };
}

/** The grammars name their nodes nearly alike. Each named child of one of these is an item. */
const HOLDS_ITEMS =
  /(?:^|_)(?:block|body|body_statement|compound_statement|dictionary|hash|array|set|case)$|^(?:module|program|source_file|compilation_unit|stylesheet|ERROR|list|then|else|begin|literal_value|array_creation_expression|(?:array|initializer)_expression|array_initializer|switch_section|switch_block_statement_group|preproc_(?:if|else))$|(?:statement|declaration|spec|variant|initializer)_list$/;
const ITEM =
  /(?<!compound|body)_statement$|_spec$|^(?:keyword_argument|pair|decorator|(?:marker_)?annotation|attribute_list|method_elem|(?:catch|except|elif)_clause|\w+_case|rescue|when)$/;

/** A backslash that ends a line only joins it to the next. */
const WORD = /(?!\\\r?\n)[^ \t\r\n]+/g;
/** Grammars forgive a comma that follows no item. A comma that begins a line may be such. */
const COMMA_AFTER_ITEM = /(?<![([{,\n][ \t]*),/y;
const LAST_COMMA = /(?<![([{,\n][ \t]*),\s*[)\]]/y;

/** The captures that bear on nodes. Where a node has two, the earlier holds. */
const ROLES = "comment optional caseless string verbatim tuple grouping flat spaced tail list"
  .split(" ");

export function nodesOf(tree: Tree, root: Native, captures: Captures): Node[] {
  const { text } = tree;
  const roles = ROLES.filter((role) => captures.hasAny(role));
  const commentType = captures.hasAny("comments_are_code") ? "string" : "comment";

  /** @param isFlat Nothing in a flat node has a type, so its commas are all that part its items. */
  function nodesIn(parent: Native, span: Span, role: string, isFlat: boolean): Node[] {
    const [nodes, holdsItems] = [[] as Node[], HOLDS_ITEMS.test(parent.type)];
    let at = span.start;
    // Some grammars give no node to a number's digits, or to an operator.
    const fillTo = (stop: number): void => {
      const gap = text.slice(at, stop);
      for (let word; (word = WORD.exec(gap));) {
        nodes.push(tokenAt(tree, at + word.index, at + WORD.lastIndex));
      }
      if (gap && role === "spaced") {
        nodes.push(new Node(tree, "sign", stop, stop).with({ meaning: " " }));
      }
    };
    for (const child of parent.children) {
      if (!child) continue;
      fillTo(child.startIndex);
      const node = nodeOf(child, isFlat);
      if (node.type === "sign") node.isLayout ||= isIdle(node, role, isFlat);
      else if (node.type !== "comment") {
        node.isItem = holdsItems
          ? child.isNamed && !/^(?:statement_list|block_body|body_statement)$/.test(node.type)
          : ITEM.test(node.type);
      }
      nodes.push(node);
      at = Math.max(at, node.end);
    }
    fillTo(span.end);
    return nodes;
  }

  function nodeOf(native: Native, isFlat: boolean): Node {
    const { startIndex: start, endIndex: end } = native;
    const role = roles.find((one) => captures.has(one, native)) ?? "";
    if (role === "comment") return new Node(tree, commentType, start, end);
    if (role === "string" || role === "verbatim") {
      const meaning = role === "string" ? requoted(text.slice(start, end)) : undefined;
      return new Node(tree, "string", start, end).with({ meaning });
    }
    if (native.childCount === 0) {
      const own = text.slice(start, end);
      return tokenAt(tree, start, end).with({
        isLayout: role === "optional" || !own.trim(),
        meaning: role === "caseless" ? own.toLowerCase() : undefined,
      });
    }
    const children = () => nodesIn(native, { start, end }, role, isFlat || role === "flat");
    return new Node(tree, role === "tuple" ? role : native.type, start, end, children)
      .with({ isLayout: role === "grouping" || isFlat });
  }

  function isIdle({ start, text: sign }: Node, role: string, isFlat: boolean): boolean {
    if (sign === "," && (role === "list" || role === "tail" || role === "tuple")) {
      const comma = isFlat || role === "tail" ? LAST_COMMA : COMMA_AFTER_ITEM;
      comma.lastIndex = start;
      return comma.test(text);
    }
    return (role === "grouping" || role === "tuple" && !isFlat) && "(){}".includes(sign);
  }

  // PHP prints whatever stands before its first tag, or after its last.
  const start = captures.all("opening")[0]?.startIndex ?? 0;
  const end = captures.all("closing")[0]?.endIndex ?? text.length;
  const printed = (from: number, to: number) =>
    from < to ? [new Node(tree, "string", from, to)] : [];
  const code = nodesIn(root, { start, end }, "", false).filter((node) => node.end > start);
  return [...printed(0, start), ...code, ...printed(end, text.length)];
}
