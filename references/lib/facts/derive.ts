/** Everything that is learnt by reading the two sides of a change. */
import type { Derived } from "../recap/types.ts";
import type { Pass, Study } from "./study.ts";
import { symbols } from "./symbols.ts";

const PASSES: readonly Pass[] = [symbols];

export async function derive(study: Study): Promise<Derived> {
  let found: Derived = {};
  for (const pass of PASSES) found = { ...found, ...await pass(study, found) };
  return found;
}
