/** Asks git again about the range that a recap names. */
import { readAttributes } from "../git/attributes.ts";
import { findCommit } from "../git/commits.ts";
import { MissingObjects } from "../git/missing.ts";
import { type GitAnswer, readChanges } from "../git/read_changes.ts";
import { emptyObject, type Repository } from "../git/repository.ts";
import { isUncommitted } from "../recap/identity.ts";
import { ruleRows } from "../recap/rule_rows.ts";
import type { Derived, Row } from "../recap/types.ts";

/** The range that a recap says it covers. Other writers' records give only a spec. */
export interface NamedRange {
  readonly spec: string;
  readonly base?: string;
  readonly head?: string;
  readonly digest?: string;
  readonly content?: string;
  readonly lastSeen?: string;
  readonly paths: readonly string[];
}

/** What reading the two sides gives now. */
export interface Truth {
  readonly rows: readonly Row[];
  readonly derived: Derived;
}

/** There is no answer unless this clone has the commits and their files. Any other failure is an error. */
export async function reread(
  repository: Repository,
  { base, head, lastSeen, paths }: Omit<NamedRange, "spec">,
): Promise<GitAnswer | undefined> {
  if (!base || !head || isUncommitted(head)) return undefined;
  const empty = emptyObject(repository, "tree");
  for (const id of [head, base, lastSeen]) {
    if (id && !empty.startsWith(id) && !await findCommit(repository, id)) return undefined;
  }
  const request = { kind: "between", from: base, to: head, lastSeen } as const;
  return await readChanges({ ...repository, prefix: "" }, request, paths)
    .catch((error) => error instanceof MissingObjects ? undefined : Promise.reject(error));
}

export async function truthOf({ comparison, changes }: GitAnswer): Promise<Truth> {
  const attributes = await readAttributes(comparison.repository, changes.map(({ path }) => path));
  const [{ readChange }, { derive }] = await Promise.all([
    import("../change/read_change.ts"),
    import("../facts/derive.ts"),
  ]);
  using change = await readChange(comparison, { changes, attributes });
  const derived = await derive(change, attributes);
  return { rows: ruleRows({ changes, attributes, derived }), derived };
}
