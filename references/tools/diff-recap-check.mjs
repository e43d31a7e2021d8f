#!/usr/bin/env node
/** The value gate's command. It has no dependency, and runs alike on Node 20 and on Deno. */
import process from "node:process";
import { parseArgs } from "node:util";
import { printable } from "./diff-recap-check/fault.mjs";
import { checkFile, readInput } from "./diff-recap-check/files.mjs";
import { jsonReport, textReport } from "./diff-recap-check/report.mjs";
import { selfTest } from "./diff-recap-check/self_test.mjs";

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

/**
 * @param {string[]} args
 * @returns {Promise<{ passed: boolean, report: string }>}
 */
async function run(args) {
  if (args.length === 0) return selfTest();
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return { passed: true, report: HELP };

  // A call that lost its record must never fall through to the self-test, and pass.
  if (positionals.length === 0) throw new Error("no record is given; see --help");
  const inputs = [positionals, values.numstat, values["name-status"]].flat();
  if (inputs.filter((file) => file === "-").length > 1) {
    throw new Error("only one input can come from standard input; put the others in files");
  }

  /** @type {import("./diff-recap-check/check.mjs").Captures} */
  const captures = {};
  for (const name of /** @type {const} */ (["numstat", "name-status"])) {
    const [file, ...others] = values[name] ?? [];
    if (others.length > 0) throw new Error(`--${name} is given twice; see --help`);
    if (file !== undefined) captures[name] = await readInput(file);
  }
  const results = [];
  for (const file of positionals) results.push(await checkFile(file, captures));
  return {
    passed: results.every(({ faults }) => faults.length === 0),
    report: values.json ? jsonReport(results) : results.map(textReport).join("\n"),
  };
}

try {
  const { passed, report } = await run(process.argv.slice(2));
  // Unlike a write to stdout, this ends quietly on a closed pipe.
  console.log("%s", report);
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error("%s", `diff-recap-check: ${printable(message.replaceAll("\n", " "))}`);
  process.exitCode = 2;
}
