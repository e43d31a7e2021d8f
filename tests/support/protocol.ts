/** Commands in this process, which is far quicker than starting one for each. */
import { pathToFileURL } from "node:url";
import { RecapError } from "../../references/lib/base/errors.ts";
import { parseArgs } from "../../references/lib/cli/parse_args.ts";
import { dispatch } from "../../references/lib/cli/run.ts";
import { draw } from "../../references/lib/faces/draw.ts";
import { read, ROOT } from "./cli.ts";

// `mod.ts` keeps half of the protocol to itself.
const source = read("mod.ts").replaceAll('"./', `"${pathToFileURL(ROOT)}`);
export const protocol = await import(
  `data:text/typescript,${encodeURIComponent(`${source}export { gatedRecap };`)}`
);

/** Like `cli`, for a call that needs no input, environment or current folder of its own. */
export async function inProcess(folder, args) {
  const said = (lines) => lines.map((line) => `diff-recap: ${line}\n`).join("");
  try {
    const outcome = await dispatch(parseArgs(["--repo", folder.dir, ...args]), protocol);
    const { output, warnings = [], advice = [], exitCode = 0 } = outcome;
    return { code: exitCode, stdout: output, stderr: said([...warnings, ...advice]) };
  } catch (error) {
    if (error.constructor !== RecapError) throw error;
    return { code: 2, stdout: "", stderr: said([error.message]) };
  }
}

/** Reads a change once, and gives a function that draws it in a format. Markdown has no links. */
export async function facesOf(repo, options) {
  const { recap, record } = await protocol.gatedRecap({ repo: repo.dir, ...options });
  return async (format, budget) => (await draw(format, recap, record, { budget })).output;
}
