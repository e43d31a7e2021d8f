import { diffRecap } from "../../mod.ts";
import { parseArgs } from "../../references/lib/cli/parse_args.ts";
import { dispatch } from "../../references/lib/cli/run.ts";

/** What `--into` prints, and its warnings. It runs in this process, which is much quicker. */
export async function into(repo, description, { range = "branch", labels, flags = [] } = {}) {
  repo.write({ "../description": description, "../labels": JSON.stringify(labels ?? {}) });
  const args = [range, "--repo", repo.dir, "--into", `${repo.root}/description`];
  if (labels) args.push("--labels", `${repo.root}/labels`);
  const { output, warnings } = await dispatch(parseArgs([...args, ...flags]), { diffRecap });
  return { text: output, warnings: warnings.join("\n") };
}

/** A description without what a reader does not see. */
export const seen = (text) => text.replace(/^<!--[^]*?-->$|^\[diff-recap-drawn.*/gm, "");
