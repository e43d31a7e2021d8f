/** The ways in which a class may have a member that it does not define. */
import { remember } from "../../base/caching.ts";
import { both, type SideName } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { DefinedName } from "../../change/definitions/defined_name.ts";
import { oncePerChange } from "../sort.ts";

const OVERRIDE = /\boverride\b/i;
const MIXIN = /^[ \t]+(?:use|include|extend|prepend) +[A-Z\\].*/gm;
const MODIFIER = /\b(?:export|default|public|final|abstract|sealed|readonly|static)\b/g;
const ANOTHERS_MEMBER = /(?<!self|this)(?:\.|->)\w+/g;

/** Whether its class may have, on `side`, a member that only the other side defines as public. */
export function mayInherit(member: DefinedName, side: SideName, change: Change): boolean {
  const { file, name, definition: { name: own, lead, signature, end } } = member;
  const callsBase = new RegExp(
    `(?:super(?:\\([^()]*\\))?\\.|parent::|base\\.)${RegExp.escape(own)}\\b|\\bsuper\\b(?![.(:])`,
  );
  if (OVERRIDE.test(member.codeIn({ start: lead, end: signature.end }))) return true;
  const here = change.definitions.matchOf(member)?.[side];
  // It was made private, unless it now stands in a trait's `impl`, where nothing says `pub`.
  if (here?.name === name) return /^impl.*for/.test(here.definition.guards);
  if (file.language?.inheritedNames?.test(own)) return true;
  if (callsBase.test(member.codeIn({ start: signature.end, end }))) return true;
  const owners = change.definitions.matchOf(member.owner);
  if (!owners || !member.owner) return false;
  // A new base or attribute may bring any, but a Rust trait brings only what it declares.
  const isRust = file.language?.name === "rust";
  return !isRust && !basesOf(owners[side]).isSubsetOf(basesOf(member.owner)) ||
    namesKnownTo(owners[side], change).has(own.replace("$", ""));
}

const BASES = new WeakMap<DefinedName, Set<string>>();
const KNOWN = new WeakMap<DefinedName, Set<string>>();

/** The words of a class's attributes, bases, mixins and traits. */
function basesOf(owner: DefinedName): Set<string> {
  return remember(BASES, owner, () => {
    const { members: [first], definition: { name, lead: start, signature, end } } = owner;
    const head = owner.codeIn({
      start,
      end: Math.min(signature.end, first?.definition.lead ?? end),
    });
    const traits = owner.text.match(
      new RegExp(`\\b\\w+(?=(?:<.*>)? for ${RegExp.escape(name)}\\b)`, "g"),
    );
    const code = [head.replace(MODIFIER, ""), owner.codeIn({ start, end }).match(MIXIN), traits];
    return new Set(code.join().match(WORDS)).difference(new Set([name]));
  });
}

const classesOf = oncePerChange(({ files, definitions }) =>
  both((side) =>
    Map.groupBy(
      files.flatMap((file) => [...definitions.namesIn(file, side).values()])
        .filter(({ members }) => members.length > 0),
      ({ definition }) => definition.name,
    )
  )
);

/** What it may have through a parameter, an assignment, a macro, a `pub use` or a base in the change. */
function namesKnownTo(owner: DefinedName, change: Change): Set<string> {
  return remember(KNOWN, owner, () => {
    const lineage = new Set([owner]);
    for (const one of lineage) {
      for (const word of basesOf(one)) {
        classesOf(change)[owner.side].get(word)?.forEach((base) => lineage.add(base));
      }
    }
    const code = [...lineage].map((one) =>
      one.codeIn({ ...one.definition, start: one.definition.lead })
    );
    return new Set(code.join().replace(ANOTHERS_MEMBER, "").replaceAll("$", "").match(WORDS));
  });
}
