import { candidatesIn, samplesOf } from "../../brief/choose_files.ts";
import { clippedPatches } from "../../brief/clipped_patches.ts";
import { BRIEF_BYTES, MOST_SUBJECTS, writeBrief } from "../../brief/write_brief.ts";
import { drawCard } from "../../faces/draw.ts";
import { listCommits } from "../../git/commits.ts";
import type { Protocol } from "../../protocol.ts";
import { isUncommitted } from "../../recap/ends.ts";
import { fullView } from "../../view/fold/fit.ts";
import type { BriefCommand } from "../command.ts";
import type { Outcome } from "../terminal.ts";

export async function brief(command: BriefCommand, { gatedRecap }: Protocol): Promise<Outcome> {
  const { recap, comparison, pairs = [] } = await gatedRecap({ ...command, symbols: true });
  if (recap.noDiff || !comparison) return { output: drawCard(fullView(recap)) };

  const { repository, ends: { base, head } } = comparison;
  const tip = isUncommitted(head) ? "HEAD" : head;
  const selection = [`--max-count=${MOST_SUBJECTS + 1}`, "--ignore-missing", tip, `^${base}`];
  const candidates = candidatesIn(recap);
  const wanted = new Set([...candidates.singles, ...candidates.bulk].map(({ path }) => path));
  const [commits, patches] = await Promise.all([
    listCommits(repository, selection),
    clippedPatches(pairs.filter(({ change }) => wanted.has(change.path)), BRIEF_BYTES),
  ]);
  const samples = samplesOf(candidates, patches);
  return { output: writeBrief({ recap, commits, samples }, BRIEF_BYTES) };
}
