/**
 * A file name has three forms.
 *
 * - Raw: git's bytes, one to a character. Names need not be UTF-8.
 * - Stored: the name as text, or git's C-quoted form where text could not hold it. Rows, the JSON
 *   and labels use this one.
 * - Shown: quoted as well where the name would disturb a face or could be misread in one. See
 *   `text.ts`.
 */
import { Buffer, isUtf8 } from "node:buffer";

const LETTERS = 'abtnvfr"\\';
const ESCAPED = '\x07\b\t\n\v\f\r"\\';

const PLAIN_ASCII = /^(?!")[ -~]*$/;
const UNSTORABLE = /^"|[^\P{Cc}\t\n]/u;

export const encode = (text: string): string => Buffer.from(text).toString("latin1");
export const decode = (raw: string): string => Buffer.from(raw, "latin1").toString();

export function escapeByte(byte: string): string {
  const letter = LETTERS[ESCAPED.indexOf(byte)];
  return `\\${letter ?? byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
}

/** A raw name as git prints it by default: quoted unless it is plain ASCII. */
export function gitQuoted(raw: string): string {
  const escaped = raw.replace(/[^ -~]|["\\]/g, escapeByte);
  return escaped === raw ? raw : `"${escaped}"`;
}

/**
 * Raw to stored.
 *
 * ```ts
 * assert.equal(storedPath("b\xc3\xa4r"), "bär");
 * assert.equal(storedPath("b\xe4r"), '"b\\344r"');
 * ```
 */
export function storedPath(raw: string): string {
  if (PLAIN_ASCII.test(raw)) return raw;
  const text = decode(raw);
  return isUtf8(Buffer.from(raw, "latin1")) && !UNSTORABLE.test(text) ? text : gitQuoted(raw);
}

/** Stored or shown to raw. */
export function rawPath(path: string): string {
  if (PLAIN_ASCII.test(path)) return path;
  if (!path.startsWith('"')) return encode(path);
  return encode(path.slice(1, -1)).replace(
    /\\(?:([0-3][0-7]{2})|(.))/g,
    (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(parseInt(octal, 8)) : ESCAPED[LETTERS.indexOf(letter)] ?? letter,
  );
}

/** Shown to stored. */
export function storedFromShown(shown: string): string {
  return storedPath(rawPath(shown));
}

/** A stored path without its quotes: good for judging a name, not for showing it. */
export function plainPath(path: string): string {
  return path.startsWith('"') ? decode(rawPath(path)) : path;
}

/** The last segment. */
export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `lib/body_proxy.rb` is named for `BodyProxy` and `Rack::BodyProxy.close`, and not for `Rack`. */
export function isNamedFor(path: string, name: string): boolean {
  const letters = (own: string): string => own.replace(/^(?:\w*::)+|[-_]/g, "").toLowerCase();
  return letters(fileName(path).replace(/\.\w+$/, "")) === letters(name.replace(/\..*/, ""));
}

/** Everything before the last segment, with its slash; empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The folders above a file, or a folder and those above it, nearest first. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder; (folder = folders.at(-1));) folders.push(folderOf(folder.slice(0, -1)));
  return folders;
}

/** The deepest folder that holds every path; empty at the top, and for names that need quotes. */
export function commonFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? "");
  for (const path of paths) {
    while (!path.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  }
  return folder.startsWith('"') ? "" : folder;
}

/** A change's path, after its old one if it is a rename. */
export function pathsOf({ path, oldPath }: { path: string; oldPath?: string }): string[] {
  return oldPath ? [oldPath, path] : [path];
}

/** In `code` a bare word is a name, in `data` it is a value, and in `prose` it may be either. */
export type Dialect = "code" | "data" | "prose";

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|groovy|gradle|swift|dart|[ch](?:pp|xx)?|cc|hh|mm?|cs|fs|vb|rb|rake|php|exs?|erl|hs|lua|p[lm]|r|jl|zig|nim|clj|sol|proto|graphql|prisma|sqm?|sql|tf|hcl|nix|bzl|s?css|less)$/i;
const PROSE = /^$|\.(?:mdx?|markdown|rst|adoc|txt|po|html?|erb|blade\.php|twig|hbs|j2)$/i;

export function dialectOf(path: string): Dialect {
  return PROSE.test(path) ? "prose" : CODE.test(path) ? "code" : "data";
}
