/** Hidden once, hidden everywhere: a value that is a secret in one place of a change is one in all. */
import { type Both, SIDES } from "../base/collections.ts";
import { HIDDEN, redact, secretsIn, withHidden } from "./redact.ts";
import type { Secret } from "./values.ts";

/**
 * Hides the secrets that one change is known to hold, wherever a text has them, even cut short as
 * `hunter2-ab…`. Nothing else is altered, so a file's own text needs `redact` first.
 */
export type HideKnown = <Text extends string>(text: Text) => Text;

/** A changed file, as far as it was read. */
interface SearchedFile {
  readonly path: string;
  readonly texts: Partial<Both<string>>;
  readonly blocks?: readonly Both<{ readonly lines: readonly string[] }>[];
}

/** In characters. Files are searched whole up to here, and the rest in their changed lines. */
const MOST_READ_WHOLE = 500_000;
/** A value that is shorter, or has no digit, may be an ordinary word somewhere else. */
const DISTINCT = /^(?=\D*\d).{8,100}$/;
/** In characters, with the `…`. Less of a value than this is not recognised. */
const SHORTEST_CUT = 6;

export function knownSecretsOf(files: readonly SearchedFile[]): HideKnown {
  const find = finderOf([...valuesIn(files)].flatMap(withItsCuts));
  return (text) => withHidden(text, find(text)) as typeof text;
}

/** The keys whose values git supplies. */
const FROM_GIT = /^(?:id|commit|path|oldPath)$/;

/** Plain data with each of its strings hidden. An object that it holds twice stays one object. */
export function hiddenThroughout<Data>(data: Data, hide: HideKnown): Data {
  const copies = new Map<unknown, unknown>();
  const copy = (value: unknown): unknown => {
    if (typeof value === "string") return hide(value);
    if (Array.isArray(value)) return value.map(copy);
    if (value instanceof Map) return new Map(Array.from(value, ([key, own]) => [key, copy(own)]));
    if (value?.constructor !== Object) return value;
    if (!copies.has(value)) {
      const entries = Object.entries(value)
        .map(([key, own]) => [key, FROM_GIT.test(key) ? own : copy(own)]);
      copies.set(value, Object.fromEntries(entries));
    }
    return copies.get(value);
  };
  return copy(data) as Data;
}

function valuesIn(files: readonly SearchedFile[]): Set<string> {
  const values = new Set<string>();
  let room = MOST_READ_WHOLE;
  for (const { path, texts, blocks = [] } of files) {
    for (const side of SIDES) {
      const whole = texts[side] ?? "";
      const fits = whole.length <= room || blocks.length === 0;
      if (fits) room -= whole.length;
      const text = fits ? whole : blocks.flatMap((block) => block[side].lines).join("");
      for (const { start, end } of secretsIn(text, path)) {
        const value = text.slice(start, end);
        // Of `user:password`, the password may stand alone elsewhere.
        for (const own of [value, value.slice(value.indexOf(":") + 1)]) {
          if (DISTINCT.test(own)) values.add(own);
        }
      }
    }
  }
  return values;
}

/** A token is hidden by its own shape before anything is cut, and so needs no cuts. */
function withItsCuts(value: string): string[] {
  const forms = [value];
  if (redact(value) === HIDDEN) return forms;
  for (let kept = SHORTEST_CUT - 1; kept < value.length; kept++) {
    const [head, tail] = [value.slice(0, kept), value.slice(-kept)];
    forms.push(`${head}…`, `${head} …`, `…${tail}`, `… ${tail}`);
  }
  return forms;
}

/** Three of the characters that even the shortest cut has, as a number: a slice of each place is slow. */
function openingAt(text: string, at: number): number {
  return text.charCodeAt(at) << 14 ^ text.charCodeAt(at + 2) << 7 ^
    text.charCodeAt(at + SHORTEST_CUT - 1);
}

/** Looks up each place of a text by its first characters, so that many values cost as few do. */
function finderOf(values: readonly string[]): (text: string) => Secret[] {
  const known = new Set(values);
  const lengths = new Map(Array.from(
    Map.groupBy(known, (value) => openingAt(value, 0)),
    ([opening, same]) => [opening, new Set(same.map(({ length }) => length))],
  ));
  return (text) => {
    const found: Secret[] = [];
    for (let start = 0; known.size > 0 && start < text.length; start++) {
      lengths.get(openingAt(text, start))?.forEach((length) => {
        const end = start + length;
        if (known.has(text.slice(start, end))) found.push({ start, end });
      });
    }
    return found;
  };
}
