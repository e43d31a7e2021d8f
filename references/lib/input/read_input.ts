/** What comes from outside: files, standard input, and parsed data of no known shape. */
import { Buffer, isUtf8 } from "node:buffer";
import { RecapError } from "../base/errors.ts";

const MEBIBYTE = 1024 * 1024;

/** In MiB, the most that is read of the larger kinds of input, and of any other. */
const LIMITS: Readonly<Record<string, number>> = { recap: 64, overlay: 64, graph: 256 };
const USUAL_LIMIT = 16;

/** The bytes of a file, or of standard input for `-`. */
export function readBytes(source: string, kind: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  const chunk = new Uint8Array(64 * 1024);
  const limit = LIMITS[kind] ?? USUAL_LIMIT;
  let room = limit * MEBIBYTE;
  try {
    if (source === "-" && Deno.stdin.isTerminal()) throw new Error("nothing is piped in");
    using file = source === "-" ? undefined : Deno.openSync(source);
    for (let size; (size = (file ?? Deno.stdin).readSync(chunk)); room -= size) {
      if (size > room) throw new Error(`it is over the limit of ${limit} MiB`);
      chunks.push(chunk.slice(0, size));
    }
  } catch (error) {
    throw unreadable(source, kind, reasonOf(error));
  }
  return Buffer.concat(chunks);
}

/** The UTF-8 text of a file or of standard input, less any byte order mark. */
export function readText(source: string, kind: string): string {
  const bytes = readBytes(source, kind);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  throw unreadable(source, kind, "it is not UTF-8; save it as UTF-8");
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RecapError(`${file} is damaged, or not JSON: ${reasonOf(error)}`);
  }
}

function unreadable(source: string, kind: string, reason: string): RecapError {
  const name = source === "-" ? "standard input" : source;
  return new RecapError(`cannot read the ${kind} from ${name}: ${reason}`);
}

/** An error's message, less the system's error number and the call that it came from. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/ \(os error.*/s, "");
}

/** `node:fs` has one too, and would slow every run by some milliseconds. */
export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory ?? false;
}

/** There is nothing for what is not there. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return undefined;
  }
}

export function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null ? value as Record<string, unknown> : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
