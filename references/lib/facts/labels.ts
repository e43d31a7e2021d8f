/** A rule's label does one thing: it quotes one or two edits whole, or it names what changed. */
import { both, heaviestFirst, once, otherSide, remember } from "../base/collections.ts";
import { SIDES, sumOf } from "../base/collections.ts";
import { dialectOf } from "../base/paths.ts";
import { grouped } from "../base/text.ts";
import { type ChangedFile, linesOf } from "../change/changed_file.ts";
import { type Edit, isImport, isToRead } from "../change/edits.ts";
import type { Change, DefinedName } from "../change/read_change.ts";
import { isMachineMade } from "../recap/kinds.ts";
import type { FileFindings } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import { phrasePackages, stepsByFile } from "./dependencies/dependencies.ts";
import { MORE, quoteRespaced, quotesOf } from "./label_quotes.ts";
import { migrationsIn, phraseEffects } from "./migrations/migrations.ts";
import { besidesPackages, definedAt, isMinor, isNameless, keyShown } from "./places.ts";
import { namesAround, pathTo, placeName, shownName } from "./places.ts";
import { phraseStep } from "./quotes.ts";
import { type Repeat, repeatsIn, stepOfRepeat } from "./repeats.ts";

const LONGEST = 100;
const VERBS = [
  "add",
  "rename",
  "change",
  "remove",
  "move in",
  "move in and change",
  "move out",
] as const;

