/**
 * Preloaded into a run, to report the peak memory of Deno alone, without its gits. Linux only:
 * `getrusage` would report the peak of the benchmark that forked it.
 */
addEventListener("unload", () => {
  console.error("peak", Deno.readTextFileSync("/proc/self/status").match(/VmHWM:\s*(\d+)/)[1]);
});
