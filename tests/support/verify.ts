import { verify as verifyCommand } from "../../references/lib/cli/commands/verify.ts";
import { parseArgs } from "../../references/lib/cli/parse_args.ts";

/** What the command prints. It runs in this process, which is much quicker. */
export async function verify(repo, text, ...args) {
  repo.write({ "../pasted": text });
  const call = [
    "verify",
    `${repo.root}/pasted`,
    ...args.includes("--repo") ? [] : ["--repo", repo.dir],
  ];
  return (await verifyCommand(parseArgs([...call, ...args]))).output;
}
