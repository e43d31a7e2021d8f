/** What a program is set up with: the settings that came or went, and the values that changed. */
import { both, firstOfEach, heaviestFirst, otherSide } from "../base/collections.ts";
import { dialectOf } from "../base/paths.ts";
import { firstFew, named, namedPath, wordsOf } from "../base/text.ts";
import type { Change, Edit } from "../change/read_change.ts";
import { HIDDEN, type Redacted, reshaped } from "../secrets/redact.ts";
import type { Node, Span } from "../syntax/tree.ts";
import { isCi } from "./checks.ts";
import { formatOf } from "./dependencies/listings.ts";
import { definedAt, isAmongFew, keyShown, namesAround, openEdits, pathTo } from "./places.ts";
import { placeName, positionAt } from "./places.ts";
import { phraseStep, quote, shown, type Step } from "./quotes.ts";
import { defineSort, fewOrFirst, linesBy, type Position } from "./sort.ts";
import { isOnlyOn, isReplaced, phraseEntries, spelling, speltIn } from "./spellings.ts";

interface Setting extends Position {
  readonly type: "setting";
  readonly name: Redacted;
  readonly change: "added" | "removed";
  readonly default: Redacted | null;
  readonly isListed?: boolean;
  readonly wording: { readonly form: keyof typeof WORDS };
}

/** Other files may read a variable too, so it is not called new. */
const WORDS = {
  variable: { added: "starts reading", removed: "stops reading", noun: "environment variable" },
  flag: { added: "adds", removed: "removes", noun: "flag" },
  block: { added: "adds", removed: "removes", noun: "block" },
  key: { added: "adds", removed: "removes", noun: "setting" },
};

const r = String.raw;
const NAME = r`["'](?<variable>[A-Z][A-Z\d_]+)["']`;
/** A default is a literal that ends its expression. In `|| 15 * 60` it is not `15`. */
const FALLBACK = r`(?<value>-?\d[\w.]*|"[^"\n]*"|'[^'\n]*'|[tT]rue|[fF]alse)(?= *(?:[,;)\]}]|$))`;
const OR_ELSE = r`(?: ?(?:\|\||\?\?|\?:|or) ?${FALLBACK})?`;
const DEFAULT = r`(?:default ?= ?)?${FALLBACK}(?!\) (?:or |\|\||\?:))`;
const GETTER =
  r`(?:\b(?:[gG]et_?[eE]nv|LookupEnv|GetEnvironmentVariable|(?:environ|Deno\.env)\.get|ENV\.fetch|env::var(?:_os)?|System\.get_env)|(?<![.>\w])env)`;

export const SETTINGS = [
  spelling(
    r`(?<!delete )\b(?:process|meta|Bun)\.env\.(?!(?:DEV|PROD|SSR|MODE|NODE_ENV)\b)(?<variable>[A-Z]\w*)\b(?! ?=[^=])${OR_ELSE}`,
    "process.env.PORT ?? 80",
  ),
  spelling(
    r`(?<!del |delete )\b(?:os\.environ|ENV|_ENV|process\.env)\[${NAME}\](?! ?=[^=])${OR_ELSE}`,
    'ENV["PORT"]',
  ),
  spelling(r`${GETTER}\(\s*${NAME},\s*(?:${DEFAULT})?`, 'getenv("PORT", 80)'),
  spelling(r`${GETTER}\(\s*${NAME}\)${OR_ELSE}`, 'getenv("PORT") or 80'),
  spelling(r`\benv(?:config)?(?::| = )"(?<variable>[A-Z][A-Z\d_]+)`, 'Port int `env:"PORT"`', {
    files: /\.(?:go|rs)$/,
  }),
  spelling(r`\$\{(?<variable>[A-Z][A-Z\d_]+):[-=](?<value>[^${"$"}}\n]+)?\}`, "${PORT:-80}", {
    files: /sh$|compose/,
  }),
  spelling(
    r`(?:(?:[pP]arser|[gG]roup|\bap|\bp)\.add_?(?:argument|option)|[.@][oO]ption)\(\s*(?:["']-\w["'],\s*)?["'](?:-\w,? )?--(?<flag>[\w-]+)(?:[^()]*\bdefault=${FALLBACK})?`,
    'parser.add_argument("--port", default=80)',
  ),
  spelling(
    r`[fF]lag(?:s|Set)?(?:\(\))?\.(?:Bool|String|U?[iI]nt|Float|Duration)\w*\((?:&[\w.]+, )?"(?<flag>[\w.-]+)", (?:"\w?", (?=.*,))?(?:${FALLBACK})?`,
    'flag.Int("port", 80, "where to listen")',
  ),
  spelling(r`#\[(?:arg|clap)\(.*\blong(?: = "(?<flag>[\w-]+)")`, '#[arg(long = "port")]'),
];

