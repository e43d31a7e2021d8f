/**
 * Reads a YON 2.0 document under the `exec` profile. Where the official parser guesses (a bare value
 * that ends early, a list in a list, an unknown escape), this one stops: a guess is where readers
 * differ.
 */
import { fault, quote } from "./fault.mjs";

/** @import { Fault } from "./fault.mjs" */

/**
 * @typedef {{ key: string, type?: string, value: string }} Scalar
 * @typedef {{ form: "fields" | "pairs", items: Scalar[] } | { form: "plain", items: string[] }} List
 * @typedef {{ key: string, type?: string, value: string | List }} Field
 * @typedef {{ line: number, tag: string, fields: Map<string, Field> }} YonRecord
 */

const TAGS = new Set(
  `DOC SEC META DEF NOTE STAMP REDACTION CONSENT IDENTITY LOCATION BEGIN END INTENT SCOPE RULE
  SCHEMA CFG MAP CHECK STEP CATCH RETRY ERROR INPUT OUTPUT YIELD REF PATCH VOID TURN ACK SESSION
  CHECKPOINT RECOVER`.split(/\s+/),
);

const CONTINUATION = /^[ \t]\s*\|/;
/** YON ends a line at LF alone. An editor or another reader may end one at these. */
const OTHER_LINE_BREAK = /[\r\v\f\x85\u2028\u2029]/;
/** A block's tag is followed by its type, as in `@BEGIN TEXT | id=a`. */
const HEAD = /^@(?:(BEGIN|END)(?:[ \t]+\w+)?(?=[ \t]*(?:\||$))|([A-Z\d_]+)(?=[ \t]|$))[ \t|]*/;

const r = String.raw;
const TYPES = "str|int|float|bool|ts|bytes|ref|stream|vector";
const BARE = r`[\w./:@+#-]+`;
const QUOTED = r`"[^"\\]*(?:\\["\\nt][^"\\]*)*"`;
/** `added:int=`, as a key and a type. Any other colon is part of the key. */
const KEY = r`(?:([\w./@+#-]*):(${TYPES})|(${BARE}))[ \t]*=[ \t]*`;
const AFTER_FIELD = r`(?:[ \t|]+|$)`;

/** `key=value`, or `key=[` and so the start of a list. */
const FIELD = new RegExp(r`${KEY}(?:(${QUOTED}|${BARE})${AFTER_FIELD}|\[[ \t,]*)`, "y");
/** `key=value`, `"key"->"value"` or a lone value. */
const ITEM = new RegExp(
  r`(?:${KEY}|(${QUOTED})[ \t]*->[ \t]*(?="))?(${QUOTED}|${BARE})(?:[ \t,]+|(?=\]))`,
  "y",
);
const LIST_END = new RegExp(r`\]${AFTER_FIELD}`, "y");

const VALUE = r`a value that is one word, or is in quotes with no escape but \" \\ \n \t`;
const [AN_ITEM, A_FIELD] = [`] or ${VALUE}`, `a key, = and ${VALUE}`];
const ONE_FORM = "list items of one form; quote a value with spaces";

/** Its message is what was found, and its cause what was expected. */
class YonSyntaxError extends Error {}

/** @type {(found: string, expected: string) => never} */
function fail(found, expected) {
  throw new YonSyntaxError(found, { cause: expected });
}

/**
 * Hands each record to `visit` as it is read, so that a large document is never held twice. Gives
 * what is wrong with the document as YON; a line with a fault is not visited.
 * @param {string} text
 * @param {(record: YonRecord) => void} visit
 * @param {(source: string, line: number) => boolean} [isTaken] Whether the caller has read a record itself.
 * @returns {Fault[]}
 */
export function readYon(text, visit, isTaken) {
  const faults = [];
  const rids = new Set();
  const lines = text.split("\n");
  let first = true;

  for (let at = 0; at < lines.length;) {
    const line = at + 1;
    let source = lines[at++]?.trim() ?? "";
    const isRecord = source !== "" && !source.startsWith("#");
    while (isRecord && CONTINUATION.test(lines[at] ?? "")) source += ` ${lines[at++]?.trim()}`;
    try {
      const lineBreak = OTHER_LINE_BREAK.exec(source)?.[0];
      if (lineBreak) fail(quote(lineBreak), "lines that end in LF or CRLF");
      if (!isRecord || !first && isTaken?.(source, line)) continue;
      const record = readRecord(source, line);
      checkPlace(record, first, rids);
      if (record.tag === "BEGIN") at = afterBlock(record, lines, at);
      visit(record);
    } catch (error) {
      if (!(error instanceof YonSyntaxError)) throw error;
      faults.push(fault("syntax", { line }, "YON", error.message, String(error.cause)));
      if (source.startsWith("@BEGIN")) at = lines.length; // All the rest may be its raw text.
    }
    first = false;
  }
  if (first) faults.push(fault("syntax", { line: 1 }, "YON", "no record", "@DOC first"));
  return faults;
}

