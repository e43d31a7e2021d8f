import type { Span, Syntax } from "../syntax.ts";
import type { Tokens } from "../tokens.ts";

/** Data has values and comments, and defines nothing. */
export function dataSyntax(text: string, comments: readonly Span[], tokens: () => Tokens): Syntax {
  return {
    text,
    broken: false,
    definitions: () => [],
    imports: () => [],
    comments: () => comments,
    tokens,
    [Symbol.dispose]() {},
  };
}
