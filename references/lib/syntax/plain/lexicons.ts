/** What the small parser must know of a language: a few lines of data for each family. */
import { dialectOf } from "../../base/paths.ts";
import { anyOf } from "../../base/text.ts";
import { requoted } from "../tree.ts";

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
  [/\.(?:xml|svg|\w+proj|props|plist|xlf|resx|xaml|ui|vue|svelte|astro|[a-z]*html|jsp|h?eex)$/i],
  [/\.(?:json[c5]?|ipynb|arb|xcstrings)$/, JSON_TEXT],
  [/\.toml$/, TOML_TEXT],
  [/\.sq[lm]$/i, SQL_TEXT],
  [/\.(?:pyi?|rb|rake|exs?|p[lm]|r|jl|nim|nix|bzl|graphql|cr|cmake|ps1)$|CMakeLists/i, SCRIPT],
  [/\.(?:\w?sh|bash|bats)$/, { ...SCRIPT, word: SETTINGS.word }],
  [/\.(?:php|tf|tfvars|hcl)$/, { ...SCRIPT, comment: either(SLASHES, HASH) }],
  [/\.lua$/, { ...CODE, comment: /--.*/ }],
  [/\.(?:hs|elm)$/, { ...CODE, comment: /--.*/, defines: false }],
  [/\.tcl$/, { ...SCRIPT, defines: false }],
  [/\.(?:s[ac]ss|less|css)$/, { ...CODE, word: SETTINGS.word, defines: false }],
  [/\.(?:inc|def|ino|cu|glsl|metal|qml)$|Jenkinsfile$/, CODE],
];

export function lexiconOf(path: string): Lexicon | undefined {
  const dialect = dialectOf(path);
  const found = BY_FILE.find(([files]) => files.test(path));
  if (found) return dialect === "prose" && path.endsWith("php") ? undefined : found[1];
  return { code: CODE, data: SETTINGS, prose: undefined }[dialect];
}
