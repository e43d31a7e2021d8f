/** Reads a YON 2.0 document under the `exec` profile: its lines, its blocks and its header. */
import { fault, quote } from "./fault.mjs";
import { readFields, YonSyntaxError } from "./yon_fields.mjs";

/** @import { Fault } from "./fault.mjs" */
/** @import { Field } from "./yon_fields.mjs" */

/** @typedef {{ line: number, tag: string, fields: Map<string, Field> }} YonRecord */

const TAGS = new Set(
  `DOC SEC META DEF NOTE STAMP REDACTION CONSENT IDENTITY LOCATION BEGIN END INTENT SCOPE RULE
  SCHEMA CFG MAP CHECK STEP CATCH RETRY ERROR INPUT OUTPUT YIELD REF PATCH VOID TURN ACK SESSION
  CHECKPOINT RECOVER`.split(/\s+/),
);

const CONTINUATION = /^[ \t]\s*\|/;
/** YON ends a line at LF alone. An editor or another reader may end one at these. */
const OTHER_LINE_BREAK = /[\r\v\f\x85\u2028\u2029]/;

/**
 * Hands each record to `visit` as it is read, so that a large document is never held twice.
 *
 * @param {string} text
 * @param {(record: YonRecord) => void} visit
 * @returns {Fault[]} What is wrong with the document as YON. A line with a fault is not visited.
 */
export function readYon(text, visit) {
  /** @type {Fault[]} */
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
      if (lineBreak) throw new YonSyntaxError(quote(lineBreak), "lines that end in LF or CRLF");
      if (!isRecord) continue;
      const record = readRecord(source, line);
      checkPlace(record, first, rids);
      if (record.tag === "BEGIN") at = afterBlock(record, lines, at);
      visit(record);
    } catch (error) {
      if (!(error instanceof YonSyntaxError)) throw error;
      faults.push(fault("syntax", { line }, "YON", error.found, error.expected));
    }
    first = false;
  }
  if (first) faults.push(fault("syntax", { line: 1 }, "YON", "no record", "@DOC first"));
  return faults;
}

/**
 * @param {YonRecord} record
 * @param {string} key
 * @returns {string | undefined} The field's value, unless it is absent or a list.
 */
export function textOf({ fields }, key) {
  const value = fields.get(key)?.value;
  return typeof value === "string" ? value : undefined;
}

/**
 * @param {string} source
 * @param {number} line
 * @returns {YonRecord}
 */
function readRecord(source, line) {
  // A block's tag is followed by its type, as in `@BEGIN TEXT | id=a`.
  const { 0: head, 1: tag = "" } = /^@(BEGIN|END)(?:[ \t]+\w+)?(?=[ \t]*(?:\||$))/.exec(source) ??
    /^@([A-Z\d_]+)(?=[ \t]|$)/.exec(source) ?? [];
  if (!head) {
    throw new YonSyntaxError(quote(source.slice(0, 20)), "@TAG, a comment or a blank line");
  }
  if (!TAGS.has(tag)) throw new YonSyntaxError(`@${tag}`, "a tag of the exec profile");
  return { line, tag, fields: readFields(source.slice(head.length)) };
}

/**
 * @param {YonRecord} record
 * @param {boolean} first
 * @param {Set<string>} rids Those seen so far; the record's own is added.
 * @returns {void}
 */
function checkPlace(record, first, rids) {
  const { tag } = record;
  if (first !== (tag === "DOC")) throw new YonSyntaxError(`@${tag}`, "one @DOC, before all else");
  if (tag === "END") throw new YonSyntaxError("@END", "a @BEGIN before it");
  if (tag === "DOC") {
    const version = textOf(record, "ver") ?? "";
    if (version !== "2.0" && version !== "1.5") {
      throw new YonSyntaxError(`ver=${quote(version)}`, "ver=2.0");
    }
    if (!textOf(record, "id")) throw new YonSyntaxError("no id", "an id in @DOC");
  }
  const rid = textOf(record, "rid");
  if (!rid) return;
  if (rids.has(rid)) throw new YonSyntaxError(`rid ${quote(rid)} twice`, "each rid once");
  rids.add(rid);
}

/**
 * A block's body is raw text. Readers differ on an `@END` whose boundary is not the block's, so
 * the first one must be the real one.
 *
 * @param {YonRecord} begin
 * @param {string[]} lines
 * @param {number} at The index of the body's first line.
 * @returns {number} The index of the line after the block.
 */
function afterBlock(begin, lines, at) {
  for (; at < lines.length; at++) {
    const source = lines[at]?.trim() ?? "";
    if (!source.startsWith("@END")) continue;
    const end = readRecord(source, at + 1);
    if (textOf(end, "boundary") === textOf(begin, "boundary")) return at + 1;
    throw new YonSyntaxError(`another boundary on line ${at + 1}`, "the block's own @END");
  }
  throw new YonSyntaxError("a block that never ends", "@END");
}
