/** The small parser, for a language with no grammar: brackets, strings, comments and indentation. */
import { remember } from "../../base/collections.ts";
import { dialectOf } from "../../base/paths.ts";
import { anyOf } from "../../base/text.ts";
import { Node, opensLine, type Reading, requoted, type Span, tokenAt, type Tree } from "../tree.ts";

/** In levels. What is inside more brackets than this is taken for one string. */
const DEEPEST = 100;

const OPERATOR = /[=!<>]==?|[-=]>|::|&&|\|\||\?[?.:]|\.\.\.?|[-+*/?|:]=|\S/;
const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/** A line goes on from one that ends so, and so does a line that starts so. */
const ASKS_FOR_MORE = /^(?:[-+=.\\|,]|&&|\|\||\?:|[-+|:]=)$/;
const GOES_ON =
  /^(?:\??\.(?![\d/])|&&|\|\||\?:?\s|[:=]\s|\{|(?:else\b.|(?:catch|finally|then|do)\b))/;
/** These end the statement that they line up with, after its body. */
const CLOSES = /^(?:end|fi|done|esac|else|els?e?if|elif|except|rescue)\b/;
const BEFORE_KEY = /,\s*(?:\n|(?:"[^"\n]*"|[\w.]+) ?(?::(?!=)|=))/y;

const PATTERNS = new WeakMap<Lexicon, { enclosed: RegExp; token: RegExp }>();

function patternsOf(lexicon: Lexicon): { enclosed: RegExp; token: RegExp } {
  return remember(PATTERNS, lexicon, () => ({
    enclosed: new RegExp(`(${lexicon.comment.source})|${lexicon.string.source}|[()[\\]{}]`, "g"),
    token: new RegExp(`${lexicon.word.source}|${OPERATOR.source}`, "y"),
  }));
}

/** One quick pass finds where each comment, string and bracket ends. All else waits to be asked. */
export function readBrackets(tree: Tree, lexicon: Lexicon, span?: Span): Reading {
  const { start: offset, end: last } = span ?? { start: 0, end: tree.text.length };
  const text = tree.text.slice(offset, last);
  const { enclosed, token } = patternsOf(lexicon);
  const [ends, comments, open] = [new Map<number, number>(), new Set<number>(), [] as number[]];
  for (let found; (found = enclosed.exec(text));) {
    const { 0: own, 1: comment, index } = found;
    if (comment) comments.add(index);
    if (comment || own.length > 1) ends.set(index, index + own.length);
    else if (!OPENERS[own]) open.push(index);
    else {
      // A brace closes whatever was left open inside it. Any other stray bracket is only a sign.
      const from = Math.max(0, open.length - (own === "}" ? 3 : 1));
      const at = open.slice(from).findLastIndex((start) => text[start] === OPENERS[own]);
      if (at >= 0) ends.set(open.splice(from + at)[0] ?? 0, index + 1);
    }
  }

  function tokensIn(from: number, to: number, depth: number): Node[] {
    const nodes: Node[] = [];
    while (from < to) {
      token.lastIndex = from;
      if (text[from] === " " || !token.test(text)) from++;
      else {
        const end = ends.get(from);
        const node = end
          ? enclosedAt(from, Math.min(to, end), depth)
          : tokenAt(tree, offset + from, offset + Math.min(to, token.lastIndex));
        node.isLayout = text[from] === ",";
        nodes.push(node);
        from = node.end - offset;
      }
    }
    return nodes;
  }

  function enclosedAt(from: number, to: number, depth: number): Node {
    const [start, end, first] = [offset + from, offset + to, text.charAt(from)];
    if (comments.has(from)) return new Node(tree, "comment", start, end);
    if (!"([{".includes(first) || depth > DEEPEST) {
      return new Node(tree, "string", start, end)
        .with({ meaning: lexicon.meaningOf?.(text.slice(from, to)) });
    }
    return new Node(tree, first, start, end, () => {
      const inside = tokensIn(from + 1, to - 1, depth + 1);
      const grouped = () => first === "{" ? statementsOf(inside, lexicon) : listOf(inside, first);
      const parts = span ? inside : grouped();
      return [tokenAt(tree, start, start + 1), ...parts, tokenAt(tree, end - 1, end)];
    });
  }

  const nodes = (): Node[] => tokensIn(0, text.length, 0);
  return {
    comments: Array.from(comments, (start) => ({ start, end: ends.get(start) ?? start })),
    nodes: span ? nodes : () => statementsOf(nodes(), lexicon, true),
  };
}

function joined(type: string, parts: Node[], isItem = true): Node[] {
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) return [];
  const node = new Node(first.tree, type, first.start, last.end, () => parts);
  node.isItem = isItem;
  return [node];
}

/** What stands between commas. A lone argument, as in `f(a, 5)`, says too little to be an item. */
function listOf(tokens: readonly Node[], bracket: string): Node[] {
  const nodes: Node[] = [];
  let own: Node[] = [];
  // CMake and the shells part a list by its lines alone.
  const byLines = !tokens.some(({ isLayout }) => isLayout);
  for (const token of [...tokens, undefined]) {
    const last = own.findLast(({ type }) => type !== "comment");
    if (byLines && token && isBreak(last, token, CODE)) {
      nodes.push(...joined("element", own.splice(0)));
    }
    if (token && !token.isLayout && (own.length > 0 || token.type !== "comment")) own.push(token);
    else {
      const isItem = bracket === "[" || own.length > 1;
      nodes.push(...joined("element", own, isItem), ...token ? [token] : []);
      own = [];
    }
  }
  return nodes;
}

/** A statement whose body is still being read. */
interface Draft {
  readonly indent: number;
  readonly parts: Node[];
  /** A line that ends in `;` or a brace takes no body, however the next is indented. */
  readonly isClosed?: boolean;
}

function statementsOf(tokens: readonly Node[], lexicon: Lexicon, isTop = false): Node[] {
  const top: Draft = { indent: -Infinity, parts: [] };
  const open = [top];
  /** Comments and commas, which belong beside whatever statement comes next. */
  let waiting: Node[] = [];
  const closeWhile = (isOver: (draft: Draft) => boolean | undefined): void => {
    for (let draft; (draft = open.at(-1)) && draft !== top && isOver(draft);) {
      open.pop();
      open.at(-1)?.parts.push(...joined("statement", draft.parts));
    }
  };

  for (const parts of linesOf(tokens, lexicon, isTop)) {
    const [first, last] = [parts[0], parts.at(-1)];
    if (!first || !last) continue;
    if (first.type === "comment" || first.isLayout && first === last) {
      waiting.push(first);
      continue;
    }
    const { text } = first.tree;
    const start = text.slice(first.start, first.start + 12);
    const isSection = isTop && lexicon.section?.test(start) && opensLine(text, first.start);
    const indent = isSection ? -1 : lexicon.endsAt === "indent" ? indentOf(first) : 0;
    const closes = lexicon.endsAt === "indent" && !lexicon.section && CLOSES.test(start);
    closeWhile((draft) =>
      closes ? draft.indent > indent : draft.indent >= indent || draft.isClosed
    );
    closeWhile(() => open.length > DEEPEST);
    const holder = open.at(-1) ?? top;
    const isOwn = closes && holder.indent === indent;
    holder.parts.push(...waiting, ...isOwn ? parts : []);
    waiting = [];
    const isClosed = /[;}]/.test(text.charAt(last.end - 1)) || start[0] === "#";
    if (!isOwn) open.push({ indent, parts, isClosed });
  }
  closeWhile(() => true);
  return top.parts.concat(waiting);
}

