/** Some facts are no news, because the rest of their change leads a reviewer to expect them. */
import { sumOf } from "../base/collections.ts";
import { dialectOf } from "../base/paths.ts";
import { type Change, sizeOf } from "../change/read_change.ts";
import { isUncommitted } from "../recap/identity.ts";
import type { Fact } from "../recap/types.ts";
import { isMentioned } from "./mentions.ts";

export const ABOUT_RIGHTS =
  /auth(?!or\b|_?code)|login|permi|\brole|csrf|admin|forbid|denied|owner|\b40[13]\b/i;

/** In lines. A smaller change does one thing, which its subject tells and its labels quote. */
const SMALL = 40;
/** In lines. Source that shrinks by more takes its tests, guards and packages with it. */
const LEAST_PRUNED = 10;

/** No subject's words make a shortcut expected, since whoever takes one also writes those. */
export function expectedIn({ commits, comparison, files }: Change): (fact: Fact) => boolean {
  const subjects = isUncommitted(comparison.ends.head) ? [] : commits.map(({ subject }) => subject);
  const inEitherCase = [...subjects, ...subjects.map((one) => one.toUpperCase())];
  const isSmall = subjects.some((one) => /\S \S+ \S/.test(one)) && sumOf(files, sizeOf) < SMALL;
  // Uncommitted work has told nobody what it prunes.
  const source = files.filter(({ kind }) => kind === "source" && subjects.length > 0);
  const isPruned = sumOf(source, ({ git }) => git.removed - git.added) > LEAST_PRUNED;

  /** A step up within a major version, as semantic versions count that, promises to break nothing. */
  function isRoutine({ from, to }: Fact): boolean {
    const [old, now] = [from, to].map((one) =>
      /^\W*v?(?:0\.)?\d+\.(?=[\w.+-]*$)/.exec(`${one}`)?.[0]
    );
    const isUp = `${from}`.localeCompare(`${to}`, "en", { numeric: true }) < 0;
    return to === null ? isPruned : !!now && old === now && isUp;
  }

  return (fact) => {
    switch (fact.type) {
      case "dependency":
        // Nothing tells of another source, and "Add an export" does not tell of `csv-export`.
        if (/ from |\//.test(`${fact.to}`)) return false;
        return isMentioned(fact, subjects) || fact.from !== null && (isSmall || isRoutine(fact));
      case "suppression":
        return isSmall && `${fact.to}`.endsWith(" as any");
      case "value":
        return isMentioned(fact, subjects) ||
          isSmall && /^\d/.test(`${fact.to}`) && dialectOf(fact.path ?? "") === "code";
      case "setting":
        return isMentioned(fact, inEitherCase) || isSmall && /[a-z]/.test(`${fact.name}`);
      case "test":
        return isPruned && fact.change === "removed";
      case "guard":
      case "assertion":
        return isPruned && fact.to === null && !ABOUT_RIGHTS.test(`${fact.from}`);
      default:
        return /^(?:public|rename)$/.test(fact.type) && isMentioned(fact, subjects);
    }
  };
}
