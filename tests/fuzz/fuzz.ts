/**
 * Feeds damaged inputs to the readers, and looks for a crash or for time that grows faster than the
 * input. It exits with 1 if it finds either.
 * Usage: deno task fuzz [SECONDS for each target] [SEED] [TARGET…]
 */
import process from "node:process";
import { mutate, pick, setSeed, stretcher } from "./mutations.ts";
import { TARGETS } from "./targets.ts";

const [seconds = 20, seed = 1, ...names] = Deno.args;

/** Each is four times the last, so that a runaway pattern is caught while it still ends. */
const LENGTHS = [24, 96, 384, 1536, 6144, 24_576, 98_304];
/** Four times the input takes a square's reader sixteen times as long. Less than this is noise. */
const SUSPECT = { growth: 9, milliseconds: 400 };

let found = 0;

function report(name, what, input) {
  const path = Deno.makeTempFileSync({ prefix: `diff-recap-fuzz-${name}-` });
  Deno.writeTextFileSync(path, input);
  console.log(`FOUND in ${name}, with the input in ${path}: ${what}`);
  found++;
}

/** The processor's time, which other work on the machine does not add to. */
async function timeOf(name, reader, input) {
  const started = process.cpuUsage();
  try {
    await reader(input);
  } catch (error) {
    report(name, error.stack, input);
    return NaN;
  }
  return process.cpuUsage(started).user / 1000;
}

async function stretch(name, reader, stretched) {
  let last = Infinity;
  for (const length of LENGTHS) {
    const input = stretched(length);
    const time = await timeOf(name, reader, input);
    if (Number.isNaN(time)) return;
    // A second try rules out a pause to load a parser or to collect garbage.
    const isSlow = (own) => own > SUSPECT.milliseconds && own > SUSPECT.growth * last;
    if (isSlow(time) && isSlow(await timeOf(name, reader, input))) {
      return report(
        name,
        `${Math.round(time)} ms, and ${Math.round(last)} at a quarter of the length`,
        input,
      );
    }
    last = time;
  }
}

for (const name of names.length > 0 ? names : Object.keys(TARGETS)) {
  const [inputs, reader] = TARGETS[name];
  const tries = { mutated: 0, stretched: 0 };
  setSeed(Number(seed));
  for (const end = Date.now() + 300 * seconds; Date.now() < end; tries.mutated++) {
    await timeOf(name, reader, mutate(pick(inputs), inputs));
  }
  for (const end = Date.now() + 700 * seconds; Date.now() < end; tries.stretched++) {
    await stretch(name, reader, stretcher(pick(inputs)));
  }
  console.log(`${name}: ${tries.mutated} inputs mutated, and ${tries.stretched} stretched`);
}
Deno.exit(found > 0 ? 1 : 0);
