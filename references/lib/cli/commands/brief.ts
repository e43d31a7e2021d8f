import { samplesOf } from "../../brief/samples.ts";
import { BRIEF_BYTES, writeBrief } from "../../brief/write_brief.ts";
import { draw } from "../../faces/draw.ts";
import { wholeDigest } from "../../git/read_changes.ts";
import type { Protocol } from "../../protocol.ts";
import type { BriefCommand } from "../command.ts";
import { type Outcome, showProgress } from "../terminal.ts";

export async function brief(command: BriefCommand, { gatedRecap }: Protocol): Promise<Outcome> {
  const { recap, record, comparison, accounts = [] } = await gatedRecap({
    ...command,
    onProgress: showProgress,
  });
  if (recap.noDiff || !comparison) return { output: await draw("text", recap, record) };

  const [samples, digest] = await Promise.all([
    samplesOf(recap.rows, accounts),
    comparison.paths.length > 0 ? wholeDigest(comparison) : recap.digest,
  ]);
  return { output: writeBrief({ recap, digest, samples }, BRIEF_BYTES) };
}
