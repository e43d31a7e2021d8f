/** Whether somebody's prose tells of a fact. In doubt it does not, and the fact stays in sight. */
import { WORDS } from "../base/text.ts";
import type { Fact } from "../recap/types.ts";

/** What one sentence must have: any of the names, and the verb if there is one. */
interface Telling {
  readonly names: readonly string[];
  readonly verb?: RegExp;
}

/** "Does not skip", "0 skipped" and "no longer drops" say the opposite. */
function affirmed(verbs: string): RegExp {
  const denial = "not?|never|longer|nor|without|0|zero|instead of|previously|remov\\w+ the";
  const negation = String.raw`(?:\b(?:${denial})|n['’]t) (?:\w+ )?`;
  return new RegExp(String.raw`(?<!${negation})\b(?:${verbs})\b`, "i");
}

const GOES = affirmed(
  "(?:remov|delet|retir|replac|truncat|purg)(?:es?|ed|ing|al|ion)|drop(?:s|ped|ping)?|" +
    "empt(?:y|ies|ied)|gone|goes|no longer|stop(?:s|ped)?",
);
const SKIPS = affirmed(
  "skip(?:s|ped|ping)?|(?:disabl|ignor)(?:es?|ed|ing)|(?:turn|switch)\\w* off",
);
const LOOSENS = affirmed("(?:fail|ignor|skip|allow|loosen|chang|disabl)\\w*|continue-on-error");
const FOCUSES = affirmed("only|focus(?:es|ed)?");

/** By a fact's `change`. */
const VERBS: Readonly<Record<string, RegExp>> = { removed: GOES, skipped: SKIPS, focused: FOCUSES };

/** A migration's keys: those that tell of a loss, and the others. */
const LOSSES = ["drops", "empties", "deletes", "recreates"];
const EFFECTS = [...LOSSES, "updates", "renames", "adds", "alters"];

/**
 * ```ts
 * const skip = { type: "test", change: "skipped", name: "refuses a stranger", text: "" };
 * assert.ok(isMentioned(skip, ["Skips refuses a stranger until the fixture is back."]));
 * assert.ok(!isMentioned(skip, ["Now refuses a stranger passes.", "Nothing is skipped."]));
 * ```
 */
export function isMentioned(fact: Fact, sentences: readonly string[]): boolean {
  const tellings = tellingsOf(fact);
  return tellings.length > 0 &&
    tellings.every(({ names, verb }) =>
      names.map(wholeWord).some((name) =>
        // A test that is titled "removes a member" does not tell of its own removal.
        sentences.some((own) => name.test(own) && (verb?.test(own.replace(name, "_")) ?? true))
      )
    );
}

function tellingsOf(fact: Fact): Telling[] {
  const text = (key: string): string => typeof fact[key] === "string" ? fact[key] : "";
  const verb = fact.to === null ? GOES : VERBS[text("change")];
  const anyOf = (...names: string[]): Telling[] => [{ names: names.filter(Boolean), verb }];
  switch (fact.type) {
    case "migration":
      return EFFECTS.flatMap((key) =>
        [fact[key] ?? []].flat().map((entry) => ({
          names: [lastPart(typeof entry === "string" ? entry : (entry as { to: string }).to)],
          verb: LOSSES.includes(key) ? GOES : undefined,
        }))
      );
    case "guard":
    case "assertion":
      return anyOf(...mostParticular(`${text("from")} ${text("to")}`, text("name")));
    case "check":
      return [{ names: [text("name")], verb: verb ?? LOOSENS }];
    case "value":
    case "setting":
    case "public":
    case "stub":
      return anyOf(lastPart(text("name")));
    case "dependency":
      return anyOf(text("name"), text("name").replace(/^[\w-]+\/(?=\w+-)/, ""));
    case "rename":
      return anyOf(lastPart(text("from")), lastPart(text("to")));
    case "workflow":
      return anyOf(text("change").replace(/^(?:secrets\.|uses: )/, ""));
    default:
      return anyOf(text("name"));
  }
}

/** `users.role` goes by `role`. */
function lastPart(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Words that any guard or assertion may have, and so tell none from another. */
const COMMONPLACE =
  /^(?:\d|(?:if|unless|guard|else|not|and|or|is|in|of|let|new|await|return|throw|raise|typeof|instanceof|self|this|[tT]rue|[fF]alse|null|NULL|nil|None|undefined|t|to|require)$|[aA]ssert|[eE]xpect|ASSERT|EXPECT|should|to[A-Z_])/;

export function namesIn(code: string): string[] {
  return code.match(WORDS)?.filter((word) => !COMMONPLACE.test(word)) ?? [];
}

/** `isAdmin` of `if (!user.isAdmin) throw`. */
function mostParticular(code: string, place: string): string[] {
  const ofPlace = namesIn(place);
  const names = namesIn(code.replace(/"[^"]*"|'[^']*'|\b(?:[eE]rr(?:or)?|\w\w?)\b/g, ""))
    .filter((name) => !ofPlace.includes(name));
  const compound = names.filter((name) => /[a-z][A-Z]|[a-z]_[a-z]|^[A-Z_]{3,}$/.test(name));
  return compound.length > 0 ? compound : names;
}

/** Prose may write `rails` as "Rails", but "port" is not `PORT`, nor `left-pad` a `pad`. */
function wholeWord(name: string): RegExp {
  const escaped = RegExp.escape(name.slice(0, 1000)); // A pattern's length has a limit.
  const flags = name === name.toLowerCase() ? "iu" : "u";
  return new RegExp(`(?<![\\p{L}\\p{N}_]-?)${escaped}(?![-/]?[\\p{L}\\p{N}_])`, flags);
}
