import { exec, MOD, ROOT } from "../support/cli.ts";

const DENO = Deno.execPath();

export const product = (...args) => [DENO, "run", "-A", MOD, ...args];
export const FLOOR = [DENO, "run", "-A", `${ROOT}tests/bench/floor.ts`];

async function run([program, ...args], cwd) {
  const started = performance.now();
  const { success, stderr } = await new Deno.Command(program, { args, cwd, stdout: "null" })
    .output();
  if (!success) throw new Error(`${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
  return performance.now() - started;
}

/** The median time of each `[command, cwd]`. They take turns, so that a busy moment hits them all. */
export async function medians(rounds, ...runs) {
  const times = runs.map(() => []);
  // The first round warms the caches.
  for (let round = 0; round <= rounds; round++) {
    for (const [at, [command, cwd]] of runs.entries()) times[at].push(await run(command, cwd));
  }
  return times.map((own) => own.slice(1).sort((a, b) => a - b)[rounds >> 1]);
}

export async function peakMegabytes(cwd, ...args) {
  const preload = `${ROOT}tests/bench/peak_memory.ts`;
  const { code, stderr } = await exec(DENO, ["run", "-A", "--preload", preload, MOD, ...args], {
    cwd,
  });
  if (code !== 0) throw new Error(stderr);
  return stderr.match(/peak (\d+)/)[1] / 1000;
}
