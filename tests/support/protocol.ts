/** Commands in this process, which is far quicker than starting one for each. */
import { Buffer } from "node:buffer";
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

/**
 * Like `cli`, for a call that needs no current folder or time zone of its own. Test files share
 * the process, and so only this one's view of the environment and of the input is changed.
 */
export async function inProcess(folder, args, { env, stdin } = {}) {
  const said = (lines) => lines.map((line) => `diff-recap: ${line}\n`).join("");
  const variables = { ...Deno.env.toObject(), ...env };
  let unread = Buffer.from(stdin ?? "");
  using _env = env &&
    standIn(Deno.env, { get: (name) => variables[name], toObject: () => variables });
  using _input = stdin === undefined ? undefined : standIn(Deno.stdin, {
    isTerminal: () => false,
    readSync(into) {
      const size = unread.copy(into);
      unread = unread.subarray(size);
      return size || null;
    },
  });
  const place = args[0] === "hook" ? [] : ["--repo", folder.dir];
  try {
    const outcome = await dispatch(parseArgs([...place, ...args]), protocol);
    const { output, warnings = [], advice = [], exitCode = 0 } = outcome;
    return { code: exitCode, stdout: output, stderr: said([...warnings, ...advice]) };
  } catch (error) {
    if (error.constructor !== RecapError) throw error;
    return { code: 2, stdout: "", stderr: said([error.message]) };
  }
}

/** Gives an object other methods until the end of the block, so no two calls may overlap. */
function standIn(object, methods) {
  const own = Object.fromEntries(Object.keys(methods).map((name) => [name, object[name]]));
  Object.assign(object, methods);
  return { [Symbol.dispose]: () => Object.assign(object, own) };
}

/** Reads a change once, and gives a function that draws it in a format. Markdown has no links. */
export async function facesOf(repo, options) {
  const { recap, record } = await protocol.gatedRecap({ repo: repo.dir, ...options });
  return async (format, budget) => (await draw(format, recap, record, { budget })).output;
}
