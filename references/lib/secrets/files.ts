/** Files, and parts of files, in which every value is a secret. */
import type { Dialect } from "../base/paths.ts";
import { anyOf } from "../base/text.ts";
import { senseOf } from "./names.ts";
import { blockEnd, everyValueIn, secretPartsOf, type Stretch, STRING } from "./values.ts";

const BY_CONVENTION = new RegExp(
  `(?:^|/)${
    anyOf(
      /\.env(?:rc|[._-][^/]*)?|[^/]+\.env(?:\.\w+)?|\.dev\.vars/,
      /\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|vault-token)|[._]netrc/,
      /[^/]+\.(?:pem|key|p8|ppk)|id_(?:rsa|dsa|ecdsa|ed25519)/,
    )
  }$`,
  "i",
);
const EXAMPLE = /[._-](?:example|sample|template|dist)\b[^/]*$|(?:^|\/)(?:example|sample)\.env$/i;
/** Plain values, unlike a script, a page or a build's own file, whatever that is named for. */
const HOLDS_VALUES =
  /(?:(?:^|\/)\.?[a-z_-]+|\.(?:ya?ml|json|toml|ini|properties|tfvars|txt|conf|cfg|xml|csv))$(?<!(?:package|tsconfig)\.json|Cargo\.toml|pom\.xml|CMakeLists\.txt)/;

export function* secretsByFile(text: string, path: string, dialect: Dialect): Generator<Stretch> {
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

function* everyString(text: string): Generator<Stretch> {
  for (const { 0: { length }, index: start } of text.matchAll(STRING)) {
    const isImported = /\b(?:import|from|include|require)[ (]*$/;
    if (isImported.test(text.slice(Math.max(0, start - 12), start))) continue;
    yield* secretPartsOf(text, { start, end: start + length });
  }
}

function* kubernetesValues(text: string): Generator<Stretch> {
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