/** A statement that shares its line with an earlier one is inside none. */
function indentOf({ tree: { text }, start }: Node): number {
  let at = start;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return opensLine(text, at) ? start - at : Infinity;
}

/** Cuts tokens into statements without their bodies. A comment or a comma between two is alone. */
function linesOf(tokens: readonly Node[], lexicon: Lexicon, isTop: boolean): Node[][] {
  const partsAtCommas = !isTop && !tokens.some((one) => one.type === "sign" && one.text === ";");
  const [lines, asides]: [Node[][], Node[]] = [[], []];
  let line: Node[] = [];
  for (const token of tokens) {
    if (token.type === "comment") {
      asides.push(token);
      continue;
    }
    const isParting = token.isLayout && partsAtCommas && token.startsLike(BEFORE_KEY);
    const goesOn = !isParting && !isBreak(line.at(-1), token, lexicon);
    for (const aside of asides) goesOn ? line.push(aside) : lines.push([aside]);
    asides.length = 0;
    if (goesOn) line.push(token);
    else lines.push(line = [token]);
    if (isParting) line = [];
  }
  return lines.concat(asides.map((aside) => [aside]));
}

function isBreak(last: Node | undefined, next: Node, { endsAt, section, defines }: Lexicon) {
  const sign = last?.type === "sign" ? last.text : "";
  if (!last || sign === ";") return true;
  const { text } = next.tree;
  if (endsAt === "," || !opensLine(text, next.start)) return false;
  // SQL Server parts its statements with a line that says `GO`.
  if (endsAt === ";") return last.text === "GO" || next.text === "GO";
  // In settings, `KEY=` is whole. `.PHONY`, and a style's `.menu`, go on from nothing.
  if (section || !defines && last.type === "{") return sign !== "\\";
  // Ruby's `do |table|` and Docker's `COPY a .` end their lines. A shell's ` |` does not.
  const asksForMore = ASKS_FOR_MORE.test(sign) &&
    sign !== (text[last.start - 1] === " " ? "." : "|");
  return endsAt === "line" || !asksForMore && !GOES_ON.test(text.slice(next.start, next.start + 8));
}

