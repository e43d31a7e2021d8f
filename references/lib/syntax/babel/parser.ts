/** TypeScript and JavaScript, and the scripts of Vue, Svelte, Astro and HTML files. */
import { parse, type ParseResult, type ParserPlugin } from "@babel/parser";
import type { Node as Native } from "@babel/types";
import { limitDepth, Unparsed } from "../parser.ts";
import { linesIn } from "../plain/parser.ts";
import { Node, type Reading, type Span, type Tree } from "../tree.ts";
import { childrenOf, nodesIn, spanOf } from "./nodes.ts";
import { outlineOf } from "./outline.ts";

const COMPONENT = /\.(?:vue|svelte|astro|html)$/;
const SCRIPT = /(?<=<script\b(?:"[^"]*"|[^">])*>)[^]*?(?=<\/script>)|(?<=^---\r?\n)[^]*?(?=\n---)/g;

/** A page's script may be not yet JavaScript, or something else, or pinned by its digest. */
const TEMPLATE = /\{[{%#]|<[%?]/;
const OTHER_SCRIPT = /<script\b[^>]*\btype=(?!["']?(?:module|text\/javascript))|'sha\d+-/;

export function parseScript(tree: Tree): Reading {
  const { text, path } = tree;
  const markup = COMPONENT.test(path) ? markupIn(text) : [];
  const code = blanked(text, markup);
  const [{ program, comments, errors }, isMended] = parseAround(code, path);
  const below = (parent: Native): Native[] => childrenOf(parent).map(({ node }) => node);
  limitDepth<Native>(program, below, ({ start, end }) => (end ?? 0) - (start ?? 0));
  const spans = (comments ?? []).map(spanOf);
  const outline = outlineOf(text, program, spans);
  return {
    ...outline,
    // A component's `export let` declares a property, which has other spellings too.
    exports: markup.length > 0 ? undefined : outline.exports,
    comments: spans,
    isBroken: isMended ||
      path.endsWith(".html") && (TEMPLATE.test(code) || OTHER_SCRIPT.test(text)),
    slips: errors?.map(({ reasonCode }) => reasonCode).join(),
    nodes: () =>
      markup.length === 0 ? nodesIn(tree, program, tree.root) : markup.flatMap((span, at) => [
        // Every character of markup counts.
        new Node(tree, "text", span.start, span.end, () => linesIn(tree, span))
          .with({ meaning: text.slice(span.start, span.end) }),
        ...nodesIn(tree, program, { start: span.end, end: markup[at + 1]?.start ?? span.end }),
      ]),
  };
}

/** A top-level statement, going by its layout: from a word in the first column to the next. */
const STATEMENT = /^[\w$@].*(?:\r?\n(?![\w$@/]).*)*/gm;

/** Where Babel gives up, it tries once more without that statement. */
function parseAround(code: string, path: string, isMended = false): [ParseResult, boolean] {
  try {
    const plugins = pluginsFor(path, code);
    const options = { errorRecovery: true, attachComment: false, locations: false, plugins };
    return [parse(code, { sourceType: "module", ...options }), isMended];
  } catch (error) {
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    if (isMended) throw new Unparsed();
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
