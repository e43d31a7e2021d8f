import { Buffer } from "node:buffer";
import type { FilePair } from "../git/file_pairs.ts";

const LONGEST_LINE = 240;

/** A file's hunks, each as its header and its lines. */
export interface Patch {
  readonly hunks: readonly (readonly string[])[];
  /** Whether these are all of them. */
  readonly whole: boolean;
}

/** The first `most` characters of each file's hunks, by path, with long lines cut. */
export async function clippedPatches(
  pairs: readonly FilePair[],
  most: number,
): Promise<Map<string, Patch>> {
  return new Map(
    await Promise.all(pairs.map(async ({ change, patch }) => {
      const { hunks, whole } = await patch();
      let room = most;
      const kept = hunks
        .map(({ header, lines }) =>
          room < 0
            ? []
            : [header, ...lines].map(clipped).filter((line) => (room -= line.length) >= 0)
        )
        .filter((lines) => lines.length > 0);
      return [change.path, { hunks: kept, whole: whole && room >= 0 }] as const;
    })),
  );
}

function clipped(line: string): string {
  const bytes = Buffer.from(line.slice(0, LONGEST_LINE + 1));
  return bytes.length > LONGEST_LINE ? `${bytes.toString("utf8", 0, LONGEST_LINE)}…` : line;
}
