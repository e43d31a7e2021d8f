/** What a name says of its value, and which part of a secret value must be hidden. */
import { anyOf } from "../base/text.ts";

/** Where a secret stands, or may stand, as offsets in a text. */
export interface Secret {
  readonly start: number;
  readonly end: number;
}

export const STRING =
  /"""[^]{0,8000}?"""|'{3}[^]{0,8000}?'{3}|"(?:[^"\\\n]|\\.){0,8000}"|'(?:[^'\\\n]|\\.){0,8000}'|`[^`]{0,8000}`/g;

/** Booleans, rights, short numbers with their units, versions, and empty containers. */
const HARMLESS =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|read|write|inherit|include|omit|same-origin|Secret|-?\d{1,5}(?:\.\d{1,4})?(?:ms|[smhdwkM])?|[\^~<>=]* ?v?\d{1,4}\.\d{1,4}\.\d{1,4}|\W*)$/i;

/** A variable or a stored secret, as shells, templates and cloud formats name one. */
const REFERENCE =
  /^(?:(?:Bearer|Basic|token) )?(?:\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)|%\w+%|%(?:\(\w+\))?[sv]|\{[a-zA-Z_.]*\}|<[a-zA-Z_ -]+>|(?:var|local|secrets|env|process\.env)\.[\w.]+|!(?:Ref|GetAtt|secret) [\w.]+)?$/;
/** A reference within a longer value. Of `${A:-b}`, the default is no part of the reference. */
const EMBEDDED =
  /(\$?\{\{[^{}'"\n]{0,200}\}\}|\$\{\w+:?-|[$#]\{[\w.]+(?::?\?[^}\n]*)?\}|\$\([^()\n]{0,200}\)|<%=[^%\n]{0,200}%>)/;

/** A value without its quotes, and without the references in it. */
export function* secretPartsOf(text: string, { start, end }: Secret): Generator<Secret> {
  const written = text.slice(start, end).trimEnd();
  const [, quote = "", value = written] = /^[a-z@$]{0,2}("""|'''|["'`])([^]*)\1[,;]?$/i
    .exec(written) ?? [];
  let at = start + written.indexOf(quote) + quote.length;
  const parts = value.split(EMBEDDED);
  for (const [place, part] of parts.entries()) {
    const own = parts[place - 1]?.endsWith("-") ? part.replace(/\}$/, "") : part;
    const isSecret = place % 2 === 0 && !HARMLESS.test(own) && !REFERENCE.test(own);
    if (isSecret) yield { start: at, end: at + own.length };
    at += part.length;
  }
}

/** What stands before a line's value: `KEY=`, `export KEY=`, `- key: `, `"key": ` or a list's dash. */
const KEY =
  /^[ \t]*(?:[#;]+[ \t]*)?(?:export |- +)?(?:"[\w./@: -]+"[ \t]*[:=]|[\w./@-]+:(?=\s|$)|[\w./@:-]+[ \t]*=(?!=|\s*$)|[A-Z_]+=)?[ \t]*/;

/** The value of each line, or of some keys. A line with no key may be the rest of a value. */
export function* everyValueIn(
  text: string,
  { start, end }: Secret,
  keys = /^/,
): Generator<Secret> {
  let openQuote = "";
  for (const { 0: line, index } of text.slice(start, end).matchAll(/[^\r\n]+/g)) {
    const [key = ""] = (openQuote ? /^\s*/ : KEY).exec(line) ?? [];
    const at = start + index;
    if (keys.test(key)) {
      yield* secretPartsOf(text, { start: at + key.length, end: at + line.length });
    }
    if (openQuote) openQuote = line.includes(openQuote) ? "" : openQuote;
    else openQuote = /^(["'])(?!.*\1)/.exec(line.slice(key.length))?.[1] ?? "";
  }
}

/** The end of a key's line, and of the lines below it that are indented further or are its list. */
export function blockEnd(text: string, key: number, indent: number): number {
  const outside = new RegExp(
    `\\n(?![ \\t]{${indent + 1}}| {${indent}}- |[ \\t]*\\r?\\n|\\{\\{.*\\}\\}\\r?\\n)`,
    "g",
  );
  outside.lastIndex = key;
  return outside.exec(text)?.index ?? text.length;
}

/**
 * - `password`: any literal is a secret.
 * - `token`: so is any but a number, or what a lexer compares its token with.
 * - `login`: only a word of letters and digits is, but anywhere in the statement.
 * - `key`: only a long word of letters and digits is.
 */
export type Sense = "password" | "token" | "login" | "key" | "none";

/** One word or number of an identifier. */
export const PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Every name that has a sense has one of these stems in it, which are quick to look for. */
export const STEM =
  /pass|pw|psk|secret|token|key|cred|auth(?!or[^i])|sig(?!n)|signature|login|salt/;

/** A sense goes by a name's words, in lower case with spaces between. The first that fits decides. */
export const SENSES: readonly (readonly [example: string, Sense, RegExp])[] = [
  ["max_tokens", "none", /^(?:max|min|num|total|is|has|use|existing|invalid|wrong|forgot)\b/],
  ["proxy_pass", "none", /(?:by|com|sur|ssh|proxy |[cs]gi |grpc |first |second |render )pass\b/],
  ["clientSecret", "password", /pass ?(?:word|wd|phrase|code)|secrets?\b|credentials?\b/],
  ["DBPASS_PROD", "password", /(?:pass|pwd|pw|psk|\bcreds?|masterauth)\b(?! (?:thr|on|by|to))/],
  ["API_KEY", "password", /(?:api|access|private|signing|encryption|licen[cs]e|master) ?keys?\b/],
  ["JWT_KEY", "password", /(?:secret|auth|app|account|jwt|hmac|nonce|shared) ?keys?\b/],
  ["access_token", "token", /tokens?\b|authorization$/],
  ["basicAuth", "login", /auth\b|\b(?:authenticate|login|salt)\b/],
  ["cacheKey", "key", /\b(?:key|sig|signature)$/],
];

/** A name's last word, where its value tells about a secret and is none: `token_ttl`. */
const ABOUT = new RegExp(`\\b${
  anyOf(
    /ttl|expir\w+|timeout|lifetime|age|seconds|minutes|hours|days|ms|length|len|size|count|limit/,
    /type|kind|names?|field|header|prefix|path|file|dir|ur[il]|endpoint|route|ref|env|var|image/,
    /label|title|hint|text|message|error|placeholder|description|pattern|regex|format|strength/,
    /policy|mode|method|scopes?|algorithm|version|reset|scan\w*|provider|store|manager/,
  )
}$`);

export function senseOf(name: string): Sense {
  const words = name.match(PART)?.join(" ").toLowerCase() ?? "";
  return ABOUT.test(words) ? "none" : SENSES.find(([, , sign]) => sign.test(words))?.[1] ?? "none";
}
