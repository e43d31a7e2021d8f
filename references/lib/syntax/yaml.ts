/** YAML. Its nodes keep the text's own signs, so that they can be quoted, and mean what it means. */
import { createHash } from "node:crypto";
import { isAlias, isCollection, isNode, isPair, isScalar, Lexer, type Scalar } from "yaml";
import { documentsIn } from "../input/yaml.ts";
import { limitDepth, TOO_DEEP, Unparsed } from "./parser.ts";
import { linesIn } from "./plain/parser.ts";
import { Node, type Reading, type Span, tokenAt, type Tree } from "./tree.ts";

/** Unquoted, these are text to one version of YAML and something else to another. */
const NOT_SURELY_TEXT =
  /^(?:[-+.]?\d|[-+]?\.(?:inf|nan)$|(?:y|n|yes|no|on|off|true|false|null|~|=|<<|)$|:)/i;
/** What may be filled in before the text is parsed. GitHub fills in `${{ a }}` after. */
const PLACEHOLDER = /\$(?!\{\{)[{(\w]|(?<!\$)\{[{%]|<%|[#%][{(]|\(\(|@[\w.]+@|__\w+__/;
/** A directive changes what values mean, and a lone CR ends a comment for some readers only. */
const UNSURE = /^%|\r(?!\n)/m;
/** What stands between values: a comment, an anchor or a tag, or a sign. */
const BETWEEN = /#.*|[&!][^\s,\]}]*|---|\.\.\.|\S/g;

export function parseYaml(tree: Tree): Reading {
  const { text } = tree;
  // A template is not YAML until it is filled in.
  const hasPlaceholders = /(?<!\$)\{[{%]|<%/.test(text.replace(/"[^"\n]*"|'[^'\n]*'|#.*/g, ""));
  // A chart's values are YAML as they stand, though some of them are templates.
  if (UNSURE.test(text) || hasPlaceholders && !/values[^/]*$/.test(tree.path)) throw new Unparsed();
  const documents = documentsIn(text);
  const errors = documents.flatMap(({ errors }) => errors);
  if (errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw new Unparsed(TOO_DEEP);
  if (errors.length > 0) throw new Unparsed();
  for (const { contents } of documents) limitDepth<unknown>(contents, partsOf, () => Infinity);

  const nodes = documents.map((document) => {
    const name = document.getIn(["metadata", "name"], true);
    const key = documents.length > 1 && isScalar(name) ? nodeOf(tree, name) : undefined;
    const content = nodeOf(tree, document.contents);
    return branch(tree, "document", content, [content]).with({ isItem: documents.length > 1, key });
  });
  const comments = commentsIn(text);
  return { comments, isBroken: hasPlaceholders, nodes: () => filled(tree, tree.root, nodes) };
}

function partsOf(value: unknown): unknown[] {
  return isCollection(value) ? value.items : isPair(value) ? [value.key, value.value] : [];
}

/** A collection ends with its last value, and not with the comments that follow. */
function nodeOf(tree: Tree, value: unknown, isInFlow = false): Node {
  const [start = 0, end = start] = isNode(value) && value.range || [];
  if (isScalar(value)) return scalarOf(tree, value, isInFlow);
  if (isAlias(value)) return new Node(tree, "word", start, end);
  const isFlow = isCollection(value) ? Boolean(value.flow) : isInFlow;
  const parts = partsOf(value).filter(Boolean).map((part) => nodeOf(tree, part, isFlow));
  const last = parts.at(-1)?.end ?? start;
  if (isPair(value)) {
    const key = parts[0];
    return branch(tree, "entry", { start: key?.start ?? 0, end: last }, parts)
      .with({ isItem: true, key });
  }
  const items = parts.map((part) =>
    part.type === "entry" ? part : branch(tree, "item", part, [part]).with({ isItem: true })
  );
  return branch(tree, value?.constructor.name ?? "", { start, end: isFlow ? end : last }, items);
}

/** The lines of a long value cannot be told apart, so its meaning is a digest of them all. */
function scalarOf(tree: Tree, scalar: Scalar, isInFlow: boolean): Node {
  const [start = 0, wide = 0] = scalar.range ?? [];
  const text = tree.text.slice(start, wide).trimEnd();
  const [span, meaning] = [{ start, end: start + text.length }, spelling(scalar, isInFlow)];
  if (!text.includes("\n")) return new Node(tree, "string", start, span.end).with({ meaning });
  return new Node(tree, "text", start, span.end, () => linesIn(tree, span))
    .with({ meaning: createHash("sha1").update(meaning).digest("base64") });
}

function spelling({ type, source = "" }: Scalar, isInFlow: boolean): string {
  // What is put in a placeholder's place is read by the rules of these quotes and brackets.
  if (PLACEHOLDER.test(source)) return `${type} ${isInFlow} ${source}`;
  return type === "PLAIN" && NOT_SURELY_TEXT.test(source) ? `=${source}` : `"${source}`;
}

function branch(tree: Tree, type: string, span: Span, parts: readonly Node[]): Node {
  return new Node(tree, type, span.start, span.end, () => filled(tree, span, parts));
}

/** Some nodes with all that stands between them. The tree says what the signs do. */
function filled(tree: Tree, { start, end }: Span, parts: readonly Node[]): Node[] {
  const nodes: Node[] = [];
  for (const part of [...parts, undefined]) {
    const gap = tree.text.slice(start, part?.start ?? end);
    for (const { 0: token, index } of gap.matchAll(BETWEEN)) {
      const [from, to] = [start + index, start + index + token.length];
      if (token[0] === "#") nodes.push(new Node(tree, "comment", from, to));
      else nodes.push(tokenAt(tree, from, to).with({ isLayout: !/^[&!]/.test(token) }));
    }
    if (part) nodes.push(part);
    start = Math.max(start, part?.end ?? end);
  }
  return nodes;
}

function commentsIn(text: string): Span[] {
  const comments: Span[] = [];
  let [at, previous] = [0, ""];
  for (const token of text.includes("#") ? new Lexer().lex(text) : []) {
    // The lexer's own signals are not in the text. The last of them announces a scalar.
    const length = ["\x02", "\x18", "\x1f"].includes(token) ? 0 : token.length;
    if (token[0] === "#" && previous !== "\x1f") comments.push({ start: at, end: at + length });
    [at, previous] = [at + length, token];
  }
  return comments;
}
