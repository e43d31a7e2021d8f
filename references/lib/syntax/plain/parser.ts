/** Reads any text that has no grammar, or that its grammar gave up on. Nothing here is proof. */
import type { Definition, DefinitionKind, Reading, Span, Tree } from "../tree.ts";
import { blanked, leadFinder, Node, qualifiedName } from "../tree.ts";
import { lexiconOf, readBrackets, WORDS_ALONE } from "./brackets.ts";

/** What may stand before a declaration, on its line or alone: `@Test`, `template <class T>`. */
const ATTRIBUTES = /^(?:(?:@[\w.:]+(?:\((?:[^()]|\([^()]*\))*\))?|#\[.*?\]|template ?<[^>]*>) ?)+/;

/** The groups of each pattern make a name. */
export const DECLARATIONS: readonly (readonly [DefinitionKind, RegExp, example: string])[] = [
  ["function", /^(?:\w+ )*?fun `([^`]+)`/, "fun `refuses debt`() {"],
  [
    "function",
    /^(?:[\w()]+ )*?(?:fun|func|fn|function\*?|defp?|sub|proc|rpc) (?!interface )(?:\([^)]*\) |<[^>]*> )?(?:\w+(?:<[^(]*>)?\??\.)*(\w[\w:-]*[?!]?)/,
    "override fun <T> List<T>.last() =",
  ],
  [
    "class",
    /^(?:[\w()]+ )*?(?:class|struct|union|enum|interface|object|trait|protocol|actor|defmodule|message|service|model) (?!class\b)(?:[A-Z_]{4,} (?=\w))?([\w.]+)(?![\w.]| ?[;*&]| \w+ ?[;=([])/,
    "data class Pot(val size: Int)",
  ],
  ["module", /^(?:[\w()]+ )*?extension (?:\w+\.)*(\w+)/, "public extension Swift.Bool {"],
  ["constant", /^# ?define (\w+)/, "#define MOST 3"],
  ["function", /^[A-Z_]{4,}\((\w+)(?:, (\w+))?\) ?\{/, "TEST_F(PotTest, fills) {"],
  [
    "function",
    /^(?![\w ]*\bva[lr] |(?:if|else|for|while|switch|return|case|typedef|new|throw|[A-Z_]+(?=\())\b)(?:(?:[\w:<>[\],?]+[ *&]+)+(?![A-Z_]+\()((?:\w+::)*~?\w+) ?\(|((?:\w+::)*~?[\w-]+) ?(?=\((?:[^()"]|\([^()]*\))*\) ?(?:\{|: |= default)))/,
    "static char *copy(char *to)",
  ],
  ["variable", /^(?:[\w()]+ )*?(?:val|var|let) (?:[\w<>,*? ]+\.)*(\w+)/, "private val size = 3"],
];

/** In characters. A longer one was misread, as where each branch of an `#if` opens a bracket. */
const LONGEST_FUNCTION = 50_000;
/** These hold declarations, and are none. */
const WRAPPER =
  /^(?:namespace|extern|(?:public|private|protected)(?: \w+)?:|signals:|companion object|module )/;

export function parsePlain(tree: Tree): Reading {
  const lexicon = lexiconOf(tree.path, tree.text);
  if (!lexicon) {
    return { nodes: () => PROSE.test(tree.path) ? sectionsIn(tree) : linesIn(tree, tree.root) };
  }
  const reading = readBrackets(tree, lexicon);
  if (!lexicon.defines) return reading;
  const nodes = reading.nodes();
  return { ...reading, nodes: () => nodes, definitions: definitionsIn(tree, nodes, reading) };
}

function definitionsIn({ text }: Tree, nodes: Node[], { comments = [] }: Reading): Definition[] {
  const code = blanked(text, comments);
  const leaders = [...comments];
  const found: Omit<Definition, "lead">[] = [];

  function visit(item: Node, owner?: string): void {
    const { start, end } = item;
    const head = code.slice(start, Math.min(end, start + 300)).replace(/\s+/g, " ");
    const bare = head.replace(ATTRIBUTES, "");
    if (!bare) leaders.push(item);
    if (WRAPPER.test(bare)) return item.items.forEach((inner) => visit(inner, owner));
    for (const [kind, pattern] of DECLARATIONS) {
      const name = pattern.exec(bare)?.slice(1).filter(Boolean).join(".").replaceAll("::", ".");
      if (!name || kind === "function" && end - start > LONGEST_FUNCTION) continue;
      const body = item.children.find(({ type, isItem }) => type === "{" || isItem);
      const signature = { start, end: body?.start ?? end };
      const own = kind === "function" && owner ? "method" : kind;
      found.push({ name, kind: own, owner, start, end, signature, isReopened: kind === "module" });
      const members = kind === "class" || kind === "module" ? item.items : [];
      return members.filter(({ type }) => type === "statement").forEach((member) =>
        visit(member, qualifiedName({ owner, name }))
      );
    }
  }

  for (const node of nodes) if (node.isItem) visit(node);
  const leadOf = leadFinder(text, leaders.sort((a, b) => a.start - b.start));
  return found.map((one) => ({ ...one, lead: leadOf(one.start) }));
}

// Prose, a template or a table is not code. Its nodes are its lines.

const LINE = /[^\s\ufeff](?:.*\S)?/g;
/** A sentence may be wrapped anew, so the lines that only carry it on are part of it. */
const PARAGRAPH =
  /^ *(```+|(?<!\S\r?\n)~~~+)(?<!.{8})[^]*?(?:\n *\1|$(?![^]))|[^\s\ufeff].*(?:(?<!^ *#.*)\r?\n *(?!\d+\. |```|\[[^\]\n]*\]:)[\p{L}\d("[`>].*)*/gmu;
/** `## Title` in Markdown and `== Title` in AsciiDoc, or a title with a rule below it. */
const HEADING =
  /^[#=]{1,6} +([^\r\n{]*[^\s#{])|^(?![=~^*"-]{3}|\[)(\S[^\r\n]*)\r?\n([=~^*"`-])\3{2,}\r?$/dmy;

const PROSE = /\.(?:mdx?|markdown|rst|adoc)$/i;

export function linesIn(tree: Tree, span: Span): Node[] {
  return piecesOf(tree, span, LINE).map((piece) => lineOf(tree, piece));
}

/** A heading holds all down to the next. The lines of a fenced block are each by themselves. */
function sectionsIn(tree: Tree): Node[] {
  const { text, root } = tree;
  const sections: { key?: Span; parts: Node[] }[] = [{ parts: [] }];
  const frontMatter = /^\ufeff?---\r?\n[^]*?\n---/.exec(text)?.[0].length ?? 0;
  for (const piece of piecesOf(tree, root, PARAGRAPH)) {
    const isVerbatim = piece.start < frontMatter || /^ *[`~]{3}/.test(text.substr(piece.start, 20));
    HEADING.lastIndex = piece.start;
    const [, marked, underlined] = !isVerbatim && HEADING.exec(text)?.indices || [];
    const [start, end] = marked ?? underlined ?? [];
    if (start !== undefined && end) sections.push({ key: { start, end }, parts: [] });
    const { parts = [] } = sections.at(-1) ?? {};
    for (const line of isVerbatim ? linesIn(tree, piece) : [lineOf(tree, piece)]) parts.push(line);
  }
  return sections.flatMap(({ key, parts }) => {
    const [start = 0, end = 0] = [parts[0]?.start, parts.at(-1)?.end];
    return key
      ? new Node(tree, "section", start, end, () => parts).with({ isItem: true, key })
      : parts;
  });
}

function piecesOf({ text }: Tree, { start, end }: Span, pattern: RegExp): Span[] {
  return [...text.slice(start, end).matchAll(pattern)].map(({ 0: piece, index }) => (
    { start: start + index, end: start + index + piece.trimEnd().length }
  ));
}

/** A line has words and brackets, so that a quotation is cut between words and stays balanced. */
function lineOf(tree: Tree, span: Span): Node {
  const words = (): Node[] =>
    readBrackets(tree, WORDS_ALONE, span).nodes().map((node) => node.with({ isLayout: false }));
  return new Node(tree, "line", span.start, span.end, words).with({ isItem: true });
}
