/** The public names that came, went or took another signature, by each language's own rule. */
import { namedPath } from "../../base/paths.ts";
import { both, SIDES } from "../../base/sides.ts";
import { named } from "../../base/text.ts";
import type { Fact } from "../../recap/types.ts";
import type { Pair } from "../definitions/fates.ts";
import { changedSignature } from "../definitions/signatures.ts";
import { type Pass, together } from "../pass.ts";
import { exportsOnlyOn } from "./exports_only_on.ts";
import { isPublic } from "./is_public.ts";
import { membersOnlyOn } from "./members_only_on.ts";

type Named = Fact & { readonly name: string };

const PHRASES = {
  removed: ["removes the public", "from"],
  added: ["adds the public", "to"],
  signature: ["changes the signature of the public", "in"],
} as const;

export const publicNames: Pass = ({ accounts, fates }) => {
  const { before: removed, after: added } = both((side) =>
    [
      ...accounts.flatMap((account) => exportsOnlyOn(side, account, fates)),
      ...membersOnlyOn(side, fates),
    ]
      .map((one) => fact(side === "before" ? "removed" : "added", one))
  );
  const signatures = fates.pairs.flatMap(signatureFact);
  const names = (facts: readonly Named[]): string[] => facts.map(({ name }) => named(name));
  return {
    findings: [
      ...together("removed name", removed, ["removes", "public name"], names(removed)),
      ...together("signature", signatures, ["changes", "public signature"], names(signatures)),
      { facts: added },
    ],
  };
};

function fact(change: keyof typeof PHRASES, { name, path }: { name: string; path: string }): Named {
  const [what, where] = PHRASES[change];
  const text = `${what} ${named(name)} ${where} ${namedPath(path)}`;
  return { type: "public", path, text, name, change };
}

function signatureFact(pair: Pair): Named[] {
  const { kind } = pair.after.definition;
  const isCalled = kind === "function" || kind === "method";
  const step = isCalled && SIDES.every((side) => isPublic(pair[side])) && changedSignature(pair);
  return step ? [{ ...fact("signature", pair.after), ...step }] : [];
}
