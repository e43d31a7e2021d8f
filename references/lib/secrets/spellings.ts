/** Secrets that their setting gives away: an issuer's prefix, a URL, a command's flag, a file's name. */
import type { Dialect } from "../base/paths.ts";
import { anyOf } from "../base/text.ts";
import { senseOf } from "./named_values.ts";
import { blockEnd, everyValueIn, type Secret, secretPartsOf, STRING } from "./values.ts";

const r = String.raw;
const SHELL_WORD = r`("[^"\n]{1,200}"|'[^'\n]{1,200}'|\$\{\{.{0,80}?\}\}|[^\s"'\x60;|]+)`;

const ISSUER = anyOf(
  /gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|[sr]k[-_]|xox[a-z]-|xapp-|npm_|pypi-|hf_/,
  /shp(?:at|ss|ca)_|whsec_|do[pr]_v1_|dckr_pat_|SG\.|ya29\.|hv[sb]\.|AGE-SECRET-KEY-/,
);
/** Found by the prefix's end. What follows has a digit or a capital, unlike `npm_config_registry`. */
const PREFIXED = r`[_.-](?<=\b(?=([\w.-]+))${ISSUER}(?=[\w.-]{0,40}[A-Z\d])(?=[\w.-]{10}))[\w.-]+`;

