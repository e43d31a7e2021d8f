import { visit } from "jsonc-parser";
import { once } from "../../base/once.ts";
import type { Span, Syntax } from "../syntax.ts";
import { TokenWriter } from "../tokens.ts";
import { dataSyntax } from "./data_syntax.ts";

/** In any other file, a comment or a last comma breaks whatever reads it. */
const LENIENT =
  /\.jsonc$|(?:^|\/)(?:[jt]sconfig[^/]*|deno|\.?devcontainer|\.eslintrc|\.vscode\/[^/]+)\.json$/;

const TOKEN = /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[^]*?\*\/|[\w.+-]+|[^\s,]/g;

/** Keys keep their order and numbers their digits, since some readers go by both. */
export function parseJson(text: string, path: string): Syntax | undefined {
  const isLenient = LENIENT.test(path);
  const comments: Span[] = [];
  let isValid = true;
  visit(text.replace(/^\ufeff/, " "), {
    onComment: (start, length) => comments.push({ start, end: start + length }),
    onError: () => isValid = false,
  }, { disallowComments: !isLenient, allowTrailingComma: isLenient });

  const tokens = once(() => {
    const writer = new TokenWriter(text);
    for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
      if (token.startsWith("/")) writer.comment({ start, end: start + token.length });
      else writer.token(token.startsWith('"') ? `"${JSON.parse(token)}` : token, start);
    }
    return writer.finish();
  });
  return isValid ? dataSyntax(text, comments, tokens) : undefined;
}
