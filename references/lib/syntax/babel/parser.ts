/** TypeScript and JavaScript, and the scripts of Vue, Svelte and Astro files. */
import { parse, type ParseResult, type ParserPlugin } from "@babel/parser";
import type { Node } from "@babel/types";
import { once } from "../../base/caching.ts";
import { limitDepth } from "../guard.ts";
import { leadFinder } from "../lead_finder.ts";
import type { Span, Syntax } from "../syntax.ts";
import { declaredExports, definitionsIn } from "./definitions.ts";
import { listedExports } from "./exports.ts";
import { importsIn } from "./imports.ts";
import { childrenOf, spanOf } from "./nodes.ts";
import { tokensIn } from "./tokens.ts";

export interface ScriptSyntax extends Syntax {
  tree(): ParseResult;
  /** All of a component or a page that is not in a script. */
  readonly markup: readonly Span[];
}

const COMPONENT = /\.(?:vue|svelte|astro|html)$/;
const SCRIPT = /(?<=<script\b(?:"[^"]*"|[^">])*>)[^]*?(?=<\/script>)|(?<=^---\r?\n)[^]*?(?=\n---)/g;

/** A page's script may be not yet JavaScript, or something else, or pinned by its digest. */
const TEMPLATE = /\{[{%#]|<[%?]/;
const OTHER_SCRIPT = /<script\b[^>]*\btype=(?!["']?(?:module|text\/javascript))|'sha\d+-/;

export function parseScript(text: string, path: string): ScriptSyntax | undefined {
  const markup = COMPONENT.test(path) ? markupIn(text) : [];
  const code = blanked(text, markup);
  let { file, broken } = parseAround(code, path);
  if (!file) return undefined;
  limitDepth<Node>(
    file.program,
    (parent) => childrenOf(parent).flatMap(({ node }) => node ?? []),
    ({ start, end }) => (end ?? 0) - (start ?? 0),
  );
  broken ||= path.endsWith(".html") && (TEMPLATE.test(code) || OTHER_SCRIPT.test(text));
  const comments = (file.comments ?? []).map(spanOf);
  const leadOf = leadFinder(text, comments);
  // It parsed once, so it will again.
  const tree = (): ParseResult => file ??= parseAround(code, path).file as ParseResult;
  const exported = ({ program }: ParseResult): string[] =>
    // A component's `export let` declares a property, which has other spellings too.
    markup.length > 0 ? [] : [...declaredExports(program), ...listedExports(program).keys()];
  return {
    text,
    tree,
    markup,
    broken,
    exports: once(() => new Set(exported(tree()))),
    comments: () => comments,
    definitions: once(() => definitionsIn(text, tree().program, leadOf)),
    imports: once(() => importsIn(tree().program, leadOf)),
    tokens: (isUntouched) => tokensIn(text, tree(), markup, isUntouched),
    forgetTree: () => file = undefined,
    [Symbol.dispose]() {},
  };
}

/** A top-level statement, going by its layout: from a word in the first column to the next. */
const STATEMENT = /^[\w$@].*(?:\r?\n(?![\w$@/]).*)*/gm;

/** Where Babel gives up, it tries once more without that statement. */
function parseAround(
  code: string,
  path: string,
  broken = false,
): { file?: ParseResult; broken: boolean } {
  try {
    const plugins = pluginsFor(path, code);
    const options = { errorRecovery: true, attachComment: false, locations: false, plugins };
    return { file: parse(code, { sourceType: "module", ...options }), broken };
  } catch (error) {
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    if (broken) return { broken };
    const at = Number(error.pos);
    const rest = code.replace(
      STATEMENT,
      (statement, start: number) =>
        start <= at && at <= start + statement.length ? statement.replace(/./g, " ") : statement,
    );
    return parseAround(rest, path, true);
  }
}

function markupIn(text: string): Span[] {
  const edges = [...text.matchAll(SCRIPT)]
    .flatMap(({ 0: script, index }) => [index, index + script.length]);
  return [0, ...edges].flatMap((start, at) =>
    at % 2 === 0 ? { start, end: edges[at] ?? text.length } : []
  );
}

/** Blanks the markup, so that positions stay true. An empty block keeps two scripts apart. */
function blanked(text: string, markup: readonly Span[]): string {
  const parts = markup.map(({ start, end }, at) =>
    "\n{}".padEnd(end - start).slice(0, end - start) + text.slice(end, markup[at + 1]?.start)
  );
  return markup.length > 0 ? parts.join("") : text;
}

function pluginsFor(path: string, code: string): ParserPlugin[] {
  const shared: ParserPlugin[] = [
    "decorators",
    "decoratorAutoAccessors",
    "deferredImportEvaluation",
    "sourcePhaseImports",
  ];
  if (/\.[cm]?jsx?$/.test(path)) {
    return [...shared, "jsx", ...code.includes("@flow") ? ["flow" as const] : []];
  }
  const typescript: ParserPlugin = ["typescript", { dts: /\.d\.[cm]?ts$/.test(path) }];
  // Outside TSX, `<T>value` is a cast.
  return path.endsWith(".tsx") ? [...shared, typescript, "jsx"] : [...shared, typescript];
}
