/** Files and standard input: whether they are there, and their whole content. */
import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";

const MEBIBYTE = 1024 * 1024;

/** What may be read whole, and its limit in MiB. */
const LIMITS = {
  labels: 16,
  description: 16,
  recap: 64,
  graph: 256,
  overlay: 64,
  rows: 16,
  roster: 16,
  notes: 16,
  event: 16,
} as const;

type InputKind = keyof typeof LIMITS;

/** The bytes of a file, or of standard input for `-`. */
export async function readBytes(source: string, kind: InputKind): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let room = LIMITS[kind] * MEBIBYTE;
  try {
    if (source === "-" && Deno.stdin.isTerminal()) throw new Error("nothing is piped in");
    for await (const chunk of (source === "-" ? Deno.stdin : await Deno.open(source)).readable) {
      room -= chunk.length;
      if (room < 0) throw overLimit(kind);
      chunks.push(chunk);
    }
  } catch (error) {
    throw unreadable(source, kind, reasonOf(error));
  }
  return Buffer.concat(chunks);
}

/** The UTF-8 text of a file or of standard input, less any byte order mark. */
export async function readText(source: string, kind: InputKind): Promise<string> {
  return decode(await readBytes(source, kind), source, kind);
}

export function readTextSync(file: string, kind: InputKind): string {
  let bytes;
  try {
    if (Deno.statSync(file).size > LIMITS[kind] * MEBIBYTE) throw overLimit(kind);
    bytes = Deno.readFileSync(file);
  } catch (error) {
    throw unreadable(file, kind, reasonOf(error));
  }
  return decode(bytes, file, kind);
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RecapError(`${file} is damaged, or not JSON: ${reasonOf(error)}`);
  }
}

function decode(bytes: Uint8Array, source: string, kind: InputKind): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw unreadable(source, kind, "it is not UTF-8; save it as UTF-8");
  }
}

function overLimit(kind: InputKind): Error {
  return new Error(`it is over the limit of ${LIMITS[kind]} MiB`);
}

function unreadable(source: string, kind: InputKind, reason: string): RecapError {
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

/** Zero for what is not there. */
export function modifiedAt(path: string): number {
  return statOf(path)?.mtime?.getTime() ?? 0;
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return undefined;
  }
}
