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
 * @typedef {{ key: string, type?: string, value: string | List }} Field
 */

const BARE = /[\w./:@+#-]+/y;
const UNESCAPED = /[^"\\]*/y;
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
  for (cursor.skip(" \t|"); !cursor.atEnd();) {
    const { key, type } = typedKey(cursor.bare("a key"));
    if (!cursor.takeSpaced("=")) cursor.fail(`= after ${key}`);
    const value = cursor.take("[") ? readList(cursor) : cursor.scalar();
    if (fields.has(key)) throw new YonSyntaxError(`${key} twice`, "each key once");
    fields.set(key, { key, type, value });
    if (!cursor.skip(" \t|") && !cursor.atEnd()) cursor.fail("| or quotes round the value");
  }
  return fields;
}

/**
 * @param {Cursor} cursor Just past the opening bracket.
 * @returns {List}
 */
function readList(cursor) {
  /** @type {Scalar[]} */
  const items = [];
  /** @type {List["form"] | undefined} */
  let form;
  for (cursor.skip(" \t,"); !cursor.take("]");) {
    const [itemForm, item] = readItem(cursor);
    if ((form ??= itemForm) !== itemForm) {
      throw new YonSyntaxError(
        quote(item.key),
        "list items of one form; quote a value with spaces",
      );
    }
    items.push(item);
    if (!cursor.skip(" \t,") && !cursor.sees("]")) cursor.fail(", or ] or quotes round the value");
  }
  return form === "fields" || form === "pairs"
    ? { form, items }
    : { form: "plain", items: items.map((item) => item.key) };
}

/**
 * @param {Cursor} cursor
 * @returns {[List["form"], Scalar]}
 */
function readItem(cursor) {
  if (cursor.sees('"')) {
    const key = cursor.quoted();
    return cursor.takeSpaced("->")
      ? ["pairs", { key, value: cursor.quoted() }]
      : ["plain", { key, value: "" }];
  }
  const word = cursor.bare("a list item or ]");
  if (!cursor.takeSpaced("=")) return ["plain", { key: word, value: "" }];
  const { key, type } = typedKey(word);
  return ["fields", { key, type, value: cursor.scalar() }];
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
   * @param {string} token
   * @returns {boolean}
   */
  sees(token) {
    return this.#text.startsWith(token, this.#at);
  }

  /**
   * @param {string} token
   * @returns {boolean} Whether it was there.
   */
  take(token) {
    if (!this.sees(token)) return false;
    this.#at += token.length;
    return true;
  }

  /**
   * @param {string} token
   * @returns {boolean} Whether it was there, with any spaces round it. If not, nothing is taken.
   */
  takeSpaced(token) {
    const start = this.#at;
    this.skip(" \t");
    const taken = this.take(token);
    if (taken) this.skip(" \t");
    else this.#at = start;
    return taken;
  }

  /**
   * @param {string} characters
   * @returns {boolean} Whether there were any.
   */
  skip(characters) {
    const start = this.#at;
    while (!this.atEnd() && characters.includes(this.#text.charAt(this.#at))) this.#at++;
    return this.#at > start;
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
    const start = sticky.lastIndex = this.#at;
    if (sticky.test(this.#text)) this.#at = sticky.lastIndex;
    return this.#text.slice(start, this.#at);
  }
}