const HOLDS_KEYS =
  /(?:(?:config|settings)\/[\w./-]*|(?:config|settings|application|values|compose|defaults|rc)s?(?![a-z])[\w.-]*)\.(?:ya?ml|toml|jsonc?|ini|properties|php)$|\.(?:ini|cfg|conf|tf|tfvars)$|(?:^|\/)(?:\.env[^/]*|settings(?:\/\w+)?\.py)$/;

export const settings = defineSort<Setting>({
  async find(change) {
    const keys = (await openEdits(change)).flatMap((edit) => keyIn(edit, change));
    const all = [...readIn(change), ...keys];
    // A variable is often declared in an example, and passed on by a container, as well as read.
    return firstOfEach(all, ({ change, name }) => change + name.replace(/.*\.(?=[A-Z\d_]+$)/, ""))
      .sort((a, b) => b.change.localeCompare(a.change));
  },
  phrase: (fact) => phraseSetting(fact, [fact]),
  lines: (all) => linesBy(all, ({ change, wording }) => change + wording.form, phraseSetting),
});

function readIn(change: Change): Setting[] {
  const files = change.files.filter(({ kind, path }) => kind !== "tests" && !isCi(path));
  const all = speltIn(files, /env|--|flag|long|:[-=]/i, SETTINGS);
  return all.flatMap((one): Setting | [] => {
    const { file, side, node, groups: { variable, flag, value = null } } = one;
    const name = variable ?? flag;
    if (!name || side === "before" && isReplaced(one, all)) return [];
    // The file may read it elsewhere too, in a way that is not known. A script reads its own variables so.
    const isKnown = file.trees[otherSide(side)]?.code.includes(name) ||
      file.path.endsWith("sh") && name.length < 1000 &&
        new RegExp(`\\b${name}(?:=(?!.*${name})| in )`).test(node.tree.code);
    if (isKnown || definedAt(change, node)?.definition.forTests) return [];
    if (!isOnlyOn(side, wordsOf(name), change)) return [];
    return {
      type: "setting",
      ...positionAt(one),
      name: flag ? reshaped(flag, (own) => `--${own}`) : name,
      change: side === "after" ? "added" : "removed",
      default: value,
      // What a deleted file read goes without saying.
      isListed: file.git.status !== "D",
      wording: { form: flag ? "flag" : "variable" },
    };
  });
}

