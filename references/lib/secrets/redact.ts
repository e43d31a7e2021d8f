/** The one way from a file's content to any output. A pasted recap outlives a purged key. */
import { countBelow } from "../base/collections.ts";
import { dialectOf } from "../base/paths.ts";
import { readNames } from "./named_values.ts";
import { secretsByFile, spelledSecrets } from "./spellings.ts";
import { madeUpWords, type Secret } from "./values.ts";

declare const isRedacted: unique symbol;

/** Cutting redacted text can bring no secret back, so its parts are redacted too. */
interface Cuttable {
  readonly [isRedacted]: true;
  trim(): Redacted;
  slice(start?: number, end?: number): Redacted;
  split(separator: RegExp): Redacted[];
  match(pattern: RegExp): Redacted[] | null;
  replace(pattern: RegExp, own: "" | " " | "$1" | "$1 "): Redacted;
}

/** A repository's text with its secrets hidden. Facts, labels and the brief take no other. */
export type Redacted = Cuttable & string;

export const HIDDEN = "***";
export const NOTHING = "" as Redacted;

/**
 * Hides the secrets in a text, and keeps their names and every line's number. Give it a whole file
 * or a whole name, and cut afterwards: half a key no longer looks like one.
 *
 * ```ts
 * assert.equal(redact('login(password="hunter2", tries=3)', "a.py"), 'login(password="***", tries=3)');
 * ```
 *
 * @param path The file whose text this is. A name or a sentence has none.
 */
export function redact(text: string, path = ""): Redacted {
  return withHidden(text, secretsIn(text, path)) as Redacted;
}

/** Where a text's secrets stand, in order. They may overlap. */
export function secretsIn(text: string, path: string): Secret[] {
  const dialect = dialectOf(path);
  const { secrets, near } = readNames(text, dialect);
  const starts = near.map(({ start }) => start);
  const isAfterLogin = (at: number): boolean => at < (near[countBelow(starts, at) - 1]?.end ?? 0);
  return [
    ...secrets,
    ...secretsByFile(text, path, dialect),
    ...spelledSecrets(text),
    ...madeUpWords(text, dialect, isAfterLogin),
  ].sort((a, b) => a.start - b.start);
}

export function withHidden(text: string, secrets: readonly Secret[]): string {
  let [shown, at] = ["", 0];
  for (const { start, end } of secrets) {
    if (start >= at) shown += text.slice(at, start) + blanked(text.slice(start, end));
    else if (end > at) shown += blanked(text.slice(at, end)).replace(/^.*/, "");
    at = Math.max(at, end);
  }
  return shown + text.slice(at);
}

export function joined(parts: readonly Redacted[], separator: "" | " " | "." = ""): Redacted {
  return parts.join(separator) as Redacted;
}

/** For tidying that a cut cannot do. It must add no other text of the repository's. */
export function reshaped(text: Redacted, reshape: (text: string) => string): Redacted {
  return reshape(text) as Redacted;
}

function blanked(secret: string): string {
  return secret.replace(/\S[^\r\n]*/g, HIDDEN);
}

declare const isGitPath: unique symbol;

/** A path that git supplies, and no file's content does. */
export type GitPath = string & { readonly [isGitPath]: true };

/** Keeps raw text out of facts: any string that is not redacted, a path or our own is `never`. */
export type Quotable<T> = T extends Redacted | GitPath ? T
  : string extends T ? never
  : T extends object ? { readonly [Key in keyof T]: Quotable<T[Key]> }
  : T;