/** In an example, `§` stands for the secret. In a pattern, the first group does. */
export const SPELLINGS: readonly (readonly [example: string, pattern: RegExp])[] = [
  ["ghp_§", new RegExp(PREFIXED, "dg")],
  ["AIza§", /\b(A[KS]IA[A-Z\d]{12,}|AIza[\w-]{20,}|eyJ[\w-]{8,2000}\.[\w.-]+)/dg],
  [
    "-----BEGIN PRIVATE KEY-----\n§\n-----END",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,20}-----(?=\\n|\s|["'`]\s*[+\n]|\w)((?:(?!-----(?:END|BEGIN))[^])*(?=-----END)|(?:\s*[\w+/=]{16,})+(?:\s*[\w+/=]+$)?)/dgm,
  ],
  // A URL's user and password, unless they are references or git's own user.
  [
    "postgres://app:§@db",
    /:\/\/(?!git@|(?:[$#]?\{+[\w. ]+\}+:?|\$[A-Z_]+:?|%s:?){1,4}@)([^\s/"'`<>?#]{1,500}|[\w.%-]{0,80}:(?!\d+\/)[^\s"'`@]{1,200})@(?=[\w[${])/dg,
  ],
  ["app:§@tcp(db)", /@(?:tcp|unix)\((?<=(?<![\w.-])([\w.-]{1,80}:[^\s"'`]{1,200})@\w+\()/dg],
  [
    "Bearer §",
    /B(?:earer|asic) +((?=[a-zA-Z]{0,40}[\d._~+/=-][\w=]|[a-zA-Z]{1,9}[a-z][A-Z])[\w.~+/=-]{8,})/dg,
  ],
  [
    "IDENTIFIED BY §",
    /(?:IDENTIFIED|identified) (?:\w+ \w+ )?(?:BY|by) (?!(?:the|an?|its|their) )['"]?([^\s'";][^'";\n]*)/dg,
  ],
  [
    "echo root:§ | chpasswd",
    /\| ?(?:chpasswd|sudo (?:-S|chpasswd))(?<=echo ["']?([^\s"'$]{1,80})["']? ?\|.{1,14})/dg,
  ],
  ["sqlplus app/§", wordAfter(/sqlplus (?:-\w )?\w{1,30}\//)],
];

/** Spellings of commands with flags, which most files need not be searched for. */
export const COMMANDS: typeof SPELLINGS = [
  ["curl -u ann:§", flagOf(/curl/, /(?:u|-user)[ =]?(?=[^\s:]{1,80}:[^$])/)],
  ["mysql -p§", flagOf(/mysql(?:dump|admin)?|mariadb(?:-dump)?|\b7za?/, /p(?!["'][\s,\]])/)],
  [
    "docker login -p §",
    flagOf(/(?:docker|podman|registry|az|oc|cf) login|mongo(?:sh|dump|restore)?/, /p /),
  ],
  ["redis-cli -a §", flagOf(/(?:redis|valkey)-cli/, /a["',]{0,2} /)],
  ["sqlcmd -P §", flagOf(/sqlcmd|\bbcp|mosquitto_[ps]ub|ipmitool|zip/, /P["',]{0,2} /)],
  ["ldapsearch -w §", flagOf(/ldap(?:search|add|modify|delete|whoami)/, /w /)],
  ["htpasswd -b users ann §", flagOf(/htpasswd/, /\w{0,3}b\w* \S+ \S+ (?![>|&])/)],
  ["sshpass -p §", wordAfter(/sshpass -p ?/)],
  ["ConvertTo-SecureString §", wordAfter(/To-SecureString (?:-String )?(?!-)/)],
];

/** The value of a command's flag. The dash is looked for first, since that is quick. */
function flagOf(command: RegExp, flag: RegExp): RegExp {
  const earlier = r`${anyOf(command)}(?=[ "'])(?:[^\n|;&]|(?<=\\\r?)\n){0,200}?[ "']`;
  return wordAfter(new RegExp(`-(?=${flag.source})(?<=${earlier}-)${flag.source}`));
}

function wordAfter({ source }: RegExp): RegExp {
  return new RegExp(source + SHELL_WORD, "dg");
}

export function spelledSecrets(text: string): Secret[] {
  const found: Secret[] = [];
  for (const [, pattern] of /[ "']--?[a-z]/i.test(text) ? [...SPELLINGS, ...COMMANDS] : SPELLINGS) {
    for (let match; (match = pattern.exec(text));) {
      const [start = 0, end = 0] = match.indices?.[1] ?? [];
      found.push(...secretPartsOf(text, { start, end }));
    }
  }
  return found;
}

const SECRET_FILES = anyOf(
  /\.env(?:rc|[._-][^/]*)?|[^/]+\.env(?:\.\w+)?|\.dev\.vars/,
  /\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|vault-token)|[._]netrc/,
  /[^/]+\.(?:pem|key|p8|ppk)|id_(?:rsa|dsa|ecdsa|ed25519)/,
);
const BY_CONVENTION = new RegExp(`(?:^|/)${SECRET_FILES}$`, "i");
const EXAMPLE = /[._-](?:example|sample|template|dist)\b[^/]*$|(?:^|\/)(?:example|sample)\.env$/i;
/** Plain values, unlike a script, a page or a build's own file, whatever that is named for. */
const HOLDS_VALUES =
  /(?:(?:^|\/)\.?[a-z_-]+|\.(?:ya?ml|json|toml|ini|properties|tfvars|txt|conf|cfg|xml|csv))$(?<!(?:package|tsconfig)\.json|Cargo\.toml|pom\.xml|CMakeLists\.txt)/;

/** The values of a file, or of a part of one, in which all are secrets. */
export function* secretsByFile(text: string, path: string, dialect: Dialect): Generator<Secret> {
  if (!path) return;
  const isExample = EXAMPLE.test(path);
  if (dialect === "code") {
    if (/(?:^|[/_])secrets\.\w+$/i.test(path)) yield* everyString(text);
  } else if (!isExample && (BY_CONVENTION.test(path) || isNamedForSecrets(path, text))) {
    yield* everyValueIn(text, { start: 0, end: text.length });
  } else if (dialect === "data" && text.includes("Secret")) yield* kubernetesValues(text);
}

/** `secrets/db.txt` and `db_password.txt` are. A Kubernetes manifest says itself what is secret. */
function isNamedForSecrets(path: string, text: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const isNamed = /(?:^|\/)\.?(?:secrets?|credentials|passwords)\//i.test(path) ||
    name.split(".").some((part) => senseOf(part) === "password");
  return isNamed && HOLDS_VALUES.test(path) && !/^apiVersion:/m.test(text);
}

function* everyString(text: string): Generator<Secret> {
  for (const { 0: { length }, index: start } of text.matchAll(STRING)) {
    const isImported = /\b(?:import|from|include|require)[ (]*$/;
    if (isImported.test(text.slice(Math.max(0, start - 12), start))) continue;
    yield* secretPartsOf(text, { start, end: start + length });
  }
}

function* kubernetesValues(text: string): Generator<Secret> {
  let at = 0;
  for (const document of text.split(/^(?=---)/m)) {
    const isSecret = /\bkind["']?: *["']?Secret\b/.test(document);
    let end = 0;
    for (const key of isSecret ? document.matchAll(/\b(?:data|stringData)["']?:/g) : []) {
      if (key.index < end) continue;
      end = blockEnd(document, key.index, key.index - document.lastIndexOf("\n", key.index) - 1);
      yield* everyValueIn(text, { start: at + key.index + key[0].length, end: at + end });
    }
    at += document.length;
  }
}
