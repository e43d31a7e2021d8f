#!/usr/bin/env node
/** The value gate's command. It has no dependency, and runs alike on Node 20 and on Deno. */
import { Buffer, isUtf8 } from "node:buffer";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import process from "node:process";
import { parseArgs } from "node:util";
import { checkRecord, EVIDENCE } from "./diff-recap-check/check.mjs";
import { describeFault, fault, printable } from "./diff-recap-check/fault.mjs";

const HELP = `Checks diff-recap/1 records, by themselves and against what git printed.

Usage: diff-recap-check.mjs RECORD... [--numstat FILE] [--name-status FILE] [--json]
       diff-recap-check.mjs

  RECORD              a record, or - for standard input
  --numstat FILE      the output of git diff --numstat -M, with or without -z
  --name-status FILE  the output of git diff --name-status -M, with or without -z
  --json              the verdicts as JSON

With no arguments it tests itself on the records in examples/.
Exit status: 0 accepted; 1 refused; 2 a wrong call, or a file that cannot be opened.`;

const OPTIONS = /** @type {const} */ ({
  "numstat": { type: "string", multiple: true },
  "name-status": { type: "string", multiple: true },
  "json": { type: "boolean" },
  "help": { type: "boolean", short: "h" },
});

/** A record of a million files is about 200 MiB. */
const LIMIT_MIB = 256;

const EXAMPLES = new URL("../../examples/", import.meta.url);
const NOT_UTF8 = fault("syntax", { line: 1 }, "the file", "another encoding", "UTF-8");

/** @type {(args: string[]) => Promise<{ passed: boolean, report: string[] }>} */
async function run(args) {
  if (args.length === 0) return selfTest();
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return { passed: true, report: [HELP] };

  // A call that lost its record must never fall through to the self-test, and pass.
  if (positionals.length === 0) throw new Error("no record is given; see --help");
  const inputs = [positionals, values.numstat, values["name-status"]].flat();
  if (inputs.filter((file) => file === "-").length > 1) {
    throw new Error("only one input can come from standard input; put the others in files");
  }

  /** @type {import("./diff-recap-check/check.mjs").Captures} */
  const captures = {};
  for (const name of EVIDENCE) {
    const [file, ...others] = values[name] ?? [];
    if (others.length > 0) throw new Error(`--${name} is given twice; see --help`);
    if (file !== undefined) captures[name] = await readInput(file);
  }
  const records = [];
  for (const file of positionals) {
    const bytes = await readInput(file);
    const { faults, evidence } = isUtf8(bytes)
      ? checkRecord(new TextDecoder().decode(bytes), captures)
      : { faults: [NOT_UTF8], evidence: [] };
    records.push({ file, accepted: faults.length === 0, evidence, faults });
  }

  const passed = records.every(({ accepted }) => accepted);
  const lines = values.json
    ? JSON.stringify({ accepted: passed, records }, null, 2).split("\n")
    : records.flatMap(({ file, accepted, evidence, faults }) => {
      const basis = evidence.length > 0
        ? `against git's ${evidence.join(" and ")}`
        : "on its own, with no evidence from git";
      const verdict = `${accepted ? "accepted" : "refused"}: ${file} (checked ${basis})`;
      return [verdict, ...faults.map((fault) => `  ${describeFault(fault)}`)];
    });
  return { passed, report: lines.map(printable) };
}

/** @type {(fileOrDash: string) => Promise<Uint8Array>} */
async function readInput(file) {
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
 * The release evidence: the gate accepts the worked record, and can be seen to refuse.
 * @type {() => { passed: boolean, report: string[] }}
 */
function selfTest() {
  const bad = readdirSync(new URL("bad/", EXAMPLES)).filter((name) => name.endsWith(".yon")).sort();
  const lines = ["diff-recap.example.yon", ...bad.map((name) => `bad/${name}`)].map(trial);
  if (bad.length === 0) lines.push("FAIL examples/bad/ holds no record to refuse");
  const failed = lines.filter((line) => line.startsWith("FAIL")).length;
  const summary = `self-test: ${lines.length - failed} passed, ${failed} failed`;
  return { passed: failed === 0, report: [...lines, summary] };
}

/**
 * A bad record names the rule that it breaks, as in `# refused for: totals`. Being refused for
 * some other reason does not count.
 * @type {(name: string) => string}
 */
function trial(name) {
  const text = readFileSync(new URL(name, EXAMPLES), "utf8");
  const numstat = readFileSync(new URL("diff-recap.numstat", EXAMPLES));
  const { faults } = checkRecord(text, { numstat });
  if (!name.startsWith("bad/")) {
    return faults[0]
      ? `FAIL examples/${name} was refused: ${describeFault(faults[0])}`
      : `ok   examples/${name} is accepted against git's numstat`;
  }
  const rule = /^# refused for: (\S+)/m.exec(text)?.[1];
  const reason = faults.find((fault) => fault.rule === rule);
  if (reason) return `ok   examples/${name} is refused: ${describeFault(reason)}`;
  const instead = faults[0] ? `got ${describeFault(faults[0])}` : "it was accepted";
  return `FAIL examples/${name} names ${rule ?? "no rule"}, but ${instead}`;
}

try {
  const { passed, report } = await run(process.argv.slice(2));
  // Unlike a write to stdout, console.log ends quietly on a closed pipe.
  console.log("%s", report.join("\n"));
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error("%s", `diff-recap-check: ${printable(message.replaceAll("\n", " "))}`);
  process.exitCode = 2;
}