/** No pattern may have a group that captures, but for one that is named. */
export interface Lexicon {
  readonly comment: RegExp;
  readonly string: RegExp;
  readonly word: RegExp;
  /** What ends a statement. Only with `indent` is a deeper line inside the one above it. */
  readonly endsAt: "indent" | "line" | "," | ";";
  /** A statement that starts so holds all down to the next, as `[server]` does. */
  readonly section?: RegExp;
  /** Whether to look for functions and classes. */
  readonly defines?: boolean;
  meaningOf?(literal: string): string;
}

const either = (...patterns: RegExp[]): RegExp => new RegExp(anyOf(...patterns));

const NEVER = /(?!)/;
/** Whatever is left open runs to the end of the text, so that it is not searched again. */
const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|$)/;
const SLASHES = either(/(?<!:)\/\/.*/, BLOCK_COMMENT);
const HASH = /(?<!\S)#(?!\[).*/;
const DOUBLE = /(?<!\\)"(?:[^"\\\n]|\\[^])*"/;
/** The quote in `don't` opens no string. */
const QUOTES = either(DOUBLE, /(?<!\\|\w\w)'(?:[^'\\\n]|\\.)*'(?![a-z])/);
const LONG = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|`[^`]*`/;
const HEREDOC = /<<[~<-]?["']?(?<tag>[A-Z_]{2,})\b[^]*?(?:\n[ \t]*\k<tag>\b|$)/;
/** Ruby, PHP and Rust let any string run over lines. The quote in a pattern such as `/'/` opens none. */
export const ANY_STRING = either(
  LONG,
  HEREDOC,
  /r#"[^]*?(?:"#|$)|%[qQ]?\{[^]*?(?:\}(?=\)?\s*\n)|$)|(?<=\()\/(?:\\.|[^/\n\\])+\//,
  /"(?:[^"\\]|\\[^])*"?|(?<![&<])'(?:[^'\\]|\\[^])*'?/,
);

const CODE: Lexicon = {
  comment: SLASHES,
  string: either(LONG, QUOTES),
  word: /\d[\w.]*|[\w$\x80-\uffff]+/,
  endsAt: "indent",
  defines: true,
};
const SCRIPT: Lexicon = { ...CODE, comment: HASH, string: either(LONG, HEREDOC, QUOTES) };

