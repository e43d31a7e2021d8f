/** Text that is not code: prose, a template or a table. Its nodes are its lines. */
import { Node, type Span, type Tree } from "../tree.ts";
import { readBrackets } from "./brackets.ts";
import { WORDS_ALONE } from "./lexicons.ts";

const LINE = /[^\s\ufeff](?:.*\S)?/g;
/** A sentence may be wrapped anew, so the lines that only carry it on are part of it. */
const PARAGRAPH =
  /^ *(```+|~~~+)[^]*?(?:\n *\1|$(?![^]))|[^\s\ufeff].*(?:(?<!^#.*)\r?\n *(?!\d+\. )[\p{L}\d("[].*)*/gmu;
/** `## Title` in Markdown and `== Title` in AsciiDoc, or a title with a rule below it. */
const HEADING = /^[#=]{1,6} +([^\r\n{]*[^\s#{])|^(\S[^\r\n]*)\r?\n([=~^*"-])\3{2,}\r?$/dmy;

export const PROSE = /\.(?:mdx?|markdown|rst|adoc)$/i;

export function linesIn(tree: Tree, span: Span): Node[] {
  return piecesOf(tree, span, LINE).map((piece) => lineOf(tree, piece));
}

/** A heading holds all down to the next. The lines of a fenced block are each by themselves. */
export function sectionsIn(tree: Tree): Node[] {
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
  return Array.from(
    text.slice(start, end).matchAll(pattern),
    ({ 0: piece, index }) => ({
      start: start + index,
      end: start + index + piece.trimEnd().length,
    }),
  );
}

/** A line has words and brackets, so that a quotation is cut between words and stays balanced. */
function lineOf(tree: Tree, span: Span): Node {
  const words = (): Node[] =>
    readBrackets(tree, WORDS_ALONE, span).nodes().map((node) => node.with({ isLayout: false }));
  return new Node(tree, "line", span.start, span.end, words).with({ isItem: true });
}
