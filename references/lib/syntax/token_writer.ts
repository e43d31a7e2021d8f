import { remember } from "../base/caching.ts";
import { countBelow } from "../base/lists.ts";
import { readCommentLine } from "./comments.ts";
import { opensLine } from "./lead_finder.ts";
import type { IsUntouched, Span } from "./syntax.ts";
import { MARK, type Tokens } from "./tokens.ts";

/** A shorter node is as quick to walk, and git may have paired it with another like it. */
const SHORTEST_PASSED_OVER = 100;

/** A shebang or an encoding holds only on these. */
const FIRST_LINES = 2;

const BLANK_LINE_BELOW = /[ \t\r]*\n[ \t\r]*\n/y;

/** By place and type. Equal marks that are one string compare at once. */
const MARKS = new Map<string, Map<string, { text: string; hash: number }>>();

/** Takes a text's parts in order. A node's mark goes on the line of its first token. */
export class TokenWriter {
  readonly #code = { texts: [] as string[], lines: [] as number[], nestings: [] as number[] };
  readonly #prose = { texts: [] as string[], lines: [] as number[] };
  readonly #open: number[] = [];
  /** A suppression covers these, so where they begin and end is more than layout. */
  readonly #suppressed: number[] = [];
  #line = 0;
  #lineEnd = -1;
  /** The line below a comment that is code. A tag, a doctest or an expected output runs on. */
  #runsOnTo = -1;

  constructor(private readonly text: string, private readonly isUntouched?: IsUntouched) {
    this.#lineEnd = this.#nextLineEnd();
    // Parsers skip it, and some programs that read the file do not.
    if (text.startsWith("\ufeff")) this.token("\ufeff", 0);
  }

  /** @param place Its field in its parent, where the tokens do not show that. */
  open(type: string, place = ""): void {
    const { text, hash } = remember(remember(MARKS, place, () => new Map()), type, () => {
      const text = `${MARK}${place} ${type}`;
      return { text, hash: [...text].reduce((hash, one) => mixed(hash, one.charCodeAt(0)), 1) };
    });
    this.#push(text);
    this.#open.push(mixed(this.#open.at(-1) ?? 0, hash));
  }

  close(): void {
    this.#open.pop();
  }

  token(token: string, at: number): void {
    const { texts, lines } = this.#code;
    this.#push(token);
    const line = this.#lineAt(at);
    while (lines.length < texts.length) lines.push(line);
  }

  /** Takes a whole node as one token, if it is untouched. */
  passOver(type: string, span: Span): boolean {
    if (span.end - span.start < SHORTEST_PASSED_OVER || !this.isUntouched?.(span)) return false;
    this.token(type, span.start);
    this.token(this.text.slice(span.start, span.end), span.start);
    return true;
  }

  /** Text in which every character counts. */
  verbatim(span: Span, text = this.text.slice(span.start, span.end)): void {
    if (!text.includes("\n")) return this.token(text, span.start);
    let at = span.start;
    for (const piece of text.split(/(?<=\n)/)) {
      this.token(piece, at);
      at = this.#lineEnd + 1;
    }
  }

  /** From its first line that is not prose, a comment is code, and so is the place that it has. */
  comment({ start, end }: Span, isCode = false): void {
    const isAlone = opensLine(this.text, start);
    let at = start;
    isCode ||= isAlone && this.#lineAt(start) === this.#runsOnTo;
    // As in `/* GraphQL */`, it says what language a string is in.
    isCode ||= /^\/ ?["'`]/.test(this.text.slice(end - 1, end + 2));
    for (const piece of this.text.slice(start, end).replace(/\n$/, "").split("\n")) {
      const line = this.#lineAt(at);
      const { text, isProse, isSuppression } = readCommentLine(piece);
      isCode ||= !isProse;
      if (isCode) {
        BLANK_LINE_BELOW.lastIndex = at + piece.length;
        const isParted = isAlone && BLANK_LINE_BELOW.test(this.text);
        const place = isAlone && line < FIRST_LINES ? [line, at === 0] : "";
        this.token(`${piece.replace(/^\s+(?=\*)/, "").trimEnd()} ${isParted} ${place}`, at);
        if (isAlone) this.#runsOnTo = line + 1;
        if (isSuppression) this.#suppressed.push(isAlone ? line + 1 : line);
      } else {
        this.#prose.texts.push(text);
        this.#prose.lines.push(line);
      }
      at += piece.length + 1;
    }
  }

  finish(): Tokens {
    const { texts, lines } = this.#code;
    while (lines.length < texts.length) lines.push(lines.at(-1) ?? 0);
    for (const line of this.#suppressed) {
      const [first, next] = [countBelow(lines, line), countBelow(lines, line + 1)];
      if (first < next) { for (const edge of [first, next - 1]) texts[edge] += "\n"; }
    }
    return { ...this.#code, prose: this.#prose };
  }

  #push(token: string): void {
    this.#code.texts.push(token);
    this.#code.nestings.push(this.#open.at(-1) ?? 0);
  }

  #lineAt(offset: number): number {
    for (; this.#lineEnd < offset; this.#line++) this.#lineEnd = this.#nextLineEnd();
    return this.#line;
  }

  #nextLineEnd(): number {
    const end = this.text.indexOf("\n", this.#lineEnd + 1);
    return end < 0 ? Infinity : end;
  }
}

function mixed(hash: number, more: number): number {
  return Math.imul(hash ^ hash >>> 15, 0x01000193) + more | 0;
}

/** For a text in which every character counts. */
export function verbatimTokens(text: string): Tokens {
  const writer = new TokenWriter(text);
  writer.verbatim({ start: 0, end: text.length });
  return writer.finish();
}

/**
 * One spelling for a string whose two kinds of quote mean the same.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(requoted(`B'it\\'s'`), requoted(`b"it's"`));
 * ```
 */
export function requoted(literal: string): string {
  const [, prefix = "", , inside] = /^([a-z]*)("""|'''|"|')([^]*)\2$/i.exec(literal) ?? [];
  if (inside === undefined) return literal;
  const unescaped = /r/i.test(prefix) ? inside : inside.replace(/\\(["'])|(\\[^])/g, "$1$2");
  return `${prefix.toLowerCase()}"${unescaped}"`;
}
