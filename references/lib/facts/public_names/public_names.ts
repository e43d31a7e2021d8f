/** The public names that came, went or took another signature, by each language's own rule. */
import { firstOfEach } from "../../base/lists.ts";
import { namedPath } from "../../base/paths.ts";
import { otherSide, type SideName } from "../../base/sides.ts";
import { firstFew, named } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import { redact, type Redacted } from "../../secrets/redact.ts";
import { type Listed, takeInventory } from "../inventory.ts";
import {
  defineSort,
  oncePerChange,
  type Position,
  positionOf,
  together,
  unlisted,
} from "../sort.ts";
import { filesWithNames, unreadLanguages } from "../unread_languages.ts";
import { isInternal } from "./internal.ts";
import { isPublic } from "./is_public.ts";
import type { Difference } from "./parameters.ts";
import { type PublicEntry, readPublicNames } from "./read_public_names.ts";
import { closestTo, quoted } from "./signatures.ts";

interface PublicName extends Position {
  readonly type: "public";
  readonly name: Redacted;
  readonly change: "added" | "removed" | "signature";
}

interface ChangedSignature extends PublicName {
  readonly from: Redacted;
  readonly to: Redacted;
  readonly wording: { readonly differences: readonly Difference[] };
}

const inventory = oncePerChange((change) =>
  takeInventory(change, filesWithNames(change), (file, side) => readPublicNames(change, file, side))
);

export const removedNames = defineSort<PublicName>({
  find: (change) => onlyOn("before", change),
  phrase: ({ name, path }) => `removes the public ${named(name)} from ${namedPath(path)}`,
  lines: together("removes", "public name", ({ name }) => named(name)),
  unexamined: unreadLanguages,
});

export const addedNames = defineSort<PublicName>({
  find: (change) => onlyOn("after", change),
  phrase: ({ name, path }) => `adds the public ${named(name)} to ${namedPath(path)}`,
  lines: unlisted,
});

/** Only what can break a caller is listed. */
export const changedSignatures = defineSort<ChangedSignature>({
  async find(change) {
    const facts: ChangedSignature[] = [];
    const changed = (await inventory(change)).kept.filter(({ before, after }) =>
      before.value !== after.value
    );
    const internal = await Promise.all(changed.map(({ before }) => isInternal(change, before)));
    for (const { before, after } of changed.filter((_, at) => !internal[at])) {
      if (!before.signature || !after.defined) continue;
      const { after: now, differences = [] } =
        closestTo(before.signature, after.defined, change, after.definition) ??
          {};
      if (!now || differences.length === 0) continue;
      facts.push({
        ...factOf({ ...after, line: now.line }, redact(after.defined.name), "signature"),
        from: quoted(before.signature),
        to: quoted(now),
        wording: { differences },
      });
    }
    return facts;
  },
  phrase: ({ name, path, wording }) =>
    `changes the signature of the public ${named(name)} in ${namedPath(path)}: ` +
    firstFew(wording.differences.map(inWords), 3),
  lines: (facts) =>
    together<ChangedSignature>("changes", "public signature", inBrief)(
      facts.filter(({ wording }) => wording.differences[0]?.breaks),
    ),
});

function inBrief({ name, wording: { differences: [first] } }: ChangedSignature): string {
  const brief = first &&
    { ...first, from: undefined, to: first.verb === "retypes" ? undefined : first.to };
  return brief ? `${named(name)} ${inWords(brief)}` : named(name);
}

/** `gains timeout`, `renames a to b`, `returns string (was int)`. */
function inWords({ verb, name, from, to }: Difference): string {
  // Two long types are shown from the word at which they part.
  let alike = 0;
  while (from && to && from[alike] === to[alike] && alike < from.length) alike++;
  const start = alike > 30 ? from?.lastIndexOf(" ", alike - 1) ?? 0 : 0;
  const shown = (type: string): string =>
    type ? named(start > 0 ? `…${type.slice(start)}` : type) : "no stated type";
  return [
    verb,
    name && named(name),
    to === undefined ? !name && "another type" : `${name ? "to " : ""}${shown(to)}`,
    from && `(was ${shown(from)})`,
  ].filter(Boolean).join(" ");
}

function factOf(
  entry: Listed<PublicEntry>,
  name: Redacted,
  change: PublicName["change"],
): PublicName {
  return { type: "public", ...positionOf(entry), name, change };
}

/** The inventory has decided. This only leaves out what another fact, or a row, says already. */
async function onlyOn(side: SideName, change: Change): Promise<PublicName[]> {
  const { definitions } = change;
  const entries = (await inventory(change))[side === "before" ? "gone" : "come"];
  const defined = new Set(entries.flatMap(({ name, defined }) => defined ? name : []));
  const whole = new Set(entries.map((entry) => entry.defined));
  const goesWithoutSaying = ({ name, defined: own, file }: Listed<PublicEntry>): boolean => {
    if (name === "default") return !file.pair[otherSide(side)];
    // It was only passed on.
    if (!own) return defined.has(name) || definitions.renamed[side].has(name);
    const { owner, definition } = own;
    return owner
      ? name.includes(".") && !owner.definition.isReopened &&
        (whole.has(owner) || !definitions.matchOf(owner))
      : defined.has(definition.owner ?? "");
  };

  const unsaid = entries.filter((entry) => !goesWithoutSaying(entry));
  const internal = await Promise.all(unsaid.map((entry) => isInternal(change, entry)));
  const facts = unsaid.filter((_, at) => !internal[at]).map((entry) => {
    const other = definitions.matchOf(entry.defined)?.[otherSide(side)];
    const name = redact(entry.name + (other && isPublic(other) ? parametersOf(entry) : ""));
    return factOf(entry, name, side === "before" ? "removed" : "added");
  });
  return firstOfEach(facts, ({ path, name }) => `${path}\0${name}`);
}

/** `(int, String)`, to tell one overload from those that stay. */
function parametersOf({ signature }: PublicEntry): string {
  const list = signature?.defined.overloads[1] && signature.definition.shape?.().parameters;
  return list
    ? `(${list.map(({ name, type }) => type ? quoted(signature, type) : name).join(", ")})`
    : "";
}