/** The keys of a file that came or went go without saying, and so do those of a list's items. */
function keyIn(edit: Edit, change: Change): Setting[] {
  const { file, side, node, before, after } = edit;
  const isOfProject = file.kind === "tests" || isCi(file.path) || formatOf(file.path);
  if (before && after || !HOLDS_KEYS.test(file.path) || isOfProject) return [];
  const [key, isBlock] = [keyShown(node), /^\w+ "/.test(node.code)];
  const isOrdinary = !file.isOnBothSides && !isBlock ||
    /^(?:class|def|[_$]|[a-z_]+ =.*\()/.test(node.code) && !isBlock ||
    node.lineage.some(({ type, parent }) =>
      type === "item" || type === "document" && parent === node.parent || parent?.type === "["
    );
  const isLocal = /function|method/.test(definedAt(change, node)?.definition.kind ?? "");
  if (!key || isOrdinary || isLocal || /\benv\(|environ/.test(node.code)) return [];
  if (!isOnlyOn(side, wordsOf(key), change)) return [];
  const value = node.text.includes("\n") ? undefined : bindingIn(node)?.value;
  return [{
    type: "setting",
    ...positionAt(edit),
    name: pathTo(node),
    change: after ? "added" : "removed",
    default: value ? quote(value, 40) : null,
    // A key that a tool's file gains is no setting of the product's.
    isListed: !after || !/(?:compose|rc\.|[-.]config\.)[^/]*$/.test(file.path),
    wording: { form: isBlock ? "block" : "key" },
  }];
}

function phraseSetting({ change, wording: { form } }: Setting, all: readonly Setting[]): string {
  const { [change]: verb, noun } = WORDS[form];
  const names = all.map(({ name, default: value }) => {
    if (!value || value.includes(HIDDEN) || change === "removed") return named(name);
    return named(name) + (form === "key" ? ` = ${named(value)}` : ` (default ${named(value)})`);
  });
  return phraseEntries(verb, noun, names, form === "flag" ? [] : [...all]);
}

interface Value extends Position, Step {
  readonly type: "value";
  readonly name: Redacted;
  readonly isListed: boolean;
  readonly wording: { readonly isTopLevel: boolean };
}

const BINDER = /^(?:[:?]?=|:|=>)$/;
const KEY_BEFORE = /([\w$@][\w$./@-]*)["'\]?]*(?:: ?[^=]+)?\s*$/d;
/** In these a word is followed by its value: `#define MOST 3`, `USER node`, `worker_processes 4`. */
const BARE_KEY = /^(?:# ?define (\w+)|(FROM|USER|EXPOSE)|(\w+)(?= \S+;?$)) /d;
const FLAG = /^(?:true|false)$/i;
const LITERAL = /^(?:-?\d[\w.*+ ]{0,24}|true|false|null|nil|none|undefined)$/i;
/** Any other name may be a type, or a variable. */
const CONSTANT = /^(?:[A-Z][A-Z\d_]{2,}|\w+(?:(?:\.|::)\w+)*(?:\.|::)[A-Z]\w*|[.:]\w+)$/;
/** A listed value and the one that it replaces are of one sort: literals, constants or short words. */
const TELLING = [LITERAL, CONSTANT, /^["']?(?!\d{4}-)[^\s"'/[{]{1,24}["']?$/];
const OWN_VERSION = /^(?:package\.|project\.)?_*version_*$|_(?:VERSION|MAJOR|MINOR|PATCH)$/i;
/** The `1.2.` of the version `1.2.3`. */
const BEFORE_PATCH = /^\W?v?\d+\.\d+\.(?=\d+\W?$)/;
const FOR_LOOKS =
  /^(?:class(?:Name)?|style|(?:min|max)?(?:width|height)|(?:margin|padding|border|font|background)\w*|\w*colou?r|top|left|right|bottom|gap|opacity|variant|icon|title|label|description|summary|help|message|placeholder|PHONY)$/i;

/** A node's key, and the children that are given to it. */
function bindingIn(node: Node): { key: Span; value: Node[] } | undefined {
  const parts = node.children.filter((part) =>
    part.type !== "comment" && !(part.type === "sign" && part.startsLike(/[,;]|\\\r?\n/y))
  );
  if (parts.length === 1 && parts[0]) return bindingIn(parts[0]);
  const signs = parts.filter(({ type }) => type === "sign");
  const binder = signs.find(({ text }) => text !== ":" && BINDER.test(text)) ??
    signs.find(({ text }) => text === ":");
  if (signs.some(({ text }) => text === "?") || /^(?:line|token_tree)$/.test(node.type)) {
    return undefined;
  }
  const isBare = !binder && node.type === "statement" &&
    (dialectOf(node.tree.path) === "data" || node.code[0] === "#");
  const found = binder
    ? KEY_BEFORE.exec(node.tree.codeIn({ start: node.start, end: binder.start }).slice(0, 200))
    : isBare && BARE_KEY.exec(node.text);
  const [start, end] = found && found.indices?.findLast(Boolean)?.map((at) => node.start + at) ||
    [];
  if (start === undefined || !end) return undefined;
  const value = parts.filter((part) => part.start >= (binder?.end ?? end));
  // A stage's name is no part of its image.
  return value.length > 0
    ? { key: { start, end }, value: /^as$/i.test(value[1]?.text ?? "") ? value.slice(0, 1) : value }
    : undefined;
}

const textOf = (nodes: readonly Node[]): string => nodes.map(({ text }) => text).join("");

function isValue(nodes: readonly Node[]): boolean {
  const text = textOf(nodes);
  const isMap = /^(?:Map|YAMLMap)$/.test(nodes[0]?.type ?? "");
  const isSeveral = /\n|\$\{\{/.test(text) || nodes.length > 1 && /\w=/.test(text);
  if (text.length > 200 || isMap || isSeveral) return false;
  const isData = dialectOf(nodes[0]?.tree.path ?? "") === "data";
  return CONSTANT.test(text) ||
    !/^[{(]/.test(text) &&
      nodes.flatMap((node) => node.leavesIn()).every(({ type, text }) =>
        type !== "word" || isData || LITERAL.test(text)
      );
}

function valueIn({ pairs, differences }: Edit) {
  for (const pair of pairs.toReversed()) {
    const { before, after } = both((side) => bindingIn(pair[side]));
    if (!before || !after) continue;
    const isAll = differences.every(({ at }) => at.after >= (after.value[0]?.start ?? 0) - 1);
    const isSame = textOf(before.value) === textOf(after.value);
    return isAll && !isSame && isValue(before.value) && isValue(after.value)
      ? { pair, before, after }
      : undefined;
  }
}

export const values = defineSort<Value>({
  async find(change) {
    const found = (await openEdits(change)).flatMap((edit): Value | [] => {
      const { file, node } = edit;
      const { pair, before, after } =
        file.kind !== "tests" && (file.hasGrammar || !file.language) && valueIn(edit) || {};
      const { kind = "", forTests } = pair && definedAt(change, node)?.definition || {};
      if (!pair || !before || !after || forTests) return [];
      // An item of a list that has another name is another item, and so are the keys of another definition.
      const [old, around] = [pair.before, pair.after].map(namesAround);
      if (old?.join() !== around?.join()) return [];
      const key = shown(node.tree, after.key).replace(/^(?:self|this)\./, "");
      const names = (around ?? []).filter((name) => !name.includes(" "));
      const isNamed = names.at(-1) === key || names.at(-1)?.endsWith(`.${key}`);
      const name = placeName(isNamed ? names : [...names, key]);
      const [from, to] = [quote(before.value), quote(after.value)];
      // In a function or a language with no grammar, a string or a name may be anything.
      const isCode = /^(?:function|method)$/.test(kind) || !file.language && file.kind === "source";
      const isTelling = from === to && to.includes(HIDDEN) ||
        (isCode ? [LITERAL] : TELLING).some((sort) => sort.test(from) && sort.test(to));
      const isOrdinary = FOR_LOOKS.test(key) || /^JSX/.test(pair.after.type) || isCi(file.path) ||
        OWN_VERSION.test(name) ||
        to.match(BEFORE_PATCH)?.[0] === (from.match(BEFORE_PATCH)?.[0] ?? "");
      return {
        type: "value",
        ...positionAt({ ...edit, node: pair.after }),
        name,
        from,
        to,
        isListed: (FLAG.test(to) || isTelling && !isOrdinary) && isAmongFew(change, edit),
        wording: { isTopLevel: names.length === 0 },
      };
    });
    // Flags and numbers come first.
    return heaviestFirst(found, ({ from, to }) => Number(LITERAL.test(to) || from === to));
  },
  phrase: (fact) => phraseValue(fact, [fact]),
  // Two flags that are turned off have nothing in common, unless they have one key.
  lines: (all) =>
    fewOrFirst(all, phraseValue, "value", ({ name, to }) => FLAG.test(to) && name.split(".").pop()),
});

function phraseValue(first: Value, all: readonly Value[]): string {
  const names = [...new Set(all.map(({ name }) => named(name)))];
  // A key such as `version` means little without its file.
  const where = first.wording.isTopLevel && all.length === 1 ? ` in ${namedPath(first.path)}` : "";
  const verb = names.length > 1 ? " change" : " changes";
  return firstFew(names, 3) + where + (first.from === first.to ? verb : `: ${phraseStep(first)}`);
}
