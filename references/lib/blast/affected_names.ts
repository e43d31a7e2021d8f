/** Which of a changed file's names affect their users, and which it no longer offers. */
import { SIDES } from "../base/sides.ts";
import { WORDS } from "../base/text.ts";
import type { Account } from "../facts/causes/account.ts";
import type { Fates } from "../facts/definitions/fates.ts";
import { qualifiedName } from "../syntax/syntax.ts";

export interface AffectedNames {
  /** Each top-level name to what changed under it. There are none for a file that is used whole. */
  readonly touched?: ReadonlyMap<string, ReadonlySet<string>>;
  readonly lost: ReadonlySet<string>;
}

const USED_WHOLE = /\.(?:vue|svelte|astro)$/;

export function affectedNames(account: Account, fates: Fates): AffectedNames {
  const { file: { language, change }, outline } = account;
  const { read, moved, repeated, generated } = account.totals();
  const lost = lostBy(account);
  if (read + moved + repeated + generated === 0 && !change.binary) {
    return { touched: new Map(), lost };
  }
  if (!outline.after || language?.isData || USED_WHOLE.test(change.path)) return { lost };

  const touched = new Map([...lost].map((name) => [name, new Set([name])]));
  const seen = new Set<string>();
  for (const side of SIDES) {
    for (const { [side]: { start, lines } } of account.edits) {
      lines.forEach((text, at) => {
        const definition = text.trim() ? outline[side]?.definitionAt(start + at) : undefined;
        const name = definition && qualifiedName(definition);
        const [old, now] = SIDES.map((side) => fates.itemsIn(account, side).get(name ?? ""));
        const cause = account.causeOf(side, start + at);
        if (!name || cause === "formatting" || cause === "comments" || seen.has(name)) return;
        seen.add(name);
        // Nobody uses what is new, but a type that gains a member asks more of whoever makes one.
        if (old ? now?.isWrittenLike(old) : now?.owner?.definition.kind !== "type") return;
        const [top = name] = name.split(".");
        touched.set(top, (touched.get(top) ?? new Set<string>()).add(name));
      });
    }
  }
  return { touched, lost };
}

/** Only where that is sure: no star could bring the name, and the file has no other word of it. */
function lostBy({ outline: { before, after }, file }: Account): Set<string> {
  if (!before || !after || after.syntax.broken || file.language?.isData) return new Set();
  const [old, now] = [before.syntax, after.syntax];
  if (now.exports().values().some((name) => name.startsWith("*"))) return new Set();
  if (file.language?.name === "javascript") {
    return /\bmodule\.exports\b/.test(now.text)
      ? new Set()
      : new Set([...old.exports().difference(now.exports())].filter((name) => name[0] !== "*"));
  }
  if (/\bimport \*|::\*|^def __getattr__/m.test(now.text)) return new Set();
  const own = old.definitions().flatMap(({ name, owner }) => owner ? [] : name);
  return new Set([...own, ...old.exports()]).difference(
    new Set(after.code().match(WORDS)),
  );
}
