/** What guards, assertions, checks, suppressions and stubs have in common as facts. */
import { fileName } from "../base/paths.ts";
import { firstFew, named, namedPath } from "../base/text.ts";
import type { Change, Edit } from "../change/read_change.ts";
import { NOTHING, type Redacted } from "../secrets/redact.ts";
import { namesAround, placeName, positionAt } from "./places.ts";
import { phraseStep, quote, ROOM, type Step, stepOf } from "./quotes.ts";
import { defineSort, fewOrFirst, linesBy, type Position, type Sort, stepKey } from "./sort.ts";
import type { Spelt } from "./spellings.ts";

type Type = "guard" | "assertion" | "suppression" | "stub" | "check";

/** A statement that came, went or changed. What is not given is taken from its edit. */
export interface Finding extends Pick<Edit, "file" | "side" | "node" | "before" | "after"> {
  readonly isListed: boolean;
  readonly step?: Step;
  readonly place?: Redacted;
  readonly name?: Redacted;
  readonly noun?: "job" | "step";
  readonly differences?: Edit["differences"];
  readonly pairs?: Edit["pairs"];
}

export interface StatementFact extends Position {
  readonly type: Type;
  readonly name: Redacted;
  readonly from: Redacted | null;
  readonly to: Redacted | null;
  readonly isListed: boolean;
  readonly wording: Pick<Finding, "noun"> & { readonly place: Redacted; readonly step: Step };
}

/** @param phrase Gets the places of all the facts that one line stands for. */
export function statementSort(
  type: Type,
  find: (change: Change) => Finding[] | Promise<Finding[]>,
  phrase = ({ wording }: StatementFact, places: string): string =>
    `in ${places}, ${phraseStep(wording.step)}`,
): Sort {
  const placeOf = ({ path, wording: { place } }: StatementFact): string =>
    place ? named(place) : namedPath(fileName(path));
  const phraseAll = (first: StatementFact, all: readonly StatementFact[]): string =>
    phrase(first, firstFew([...new Set(all.map(placeOf))], 2));
  const verbOf = ({ from, to }: StatementFact) =>
    to === null ? "removes" : from === null ? "adds" : "changes";
  return defineSort<StatementFact>({
    find: async (change) => (await find(change)).map((finding) => factOf(type, finding)),
    phrase: (fact) => phraseAll(fact, [fact]),
    lines: (facts) =>
      ["removes", "changes", "adds"].flatMap((verb) =>
        fewOrFirst(linesBy(facts.filter((one) => verbOf(one) === verb), stepKey, phraseAll), type)
      ),
  });
}

/** A spelling that has come. */
export function asFinding(spelt: Spelt): Spelt & Finding {
  return { ...spelt, isListed: true, step: { from: NOTHING, to: spelt.text } };
}

function factOf(type: Type, finding: Finding): StatementFact {
  const { node, before, after, differences = [], pairs = [], isListed, noun } = finding;
  const {
    place = placeName(namesAround(node)),
    step = stepOf({ before, after, differences, pairs }, before && after ? 1.5 * ROOM : ROOM),
  } = finding;
  const whole = (side: "before" | "after"): Redacted =>
    finding[side] ? quote(finding[side], 2 * ROOM, differences.map(({ at }) => at[side])) : NOTHING;
  const [from, to] = before || after ? [whole("before"), whole("after")] : [step.from, step.to];
  return {
    type,
    ...positionAt(finding),
    name: finding.name ?? (place || to || from),
    from: from || null,
    to: to || null,
    isListed,
    wording: { noun, place, step },
  };
}
