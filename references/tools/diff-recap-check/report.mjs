/** Verdicts, for people and for programs. */
import { describeFault, printable } from "./fault.mjs";

/** @import { Verdict } from "./check.mjs" */

/** @typedef {Pick<Verdict, "faults" | "evidence"> & { file: string }} Result */

/**
 * @param {Result} result
 * @returns {string}
 */
export function textReport({ file, faults, evidence }) {
  const verdict = faults.length === 0 ? "accepted" : "refused";
  const basis = evidence.length > 0
    ? `against git's ${evidence.join(" and ")}`
    : "on its own, with no evidence from git";
  const head = printable(`${verdict}: ${file} (checked ${basis})`);
  return [head, ...faults.map((fault) => `  ${describeFault(fault)}`)].join("\n");
}

/**
 * @param {readonly Result[]} results
 * @returns {string}
 */
export function jsonReport(results) {
  const records = results.map(({ file, faults, evidence }) => (
    { file, accepted: faults.length === 0, evidence, faults }
  ));
  const report = { accepted: records.every(({ accepted }) => accepted), records };
  return JSON.stringify(report, null, 2).split("\n").map(printable).join("\n");
}
