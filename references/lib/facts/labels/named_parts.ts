/** Labels a file by the definitions, tests, keys or headings that have lines to read. */
import { remember } from "../../base/caching.ts";
import { SIDES } from "../../base/sides.ts";
import type { Change } from "../../change/change.ts";
import type { DefinedName } from "../../change/definitions/defined_name.ts";
import type { Edit, Spot } from "../../change/edits/edit.ts";
import { declaredOn, namesAround, placeName } from "../../change/edits/places.ts";
import { redact, type Redacted } from "../../secrets/redact.ts";
import { qualifiedName } from "../../syntax/syntax.ts";
import { listDefinitions, parsableFiles } from "../defined_entries.ts";
import { isOneSided } from "../edits/context.ts";
import { takeInventory } from "../inventory.ts";
import type { Mention } from "./label.ts";

/** The change's definitions, and those of them that are proved to be on one side only. */
export interface Names {
  readonly change: Change;
  readonly onOneSide: ReadonlySet<DefinedName>;
}

export async function namesOf(change: Change): Promise<Names> {
  const { definitions } = change;
  const { gone, come } = await takeInventory(
    change,
    parsableFiles(change),
    (file, side) =>
      listDefinitions(
        change,
        file,
        side,
        (name) => !definitions.matchOf(name) && !name.definition.isReopened,
      ),
  );
  return { change, onOneSide: new Set([...gone, ...come].map(({ defined }) => defined)) };
}

export function mentionsOf(edits: readonly Edit[], names: Names): Mention[] {
  const mentions = new Map<string, Mention>();
  const known = new Map<DefinedName, Mention | null>();
  for (const side of SIDES.toReversed()) {
    for (const { file, lines: { [side]: line } } of edits) {
      if (line === undefined || !/[\p{L}\d]/u.test(file.text(side).line(line))) continue;
      const definition = file.parsed[side]?.definitionAt(line);
      const name = definition &&
        names.change.definitions.namesIn(file, side).get(qualifiedName(definition));
      const mention = name
        ? remember(known, name, () => mentionOf(outermost(name, names), names))
        : byIndentation({ file, side, line }, names);
      if (!mention) continue;
      const key = `${mention.verb} ${mention.name}`;
      mentions.set(key, { ...mention, lines: 1 + (mentions.get(key)?.lines ?? 0) });
    }
  }
  return [...mentions.values()];
}

/** With no parser, what came or went is the outermost declaration whose own line did. */
function byIndentation(spot: Spot, { change }: Names): Mention | undefined {
  const { file, side, line } = spot;
  const text = file.text(side);
  if (text.dialect === "prose") return undefined;
  const chain = [line, ...text.ancestors(line)].reverse();
  const whole = chain.find((at) =>
    isOneSided(change, { file, side, line: at }) && declaredOn(text.code(at))
  );
  if (whole === undefined && "AD".includes(file.git.status)) return undefined;
  const own = declaredOn(text.code(whole ?? line));
  const declared = chain.flatMap((at) => at < (whole ?? line) && declaredOn(text.code(at)) || []);
  const around = own || declared.length > 0
    ? [...declared, ...own ? [own] : []]
    : namesAround(file, side, line);
  const verb = whole === undefined ? "change" : side === "after" ? "add" : "remove";
  return around.length > 0 ? { verb, name: placeName(around.slice(-2)), lines: 0 } : undefined;
}

/** The members of what came or went whole go without saying, unless they are tests. */
function outermost(name: DefinedName, names: Names): DefinedName {
  const { owner } = name;
  const isWhole = owner && !owner.definition.isReopened &&
    !names.change.definitions.matchOf(owner) &&
    !names.change.definitions.matchOf(name);
  return isWhole && !name.isTest ? outermost(owner, names) : name;
}

function mentionOf(
  own: DefinedName,
  { change: { definitions }, onOneSide }: Names,
): Mention | null {
  const mention = (verb: Mention["verb"], of = own): Mention => ({
    verb,
    name: shown(of),
    lines: 0,
  });
  const match = definitions.matchOf(own);
  if (!match) {
    const isWrapper = own.definition.isReopened && own.members.length > 0;
    if (isWrapper || own.members.some(holdsTests)) return null;
    return mention(!onOneSide.has(own) ? "change" : own.side === "after" ? "add" : "remove");
  }
  const { before, after, how } = match;
  if (how === "renamed") {
    return own.isTest
      ? mention("change", after)
      : { ...mention("rename", after), oldName: shown(before) ?? redact(before.name) };
  }
  if (before.file !== after.file) return mention(own === after ? "move in" : "move out");
  if (!before.isWrittenLike(after) || how !== "kept") return mention("change", after);
  const [from, to] = [before, after].map(({ file, side, line }) => file.blockAt(side, line));
  return from && to && from !== to && own.definition.kind !== "section"
    ? mention("move", after)
    : null;
}

function holdsTests(name: DefinedName): boolean {
  return name.isTest || name.members.some(holdsTests);
}

function shown({ name, definition, isTest }: DefinedName): Redacted | undefined {
  if (name === "default" && definition.kind !== "section") return undefined;
  return redact(isTest || definition.kind === "suite" ? definition.name : name);
}
