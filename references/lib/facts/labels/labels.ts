/** A rule's label quotes a file's edits where they are few and short, and otherwise names their places. */
import { once } from "../../base/caching.ts";
import { both } from "../../base/sides.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { type Edit, isToRead } from "../../change/edits/edit.ts";
import type { FileFindings } from "../../recap/types.ts";
import { stepsByFile } from "../dependencies/dependencies.ts";
import { aboutPackages } from "../edits/context.ts";
import { effectsByFile } from "../migrations/migrations.ts";
import { fitsWhole, merged, type Part, phraseLabel, type Quote } from "./label.ts";
import { mentionsOf, type Names, namesOf } from "./named_parts.ts";
import { loneEditIn, quoteOf, runsOf } from "./quoted_edits.ts";
import { sparedFiles } from "./spared.ts";
import { tellingWords } from "./telling_words.ts";

/** So few lines are always quoted, if need be in part. */
const FEW_LINES = 4;
const MOST = { lines: 24, edits: 4 };

export async function labelsOf(change: Change): Promise<Map<ChangedFile, FileFindings>> {
  const [names, steps, said, migrations] = await Promise.all([
    namesOf(change),
    stepsByFile(change),
    aboutPackages(change),
    effectsByFile(change),
  ]);
  const moved = both((side) => new Set(change.movedText.map((text) => text[side])));
  return new Map(change.files.map((file): [ChangedFile, FileFindings] => {
    const spared = sparedFiles(change).get(file);
    if (spared) {
      const label = phraseLabel(file.git.status === "R" ? [{ type: "renamed" }, spared] : [spared]);
      return [file, { label, foldLabel: label }];
    }
    const packages = steps.get(file.path);
    const edits = change.editsOf(file).filter((edit) => isToRead(edit) && !said.has(edit));
    const effects = migrations.get(file);
    const parts: Part[] = effects ? [{ type: "migration", effects }] : partsFor(file, edits, names);
    if (moved.after.has(file)) parts.push({ type: "text moved in" });
    if (moved.before.has(file)) parts.push({ type: "text moved out" });
    const label = phraseLabel(
      packages
        ? [
          { type: "packages", steps: packages },
          ...parts.filter(({ type }) => type !== "white space"),
        ]
        : parts,
    );
    return [file, { label }];
  }));
}

function partsFor(file: ChangedFile, edits: readonly Edit[], names: Names): Part[] {
  if (edits.length === 0 || file.kind === "asset") return [];
  const runs = runsOf(edits);
  const isRewrapped = edits.some(({ isRewrapped }) => isRewrapped);
  if (runs.length === 0) return [{ type: isRewrapped ? "rewrapped" : "white space" }];
  const isWhole = "AD".includes(file.git.status);
  const lines = runs.flat().reduce((sum, { difference }) => sum + (difference ? 2 : 1), 0);
  const quotes = once((): Quote[] => runs.slice(0, MOST.lines).map(quoteOf));
  const quoted = (): Part[] => [{
    type: "edits",
    quotes: quotes(),
    more: Math.max(0, runs.length - MOST.lines),
  }];
  if (!isWhole && (lines <= FEW_LINES || lines <= MOST.lines && fitsWhole(quotes()))) {
    return quoted();
  }

  const lone = loneEditIn(edits);
  const mentions = mentionsOf(edits.filter((edit) => edit !== lone && !edit.isRewrapped), names);
  const onlyChanges = !isWhole && mentions.every(({ verb }) => verb === "change");
  // That something changed says less of a few edits than their starts do.
  const isFew = lines <= MOST.lines / 2 ||
    lines <= MOST.lines && merged(quotes()).length <= MOST.edits;
  if (onlyChanges && (isFew || mentions.length === 0)) return quoted();
  const parts: Part[] = [{ type: "names", mentions }];
  if (lone) parts.push({ type: "edits", quotes: [quoteOf([lone])], more: 0 });
  else if (onlyChanges && file.kind === "source") {
    parts.push({ type: "words", ...tellingWords(edits) });
  }
  return parts;
}
