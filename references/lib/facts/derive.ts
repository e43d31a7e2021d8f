/** Everything that is stated of a change which has been read. */
import { shownPath } from "../base/paths.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import { attributesDigest, isUncommitted, shortHash } from "../recap/identity.ts";
import { isMachineMade } from "../recap/kinds.ts";
import type { Basis, Derived, Gathered } from "../recap/types.ts";
import { hiddenThroughout, knownSecretsOf } from "../secrets/known_secrets.ts";
import { findFacts } from "./find_facts.ts";
import { labelsOf } from "./labels/labels.ts";
import { symbolsIn } from "./symbols.ts";

export async function derive(change: Change, attributes: Gathered["attributes"]): Promise<Derived> {
  const [{ statements, facts, unexamined }, labels, basis] = await Promise.all([
    findFacts(change),
    labelsOf(change),
    basisOf(change, attributes),
  ]);
  const hideKnown = knownSecretsOf(change.files.filter(({ kind }) => !isMachineMade(kind)));
  const quoting = {
    files: new Map(change.files.map((file) => [file.path, {
      kind: file.kind,
      lines: file.causes.totals,
      symbols: symbolsIn(file, change),
      ...labels.get(file),
    }])),
    statements,
    facts,
    commits: change.commits,
  };
  return {
    ...hiddenThroughout(quoting, hideKnown),
    hideKnown,
    unexamined: [
      ...overBudgetNotes(change),
      ...parserNotes(change),
      ...unexamined,
    ],
    basis,
  };
}

function overBudgetNotes({ overBudget: { unparsed, unexamined } }: Change): string[] {
  const said = (count: number, what: string): string[] =>
    count > 0 ? [`${plural(count, "file")} ${what}`] : [];
  return [
    ...said(
      unparsed,
      "not parsed, being past the budget of 8 MB in all and 2 MiB a side; " +
        "what was not examined counts as lines to read",
    ),
    ...said(
      unexamined,
      "not examined, being past the budget for hunks; all their lines are to read",
    ),
  ];
}

function parserNotes({ parserFailures }: Change): string[] {
  return Array.from(
    Map.groupBy(parserFailures.keys(), (path) => parserFailures.get(path)),
    ([why, paths]) => `not parsed (${why}), and so left to read: ${firstFew(paths.map(shownPath))}`,
  );
}

async function basisOf(
  { comparison, files, commits }: Change,
  attributes: Gathered["attributes"],
): Promise<Basis> {
  return {
    attributes: await attributesDigest(attributes),
    ...isUncommitted(comparison.ends.head) && {
      content: await shortHash([
        ...await Promise.all(files.map(({ pair }) => pair.newId())),
        ...commits.flatMap(({ id, breaking }) => breaking ? id : []),
      ]),
    },
  };
}
