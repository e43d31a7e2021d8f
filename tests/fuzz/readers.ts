/** Mutates real inputs and feeds them to the readers. Usage: deno task fuzz [INPUTS] [SEED] */
import { Buffer } from "node:buffer";
import { claimsIn } from "../../references/lib/pasted/claims.ts";
import { checkRecord } from "../../references/tools/diff-recap-check/check.mjs";
import { read, ROOT } from "../support/cli.ts";

const [total = 1_000_000, seed = 1] = Deno.args.map(Number);
/** No reader should come near this on a few kilobytes; a runaway pattern passes it at once. */
const HANG_MS = 1000;

let state = seed;
const below = (limit) => (state = state * 48271 % 2147483647) % limit;
const pick = (items) => items[below(items.length)];

const corpus = (folders, ending) =>
  folders.flatMap((folder) =>
    [...Deno.readDirSync(ROOT + folder)]
      .filter(({ name }) => ending.test(name))
      .map(({ name }) => read(`${folder}/${name}`))
  );
const CASES = ["honest", "lying"].map((name) => `tests/gate/cases/${name}`);
const records = corpus([...CASES, "tests/gate/yon_cases", "tests/stored"], /\.yon$/);
const captures = corpus(CASES, /\.(numstat|name-status)$/)
  .flatMap((text) => [text, text.replaceAll("\n", "\0")]);
const pastes = corpus(["tests/stored"], /\.(md|txt|yon)$/);

const TOKENS = [
  ...'"\\[](){}|=,:#@`<>+-−→…◆Σ/ \t\r\n\0\ufeff9',
  ...[
    " => ",
    "->",
    "```",
    "<!--",
    "-->",
    "@BEGIN T",
    "@END T",
    "\\377",
    " files",
    "/{",
    "}/",
    "  ",
  ],
];

function mutate(text, others) {
  for (let edits = 1 + below(4); edits > 0; edits--) {
    const [at, donor] = [below(text.length + 1), pick(others)];
    const from = below(donor.length + 1);
    const insert = pick([
      () => "",
      () => pick(TOKENS),
      () => String.fromCharCode(below(0x3000)),
      () => donor.slice(from, from + below(80)),
      () => (pick(TOKENS) + pick(TOKENS)).repeat(below(20) === 0 ? below(1500) : below(5)),
    ])();
    text = text.slice(0, at) + insert + text.slice(at + pick([0, 0, 1, below(40)]));
  }
  return text;
}

const NO_CHANGE = { changes: [], evidence: new Uint8Array() };
const TARGETS = [
  [records, (text) => checkRecord(text, { numstat: Buffer.from(pick(captures)) })],
  [
    captures,
    (text) =>
      checkRecord(pick(records), {
        "numstat": Buffer.from(text),
        "name-status": Buffer.from(text),
      }),
  ],
  [pastes, (text) => claimsIn(text).map((claim) => claim.faultsAgainst(NO_CHANGE))],
];

let slowest = 0;
for (let count = 0; count < total; count++) {
  const [inputs, reader] = TARGETS[count % TARGETS.length];
  const input = mutate(pick(inputs), inputs);
  const started = performance.now();
  try {
    reader(input);
    slowest = Math.max(slowest, performance.now() - started);
    if (slowest > HANG_MS) throw new Error(`took ${Math.round(slowest)} ms`);
  } catch (cause) {
    throw new Error(`input ${count} of seed ${seed}: ${JSON.stringify(input)}`, { cause });
  }
}
console.log(`${total} inputs, no crash or hang; the slowest took ${Math.round(slowest)} ms`);
