/** Everything that is learnt by reading the two sides of a change. */
import type { Progress } from "../base/progress.ts";
import { commitsIn } from "../git/commits.ts";
import type { Comparison } from "../git/diff.ts";
import { attributesDigest, shortHash } from "../recap/digest.ts";
import { isUncommitted } from "../recap/ends.ts";
import type { Basis, Derived, FileFindings, Gathered } from "../recap/types.ts";
import { breaking } from "./breaking.ts";
import type { Account } from "./causes/account.ts";
import { findCauses } from "./causes/find_causes.ts";
import { Fates } from "./definitions/fates.ts";
import { dependencies } from "./dependencies/dependencies.ts";
import { exceptions } from "./exceptions.ts";
import { labels } from "./labels/labels.ts";
import { migrations } from "./migrations/migrations.ts";
import { moves } from "./moves.ts";
import { type Found, type Pass, RANKS, type Subject } from "./pass.ts";
import { publicNames } from "./public_names/public_names.ts";
import { repeats } from "./repeats.ts";
import { stories } from "./stories.ts";
import { Study } from "./study.ts";
import { symbols } from "./symbols.ts";
import { tests } from "./tests.ts";
import { workflows } from "./workflows.ts";

const causes: Pass = ({ accounts }) => ({
  files: accounts.map((account) => {
    const { change, kind } = account.file;
    return [change.path, { kind, lines: account.totals() }];
  }),
});

const PASSES: readonly Pass[] = [
  causes,
  symbols,
  labels,
  dependencies,
  stories,
  tests,
  publicNames,
  moves,
  repeats,
  migrations,
  workflows,
  breaking,
  exceptions,
];

type Changes = Pick<Gathered, "changes" | "attributes">;

export interface Examined {
  readonly derived: Derived;
  /** In the rows' order. */
  readonly accounts: readonly Account[];
}

export type Derive = typeof derive;

export async function derive(
  comparison: Comparison,
  { changes, attributes }: Changes,
  { blast, onProgress }: { readonly blast?: boolean; readonly onProgress?: Progress } = {},
): Promise<Examined> {
  const [opened, commits] = await Promise.all([
    Study.open(comparison, changes, attributes, onProgress),
    commitsIn(comparison),
  ]);
  using study = opened;
  const { accounts, unexamined } = await findCauses(study);
  const subject = { accounts, fates: new Fates(accounts), commits, study };
  const found = [
    { unexamined: [...study.unexamined, ...unexamined] },
    ...await Promise.all(PASSES.map((pass) => pass(subject))),
  ];

  const derived = { ...merged(found), commits, basis: await basisOf(subject, attributes) };
  if (!blast) return { derived, accounts };
  const { withBlastRadius } = await import("../blast/blast_radius.ts");
  return { derived: await withBlastRadius(subject, derived), accounts };
}

function merged(found: readonly Found[]): Omit<Derived, "basis" | "commits"> {
  const files = new Map<string, FileFindings>();
  for (const [path, own] of found.flatMap(({ files = [] }) => [...files])) {
    files.set(path, { ...files.get(path), ...own });
  }
  const findings = Map.groupBy(found.flatMap(({ findings = [] }) => findings), ({ rank }) => rank);
  const listed = RANKS.flatMap((rank) => findings.get(rank) ?? []);
  return {
    files,
    statements: listed.map(({ facts, text = facts[0]?.text ?? "" }) => ({ text, facts })),
    facts: [...listed, ...findings.get(undefined) ?? []].flatMap(({ facts }) => facts),
    unexamined: found.flatMap(({ unexamined = [] }) => unexamined),
  };
}

async function basisOf(
  { study: { comparison, files }, commits }: Subject,
  attributes: Changes["attributes"],
): Promise<Basis> {
  const hasContent = isUncommitted(comparison.ends.head);
  return {
    attributes: await attributesDigest(attributes),
    ...hasContent && {
      content: await shortHash([
        ...await Promise.all(files.map((file) => file.newId())),
        ...commits.flatMap(({ id, breaking }) => breaking ? id : []),
      ]),
    },
  };
}
