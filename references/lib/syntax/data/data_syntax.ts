import { once } from "../../base/caching.ts";
import type { Definition, Span, Syntax } from "../syntax.ts";
import type { Tokens } from "../tokens.ts";

/** A key and its value, or a heading and its text. */
export type Section = Span & Pick<Definition, "name" | "owner">;

/** Deeper keys make names too long for a label. */
export const DEEPEST_KEY = 3;

interface Parts {
  readonly comments: readonly Span[];
  readonly sections: () => Section[];
  readonly tokens: () => Tokens;
}

/** Data has values and comments, and defines only its sections. */
export function dataSyntax(text: string, { comments, sections, tokens }: Parts): Syntax {
  const defined = (section: Section): Definition => (
    {
      ...section,
      kind: "section",
      isPublic: false,
      guards: "",
      signature: section,
      lead: section.start,
    }
  );
  return {
    text,
    broken: false,
    definitions: once(() => sections().map(defined)),
    imports: () => [],
    exports: () => new Set(),
    comments: () => comments,
    tokens,
    [Symbol.dispose]() {},
  };
}
