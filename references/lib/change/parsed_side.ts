import { once, remember } from "../base/caching.ts";
import { countBelow } from "../base/lists.ts";
import { WORDS } from "../base/text.ts";
import type { Definition, Span, Syntax } from "../syntax/syntax.ts";
import { isMark, type Stream } from "../syntax/tokens.ts";

/** A parsed side, by lines. The first is 0. */
export class ParsedSide {
  readonly #ends = once(() => {
    const ends: number[] = [];
    for (let at = -1; (at = this.syntax.text.indexOf("\n", at + 1)) >= 0;) ends.push(at);
    return ends;
  });

  #tokens?: { readonly reach: number; readonly stream: Stream };
  readonly #commentEnds = once(() => this.syntax.comments().map(({ end }) => end));
  readonly #innermost = once(() => {
    const byLine = new Map<number, Definition>();
    for (const definition of this.syntax.definitions()) {
      const lines = this.linesOf({ start: definition.lead, end: definition.end });
      for (const line of lines) byLine.set(line, definition);
    }
    return byLine;
  });

  readonly #linesByWord = once(() => {
    const byWord = new Map<string, number[]>();
    for (const { 0: word, index } of this.syntax.text.matchAll(WORDS)) {
      remember(byWord, word, () => []).push(this.lineOf(index));
    }
    return byWord;
  });

  constructor(readonly syntax: Syntax) {}

  linesNaming(word: string): readonly number[] {
    return this.#linesByWord().get(word) ?? [];
  }

  /** The innermost definition that has a line, counting the comments above it. */
  definitionAt(line: number): Definition | undefined {
    return this.#innermost().get(line);
  }

  lineOf(offset: number): number {
    return countBelow(this.#ends(), offset);
  }

  /** A line without its line feed. */
  spanOf(line: number): Span {
    const ends = this.#ends();
    const { length } = this.syntax.text;
    return { start: line > 0 ? (ends[line - 1] ?? length) + 1 : 0, end: ends[line] ?? length };
  }

  textOf(line: number): string {
    const { start, end } = this.spanOf(line);
    return this.syntax.text.slice(start, end);
  }

  linesOf({ start, end }: Span): number[] {
    const first = this.lineOf(start);
    return Array.from({ length: this.lineOf(end - 1) - first + 1 }, (_, at) => first + at);
  }

  /** All its text without its comments. */
  code(): string {
    return this.codeIn({ start: 0, end: this.syntax.text.length });
  }

  /** A span's text without its comments. */
  codeIn({ start, end }: Span): string {
    const { text, comments } = this.syntax;
    let [code, at] = ["", start];
    let next = countBelow(this.#commentEnds(), start + 1);
    for (let comment; (comment = comments()[next++]) && comment.start < end; at = comment.end) {
      code += text.slice(at, comment.start);
    }
    return code + text.slice(at, end);
  }

  /** What follows a span on its last line, if the span shares its lines with no other code. */
  remarkAfter({ start, end }: Span): string | undefined {
    const { text } = this.syntax;
    for (let at = start - 1; at >= 0 && text[at] !== "\n"; at--) {
      if (text[at]?.trim()) return undefined;
    }
    const rest = text.slice(end, this.spanOf(this.lineOf(end - 1)).end);
    return /^[\s;,]*(?:((?:\/\/|#).*)\s*)?$/.exec(rest)?.slice(1).join();
  }

  tokensOn(line: number): string[] {
    const { end } = this.spanOf(line);
    if (!this.#tokens || this.#tokens.reach < end) {
      // Imports ask only about the top of a file. Fourfold steps keep the time linear.
      const reach = 4 * end + 1000;
      this.#tokens = { reach, stream: this.syntax.tokens(({ start }) => start > reach) };
    }
    const { texts, lines } = this.#tokens.stream;
    return texts.slice(countBelow(lines, line), countBelow(lines, line + 1)).filter((token) =>
      !isMark(token)
    );
  }
}
