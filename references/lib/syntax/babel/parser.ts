/** TypeScript and JavaScript, and the scripts of Vue, Svelte and Astro files. */
import { parse, type ParserPlugin } from "@babel/parser";
import type { File } from "@babel/types";
import { once } from "../../base/once.ts";
import type { Syntax } from "../syntax.ts";
import { definitionsIn } from "./definitions.ts";

export interface ScriptSyntax extends Syntax {
  readonly file: File;
}

const COMPONENT = /\.(?:vue|svelte|astro)$/;
const SCRIPT = /(?<=<script\b(?:"[^"]*"|[^">])*>)[^]*?(?=<\/script>)|(?<=^---\r?\n)[^]*?(?=\n---)/g;

export function parseScript(text: string, path: string): ScriptSyntax | undefined {
  const code = COMPONENT.test(path) ? scriptsOnly(text) : text;
  try {
    const file = parse(code, {
      sourceType: "module",
      errorRecovery: true,
      attachComment: false,
      plugins: pluginsFor(path, code),
    });
    return {
      text,
      file,
      broken: false,
      definitions: once(() => definitionsIn(text, file)),
      [Symbol.dispose]() {},
    };
  } catch {
    return undefined;
  }
}

/** Blanks all but the scripts, so that positions stay true. */
function scriptsOnly(text: string): string {
  let code = "";
  for (const { 0: script, index } of text.matchAll(SCRIPT)) {
    code = `${code}\n;`.padEnd(index).slice(0, index) + script;
  }
  return code;
}

function pluginsFor(path: string, code: string): ParserPlugin[] {
  const shared: ParserPlugin[] = ["decorators-legacy", "decoratorAutoAccessors"];
  if (/\.[cm]?jsx?$/.test(path)) {
    return [...shared, "jsx", ...code.includes("@flow") ? ["flow" as const] : []];
  }
  const typescript: ParserPlugin = ["typescript", { dts: /\.d\.[cm]?ts$/.test(path) }];
  // Outside TSX, `<T>value` is a cast.
  return path.endsWith(".tsx") ? [...shared, typescript, "jsx"] : [...shared, typescript];
}
