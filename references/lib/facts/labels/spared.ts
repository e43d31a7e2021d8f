/** Says what was done to each file that has changed lines and none to read. */
import { remember } from "../../base/caching.ts";
import { SIDES } from "../../base/sides.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { oncePerChange } from "../sort.ts";
import type { Spared } from "./label.ts";

export const sparedFiles = oncePerChange(({ files, repeats }) => {
  const repeatsIn = new Map<ChangedFile, Set<Spared["repeats"][number]>>();
  for (const { from, to, edits } of repeats) {
    const repeat = { from, to, count: edits.length };
    for (const { file } of edits) remember(repeatsIn, file, () => new Set()).add(repeat);
  }
  const spared = files.filter(({ blocks, causes }) =>
    blocks.length > 0 && causes.totals.read === 0
  );
  return new Map(spared.map((file): [ChangedFile, Spared] => {
    const { totals } = file.causes;
    return [file, {
      type: "spared",
      repeats: [...repeatsIn.get(file) ?? []],
      moved: totals.moved > 0 ? whatMoved(file) : undefined,
      unchanged: (["formatting", "comments"] as const).filter((cause) => totals[cause] > 0),
    }];
  }));
});

function whatMoved({ provable, blocks, causes }: ChangedFile): Spared["moved"] {
  const isCode = SIDES.some((side) =>
    blocks.some(({ [side]: { start, lines } }) =>
      lines.some((_, at) =>
        causes.of(side, start + at) === "moved" && provable[side]?.definitionAt(start + at)
      )
    )
  );
  return isCode ? "moved code" : "reordered imports";
}
