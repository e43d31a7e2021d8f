/** The definitions, tests and keys that a label names. */
import { both, heaviestFirst, once, otherSide, sumOf } from "../../base/collections.ts";
import { dialectOf } from "../../base/paths.ts";
import type { Change, ChangedFile, DefinedName, Edit } from "../../change/read_change.ts";
import { redact } from "../../secrets/redact.ts";
import { definedAt, isNameless, keyShown, namesAround, pathTo } from "../places.ts";
import { placeName, shownName } from "../places.ts";
import { MORE } from "./quotations.ts";

const VERBS = [
  "add",
  "rename",
  "change",
  "remove",
  "move in",
  "move in and change",
  "move out",
] as const;

/** A key or a method at the start of a line, an import or a reader: `props: {`, `attr_reader :a`. */
const BOUND = /(?<=^[ \t]{1,80})\w+(?=: |\([\w, ]*\) \{)|(?<=^import |attr_.{0,80}:)\w+/gm;
const LEADING_KEY = /[\w$.-]+/;

/** Something with a name, and what was done to it. Those with most lines to read are named first. */
interface Named {
  readonly verb: typeof VERBS[number];
  /** Few are shown, and each must be redacted. An edit in no named place has none. */
  readonly name?: () => string;
  readonly lines: number;
}

export function namesOf(file: ChangedFile, edits: readonly Edit[], change: Change): Named[] {
  // What a new file defines is its point only in code. A port's names are not compared.
  const isPorted = !file.hasGrammar && file.pathOn("before").slice(-3) !== file.path.slice(-3);
  const isCode = file.kind === "source" || file.kind === "tests";
  if (isPorted || !file.isOnBothSides && !isCode) return [];
  // In code of an unknown language, what looks like a key may be anything.
  const hasKeys = file.isOnBothSides &&
    (file.language || dialectOf(file.path) !== "data" || !isCode);
  const outside = edits.filter(({ node }) => hasKeys && isNameless(definedAt(change, node)));
  return [...definitionsIn(file, change), ...keysOf(outside, file)];
}

function definitionsIn(file: ChangedFile, { definitions }: Change): Named[] {
  const outcomes = definitions.outcomesIn(file).filter(({ defined }) => !isNameless(defined));
  const boundOn = both((side) => once(() => new Set(file.changedCode(side).match(BOUND))));
  const isRenamed = (name: DefinedName) => definitions.matchOf(name)?.how === "renamed";
  const unpaired = outcomes.filter((one) => one.change !== "changed" && !isRenamed(one.defined));
  const lone = new Set(unpaired.map(({ defined }) => defined));
  const isWrapper = ({ members, isTest, definition }: DefinedName): boolean =>
    !isTest && members.some((one) => one.isTest || definition.isReopened || isWrapper(one));
  const toRead = (name?: DefinedName): number => {
    const { side = "after", tree, lines = [], members = [] } = name ?? {};
    const isRead = (at: number) =>
      file.causes.of(side, at) === "read" &&
      tree?.codeIn(tree.spanOf(at)).replace("#endif", "").trim();
    return lines.filter(isRead).length + (name && lone.has(name) ? sumOf(members, toRead) : 0);
  };
  const nameOf = ({ name, definition, isTest, owner }: DefinedName): string => {
    const isTitled = isTest || [definition, owner?.definition].some((one) => one?.kind === "suite");
    return shownName(redact(isTitled ? definition.name : name.replace(/^default\./, "")), file);
  };

  return outcomes.flatMap(({ defined, before, after }): Named | [] => {
    // The members of what came or went whole go without saying, unless they are tests.
    const [{ owner, definition: { name: own } }, match] = [defined, definitions.matchOf(defined)];
    if (lone.has(defined) && isWrapper(defined) || owner && lone.has(owner) && !isWrapper(owner)) {
      return [];
    }
    const isInFile = match?.before.file === match?.after.file;
    const [name, lines] = [() => nameOf(defined), Math.max(toRead(before), toRead(after))];
    if (lines === 0 || match && isInFile && !after) return [];
    // A constructor that goes may now be in its class's head: `class Point(int x)`.
    if (own === owner?.definition.name) {
      return lone.has(owner) ? [] : { verb: "change", name: () => nameOf(owner), lines };
    }
    // A name that the other side binds in a way that no parser knows has only changed.
    const stays = !match && boundOn[otherSide(defined.side)]().has(own);
    const gained = (after?.overloads.length ?? 0) - (before?.overloads.length ?? 0);
    if (stays || before && after && (gained <= 0 || !file.isProvable)) {
      return { verb: "change", name, lines };
    }
    if (!match || before && after) return { verb: after ? "add" : "remove", name, lines };
    const bothNames = (): string => `${nameOf(match.before)} to ${nameOf(match.after)}`;
    if (isRenamed(defined) && !defined.isTest) return { verb: "rename", name: bothNames, lines };
    const isSame = match.before.isWrittenLike(match.after);
    const arrival = isSame ? "move in" : "move in and change";
    if (!isInFile) return { verb: after ? arrival : "move out", name, lines };
    return isSame && match.how === "kept" ? [] : { verb: "change", name, lines };
  });
}

/** Outside any definition, an edit goes by its own key, or else by those above it. */
function keysOf(edits: readonly Edit[], file: ChangedFile): Named[] {
  const inmost = edits.flatMap((edit): Edit | Edit[] => {
    const { before, after } = edit;
    if (before && after && keyShown(before) !== keyShown(after)) {
      const old: Edit = { ...edit, side: "before", node: before, after: undefined };
      return [{ ...edit, before: undefined }, old];
    }
    // A new key that holds a single one, as `env:` may, goes by that.
    const [only, other] = before || edit.node.type !== "entry" ? [] : edit.node.items;
    return only?.type === "entry" && !other ? { ...edit, node: only } : edit;
  });
  // What a statement in a script's function assigns to, or declares, is no key.
  const pathOf = ({ node, holders }: Edit): string =>
    holders && /Statement|Variable/.test(node.type) ? placeName(namesAround(node)) : pathTo(node);
  return [...Map.groupBy(inmost, pathOf)].map(([path, same]) => {
    if (!/[\p{L}\d]/u.test(path)) return { verb: "change", lines: 0 };
    const verb = verbOfAll(same.map((edit) => verbOf(edit, path)));
    const lines = sumOf(same, ({ node }) => verb === "change" ? 1 : node.tree.linesOf(node).length);
    return { verb, name: () => shownName(path, file), lines };
  });
}

/** What is added under a title only changes that. A title that is on both sides has at most moved. */
function verbOf({ node, file, side, before, after }: Edit, path: string): Named["verb"] {
  const key = keyShown(node);
  const isTitle = key.includes(" ") || /item|section/.test(node.type) || node.text.startsWith("{");
  const timesOn = (own: Edit["side"]): number => file.texts[own]?.split(key).length ?? 0;
  const others = file.blockAt(side, node.line)?.[otherSide(side)].lines;
  const isOnBoth = others?.some((line) => LEADING_KEY.exec(line)?.[0] === key);
  const stays = before && after || isOnBoth || isTitle && timesOn(otherSide(side)) >= timesOn(side);
  return stays || !key || !path.endsWith(key) ? "change" : after ? "add" : "remove";
}

function verbOfAll([first = "change", ...rest]: Named["verb"][]): Named["verb"] {
  return rest.every((verb) => verb === first) ? first : "change";
}

export function phraseNames(all: readonly Named[], most: number): string {
  const ranked = heaviestFirst(all, ({ lines }) => lines);
  // To name only what goes would hide what has come in its place.
  const heir = ranked.slice(0, most).some(({ verb }) => verb === "remove") &&
    ranked.find(({ verb }) => verb === "add");
  const chosen = [...new Set(heir ? [heir, ...ranked] : ranked)].slice(0, most).filter(({ name }) =>
    name
  );
  // Two things may be shown by one name.
  const shown = [...Map.groupBy(chosen, ({ name }) => name?.())];
  const phrases = VERBS.flatMap((verb) => {
    const own = shown.filter(([, same]) => verbOfAll(same.map((one) => one.verb)) === verb);
    return own.length > 0 ? `${verb} ${own.map(([name]) => name).join(", ")}` : [];
  });
  return phrases.join("; ") + (chosen.length > 0 && all.length > chosen.length ? MORE : "");
}