/**
 * A field's value, unless it is absent or a list.
 * @type {(record: YonRecord, key: string) => string | undefined}
 */
export function textOf({ fields }, key) {
  const value = fields.get(key)?.value;
  return typeof value === "string" ? value : undefined;
}

/** @type {(source: string, line: number) => YonRecord} */
function readRecord(source, line) {
  const head = HEAD.exec(source) ??
    fail(quote(source.slice(0, 20)), "@TAG, a comment or a blank line");
  const tag = head[1] ?? head[2] ?? "";
  if (!TAGS.has(tag)) fail(`@${tag}`, "a tag of the exec profile");

  let at = head[0].length;
  /** @type {(sticky: RegExp, expected: string) => RegExpExecArray} */
  const take = (sticky, expected) => {
    sticky.lastIndex = at;
    const match = sticky.exec(source) ??
      fail(at < source.length ? quote(source.slice(at, at + 40)) : "the end of the line", expected);
    at = sticky.lastIndex;
    return match;
  };

  /** @type {() => List} */
  const takeList = () => {
    const items = [];
    /** @type {List["form"] | undefined} */
    let form;
    while (source[at] !== "]") {
      const { 1: typed, 2: type, 3: untyped, 4: from, 5: value = "" } = take(ITEM, AN_ITEM);
      const key = from ? unescaped(from) : typed ?? untyped;
      const own = from ? "pairs" : key === undefined ? "plain" : "fields";
      form ??= own;
      if (own !== form) fail(quote(key ?? value), ONE_FORM);
      items.push({ key: key ?? "", type, value: unescaped(value) });
    }
    take(LIST_END, "| after a list");
    if (form && form !== "plain") return { form, items };
    return { form: "plain", items: items.map(({ value }) => value) };
  };

  /** @type {Map<string, Field>} */
  const fields = new Map();
  while (at < source.length) {
    const { 1: typed, 2: type, 3: untyped = "", 4: value } = take(FIELD, A_FIELD);
    const key = typed ?? untyped;
    if (fields.has(key)) fail(`${key} twice`, "each key once");
    fields.set(key, { key, type, value: value ? unescaped(value) : takeList() });
  }
  return { line, tag, fields };
}

/** @type {(bareOrQuoted: string) => string} */
function unescaped(value) {
  const inner = value.startsWith('"') ? value.slice(1, -1) : value;
  return inner.includes("\\") ? inner.replace(/\\./g, (one) => JSON.parse(`"${one}"`)) : inner;
}

/** @type {(record: YonRecord, isFirst: boolean, ridsSoFar: Set<string>) => void} */
function checkPlace(record, first, rids) {
  const { tag } = record;
  if (first !== (tag === "DOC")) fail(`@${tag}`, "one @DOC, before all else");
  if (tag === "END") fail("@END", "a @BEGIN before it");
  if (tag === "DOC") {
    const version = textOf(record, "ver") ?? "";
    if (version !== "2.0" && version !== "1.5") fail(`ver=${quote(version)}`, "ver=2.0");
    if (!textOf(record, "id")) fail("no id", "an id in @DOC");
  }
  const rid = textOf(record, "rid");
  if (rid && rids.has(rid)) fail(`rid ${quote(rid)} twice`, "each rid once");
  if (rid) rids.add(rid);
}

/**
 * The index of the line after a block, whose body is raw text. Readers differ on an `@END` whose
 * boundary is not the block's, so the first one must be the real one.
 * @type {(begin: YonRecord, lines: string[], bodyStart: number) => number}
 */
function afterBlock(begin, lines, at) {
  for (; at < lines.length; at++) {
    const source = lines[at]?.trim() ?? "";
    if (!source.startsWith("@END")) continue;
    if (textOf(readRecord(source, at + 1), "boundary") === textOf(begin, "boundary")) return at + 1;
    fail(`another boundary on line ${at + 1}`, "the block's own @END");
  }
  fail("a block that never ends", "@END");
}
