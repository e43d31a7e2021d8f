import { loadShard } from "../support/shards.ts";

await loadShard(import.meta.url);
