/** The release evidence: the gate accepts the worked record, and can be seen to refuse. */
import { readdirSync, readFileSync } from "node:fs";
import { checkRecord, describeFault } from "./check.mjs";

const EXAMPLES = new URL("../../../examples/", import.meta.url);

/** @type {() => { passed: boolean, report: string[] }} */
export function selfTest() {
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
