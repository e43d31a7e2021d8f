/** Everything that is stated of a change which has been read. */
import { commonestFirst, remember, sumOf } from "../base/collections.ts";
import { firstFew, oneLine, plural, ticked } from "../base/text.ts";
import { type Change, type ChangedFile, sizeOf } from "../change/read_change.ts";
import { attributesDigest, isUncommitted, shortHash } from "../recap/identity.ts";
import type { Basis, ChangedSymbol, Derived, Gathered, SymbolKind } from "../recap/types.ts";
import { hiddenThroughout, knownSecretsOf } from "../secrets/known_secrets.ts";
import { redact, reshaped } from "../secrets/redact.ts";
import { checks } from "./checks.ts";
import { packages } from "./dependencies/dependencies.ts";
import { assertions, guards } from "./guards.ts";
import { labelsOf } from "./labels/labels.ts";
import { droppingMigrations, newMigrations } from "./migrations/migrations.ts";
import { movedDefinitions, renames } from "./moves.ts";
import { addedNames, changedSignatures, removedNames } from "./public_names.ts";
import { repeats } from "./repeats.ts";
import { routes } from "./routes.ts";
import { settings } from "./settings.ts";
import type { Sort } from "./sort.ts";
import * as tests from "./tests.ts";
import { stubs, suppressions } from "./unfinished.ts";
import { values } from "./values.ts";
import { breakingCommits, changedFiles, fewToRead } from "./whole_change.ts";
import { workflowGains } from "./workflows.ts";

export async function derive(change: Change, attributes: Gathered["attributes"]): Promise<Derived> {
  const [{ statements, facts, unexamined }, labelOf, content] = await Promise.all([
    findFacts(change),
    labelsOf(change),
    contentOf(change),
  ]);
  const hideKnown = knownSecretsOf(change.files.filter(({ isGenerated }) => !isGenerated));
  const quoting = {
    files: new Map(change.files.map((file) => [file.path, {
      kind: file.kind,
      lines: file.causes.totals,
      symbols: symbolsIn(file, change),
      ...labelOf(file),
    }])),
    statements,
    facts,
    commits: change.commits,
  };
  return {
    ...hiddenThroughout(quoting, hideKnown),
    hideKnown,
    unexamined: [...change.notes, ...unexamined, ...unreadLanguages(change)],
    basis: { attributes: attributesDigest(attributes), ...content },
  };
}

const LISTED: readonly SymbolKind[] = ["function", "class", "method", "type", "constant", "field"];
const ORDER = ["added", "changed", "removed"];

/** The members of a class that came or went whole go without saying. */
function symbolsIn(file: ChangedFile, { definitions }: Change): ChangedSymbol[] | undefined {
  const { reading } = file.trees.after ?? file.trees.before ?? {};
  const isSure = !file.language || file.hasGrammar && !file.language.isData;
  if (file.kind !== "source" || !reading?.definitions || !isSure) return undefined;
  const outcomes = definitions.outcomesIn(file);
  const lone = outcomes.filter(({ change }) => change !== "changed").map(({ defined }) => defined);
  const whole = new Set(lone.filter(({ definition }) => definition.kind !== "module"));
  return outcomes.flatMap(({ change, defined: { name, definition, owner } }) => {
    const kind = LISTED.find((kind) => kind === definition.kind);
    return kind && !definition.forTests && !(owner && whole.has(owner))
      ? { name: reshaped(redact(name), oneLine), kind, change }
      : [];
  }).sort((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change));
}

/** Code with no grammar. Styles, templates and SQL have no such names or tests to miss. */
const UNREAD =
  /\.(?:kts?|swift|scala|dart|exs?|erl|[ch](?:pp|xx)?|cc|hh|cu|mm?|groovy|clj[sc]?|hs|mli?|fs|vb|lua|p[lm]|r|jl|zig|nim|cr|elm|sol|pyx|gd|(?:ba|z)?sh|bats|ps1|tf|proto)$/i;
/** Of the changed lines of source and tests. */
const LEAST_SHARE = 0.2;

/** Silence on names and tests is no all-clear where nothing could look for them. */
function unreadLanguages({ files }: Change): string[] {
  const code = files.filter((file) => /^(?:source|tests)$/.test(file.kind) && sizeOf(file) > 0);
  const unread = code.filter(({ path }) => UNREAD.test(path));
  if (unread.length === 0 || sumOf(unread, sizeOf) < LEAST_SHARE * sumOf(code, sizeOf)) return [];
  const endings = commonestFirst(unread.map(({ path }) => `*${UNREAD.exec(path)}`));
  return [
    `public names and tests were not looked for in ${plural(unread.length, "file")}: ` +
    `no parser reads them in ${firstFew(endings.map(([ending]) => ticked(ending)))}`,
  ];
}

/** Uncommitted work has no id, and so a digest of its files stands for it. */
async function contentOf({ comparison, files, commits }: Change): Promise<Basis> {
  if (!isUncommitted(comparison.ends.head)) return {};
  const ids = await Promise.all(files.map(({ pair }) => pair.newId()));
  return { content: shortHash(ids.concat(commits.flatMap((one) => one.breaking ? one.id : []))) };
}

/** The rarest and least reversible first. The last five are only in the data: rows tell of them. */
const SORTS: readonly Sort[] = [
  droppingMigrations,
  breakingCommits,
  fewToRead,
  tests.focused,
  tests.skipped,
  tests.uncollected,
  tests.maybeSkipped,
  workflowGains,
  checks,
  changedFiles,
  removedNames,
  newMigrations,
  tests.removed,
  guards,
  assertions,
  stubs,
  routes,
  packages,
  settings,
  values,
  suppressions,
  renames,
  tests.unskipped,
  changedSignatures,
  repeats,
  movedDefinitions,
  tests.added,
  addedNames,
];

async function findFacts(change: Change) {
  const found = await Promise.all(SORTS.map((sort) => sort(change)));
  // A line of a file gives one line of the list: that of the sort which ranks highest.
  const stated = new Map<string, unknown>();
  const statements = found.flatMap((own) =>
    own.statements.filter(({ facts }) =>
      facts.length === 0 ||
      facts.map(({ path, side, line }) =>
        line ? remember(stated, `${line} ${side} ${path}`, () => own) : own
      ).includes(own)
    )
  );
  return {
    statements,
    facts: [...new Set([...statements, ...found].flatMap(({ facts }) => facts))],
    unexamined: found.flatMap(({ unexamined }) => unexamined),
  };
}
