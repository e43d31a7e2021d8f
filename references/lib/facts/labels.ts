/** A rule's label does one thing: it quotes one or two edits whole, or it names what changed. */
import { remember } from "../base/caching.ts";
import { heaviestFirst } from "../base/lists.ts";
import { fileName } from "../base/paths.ts";
import { both, otherSide, type SideName, SIDES } from "../base/sides.ts";
import { grouped, named, plural, WORDS } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import { type ChangedFile, linesOf } from "../change/changed_file.ts";
import type { DefinedName } from "../change/defined_name.ts";
import { type Edit, isToRead } from "../change/edits.ts";
import type { FileFindings } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import type { Node } from "../syntax/tree.ts";
import { phrasePackages, stepsByFile } from "./dependencies/dependencies.ts";
import { migrationsIn, phraseEffects } from "./migrations/migrations.ts";
import {
  besidesPackages,
  isMinor,
  isNameless,
  keyShown,
  namesAround,
  pathTo,
  placeName,
} from "./places.ts";
import { phraseStep, quote, quoted, stepOf } from "./quotes.ts";
import { type Repeat, repeatsIn, stepOfRepeat } from "./repeats.ts";

const MOST = { length: 100, nameLength: 40, gaps: 3 };
/** With more edits than this, to quote one would mislead. Lines of text are paired by guess. */
const MOST_EDITS = { inOnePlace: 6, inSeveral: 3, ofLines: 2 };
/** An edit to one of these is more often the point than the edits round it. */
const DECIDES = /^(?:if|unless|while|guard|return|throw|raise)\b/;
const VERBS = ["add", "rename", "change", "remove", "move in", "move out"] as const;
const VERB_OF = { added: "add", removed: "remove", changed: "change" } as const;

/** Something with a name, and what was done to it. Those with most lines to read are named first. */
interface Mention {
  readonly verb: typeof VERBS[number];
  /** Few are shown, and each must be redacted. */
  readonly name: () => string;
  readonly lines: number;
}

/** Items that come or go side by side count as one edit. */
type Run = [Edit, ...Edit[]];

