/** Everything that is learnt by reading the two sides of a change. */
import type { Progress } from "../base/progress.ts";
import type { Comparison } from "../git/diff.ts";
import { shortHash } from "../recap/digest.ts";
import { isUncommitted } from "../recap/ends.ts";
import type { Basis, Derived, FileFindings, Gathered } from "../recap/types.ts";
import type { Account } from "./causes/account.ts";
import { findCauses } from "./causes/find_causes.ts";
import { type Found, type Pass, RANKS } from "./pass.ts";
import { repeats } from "./repeats.ts";
import { stories } from "./stories.ts";
import { Study } from "./study.ts";
import { symbols } from "./symbols.ts";

const PASSES: readonly Pass[] = [symbols, repeats, stories];

type Changes = Pick<Gathered, "changes" | "attributes">;

export interface Examined {
  readonly derived: Derived;
  /** In the rows' order. */
  readonly accounts: readonly Account[];
}

export async function derive(
  comparison: Comparison,
  { changes, attributes }: Changes,
  { blast, onProgress }: { readonly blast?: boolean; readonly onProgress?: Progress } = {},
): Promise<Examined> {
  using study = await Study.open(comparison, changes, attributes, onProgress);
  const { accounts, unexamined } = await findCauses(study);
  const found: Found[] = [{
    files: accounts.map((
      one,
    ) => [one.file.change.path, { kind: one.file.kind, lines: one.totals() }]),
    unexamined: [...study.unexamined, ...unexamined],
  }];
  for (const pass of PASSES) found.push(await pass(accounts));

  const derived = { ...merged(found), basis: await basisOf(study, attributes) };
  if (!blast) return { derived, accounts };
  const { withBlastRadius } = await import("../blast/blast_radius.ts");
  return { derived: await withBlastRadius(study, derived), accounts };
}

function merged(found: readonly Found[]): Omit<Derived, "basis"> {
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
  { comparison, files }: Study,
  attributes: Changes["attributes"],
): Promise<Basis> {
  const settings = [...attributes].map(([path, own]) => JSON.stringify([path, [...own].sort()]));
  const hasContent = isUncommitted(comparison.ends.head);
  return {
    ...settings.length > 0 && { attributes: await shortHash(settings) },
    ...hasContent &&
      { content: await shortHash(await Promise.all(files.map((file) => file.newId()))) },
  };
}
