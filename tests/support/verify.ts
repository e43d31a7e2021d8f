import { verifier } from "../../references/lib/cli/commands/verify.ts";
import { parseArgs } from "../../references/lib/cli/parse_args.ts";
import { readText } from "../../references/lib/input/read_input.ts";

const lastUsed = new WeakMap();

/**
 * What the command prints. It runs in this process, and keeps git's answers until a file of the
 * repository changes, which is much quicker.
 */
export async function verify(repo, text, ...args) {
  const call = ["verify", "-", ...args.includes("--repo") ? [] : ["--repo", repo.dir], ...args];
  const state = JSON.stringify([call, stampsIn(repo.dir)]);
  if (lastUsed.get(repo)?.state !== state) {
    lastUsed.set(repo, { state, check: verifier(parseArgs(call)) });
  }
  repo.write({ "../pasted": text });
  return (await lastUsed.get(repo).check(await readText(`${repo.root}/pasted`, "recap"))).output;
}

/** Objects never change, so their names are enough. Other files may change within a clock's tick. */
function stampsIn(folder) {
  return [...Deno.readDirSync(folder)].map(({ name, isDirectory, isFile }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return [name, stampsIn(path)];
    return isFile && !path.includes("/.git/objects/") ? [name, Deno.readTextFileSync(path)] : name;
  });
}