export async function labelsOf(change: Change): Promise<(file: ChangedFile) => FileFindings> {
  const [packages, migrations] = await Promise.all([stepsByFile(change), migrationsIn(change)]);
  const [editsOf, repeats] = [await besidesPackages(change), await repeatsIn(change)];
  const repeatIn = new Map(
    repeats.toReversed().flatMap((one) => one.edits.map(({ file }) => [file, one])),
  );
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
    if (!steps) return { label: labelOf(file, edits, change, MOST.length) };
    const own = fitting((most) => phrasePackages(steps, most));
    const rest = !edits.every(isMinor) &&
      labelOf(file, edits, change, MOST.length - own.length - 2);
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
function fitting(phrase: (most: number) => string, room = MOST.length): string {
  return [3, 2, 1].values().map(phrase).find(({ length }) => length <= room) ?? "";
}

function labelOf(file: ChangedFile, all: readonly Edit[], change: Change, room: number): string {
  if (file.kind === "asset" || !file.trees.before && !file.trees.after) return "";
  const isWhole = "AD".includes(file.git.status);
  const major = all.filter((edit) => !isMinor(edit));
  const minor = all.filter(({ isMoved, after, node }) =>
    (after || !isMoved) && /\w/.test(node.text)
  );
  const runs = isWhole ? [] : runsOf(major.length > 0 ? major : minor);
  const outside = major.filter(({ node }) => isNameless(node.tree.definitionAt(node.line)));
  const mentions = [...definitionsIn(file, change), ...isWhole ? [] : mentionsOf(outside, file)];
  const names = fitting((most) => phraseMentions(mentions, most), room);

  if (runs.length === 0 && !isWhole) {
    return file.isSearched && change.editsOf(file).length === 0 ? "spacing or punctuation" : names;
  }

  // What came or went whole is named, unless it is hardly longer than its name.
  const namesWholes = mentions.some(({ verb, lines }) =>
    verb !== "change" &&
    (lines > 1 || verb.startsWith("move") || runs.flat().length > 2)
  );
  const isOfLines = runs[0]?.[0].node.type === "line";
  const most = MOST_EDITS[isOfLines ? "ofLines" : mentions.length > 1 ? "inSeveral" : "inOnePlace"];
  const quotes = !namesWholes && runs.length <= MOST_EDITS.inOnePlace && quotesOf(runs, most, room);
  const isOfComments = !isWhole && all.every(({ node }) => node.type === "comment");
  return quotes || (isOfComments ? "comments changed" : names);
}

/** One edit that is made several times, both of two, or the chief of a few. Else nothing. */
function quotesOf(runs: readonly Run[], most: number, room: number): string {
  const times = runs.length === 2 ? ", twice" : `, ${runs.length} times`;
  const [alike, other] = new Set(runs.map((run) => phraseRun(run, room - times.length)));
  if (runs.length > 1 && alike && other === undefined) return alike + times;
  if (runs.length > most) return "";
  // Of two quotations, only their bodies may be left out.
  const last = runs.length === 2 && runs[1] && placed(runs[1], room / 2, runs[0]);
  const first = last && runs[0] && placed(runs[0], room - last.length - 2);
  const isPlaced = new Set(runs.map(([edit]) => placeOf(edit))).size === 1 ||
    /^in /.test(last || "");
  const pair = `${first}; ${last}`;
  if (first && isPlaced && !/(?<![{:] )…|(?:now|inserts|deletes) `/.test(pair)) return pair;
  const more = runs.length > 1 ? `, and ${plural(runs.length - 1, "more edit")}` : "";
  const [chief] = heaviestFirst(runs, weightOf);
  const text = chief && placed(chief, room - more.length);
  return text ? text + more : "";
}

/** A large edit says more than a small one, and a changed statement more than a removed one. */
function weightOf(run: Run): number {
  const [{ before, after, node }] = run;
  const size = run.reduce((sum, one) => sum + newWords(one, one.side).size, 0);
  const worth = (!after ? 2 : before ? 4 : 3) * (DECIDES.test(node.code) ? 4 : 1);
  return size === 0 && !DECIDES.test(node.code) ? 0 : Math.min(12, size + 2) * worth;
}

function runsOf(edits: readonly Edit[]): Run[] {
  const runs: Run[] = [];
  const isLone = ({ before, after }: Edit): boolean => !before || !after;
  for (const edit of edits) {
    const last = runs.at(-1)?.at(-1);
    const goesOn = last && isLone(last) && isLone(edit) && areNeighbours([last.node, edit.node]);
    if (goesOn) runs.at(-1)?.push(edit);
    else runs.push([edit]);
  }
  return runs;
}

/** A run after its place, unless that would cut the quotation or has just been named. */
function placed(run: Run, room: number, last?: Run): string {
  const [place, phrase] = [placeOf(run[0]), phraseRun(run, room)];
  if (!place || !phrase || last && placeOf(last[0]) === place) return phrase;
  const lead = `in ${place}: `;
  const beside = phraseRun(run, room - lead.length);
  return beside === phrase || /^[^…]+→[^…]+$/.test(beside) ? lead + beside : phrase;
}

/** Nothing, where only a quotation that is full of gaps would fit. */
function phraseRun(run: Run, room: number): string {
  const [edit, nodes] = [run[0], run.map(({ node }) => node)];
  const { file, node, before, after, isMoved, differences } = edit;
  const isClear = (text: string, gaps = MOST.gaps): boolean =>
    text.length <= room && text.split("…").length <= gaps + 1 && /`.*[\p{L}\d{[].*`/u.test(text);
  // A template's line that was wrapped anew has no one fellow.
  const block = node.type === "line" && file.kind !== "docs" && file.blockAt(edit.side, node.line);
  const [old, now] = SIDES.map((side) => block ? block[side].lines.length : 0);
  if (old && now && old !== now) return "";
  // The verb, the backticks and the arrow take the rest.
  const left = room - 10;
  if (!before || !after || isMoved) {
    const verb = isMoved ? "moves" : after ? "adds" : "removes";
    // A new block may hold old statements, which a focus on its head leaves out.
    const isWrapper = nodes.some(({ items }) =>
      items.some(({ line }) => !file.causes.of(edit.side, line))
    );
    const whole = run.length < 10
      ? `${verb} ${quoted(quote(nodes, left, isWrapper ? [node.start] : []))}`
      : "";
    const more = ` and ${run.length - 1} more`;
    const lead = nodes.find(({ code }) => DECIDES.test(code)) ?? node;
    if (isClear(whole, run.length > 1 ? 0 : MOST.gaps)) return whole;
    const first = `${verb} ${quoted(quote(lead, left - more.length))}${more}`;
    return run.length > 1 && isClear(first) ? first : "";
  }
  const step = stepOf(edit, left);
  const isAllShown = shareShown(edit, "after", step.to) === 1 &&
    shareShown(edit, "before", step.from) > 0;
  const gaps = step.from !== step.to && isAllShown ? 2 * (MOST.gaps - 1) : 0;
  if (isClear(phraseStep(step), gaps)) return phraseStep(step);
  // With no room for both sides, the parts that came or went say most, and else the new side.
  const side = SIDES.find((own) => differences.every((one) => !one[otherSide(own)]));
  const parts = differences.flatMap((one) => side && one[side] || []);
  const span = { start: parts[0]?.start ?? 0, end: parts.at(-1)?.end ?? 0 };
  const together = areNeighbours(parts) && parts[0]?.parent?.childrenIn(span);
  const part = together ? quote(together, left) : stepOf(edit, left, ["after"]).to;
  const text = `${!together ? "now" : side === "after" ? "inserts" : "deletes"} ${quoted(part)}`;
  const isTold = together ||
    newWords(edit, "after").size > 0 && shareShown(edit, "after", part) > 0.5;
  return isTold && isClear(text, MOST.gaps - 1) ? text : "";
}

/** The words that one side of an edit has in its differences, and the other has not. */
function newWords({ differences }: Edit, side: SideName): Set<string> {
  const words = both((own) =>
    new Set(differences.flatMap((one) => one[own]?.code.match(WORDS) ?? []))
  );
  return words[side].difference(words[otherSide(side)]);
}

/** A quotation that hides what differs misleads. */
function shareShown(edit: Edit, side: SideName, text: string): number {
  const words = newWords(edit, side);
  return words.size === 0 ? 1 : words.intersection(new Set(text.match(WORDS))).size / words.size;
}

function areNeighbours(nodes: readonly Node[]): boolean {
  return nodes.every(({ parent, tree, start }, at) => {
    const last = nodes[at - 1];
    return !last ||
      last.parent === parent && !/\w/.test(tree.codeIn({ start: last.end, end: start }));
  });
}

/** Without what the item itself says already. */
function placeOf({ node, file }: Edit): string {
  const names = namesAround(node);
  const isOwn = node.tree.definitionAt(node.line)?.start === node.start && names.length === 1;
  const place = isOwn ? names[0]?.replace(/\.?[^.]*$/, "") ?? "" : placeName(names);
  return place && stemOf(place) !== stemOf(fileName(file.path)) || place.includes(".")
    ? shownName(place, file)
    : "";
}

function definitionsIn(file: ChangedFile, { definitions }: Change): Mention[] {
  const outcomes = definitions.outcomesIn(file).filter(({ defined }) => !isNameless(defined));
  const isRenamed = (name: DefinedName) => definitions.matchOf(name)?.how === "renamed";
  const lone = new Set(
    outcomes.flatMap(({ defined, change }) =>
      change === "changed" || isRenamed(defined) ? [] : defined
    ),
  );
  const isWrapper = ({ members, isTest, definition }: DefinedName): boolean =>
    !isTest && members.some((one) => one.isTest || definition.isReopened || isWrapper(one));
  const toRead = (name?: DefinedName): number =>
    !name
      ? 0
      : name.lines.filter((line) =>
        file.causes.of(name.side, line) === "read" && name.tree.textOf(line).trim()
      ).length +
        (lone.has(name) ? name.members.reduce((sum, one) => sum + toRead(one), 0) : 0);
  const nameOf = ({ name, definition, isTest, owner }: DefinedName): string => {
    if (definition.name === owner?.definition.name) return "a constructor";
    const isTitled = isTest || [definition, owner?.definition].some((one) => one?.kind === "suite");
    return shownName(redact(isTitled ? definition.name : name.replace(/^default\./, "")), file);
  };

  return outcomes.flatMap(({ defined, before, after, change }): Mention | [] => {
    // The members of what came or went whole go without saying, unless they are tests.
    const [{ owner }, match] = [defined, definitions.matchOf(defined)];
    if (lone.has(defined) && isWrapper(defined) || owner && lone.has(owner) && !isWrapper(owner)) {
      return [];
    }
    const isInFile = match?.before.file === match?.after.file;
    const [name, lines] = [() => nameOf(defined), toRead(before) + toRead(after)];
    if (lines === 0 || match && isInFile && !after) return [];
    if (!match || change === "changed") return { verb: VERB_OF[change], name, lines };
    if (isRenamed(defined) && !defined.isTest) {
      return {
        verb: "rename",
        name: () => `${nameOf(match.before)} to ${nameOf(match.after)}`,
        lines,
      };
    }
    if (!isInFile) return { verb: after ? "move in" : "move out", name, lines };
    return match.how === "kept" && match.before.isWrittenLike(match.after)
      ? []
      : { verb: "change", name, lines };
  });
}

/** Outside any definition, an edit goes by its own key, or else by those above it. */
function mentionsOf(edits: readonly Edit[], file: ChangedFile): Mention[] {
  // A new key that holds a single one, as `env:` may, goes by that.
  const inmost = edits.map((edit) => {
    const [only, other] = edit.before || edit.node.type !== "entry" ? [] : edit.node.items;
    return only?.type === "entry" && !other ? { ...edit, node: only } : edit;
  });
  return [...Map.groupBy(inmost, ({ node }) => pathTo(node))].flatMap(([path, same]) => {
    const verbs = same.map((edit): Mention["verb"] =>
      edit.before && edit.after || !isNamedBy(edit, path) ? "change" : edit.after ? "add" : "remove"
    );
    const lines = same.flatMap(({ node }, at) =>
      verbs[at] === "change" ? 0 : node.tree.linesOf(node)
    );
    const verb = verbs.reduce((all, one) => all === one ? all : "change");
    return /[\p{L}\d]/u.test(path)
      ? { verb, name: () => shownName(path, file), lines: lines.length }
      : [];
  });
}

/** What is added under a title, such as a step's, only changes what has that title. */
function isNamedBy({ node, file, side }: Edit, path: string): boolean {
  const key = keyShown(node);
  // A title that is on both sides has at most moved.
  const stays = key.includes(" ") && file.texts[otherSide(side)]?.includes(key);
  return key !== "" && path.endsWith(key) && !stays;
}

function phraseMentions(mentions: readonly Mention[], most: number): string {
  const inOrder = heaviestFirst(mentions, ({ lines }) => lines);
  const [chosen, rest] = [inOrder.slice(0, most), inOrder.slice(most)];
  // The rest are counted under a verb only if it is true of them all.
  const isAlike = rest.every(({ verb }) =>
    verb === rest[0]?.verb && chosen.some((one) => one.verb === verb)
  );
  const phrases = VERBS.flatMap((verb) => {
    const names = chosen.flatMap((one) => one.verb === verb ? one.name() : []);
    const more = isAlike && rest[0]?.verb === verb ? ` and ${rest.length} more` : "";
    return names.length > 0 ? `${verb} ${names.join(", ")}${more}` : [];
  });
  return phrases.join("; ") + (isAlike ? "" : `; and ${rest.length} more`);
}

/** `BodyProxy`, `Rack::BodyProxy.close` and `body_proxy.rb` have one stem. */
function stemOf(name: string): string {
  return name.replace(/^(?:\w+::)+|[-_]|\..*/g, "").toLowerCase();
}

/** An identifier stands bare, and without its class if it is long or its file is named for that. */
function shownName(whole: string, { path }: ChangedFile): string {
  const isOwn = /^[A-Z]/.test(whole) &&
    (whole.length > 60 || stemOf(whole) === stemOf(fileName(path)));
  const name = (isOwn ? whole.replace(/^[\w:]+\./, "") : whole).replace(/\]\([^)]*\)|^\[|`/g, "");
  if (/^[\p{L}\w$#.]{1,80}[!?]?$/u.test(name)) return name;
  return named(name.length > MOST.nameLength ? name.replace(/^(.{20,39}) .*/s, "$1 …") : name);
}
