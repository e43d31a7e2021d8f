/** The gate's inputs, from files or from standard input. */
import { Buffer, isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import process from "node:process";
import { checkRecord } from "./check.mjs";
import { fault } from "./fault.mjs";

/** @import { Captures } from "./check.mjs" */
/** @import { Result } from "./report.mjs" */

/** A record of a million files is about 200 MiB. */
const LIMIT_MIB = 256;

/**
 * @param {string} file A path, or `-` for standard input.
 * @returns {Promise<Uint8Array>}
 */
export async function readInput(file) {
  const chunks = [];
  let size = 0;
  try {
    if (file === "-" && process.stdin.isTTY) throw new Error("nothing is piped in");
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > LIMIT_MIB * 2 ** 20) throw new Error(`it is over the limit of ${LIMIT_MIB} MiB`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw new Error(`cannot read ${file}: ${error instanceof Error ? error.message : error}`);
  }
  return Buffer.concat(chunks);
}

/**
 * @param {string} file
 * @param {Captures} captures
 * @returns {Promise<Result>}
 */
export async function checkFile(file, captures) {
  const bytes = await readInput(file);
  if (!isUtf8(bytes)) {
    const faults = [fault("syntax", { line: 1 }, "the file", "another encoding", "UTF-8")];
    return { file, faults, evidence: [] };
  }
  const { faults, evidence } = checkRecord(new TextDecoder().decode(bytes), captures);
  return { file, faults, evidence };
}
