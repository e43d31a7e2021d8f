/** Tells a name that was replaced by a new one from a name that gave way to another's meaning. */
import { remember } from "../../base/caching.ts";
import { type Both, both, type SideName } from "../../base/sides.ts";
import type { Redacted } from "../../secrets/redact.ts";
import type { ChangedFile } from "../changed_file.ts";
import { type Difference, tokensOf } from "./difference.ts";

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

const wordsOf = (text: string): Set<string> => new Set(text.split(/\s+/));

const KEYWORDS = wordsOf(
  `true false null nil undefined True False None TRUE FALSE NULL self this super and or not in is of
  as if unless else elif while until for do break continue return yield throw raise pass await async
  defer go new delete del let var val const mut static final readonly volatile public private
  protected internal sealed abstract override virtual unsafe try catch finally`,
);
/** These are in scope everywhere, though no line of a file spells them. */
const BUILT_IN = wordsOf(
  `int long short char byte float double bool boolean string str bytes number bigint void any all
  unknown never object list set dict tuple map min max abs sum len round floor ceil sorted reversed
  eval exec print open next some every type class struct interface Ok Err Some NaN`,
);

const WORDS_IN_CODE = new WeakMap<object, Set<string>>();

/** Every name in a side's code. One that is no member is also there with a space before it. */
export function namesIn(file: ChangedFile, side: SideName): ReadonlySet<string> {
  const text = file.text(side);
  return remember(WORDS_IN_CODE, text, () => {
    const words = new Set<string>();
    text.lines.forEach((_, at) =>
      tokensOf(text.code(at), "code").words.forEach((word, place, all) => {
        if (!NAME.test(word)) return;
        words.add(word);
        if (all[place - 1] !== ".") words.add(` ${word}`);
      })
    );
    return words;
  });
}

/**
 * The names that differ, if nothing else does. Each new one must be new to the file, and each old
 * one must be left nowhere in it, but as another object's member.
 */
export function renamesIn(
  file: ChangedFile,
  { tokens }: Difference,
): Both<Redacted>[] | undefined {
  const [old, now] = [tokens.before.words, tokens.after.words];
  const { dialect } = file.text("after");
  if (dialect === "data" || file.language?.name === "css" || old.length !== now.length) {
    return undefined;
  }
  const renames = old.flatMap((before, at) => {
    const after = now[at] ?? before;
    return before === after ? [] : { before, after };
  });
  const areNames = ({ before, after }: Both<string>): boolean =>
    NAME.test(before) && NAME.test(after) &&
    (dialect === "prose" || !KEYWORDS.has(before) && !KEYWORDS.has(after) && !BUILT_IN.has(after));
  if (renames.length === 0 || !renames.every(areNames)) return undefined;
  if (dialect === "prose") return renames;
  const names = both((side) => namesIn(file, side));
  const isRenamed = ({ before, after }: Both<string>): boolean =>
    !names.before.has(after) && (BUILT_IN.has(before) || !names.after.has(` ${before}`));
  return renames.every(isRenamed) ? renames : undefined;
}
