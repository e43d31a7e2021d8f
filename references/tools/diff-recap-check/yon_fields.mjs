/**
 * Reads the fields of one YON record. Where the official parser guesses (a bare value that ends
 * early, a list in a list, an unknown escape), this one stops: a guess is where readers differ.
 */
import { quote } from "./fault.mjs";

/**
 * @typedef {{ key: string, type?: string, value: string }} Scalar
 * @typedef {{ form: "fields", items: Scalar[] }
 *   | { form: "pairs", items: Scalar[] }
 *   | { form: "plain", items: string[] }} List
 * @typedef {Scalar & { form: List["form"] }} Item
 * @typedef {{ key: string, type?: string, value: string | List }} Field
 */

const BARE = /[\w./:@+#-]+/y;
const UNESCAPED = /[^"\\]*/y;
const EQUALS = /[ \t]*=[ \t]*/y;
const ARROW = /[ \t]*->[ \t]*/y;
const BETWEEN_FIELDS = /[ \t|]+/y;
const BETWEEN_ITEMS = /[ \t,]+/y;
const TYPES = new Set(["str", "int", "float", "bool", "ts", "bytes", "ref", "stream", "vector"]);
const ESCAPES = new Map([['"', '"'], ["\\", "\\"], ["n", "\n"], ["t", "\t"]]);

export class YonSyntaxError extends Error {
  /**
   * @param {string} found
   * @param {string} expected
   */
  constructor(found, expected) {
    super(`found ${found}, expected ${expected}`);
    this.found = found;
    this.expected = expected;
  }
}

/**
 * @param {string} text A record, less its tag.
 * @returns {Map<string, Field>}
 * @throws {YonSyntaxError}
 */
export function readFields(text) {
  const cursor = new Cursor(text);
  /** @type {Map<string, Field>} */
  const fields = new Map();
  for (cursor.skip(BETWEEN_FIELDS); !cursor.atEnd();) {
    const { key, type } = typedKey(cursor.bare("a key"));
    if (!cursor.skip(EQUALS)) cursor.fail(`= after ${key}`);
    const value = cursor.take("[") ? readList(cursor) : cursor.scalar();
    if (fields.has(key)) throw new YonSyntaxError(`${key} twice`, "each key once");
    fields.set(key, { key, type, value });
    if (!cursor.skip(BETWEEN_FIELDS) && !cursor.atEnd()) cursor.fail("| or quotes round the value");
  }
  return fields;
}

/**
 * @param {Cursor} cursor Just past the opening bracket.
 * @returns {List}
 */
function readList(cursor) {
  /** @type {Item[]} */
  const items = [];
  for (cursor.skip(BETWEEN_ITEMS); !cursor.take("]");) {
    const item = readItem(cursor);
    if (item.form !== (items[0] ?? item).form) {
      throw new YonSyntaxError(
        quote(item.key),
        "list items of one form; quote a value with spaces",
      );
    }
    items.push(item);
    if (!cursor.skip(BETWEEN_ITEMS) && !cursor.sees("]")) {
      cursor.fail(", or ] or quotes round the value");
    }
  }
  const { form = "plain" } = items[0] ?? {};
  return form === "plain" ? { form, items: items.map((item) => item.key) } : { form, items };
}

/**
 * @param {Cursor} cursor
 * @returns {Item}
 */
function readItem(cursor) {
  if (cursor.sees('"')) {
    const key = cursor.quoted();
    const isPair = cursor.skip(ARROW);
    return {
      form: isPair ? "pairs" : "plain",
      key,
      type: undefined,
      value: isPair ? cursor.quoted() : "",
    };
  }
  const word = cursor.bare("a list item or ]");
  if (!cursor.skip(EQUALS)) return { form: "plain", key: word, type: undefined, value: "" };
  const { key, type } = typedKey(word);
  return { form: "fields", key, type, value: cursor.scalar() };
}

/**
 * @param {string} word
 * @returns {{ key: string, type?: string }}
 */
function typedKey(word) {
  const colon = word.indexOf(":");
  const type = colon < 0 ? "" : word.slice(colon + 1);
  return TYPES.has(type) ? { key: word.slice(0, colon), type } : { key: word };
}

class Cursor {
  #at = 0;
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  /** @returns {boolean} */
  atEnd() {
    return this.#at >= this.#text.length;
  }

  /**
   * @param {string} token One character.
   * @returns {boolean}
   */
  sees(token) {
    return this.#text[this.#at] === token;
  }

  /**
   * @param {string} token One character.
   * @returns {boolean} Whether it was there.
   */
  take(token) {
    if (!this.sees(token)) return false;
    this.#at++;
    return true;
  }

  /**
   * @param {RegExp} sticky
   * @returns {boolean} Whether it was there.
   */
  skip(sticky) {
    sticky.lastIndex = this.#at;
    if (!sticky.test(this.#text)) return false;
    this.#at = sticky.lastIndex;
    return true;
  }

  /** @returns {string} */
  scalar() {
    return this.sees('"') ? this.quoted() : this.bare("a bare or quoted value");
  }

  /**
   * @param {string} expected
   * @returns {string}
   */
  bare(expected) {
    return this.#match(BARE) || this.fail(expected);
  }

  /** @returns {string} */
  quoted() {
    if (!this.take('"')) this.fail("a quoted value");
    let value = this.#match(UNESCAPED);
    while (!this.take('"')) {
      if (this.atEnd()) this.fail("a closing quote");
      value += ESCAPES.get(this.#text.charAt(this.#at + 1)) ??
        this.fail(String.raw`one of the escapes \" \\ \n \t`);
      this.#at += 2;
      value += this.#match(UNESCAPED);
    }
    return value;
  }

  /**
   * @param {string} expected
   * @returns {never}
   */
  fail(expected) {
    const ahead = this.#text.slice(this.#at, this.#at + 20);
    throw new YonSyntaxError(ahead ? quote(ahead) : "the end of the line", expected);
  }

  /**
   * @param {RegExp} sticky
   * @returns {string}
   */
  #match(sticky) {
    const start = this.#at;
    this.skip(sticky);
    return this.#text.slice(start, this.#at);
  }
}
