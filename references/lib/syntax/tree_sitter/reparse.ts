/** Parses a text again after some of its lines were replaced, in a tenth of the time. */
import type { Parser, Tree } from "@vscode/tree-sitter-wasm";
import { Unparsed } from "../guard.ts";
import type { Splice } from "../syntax.ts";

/** The binding copies all that it is given, each time that the lexer steps back out of it. */
const CHUNK_LENGTH = 1024;

/**
 * Tree-sitter takes the square of an error's length to mend it. It reports every hundred steps, and
 * this many reports may find it in an error. Of 885 files of C and C++, 884 needed six or fewer.
 */
const MOST_MENDING = 50;

export function parseWhole(parser: Parser, text: string, old?: Tree): Tree {
  const withWholePair = (end: number): number =>
    (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end;
  let mending = 0;
  const tree = parser.parse((at) => text.slice(at, withWholePair(at + CHUNK_LENGTH)), old, {
    progressCallback: ({ hasError }) => hasError && ++mending > MOST_MENDING,
  });
  if (tree) return tree;
  // A parser that was stopped would go on from there with the next text.
  parser.reset();
  throw new Unparsed("too much of it is not its language");
}

/** Gives nothing round a syntax error, since how that is mended may depend on the old tree. */
export function reparse(
  parser: Parser,
  text: string,
  old: Tree,
  splices: readonly Splice[],
): Tree | null {
  if (old.rootNode.hasError) return null;
  const edited = old.copy();
  let [row, at] = [0, 0];
  for (const { before, after } of splices) {
    for (; row < after.start; row++) at = text.indexOf("\n", at) + 1;
    edited.edit({
      startIndex: at,
      oldEndIndex: at + before.lines.join("").length,
      newEndIndex: at + after.lines.join("").length,
      startPosition: { row, column: 0 },
      oldEndPosition: { row: row + before.lines.length, column: 0 },
      newEndPosition: { row: row + after.lines.length, column: 0 },
    });
  }
  try {
    const tree = parseWhole(parser, text, edited);
    if (!tree.rootNode.hasError) return tree;
    tree.delete();
    return null;
  } finally {
    edited.delete();
  }
}
