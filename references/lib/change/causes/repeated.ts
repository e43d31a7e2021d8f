/** Claims the blocks that hold nothing but edits made alike in many. One of each is left to read. */
import { remember } from "../../base/caching.ts";
import { heaviestFirst } from "../../base/lists.ts";
import { both, otherSide, SIDES } from "../../base/sides.ts";
import type { Block } from "../../git/hunks.ts";
import type { OpenFile } from "../changed_file.ts";
import { bareStep, differing } from "../edits/difference.ts";
import { type Edit, isImport, rawTextsOf, textsOf } from "../edits/edit.ts";
import { nameOn, namesAround } from "../edits/places.ts";
import { namesIn } from "../edits/renames.ts";
import { FEWEST_REPEATS, type Repeat } from "../edits/repeats.ts";

/** An entry of an object or of a list. Anything else is a statement, whose place matters. */
const ENTRY = {
  code: /^["']?[\w$-]+["']?: .*,$/,
  data: /^(?:- |["']?[\w@./-]+["']?(?:: | = )|".*",?$)/,
};

const HOLDS_STEPS = /^(?:run|scripts?|commands?|\w+_script)$/;
const RUN_FOR_ITS_EFFECT = /^(?:import|require\w*) ?["']|^_ |^#/;
/** All of an import but the names that it binds. */
const SOURCE =
  /^from \S+|["'].*["']|\w+(?:\.|::|\\)|\b(?:import|from|use|using|static|type|as|const|require)\b/g;

export function claimRepeated(
  files: readonly OpenFile[],
  editsOf: (file: OpenFile) => readonly Edit[],
  repeats: readonly Repeat[],
): void {
  const counted = new Set(repeats.flatMap(({ edits }) => edits));
  const blocks = files.flatMap((file) => {
    const own = editsOf(file);
    if (!own.some((edit) => counted.has(edit)) || mergesNames(own)) return [];
    return [...Map.groupBy(own, ({ block }) => block)].flatMap(([block, all]) => {
      const edits = all.filter((edit) => textsOf(edit)[edit.side]);
      const proofs = edits.map((edit) => counted.has(edit) ? proofsOf(edit) : []);
      const isProved = edits.length > 0 && proofs.every(({ length }) => length > 0) &&
        keepOrder(edits) &&
        (edits.length === all.length || edits.every(isImport));
      return isProved ? { file, block, edits: all, proofs: proofs.flat() } : [];
    });
  });

  const places = new Map<string, Set<Block>>();
  for (const { block, proofs } of blocks) {
    for (const proof of proofs) remember(places, proof, () => new Set()).add(block);
  }
  const mechanical = blocks.filter(({ proofs }) =>
    proofs.every((proof) => (places.get(proof)?.size ?? 0) >= FEWEST_REPEATS)
  );

  // The best example is a short one, in source.
  const shown = new Set<string>();
  const worth = ({ file, edits }: typeof blocks[number]): number =>
    Number(file.kind === "source") + 1 / (1 + edits.length);
  for (const { file, edits, proofs } of heaviestFirst(mechanical, worth)) {
    const isExample = proofs.some((proof) => !shown.has(proof));
    for (const proof of proofs) shown.add(proof);
    for (const { lines } of isExample ? [] : edits) {
      for (const side of SIDES) file.causes.claim(side, lines[side] ?? -1, "repeated");
    }
  }
}

/** What must hold in five places for an edit to be repeated. With none, it never is. */
function proofsOf(edit: Edit): string[] {
  const { file, side, line, renames, shape, difference } = edit;
  const [text, texts, raw] = [file.text(side), textsOf(edit), rawTextsOf(edit)];
  const margins = SIDES.map((side) => raw[side].replace(/\S(?:.*\S)?/, " "));
  // No part of it may be hidden or cut, and it must be nested as it was.
  const isWhole = SIDES.every((side) => raw[side].trim() === texts[side]);
  if (shape || !isWhole || difference && margins[0] !== margins[1]) return [];

  const among = file.kind === "docs" && text.dialect === "prose" ? "prose" : text.dialect;
  if (among === "prose" && file.kind !== "docs") return [];
  if (renames) return renames.map(({ before, after }) => `${among} ${before} ${after}`);
  const whole = `${texts.before}\n${texts.after}`;
  if (among === "prose") {
    return [`prose ${difference ? Object.values(bareStep(difference)).join("\n") : whole}`];
  }
  if (isImport(edit)) return onlyBindsAnew(edit) ? [`import ${margins.join()} ${whole}`] : [];
  const isEntry = ENTRY[among].test(text.code(line)) && (among === "code" || file.language?.isData);
  const keys = namesAround(file, side, line);
  // A value that changes along with its key has no shape to say so.
  const hidesAValue = difference && nameOn(texts.before) !== nameOn(texts.after) &&
    Object.values(differing(difference)).some(({ length }) => length > 1);
  return isEntry && !hidesAValue && keys.length > 0 && !keys.some((key) => HOLDS_STEPS.test(key))
    ? [`under ${keys.join(" ")} ${whole}`]
    : [];
}

/** Whether an import binds names, and no name that the file has comes to mean something else. */
function onlyBindsAnew(edit: Edit): boolean {
  const texts = textsOf(edit);
  if (RUN_FOR_ITS_EFFECT.test(texts[edit.side])) return false;
  const bound = both((side) => new Set(texts[side].replace(SOURCE, "").match(/[\w$*]+/g)));
  return SIDES.every((side) =>
    bound[side].difference(bound[otherSide(side)]).values()
      .every((name) => name !== "*" && !namesIn(edit.file, otherSide(side)).has(name))
  );
}

/** Lines that changed places were not only edited. */
function keepOrder(edits: readonly Edit[]): boolean {
  const old = edits.flatMap(({ difference, lines }) => difference ? lines.before ?? [] : []);
  return old.every((line, at) => line > (old[at - 1] ?? -1));
}

/** Whether two names become one, or one becomes two. */
function mergesNames(edits: readonly Edit[]): boolean {
  const renames = edits.flatMap(({ renames = [] }) => renames);
  const { size } = new Set(renames.map(({ before, after }) => `${before} ${after}`));
  return SIDES.some((side) => new Set(renames.map((rename) => rename[side])).size < size);
}
