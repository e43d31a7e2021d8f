/**
 * Deno gives each file of tests a new worker, in which the parsers load again and all code runs
 * cold. So the whole suite runs as a few shards. Any one file can still be run by itself.
 */
import { readdirSync } from "node:fs";

const TESTS = new URL("../", import.meta.url);

/** Registers the tests of every nth file, for the shard at this address. */
export async function loadShard(address) {
  const shards = readdirSync(new URL(".", address)).sort();
  const own = shards.indexOf(address.split("/").at(-1));
  const files = readdirSync(TESTS, { recursive: true }).filter((path) => path.endsWith("_test.ts"));
  for (const [at, path] of files.sort().entries()) {
    if (at % shards.length === own) await import(new URL(path, TESTS).href);
  }
}
