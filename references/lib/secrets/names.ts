/** What a name says about the value that it is given. */
import { anyOf } from "../base/text.ts";

/**
 * - `password`: any literal is a secret.
 * - `token`: so is any but a number, or what a lexer compares its token with.
 * - `login`: only a word of letters and digits is, but anywhere in the statement.
 * - `key`: only a long word of letters and digits is.
 */
export type Sense = "password" | "token" | "login" | "key" | "none";

/** One word or number of an identifier. */
export const PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Every name that has a sense has one of these in it, and they are quick to look for. */
export const STEM =
  /pass|pw|psk|secret|token|key|cred|auth(?!or[^i])|sig(?!n)|signature|login|salt/;

/** Each goes by a name's words, in lower case with spaces between. The first that fits decides. */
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
