/** A rule's label does one thing: it quotes one or two edits whole, or it names what changed. */
import { remember, SIDES } from "../../base/collections.ts";
import { grouped, WORDS } from "../../base/text.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import { type Edit, isToRead } from "../../change/edits.ts";
import type { Change } from "../../change/read_change.ts";
import type { FileFindings } from "../../recap/types.ts";
import { phrasePackages, stepsByFile } from "../dependencies/dependencies.ts";
import { migrationsIn, phraseEffects } from "../migrations/migrations.ts";
import { besidesPackages, isMinor } from "../places.ts";
import { phraseStep } from "../quotes.ts";
import { type Repeat, repeatsIn, stepOfRepeat } from "../repeats.ts";
import { quoteChief } from "./chief.ts";
import { namesOf, phraseNames } from "./names.ts";
import { MORE, phraseExcerpts } from "./quotations.ts";

const LONGEST = 100;

export async function labelsOf(change: Change): Promise<(file: ChangedFile) => FileFindings> {
  const [packages, migrations] = await Promise.all([stepsByFile(change), migrationsIn(change)]);
  const [editsOf, repeats] = [await besidesPackages(change), await repeatsIn(change)];
  const inFiles = repeats.flatMap((one) => one.edits.map(({ file }) => [file, one] as const));
  const repeatIn = new Map(inFiles.reverse());
  const phrases = new Map<Repeat, string>();
  // The count is of the whole change, so that all the files with one edit fold together.
  const phraseRepeat = (one: Repeat): string =>
    `${phraseStep(stepOfRepeat(one, 60))}, ${grouped(one.edits.length)}+ times in all`;

  return (file) => {
    const [spared, repeat] = [whySpared(file), file.causes.totals.repeated && repeatIn.get(file)];
    const why = spared && repeat ? remember(phrases, repeat, () => phraseRepeat(repeat)) : spared;
    const foldLabel = why && file.git.status === "R" ? `renamed; ${why}` : why;
    if (foldLabel) return { label: foldLabel, foldLabel };
    const [steps, effects] = [packages.get(file.path), migrations.get(file)?.wording.effects];
    if (effects) return { label: fitting((most) => phraseEffects(effects, most)) };
    const whole = () => ({ label: labelOf(file, change.editsOf(file).filter(isToRead), change) });
    if (!steps || file.git.status === "D") return whole();
    const edits = editsOf(file).filter(isToRead);
    const more = edits.every(isMinor) ? "" : MORE;
    const own = fitting((most) => phrasePackages(steps, most), LONGEST - more.length);
    if (!own) return whole();
    const rest = more && labelOf(file, edits, change, LONGEST - own.length - 2);
    return { label: rest ? `${own}; ${rest}` : own + (own.includes(", and ") ? "" : more) };
  };
}

/** What was done to a file that has changed lines and none to read. */
function whySpared({ blocks, causes }: ChangedFile): string | undefined {
  const { read, repeated, moved } = causes.totals;
  if (read > 0 || blocks.length === 0) return undefined;
  const unchanged = (["formatting", "comments"] as const).filter((one) => causes.totals[one] > 0);
  if (repeated + moved === 0) return `${unchanged.join(" and ")} only`;
  // A definition that moves keeps its head to read.
  const what = [repeated && "same edits as elsewhere", moved && "reordered imports"];
  return [...what, ...unchanged].filter(Boolean).join("; ");
}

/** With up to three names, as there is room for. */
function fitting(phrase: (most: number) => string, room = LONGEST): string {
  return [3, 2, 1].values().map(phrase).find(({ length }) => length <= room) ?? "";
}

function labelOf(file: ChangedFile, edits: readonly Edit[], change: Change, room = LONGEST) {
  if (file.kind === "asset" || file.blocks.length === 0 || isMinified(file)) return "";
  if (!edits[0] && isRespaced(file)) return phraseRespaced(file, room) || "spacing or punctuation";
  const names = namesOf(file, edits.filter((edit) => !isMinor(edit)), change);
  // What came or went whole is named, unless it is hardly longer than its name.
  const isMany = edits.length > 2 && file.kind !== "config";
  const hasWholes = !file.isOnBothSides ||
    names.some(({ verb, lines }) =>
      verb !== "change" && (lines > 1 || isMany || /^move/.test(verb))
    );
  const isOfComments = !hasWholes && edits.length > 0 &&
    edits.every(({ node }) => /^comment |^\w+_statement """/.test(`${node.type} ${node.code}`));
  const quoted = hasWholes || isOfComments && isMany ? "" : quoteChief(edits, names.length, room);
  if (quoted || isOfComments) return quoted || "comments changed";
  return fitting((most) => phraseNames(names, most), room);
}

/** A bundle's names mean nothing. */
function isMinified({ kind, trees }: ChangedFile): boolean {
  const tree = trees.after ?? trees.before;
  return kind === "source" && !!tree && tree.text.length > 200 * (tree.lineOf(Infinity) + 1);
}

/** A space is no edit, and yet `rm -r "$DIR" /cache` is not `rm -r "$DIR"/cache`. */
function phraseRespaced({ blocks: [block, other], trees }: ChangedFile, room: number): string {
  const [before, after] = SIDES.map((side) => {
    const [tree, own] = [trees[side], block?.[side]];
    return tree && own?.lines.length === 1 && { tree, ...tree.spanOf(own.start) };
  });
  return before && after && !other && phraseExcerpts({ before, after }, room) || "";
}

function isRespaced(file: ChangedFile): boolean {
  const [old, now] = SIDES.map((side) => file.changedCode(side).match(WORDS)?.join());
  return file.git.status === "M" && file.isSearched && old === now;
}
