/** The release evidence: the gate accepts the worked record, and can be seen to refuse. */
import { readdirSync, readFileSync } from "node:fs";
import { checkRecord, describeFault } from "./check.mjs";

const EXAMPLES = new URL("../../../examples/", import.meta.url);

/** @typedef {{ passed: boolean, line: string }} Trial */

/** @returns {{ passed: boolean, report: string }} */
export function selfTest() {
  const bad = readdirSync(new URL("bad/", EXAMPLES)).filter((name) => name.endsWith(".yon")).sort();
  const trials = [
    accepts("diff-recap.example.yon"),
    ...bad.map((name) => refuses(`bad/${name}`)),
    ...bad.length > 0 ? [] : [{ passed: false, line: "examples/bad/ holds no record to refuse" }],
  ];
  const failed = trials.filter(({ passed }) => !passed).length;
  const report = [
    ...trials.map(({ passed, line }) => `${passed ? "ok  " : "FAIL"} ${line}`),
    `self-test: ${trials.length - failed} passed, ${failed} failed`,
  ].join("\n");
  return { passed: failed === 0, report };
}

/**
 * @param {string} name
 * @returns {{ text: string, faults: import("./fault.mjs").Fault[] }}
 */
function check(name) {
  const text = readFileSync(new URL(name, EXAMPLES), "utf8");
  const numstat = readFileSync(new URL("diff-recap.numstat", EXAMPLES));
  return { text, faults: checkRecord(text, { numstat }).faults };
}

/**
 * @param {string} name
 * @returns {Trial}
 */
function accepts(name) {
  const [first] = check(name).faults;
  return first
    ? { passed: false, line: `examples/${name} was refused: ${describeFault(first)}` }
    : { passed: true, line: `examples/${name} is accepted against git's numstat` };
}

/**
 * A bad record names the rule that it breaks, as in `# refused for: totals`. Being refused for
 * some other reason does not count.
 *
 * @param {string} name
 * @returns {Trial}
 */
function refuses(name) {
  const { text, faults } = check(name);
  const rule = /^# refused for: (\S+)/m.exec(text)?.[1];
  const reason = faults.find((fault) => fault.rule === rule);
  if (reason) {
    return { passed: true, line: `examples/${name} is refused: ${describeFault(reason)}` };
  }
  const instead = faults[0] ? `got ${describeFault(faults[0])}` : "it was accepted";
  return { passed: false, line: `examples/${name} names ${rule ?? "no rule"}, but ${instead}` };
}
