/** The literals that are given to a name for a secret, or to a call that logs in. */
import { remember } from "../base/collections.ts";
import type { Dialect } from "../base/paths.ts";
import { anyOf } from "../base/text.ts";
import { blockEnd, everyValueIn, hasLettersAndDigits, secretPartsOf } from "./values.ts";
import { PART, type Secret, STRING } from "./values.ts";

/**
 * - `password`: any literal is a secret.
 * - `token`: so is any but a number, or what a lexer compares its token with.
 * - `login`: only a word of letters and digits is, but anywhere in the statement.
 * - `key`: only a long word of letters and digits is.
 */
type Sense = "password" | "token" | "login" | "key" | "none";

/** Every name that has a sense has one of these stems in it, which are quick to look for. */
const STEM = /pass|pw|psk|secret|token|key|cred|auth(?!or[^i])|sig(?!n)|signature|login|salt/;

/** A sense goes by a name's words, in lower case with spaces between. The first that fits decides. */
export const SENSES: readonly (readonly [example: string, Sense, RegExp])[] = [
  ["max_tokens", "none", /^(?:max|min|num|total|is|has|use|existing|invalid|wrong|forgot)\b/],
  ["proxy_pass", "none", /(?:by|com|sur|ssh|proxy |[cs]gi |grpc |first |second |render )pass\b/],
  ["clientSecret", "password", /pass ?(?:word|wd|phrase|code)|secrets?\b|credentials?\b/],
  ["DBPASS_PROD", "password", /(?:pass|pwd|pw|psk|\bcreds?|masterauth)\b(?! (?:thr|on|by|to))/],
  ["API_KEY", "password", /(?:api|access|private|signing|encryption|licen[cs]e|master) ?keys?\b/],
  ["JWT_KEY", "password", /(?:secret|auth|app|account|jwt|hmac|nonce|shared) ?keys?\b/],
  ["access_token", "token", /tokens?\b|authorization$/],
  ["basicAuth", "login", /auth\b|\b(?:authenticate|login|salt)\b/],
  ["cacheKey", "key", /\b(?:key|sig|signature)$/],
];

/** A name's last word, where its value tells about a secret and is none: `token_ttl`. */
const ABOUT = new RegExp(`\\b${
  anyOf(
    /ttl|expir\w+|timeout|lifetime|age|seconds|minutes|hours|days|ms|length|len|size|count|limit/,
    /type|kind|names?|field|header|prefix|path|file|dir|ur[il]|endpoint|route|ref|env|var|image/,
    /label|title|hint|text|message|error|placeholder|description|pattern|regex|format|strength/,
    /policy|mode|method|scopes?|algorithm|version|reset|scan\w*|provider|store|manager/,
  )
}$`);

const inWords = (name: string): string => name.match(PART)?.join(" ").toLowerCase() ?? "";

export function senseOf(name: string): Sense {
  const words = inWords(name);
  return ABOUT.test(words) ? "none" : SENSES.find(([, , sign]) => sign.test(words))?.[1] ?? "none";
}

const r = String.raw;
const CLOSING = r`\*{0,2}(?:\\?["'\x60])?\]?\)?`;
const TYPE = r`(?:\??:[\w&'<>[\]|?. ]{1,40}?| (?:As \w+|string|\[\]byte)|\[\d*\])(?= ?=)`;
const SCOPE = r`\)!?: (?<=^[a-z]{2,8}\([\w/-]{1,80}\)!?: )`; // A commit's: `fix(token): `.
const FLAG = r`(?<=(?<![\w-])--?[\w-]{1,80})`;

/** What may stand between a name and its value. The first group is there where that can be bare. */
export const BINDERS = ([
  ["password = '§'", r`(?!${SCOPE})${CLOSING}(?:${TYPE})?[ \t]*([:?+!=]?={1,2}>?|:(?!:)-?|<-)`],
  ["password, user = '§', name", r`(?:, ?[\w.]{1,40}){1,4} ?:?=(?= ?["'])`],
  ["the password is `§`", r` is:?(?= \x60)`],
  ["env.PASSWORD ?? '§'", r`${CLOSING} ?(?:\|\|=?|\?\?=?|\?:|or\b|\{(?= ?["']))`],
  ["getenv('PASSWORD', '§')", r`(?<=\(\s{0,40}["'][\w.-]{1,80})["'],`],
  ["put(Context.PASSWORD, '§')", r`(?<=\([\w.]{0,40}\b[A-Z_]{1,80}),(?= ?["'])`],
  ["setPassword('§')", r`(?<=\b(?:[sS]et|[wW]ith)\w{1,80}|[.:][a-z]\w{3,11}|\bPASSWORD)\(`],
  ["find('#password').fill('§')", r`["'\]]{0,3}\)\.(?:fill|type|send_?[kK]eys|toBe|toEqual)\(`],
  ["PASSWORD '§'", r`(?!(?<=\bpass) "\w+ )[ \t]+(?=["'])`],
  ["run --password § -v", r`${FLAG}( |["']?(?:, ?|\r?\n *- ))(?!["']?[-=:<[])`],
  [
    "requirepass §",
    r`(?<=(?:\bENV |^[ \t]{0,40})[\w-]{1,80})([ \t]+)(?=[^\s=:-]\S{0,200}(?: *$| +#))`,
  ],
  [
    "<password>§</password>",
    r`(?<=<(?:\w+ name="[\w.]{0,80})?[\w-]{1,80})"?(>)(?=[^<]{0,300}<[/!])`,
  ],
  ["<key>Password</key><string>§</string>", r`</(?:key|name)>\s*<(?:string|value)(>)`],
  [
    "- name: PASSWORD\n  value: §",
    r`(?<=(?:\b(?:name|key|variable|Name|Key)["']?[ :=]{1,3}|\(\s?)["']?[\w./:-]{1,80})` +
    r`(?:(?!\b(?:name|key)["']?[:=]|[})]|/>)[^]){0,300}?\b(?:[vV]alue|[dD]efault)["']? *([:=])`,
  ],
] as const).map(([example, source]) => [example, new RegExp(`${source}[ \\t]*`, "my")] as const);

