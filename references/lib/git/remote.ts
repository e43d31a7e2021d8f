/** Where a repository is published. */
import { gitLines, type Place, readSettings } from "./run_git.ts";

/** A remote's address, less its scheme, port, user and password. */
export interface Remote {
  readonly host: string;
  /** Such as `owner/name`. */
  readonly project: string;
}

const AS_URL = /^[a-z+]+:\/\/(?:[^/]*@)?([\w.-]+)(?::\d*)?\/(.*)/i;
const AS_SCP = /^(?:[^/]*@)?([\w.-]+):\/?(.*)/;
const PROJECT = /^[\w.-]+(?:\/[\w.-]+)+$/;

/**
 * Where `git push` would send the current branch, since only there will its commits be. Git has
 * applied any `insteadOf` and `pushInsteadOf`, and contacts nobody.
 */
export async function readRemote(place: Place): Promise<Remote | undefined> {
  const [lines, chosen] = await Promise.all([gitLines(place, ["remote", "-v"]), pushRemote(place)]);
  const remotes = Map.groupBy(lines.map((line) => line.split(/\s/)), ([name]) => name);
  // `gh pr checkout` gives the branch a fork's address in place of a remote's name.
  if (!remotes.has(chosen) && chosen.includes(":")) return remoteAt(chosen);
  const [fetching = [], ...pushing] = remotes.get(chosen) ?? remotes.get("origin") ??
    remotes.values().next().value ?? [];
  // A push address may be a word that forbids pushing, or an SSH alias such as `work:owner/name`.
  return [...pushing, fetching].map(([, address = ""]) => remoteAt(address))
    .find((remote) => remote?.host.includes("."));
}

/** By `pushRemote`, `remote.pushDefault` and the branch's `remote`, in turn. It may be empty. */
async function pushRemote(place: Place): Promise<string> {
  const format = "--format=%(HEAD)%(push:remotename)";
  const branches = await gitLines(place, ["for-each-ref", format, "refs/heads"]);
  return branches.find((line) => line.startsWith("*"))?.slice(1) ??
    (await readSettings(place, /^remote\.pushdefault$/)).at(-1)?.replace(/^\S* ?/, "") ?? "";
}

function remoteAt(address: string): Remote | undefined {
  const [, host, path = ""] = AS_URL.exec(address) ?? AS_SCP.exec(address) ?? [];
  const project = path.replace(/(?:\.git)?\/?$/, "");
  return host && PROJECT.test(project) ? { host: host.toLowerCase(), project } : undefined;
}