/** A key or a method at the start of a line: `props: {`, `search() {`. */
const BOUND = /(?<=^[ \t]{1,80})\w+(?=: |\([\w, ]*\) \{)/gm;

/** Something with a name, and what was done to it. Those with most lines to read are named first. */
interface Mention {
  readonly verb: typeof VERBS[number];
  /** Few are shown, and each must be redacted. */
  readonly name: () => string;
  readonly lines: number;
}

export async function labelsOf(change: Change): Promise<(file: ChangedFile) => FileFindings> {
  const [packages, migrations] = await Promise.all([stepsByFile(change), migrationsIn(change)]);
  const [editsOf, repeats] = [await besidesPackages(change), await repeatsIn(change)];
  const inFiles = repeats.flatMap((one) => one.edits.map(({ file }) => [file, one] as const));
  const repeatIn = new Map(inFiles.reverse());
  const phrases = new Map<Repeat, string>();
  // The count is of the whole change, so that all the files with one edit fold together.
  const phraseRepeat = (one: Repeat): string =>
    `${phraseStep(stepOfRepeat(one, 60))}, ${grouped(one.edits.length)} times in all`;

  return (file) => {
    const repeat = file.causes.totals.repeated > 0 && repeatIn.get(file);
    const why = whySpared(file) &&
      (repeat ? remember(phrases, repeat, () => phraseRepeat(repeat)) : whySpared(file));
    const foldLabel = why && file.git.status === "R" ? `renamed; ${why}` : why;
    if (foldLabel) return { label: foldLabel, foldLabel };
    const [steps, effects] = [packages.get(file.path), migrations.get(file)?.wording.effects];
    if (effects) return { label: fitting((most) => phraseEffects(effects, most)) };
    const edits = editsOf(file).filter(isToRead);
    if (!steps || file.git.status === "D") return { label: labelOf(file, edits, change, LONGEST) };
    const own = fitting((most) => phrasePackages(steps, most));
    const rest = !edits.every(isMinor) && labelOf(file, edits, change, LONGEST - own.length - 2);
    return { label: [own, rest].filter(Boolean).join("; ") };
  };
}

/** What was done to a file that has changed lines and none to read. */
export function whySpared({ blocks, causes, trees, kind }: ChangedFile): string | undefined {
  const { read, repeated, moved } = causes.totals;
  if (read > 0 || blocks.length === 0) return undefined;
  const unchanged = (["formatting", "comments"] as const).filter((one) => causes.totals[one] > 0);
  if (repeated + moved === 0) return `${unchanged.join(" and ")} only`;
  const isCode = SIDES.some((side) =>
    blocks.flatMap((block) => linesOf(block[side]))
      .some((line) => causes.of(side, line) === "moved" && trees[side]?.definitionAt(line))
  );
  const what = isCode ? "moved code" : kind === "docs" ? "moved text" : "reordered imports";
  return [repeated && "repeated edits", moved && what, ...unchanged].filter(Boolean).join("; ");
}

/** With up to three names, as there is room for. */
function fitting(phrase: (most: number) => string, room = LONGEST): string {
  return [3, 2, 1].values().map(phrase).find(({ length }) => length <= room) ?? "";
}

function labelOf(file: ChangedFile, all: readonly Edit[], change: Change, room: number): string {
  if (file.kind === "asset" || !file.trees.before && !file.trees.after) return "";
  const isWhole = !file.isOnBothSides;
  if (isWhole && isMachineMade(file.kind)) return "";
  const major = all.filter((edit) => !isMinor(edit));
  // In code of an unknown language, what looks like a key may be anything.
  const hasKeys = !isWhole &&
    (file.language || dialectOf(file.path) !== "data" || !/source|tests/.test(file.kind));
  const outside = major.filter(({ node }) => hasKeys && isNameless(definedAt(change, node)));
  const mentions = [...definitionsIn(file, change), ...mentionsOf(outside, file)];
  const names = fitting((most) => phraseMentions(mentions, most), room);
  if (isWhole) return names;

  const isWorthQuoting = ({ isMoved, after, node }: Edit) =>
    (after || !isMoved) && /\w/.test(node.text);
  const minor = all.filter(isWorthQuoting);
  const edits = [major, minor.filter(isImport)].find(({ length }) => length > 0) ?? minor;
  if (file.isSearched && change.editsOf(file).length === 0) {
    return quoteRespaced(file, room) || "spacing or punctuation";
  }
  // What came or went whole is named, unless it is hardly longer than its name.
  const namesWholes = mentions.some(({ verb, lines }) =>
    verb !== "change" && (lines > 1 || verb.startsWith("move") || edits.length > 2)
  );
  if (namesWholes) return names;
  // One line of a paragraph is half a sentence. With a grammar, only directives are left to read.
  const isOfComments = edits.length > 0 && all.every(({ node }) => node.type === "comment");
  const isParagraph = isOfComments && !file.hasGrammar && edits.length > file.blocks.length;
  const quotes = !isParagraph && quotesOf(edits, mentions.length, room);
  return quotes || (isOfComments ? "comments changed" : names);
}

function definitionsIn(file: ChangedFile, { definitions }: Change): Mention[] {
  const outcomes = definitions.outcomesIn(file).filter(({ defined }) => !isNameless(defined));
  const boundOn = both((side) => once(() => new Set(file.changedCode(side).match(BOUND))));
  const isRenamed = (name: DefinedName) => definitions.matchOf(name)?.how === "renamed";
  const unpaired = outcomes.filter((one) => one.change !== "changed" && !isRenamed(one.defined));
  const lone = new Set(unpaired.map(({ defined }) => defined));
  const isWrapper = ({ members, isTest, definition }: DefinedName): boolean =>
    !isTest && members.some((one) => one.isTest || definition.isReopened || isWrapper(one));
  const toRead = (name?: DefinedName): number => {
    const { side = "after", tree, lines = [], members = [] } = name ?? {};
    const isRead = (at: number) => file.causes.of(side, at) === "read" && tree?.textOf(at).trim();
    return lines.filter(isRead).length + (name && lone.has(name) ? sumOf(members, toRead) : 0);
  };
  const nameOf = ({ name, definition, isTest, owner }: DefinedName): string => {
    const isTitled = isTest || [definition, owner?.definition].some((one) => one?.kind === "suite");
    return shownName(redact(isTitled ? definition.name : name.replace(/^default\./, "")), file);
  };

  return outcomes.flatMap(({ defined, before, after, change }): Mention | [] => {
    // The members of what came or went whole go without saying, unless they are tests.
    const [{ owner, definition: { name: own } }, match] = [defined, definitions.matchOf(defined)];
    if (lone.has(defined) && isWrapper(defined) || owner && lone.has(owner) && !isWrapper(owner)) {
      return [];
    }
    const isInFile = match?.before.file === match?.after.file;
    const [name, lines] = [() => nameOf(defined), Math.max(toRead(before), toRead(after))];
    if (lines === 0 || match && isInFile && !after) return [];
    // A constructor that goes may now be in its class's head: `class Point(int x)`.
    if (own === owner?.definition.name) return { verb: "change", name: () => nameOf(owner), lines };
    // A name that the other side defines in a way that no parser knows has only changed.
    const stays = !match && !owner && boundOn[otherSide(defined.side)]().has(own);
    if (stays || change === "changed") return { verb: "change", name, lines };
    if (!match) return { verb: change === "added" ? "add" : "remove", name, lines };
    const bothNames = (): string => `${nameOf(match.before)} to ${nameOf(match.after)}`;
    if (isRenamed(defined) && !defined.isTest) return { verb: "rename", name: bothNames, lines };
    const isSame = match.before.isWrittenLike(match.after);
    const arrival = isSame ? "move in" : "move in and change";
    if (!isInFile) return { verb: after ? arrival : "move out", name, lines };
    return isSame && match.how === "kept" ? [] : { verb: "change", name, lines };
  });
}

/** Outside any definition, an edit goes by its own key, or else by those above it. */
function mentionsOf(edits: readonly Edit[], file: ChangedFile): Mention[] {
  const inmost = edits.flatMap((edit): Edit | Edit[] => {
    const { before, after } = edit;
    if (before && after && keyShown(before) !== keyShown(after)) {
      return [{ ...edit, before: undefined }, { ...edit, after: undefined, node: before }];
    }
    // A new key that holds a single one, as `env:` may, goes by that.
    const [only, other] = before || edit.node.type !== "entry" ? [] : edit.node.items;
    return only?.type === "entry" && !other ? { ...edit, node: only } : edit;
  });
  // What a statement in a script's function assigns to is no key.
  const pathOf = ({ node, holders }: Edit): string =>
    holders && node.type.endsWith("Statement") ? placeName(namesAround(node)) : pathTo(node);
  return [...Map.groupBy(inmost, pathOf)].flatMap(([path, same]) => {
    const verbs = new Set(same.map((edit) => verbOf(edit, path)));
    const [verb = "change"] = verbs.size === 1 ? verbs : [];
    const lines = sumOf(same, ({ node }) => verb === "change" ? 1 : node.tree.linesOf(node).length);
    return /[\p{L}\d]/u.test(path) ? { verb, name: () => shownName(path, file), lines } : [];
  });
}

/** What is added under a title only changes that. A title that is on both sides has at most moved. */
function verbOf({ node, file, side, before, after }: Edit, path: string): Mention["verb"] {
  const key = keyShown(node);
  const isTitle = key.includes(" ") || node.type === "item" || node.text.startsWith("{");
  const timesOn = (own: Edit["side"]): number => file.texts[own]?.split(key).length ?? 0;
  const stays = before && after || isTitle && timesOn(otherSide(side)) >= timesOn(side);
  return stays || !key || !path.endsWith(key) ? "change" : after ? "add" : "remove";
}

function phraseMentions(mentions: readonly Mention[], most: number): string {
  const chosen = heaviestFirst(mentions, ({ lines }) => lines).slice(0, most);
  const phrases = VERBS.flatMap((verb) => {
    const names = chosen.flatMap((one) => one.verb === verb ? one.name() : []);
    return names.length > 0 ? `${verb} ${[...new Set(names)].join(", ")}` : [];
  });
  return phrases.join("; ") + (mentions.length > most ? MORE : "");
}
