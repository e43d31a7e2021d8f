import { samplesOf } from "../../brief/samples.ts";
import { BRIEF_BYTES, MOST_SUBJECTS, writeBrief } from "../../brief/write_brief.ts";
import { draw } from "../../faces/draw.ts";
import { listCommits } from "../../git/commits.ts";
import { wholeDigest } from "../../git/read_changes.ts";
import type { Protocol } from "../../protocol.ts";
import { isUncommitted } from "../../recap/ends.ts";
import type { BriefCommand } from "../command.ts";
import { type Outcome, showProgress } from "../terminal.ts";

export async function brief(command: BriefCommand, { gatedRecap }: Protocol): Promise<Outcome> {
  const { recap, record, comparison, accounts = [] } = await gatedRecap({
    ...command,
    onProgress: showProgress,
  });
  if (recap.noDiff || !comparison) return { output: await draw("text", recap, record) };

  const { repository, ends: { base, head }, paths } = comparison;
  const tip = isUncommitted(head) ? "HEAD" : head;
  const selection = [`--max-count=${MOST_SUBJECTS + 1}`, "--ignore-missing", tip, `^${base}`];
  const [commits, samples, digest] = await Promise.all([
    listCommits(repository, selection),
    samplesOf(recap.rows, accounts),
    paths.length > 0 ? wholeDigest(comparison) : recap.digest,
  ]);
  return { output: writeBrief({ recap, digest, commits, samples }, BRIEF_BYTES) };
}
