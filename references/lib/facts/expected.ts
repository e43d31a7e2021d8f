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
const UPGRADES = /\b(?:up(?:dat|grad)|bump|deps\b|dependenc)/i;

/** No subject can make a shortcut expected, since whoever takes one also writes the subject. */
export function expectedIn({ commits, comparison, files }: Change): (fact: Fact) => boolean {
  const subjects = isUncommitted(comparison.ends.head) ? [] : commits.map(({ subject }) => subject);
  const says = (words: RegExp): boolean => subjects.some((subject) => words.test(subject));
  const isSmall = says(/\S \S+ \S/) && sumOf(files, sizeOf) < SMALL;
  const source = files.filter(({ kind }) => kind === "source");
  const isPruned = sumOf(source, ({ git }) => git.removed - git.added) > LEAST_PRUNED;

  function isExpectedStep(fact: Fact): boolean {
    const routine = says(UPGRADES) ? /^\W*v?\d+\./ : /^\W*v?\d+\.\d+\./;
    const [from, to] = [fact.from, fact.to].map((version) => routine.exec(`${version}`)?.[0]);
    return isSmall || isMentioned(fact, subjects) ||
      (fact.to === null ? isPruned : !!to && from === to);
  }

  return (fact) => {
    switch (fact.type) {
      case "dependency":
        // "Add an export" does not tell of `csv-export`, and nothing tells of another source.
        if (`${fact.to}`.includes(" from ")) return false;
        return fact.from === null ? isMentioned(fact, subjects) : isExpectedStep(fact);
      case "value":
        return isMentioned(fact, subjects) ||
          isSmall && /^\d/.test(`${fact.to}`) && dialectOf(fact.path ?? "") === "code";
      case "setting":
        return isMentioned(fact, subjects) || isSmall && /[a-z]/.test(`${fact.name}`);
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
