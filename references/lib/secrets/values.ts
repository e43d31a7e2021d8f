/** Which part of a value must be hidden, once it is known to stand where a secret would. */

/** Offsets in a text. */
export interface Stretch {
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
/** The same within a longer value. Of `${A:-b}`, the default is no part of the reference. */
const EMBEDDED =
  /(\$?\{\{[^{}'"\n]{0,200}\}\}|\$\{\w+:?-|[$#]\{[\w.]+(?::?\?[^}\n]*)?\}|\$\([^()\n]{0,200}\)|<%=[^%\n]{0,200}%>)/;

/** A value without its quotes, and without the references in it. */
export function* secretPartsOf(text: string, { start, end }: Stretch): Generator<Stretch> {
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
  { start, end }: Stretch,
  keys = /^/,
): Generator<Stretch> {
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