/** A name, from its stem on. The groups are what it has up to the stem's end, and after that. */
const NAME = new RegExp(r`(?:${STEM.source})(?<=(?<![\w-])([\w-]{0,80}))([\w-]{0,80})`, "gi");
/** The rest of a name's line, and the next line too where nothing but punctuation is left. */
const STATEMENT = /(?:(?:[^\w\n]|<\/\w+>){0,20}\n)?.{0,120}/y;

/** Gives the secrets, and the rest of each statement in which a secret or a login is named. */
export function readNames(text: string, dialect: Dialect): Record<"secrets" | "near", Secret[]> {
  const [secrets, near]: [Secret[], Secret[]] = [[...loginArguments(text)], []];
  const senses = new Map<string, Sense>();
  let readTo = 0;
  for (let match; (match = NAME.exec(text));) {
    const [name, start] = [`${match[1]}${match[2]}`, NAME.lastIndex];
    const sense = remember(senses, name, () => senseOf(name));
    if (sense === "none") continue;
    if (sense !== "key") near.push({ start, end: start + matchAt(STATEMENT, text, start).length });
    // A name within another's value gets one value at most, so a line of thousands takes one pass.
    const isNested = start < readTo;
    if (isNested && (sense === "login" || sense === "key")) continue;
    for (const [, binder] of BINDERS) {
      binder.lastIndex = start;
      const bound = binder.exec(text);
      if (!bound) continue;
      const own = sense === "token" && bound[1]?.match(/[!=]=/) ? "login" : sense;
      for (const value of valuesAt(text, binder.lastIndex, bound[1] ? dialect : "code", own)) {
        readTo = Math.max(readTo, value.end);
        if (isSecret(text.slice(value.start, value.end), own, name)) {
          secrets.push(value);
          if (value.start <= binder.lastIndex + 3) NAME.lastIndex = Math.max(start, value.end);
        }
        if (isNested && value.end < readTo) break;
      }
    }
  }
  return { secrets, near };
}

function isSecret(value: string, sense: Sense, name: string): boolean {
  // `ACCESS_TOKEN = "access_token"` only spells its own name, but `password = "password"` is one.
  const words = inWords(name);
  if (words.includes(" ") && inWords(value.slice(0, 200)) === words) return false;
  if (/^(?:[.~]{0,2}\/[a-z_.-]+)+\/?$/.test(value.slice(0, 100))) return false;
  if (sense === "password") return true;
  if (sense === "token") return /[^\d_]/.test(value);
  return value.length >= (sense === "key" ? 10 : 6) && hasLettersAndDigits(value);
}

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

/** A block with such a key says where a secret is kept or what it is like, as a schema does. */
const DESCRIBES = /^[ -]*(?:\w*(?:name|ref|file)|type|description|enabled|external|image):/im;

const SEVERAL_NAMES = /^\s*(?:[\w.]+, ?)+[\w.]+ ?:?= ?$/;

