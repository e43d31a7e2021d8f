/** Preloaded into a run, to report the peak memory of Deno alone, without its gits. */
import process from "node:process";

addEventListener("unload", () => console.error(`peak ${process.resourceUsage().maxRSS} kB`));
