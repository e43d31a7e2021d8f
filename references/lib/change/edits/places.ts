/** Names the place of a line: by its definition, and by the less-indented lines above it. */
import { remember } from "../../base/caching.ts";
import type { SideName } from "../../base/sides.ts";
import { joined, redact, type Redacted } from "../../secrets/redact.ts";
import { type Definition, qualifiedName } from "../../syntax/syntax.ts";
import type { ChangedFile } from "../changed_file.ts";
import type { SideText } from "../side_text.ts";

const CONTROL =
  /^\}?\s*(?:if|else|el(?:s|se)?if|unless|guard|for|foreach|while|do|switch|when|match|case|default:|try|catch|except|finally|with|using|unsafe(?= \{)|return|throw|await|yield|new|import|from|package|namespace(?=.*;))\b/;

/** The groups of each are the name that a line opens. */
const DECLARATIONS: readonly RegExp[] = [
  /\b(?:[iI]t|test|[dD]escribe|[cC]ontext|When|Run|should)(?:\.\w+)?[( ]\s*["'`]([^"'`]+)["'`]\s*[,)d{]/,
  /^(?:[\w@()]+ )*?fun `([^`]+)`/,
  /^(?:[\w@()]+ )*?(?:fun|func|fn|function\*?|defp?|sub) +(?:\([^)]*\) |<[^>]*> )?(?:\w+(?:<[^>]*>)?\??\.)*(\w[\w-]*[?!]?)/,
  /^(?:[\w@()]+ )*?(?:class|struct|enum|interface|object|trait|protocol|extension|record|defmodule|module|namespace|message|service|model) +(?!class\b)([A-Z][\w.]*)/,
  /^(?:resource|data|module|variable|output|provider|dynamic) +"([^"]+)"(?: +"([^"]+)")?/,
  /^(?:create|alter) +(?:[a-z]+ +){1,5}?["`]?([\w.]+)["`]? *(?:\(|as\b|$)/i,
  /^FROM .* (?:AS|as) (\S+)|^\[+([\w"][^\]]*)\]+$/,
  // A function in the manner of C, and then of the shell.
  /^(?=\w)(?:(?!(?:to|is|in|as|by|and|or) )[\w<>[\]*&:,?]+ +)+[*&]*([\w:~]+) ?\([^;]*$/,
  /^([a-z_][\w-]*) ?\(\) ?\{$/,
];

const NAMED_ITEM = /^- (?:name|id): +["']?([^"']+)|^- (?:repo|uses): .*\/([\w.-]+)/;
/** What stands under an item's first key is beside it, so its value tells more of the place. */
const ITEMS = [NAMED_ITEM, /^- (?!run:)[\w-]+: +["']?([\w./-]{1,40})["']?$/];

const KEYS: readonly RegExp[] = [
  NAMED_ITEM,
  /^(?:- )?(?:[a-z]+ +)*["']?([\w$@.][\w$@./:-]*?)["']?\??\s*(?::(?=\s|$)|:?=(?![=>])|(?<=["'] *)=>)/,
  /^([\w.-]+) ?\{$|^<([\w.-]+)>$|^(?:async )?(?!func)([a-z]\w*)\([\w, ]*\) \{$/,
];

export function declaredOn(code: Redacted): Redacted | undefined {
  return CONTROL.test(code) ? undefined : firstName(DECLARATIONS, code);
}

/** What a line declares, or else its key. */
export function nameOn(code: Redacted): Redacted | undefined {
  return CONTROL.test(code) ? undefined : firstName(DECLARATIONS, code) ?? firstName(KEYS, code);
}

function firstName(patterns: readonly RegExp[], code: Redacted): Redacted | undefined {
  const start = code.slice(0, 200);
  const found = patterns.values().map((pattern) => start.match(pattern)).find(Boolean);
  return found ? joined(found.slice(1).filter(Boolean), ".") : undefined;
}

const MOST = { names: 3, length: 60, annotations: 8 };
const NAMES = new WeakMap<Definition, Redacted>();

/** From the outside in. With a parser the first is a definition's whole name, or a test's title. */
export function namesAround(file: ChangedFile, side: SideName, line: number): Redacted[] {
  const text = file.text(side);
  const parsed = text.dialect === "data" ? undefined : file.parsed[side];
  const definition = parsed?.definitionAt(line);
  if (!parsed || !definition) {
    const own = text.dialect === "code" && declaredOn(text.code(pastAnnotations(text, line)));
    return text.dialect === "prose" ? [] : [...namesAbove(text, line), ...own ? [own] : []];
  }
  const { kind, name, signature } = definition;
  const own = remember(
    NAMES,
    definition,
    () => redact(["test", "suite", "section"].includes(kind) ? name : qualifiedName(definition)),
  );
  if (kind === "section") return [own];
  return [
    ...own === "default" ? [] : [own],
    ...namesAbove(text, line, parsed.lineOf(signature.start)).filter((inner) => inner !== name),
  ];
}

/** An annotation is part of what it stands on. */
function pastAnnotations(text: SideText, line: number): number {
  const below = Array.from({ length: MOST.annotations }, (_, down) => line + down);
  return below.find((at) => !/^@[\w.:]+(?:\(.*\))?$/.test(text.code(at))) ?? line;
}

export function namesAbove(text: SideText, line: number, top = -1): Redacted[] {
  return text.ancestors(line).filter((at) => at > top).reverse()
    .flatMap((at) => firstName(ITEMS, text.code(at)) ?? nameOn(text.code(at)) ?? [])
    .filter((name) => text.dialect !== "data" || !/^(?:jobs|steps)$/.test(name));
}

/** The innermost names that fit. A title stands alone, since a dot would run into its words. */
export function placeName(names: readonly Redacted[]): Redacted {
  const own = names.slice(-MOST.names);
  while (own.length > 1 && own.join().length > MOST.length) own.shift();
  return names.findLast((name) => name.includes(" ")) ?? joined(own, ".");
}