const BARE = {
  line: /.{0,2000}?(?= #|<\/|$)|.*/my,
  word:
    /(?:\$?\{\{.{0,200}?\}\}|\$?\{[\w.]{1,80}\}|\$\(.{0,200}?\)|\\["'].{0,200}?\\["']|(?![&,]\w{1,80}=|; ?\w|[,;)}]{1,9}(?:[\s"'`]|$))[^\s"'`]){0,4000}/y,
};

/** A bare word is a value in data, and in a string or a comment. In code only a literal is. */
function valuesAt(text: string, start: number, dialect: Dialect, sense: Sense): Iterable<Secret> {
  const near = text.slice(Math.max(0, start - 400), start);
  const before = near.slice(near.lastIndexOf("\n") + 1);
  const rest = matchAt(/.{0,200}/y, text, start);
  const openQuote = /[\w"'][=:] ?$/.test(before) && /["'`]/.exec(before.replace(STRING, ""))?.[0];
  const isInString = openQuote && (!/^["']/.test(rest) || rest.startsWith(openQuote));
  const isInComment = /^\s*(?:\/\/|#|\/?\*).*[=:] *$/.test(before) && /^\S+\s*$/.test(rest);
  const canBeBare = dialect === "data" || isInString && !before.endsWith(" ") || isInComment ||
    dialect === "prose" && (/\w=$/.test(before) || /^[^\s`]+`?\s*$/.test(rest));
  if (!canBeBare || /^(?:[["']|\{(?!\{))/.test(rest) && !isInString) {
    const opensBlock = !rest && /:\s*$/.test(before) &&
      matchAt(/\s{0,200}(?:\w|""")/y, text, start);
    // Several names may be given their values at once.
    return opensBlock ? [] : literalsAt(text, start, SEVERAL_NAMES.test(before) ? ";" : undefined);
  }
  if (/^(?:[|>][-+]?)?\s*$/.test(rest)) {
    if (sense === "login" || sense === "key") return [];
    const end = blockEnd(text, start, before.search(/[^\s-]/));
    const keys = !rest && DESCRIBES.test(text.slice(start, end)) ? /\b(?:value|default)\b/i : /^/;
    return everyValueIn(text, { start: start + rest.length, end }, keys);
  }
  // A key that opens its line has the rest of it. Any other has one word.
  const isWholeLine = /^[\s#-]*[\w.-]+(?:\s*=|:)\s*$|>$/.test(before);
  const { length } = matchAt(isWholeLine ? BARE.line : BARE.word, text, start);
  return secretPartsOf(text, { start, end: start + length });
}

const PIECE = new RegExp(
  r`[ \t\r]*(${STRING.source}|<<[-~<]?["']?(\w{1,40})\W{0,3}$[^]{0,8000}?\n[ \t]*\2\b|\w+|=>|[^])`,
  "my",
);
/** An expression is given up after so many pieces with no secret among them. */
const MOST_PIECES = 40;

/** A string here is something else: a key to look up, a message, or the value of another key. */
const IS_FOR_ANOTHER =
  /(?:[\w)\]]\[|(?:[gG]et\w*|[eE]nv\w*|fetch|var|[lL]ookup\w*|require|import|Token|Selector|join|input|getpass|prompt\w*|[eE]rr\w*)!?\()\s*$|(?<!\b(?:default|value)|\?[^:]{0,80})(?<=[\w"'])\s?(?::|=>?)\s*$/;

/** The strings and long numbers of the expression that starts here, or of a call's arguments. */
function* literalsAt(text: string, start: number, stops = ",;&"): Generator<Secret> {
  let [depth, last, end] = [0, "=", start];
  for (let left = MOST_PIECES; left > 0 && end < text.length; left--) {
    const spaced = matchAt(PIECE, text, end);
    const piece = spaced.replace(/^[ \t\r]+(?=[^])/, "");
    end += spaced.length;
    depth += Number("([{".includes(piece)) - Number(")]}".includes(piece));
    const isLineEnd = piece === "\n" && !"=+|?\\,(".includes(last);
    const isBody = piece === "=>" || piece === "function" ||
      piece === "{" && !matchAt(/\s{0,80}["']/y, text, end);
    if (depth < 0 || isBody || depth === 0 && (isLineEnd || stops.includes(piece))) return;
    const at = end - piece.length;
    const isKey = "{,".includes(last) && /^ ?(?::|=>)/.test(text.slice(end, end + 3));
    const isLiteral = /^(?:["'`]|<<)./s.test(piece) ? !isKey : depth === 0 && /^\d{6}/.test(piece);
    if (isLiteral && !IS_FOR_ANOTHER.test(text.slice(Math.max(start, at - 100), at))) {
      for (const part of secretPartsOf(text, { start: at, end })) {
        left = MOST_PIECES;
        yield part;
      }
    }
    if (piece !== "\n") last = piece;
  }
}

const LOGS_IN = anyOf(
  /[lL]og[iI]n|[aA]uth(?:enticate)?|(?<!dis|re)[cC]onnect|getConnection|Credentials?|superuser|pw_set/,
  /\b(?:sign|jwt\.\w{6}|PDO|mysqli|Sequelize|FTP|WiFi\.begin)/,
);
/** The first argument of a call that logs in, connects or signs: `(user,` after `smtp.login`. */
const LOGIN_CALL = new RegExp(
  r`\((?<=${LOGS_IN}(?: ?= ?)?\()(?:[^(),]|\([^()]{0,80}\)){1,200},`,
  "g",
);

function* loginArguments(text: string): Generator<Secret> {
  for (let match; (match = LOGIN_CALL.exec(text));) {
    for (const value of literalsAt(text, match.index + match[0].length, ";")) {
      LOGIN_CALL.lastIndex = value.end;
      if (!/\s/.test(text.slice(value.start, value.end))) yield value;
    }
  }
}