/** In settings, `node:22-slim` and `--dry-run` are each one word. */
const SETTINGS: Lexicon = {
  comment: either(HASH, /(?<![^\n]);.*/),
  string: QUOTES,
  word: /(?:[\w$@%^~*+./\x80-\uffff-]|:(?=[\w/]))+/,
  endsAt: "indent",
  section: /^\[[\w"[]|^FROM /,
};

export const SQL_TEXT: Lexicon = {
  comment: either(/--.*|(?<![^\n])#.*/, BLOCK_COMMENT),
  string:
    /(?<=\bE)'(?:\\.|[^'\\])*'|'(?:\\'(?=\w)|''|[^'])*'|"[^"\n]*"|(?<tag>\$\w*\$)[^]*?(?:\k<tag>|$)/,
  word: CODE.word,
  endsAt: ";",
};

export const JSON_TEXT: Lexicon = { ...CODE, string: DOUBLE, endsAt: ",", defines: false };

export const TOML_TEXT: Lexicon = {
  comment: /#.*/,
  string: /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/,
  word: /[^\s,=[\]{}#"']+/,
  endsAt: "line",
  section: /^\[/,
  meaningOf: (literal) => /[\\\n]/.test(literal) ? literal : requoted(literal),
};

/** For one line of prose, of a template or of a table. */
export const WORDS_ALONE: Lexicon = {
  comment: NEVER,
  string: /(?<![\w\\])"[^"\n]*"|`[^`\n]*`/,
  word: /<\/?\w[\w:.-]*>?|[\w\x80-\uffff]+(?:['’.-][\w\x80-\uffff]+)*/,
  endsAt: "line",
};

/** The first whose files match decides. A file with no lexicon is read as lines. */
const BY_FILE: readonly (readonly [RegExp, Lexicon?])[] = [
  [/\.pot?$/, { ...SETTINGS, section: undefined }],
  [/\.(?:ya?ml|[ct]sv|tpl|tmpl|jinja2?|liquid|ejs|mustache|haml|slim|pug|tex|pem|key|snap|patch)$/i],
  [/\.(?:pbxproj|nix|gitattributes|\w*ignore|vue|svelte|astro|[a-z]*html|jsp|h?eex)$/i],
  [/\.(?:json[c5]?|ipynb|arb|xcstrings)$/, JSON_TEXT],
  [/\.toml$/, TOML_TEXT],
  [/\.sq[lm]$/i, SQL_TEXT],
  [/\.(?:pyi?|rb|rake|exs?|p[lm]|r|jl|nim|bzl|graphql|cr|ps1)$/i, SCRIPT],
  [/\.(?:\w?sh|bash|bats)$/, { ...SCRIPT, word: SETTINGS.word }],
  [/\.(?:php|tf|tfvars|hcl)$/, { ...SCRIPT, comment: either(SLASHES, HASH) }],
  [/\.lua$/, { ...CODE, comment: /--.*/ }],
  [/\.(?:hs|elm)$/, { ...CODE, comment: /--.*/, defines: false }],
  [/\.(?:tcl|cmake)$|CMakeLists/, { ...SCRIPT, defines: false }],
  [/\.(?:s[ac]ss|less|css)$/, { ...CODE, word: SETTINGS.word, defines: false }],
  [/\.(?:inc|def|ino|cu|glsl|metal|qml)$|Jenkinsfile$/, CODE],
  [
    /(?:^|\/)\.?[\w-]+$|(?:^|\/)\.env|dockerfile|\.(?:ini|cfg|co?nf|config|properties|env|mk|service|xcconfig|example)$/i,
    SETTINGS,
  ],
];

export function lexiconOf(path: string, text: string): Lexicon | undefined {
  const dialect = dialectOf(path);
  // XML comes under any name.
  if (dialect === "data" && /^\s*</.test(text)) return undefined;
  const found = BY_FILE.find(([files]) => files.test(path));
  if (found) return dialect === "prose" && path.endsWith("php") ? undefined : found[1];
  return dialect === "code" ? CODE : undefined;
}
