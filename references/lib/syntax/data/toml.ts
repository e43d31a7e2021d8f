import { parse } from "smol-toml";
import { once } from "../../base/once.ts";
import type { Syntax } from "../syntax.ts";
import { requoted, TokenWriter } from "../tokens.ts";
import { dataSyntax } from "./data_syntax.ts";

/** The library gives values with no places, so it only says that these tokens are in good order. */
const TOKEN =
  /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|#.*|[^\s,=[\]{}#"']+|[^\s,]/g;

export function parseToml(text: string): Syntax | undefined {
  try {
    parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" });
  } catch {
    return undefined;
  }
  const spans = [...text.matchAll(TOKEN)].map(({ 0: token, index: start }) => (
    { token, start, end: start + token.length }
  ));
  const isComment = ({ token }: { token: string }): boolean => token.startsWith("#");
  return dataSyntax(
    text,
    spans.filter(isComment),
    once(() => {
      const writer = new TokenWriter(text);
      for (const span of spans) {
        if (isComment(span)) writer.comment(span);
        else writer.verbatim(span, /[\\\n]/.test(span.token) ? span.token : requoted(span.token));
      }
      return writer.finish();
    }),
  );
}
