/** What a file's name says about the secrets in it. */
import { dialectOf } from "../base/paths.ts";
import { anyOf } from "../base/text.ts";

const NAMES = anyOf(
  /\.env(?:rc|[._-][^/]*)?|[^/]+\.env|\.dev\.vars/,
  /\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|vault-token)|[._]netrc/,
  /[^/]+\.(?:pem|key|p8|ppk)|id_(?:rsa|dsa|ecdsa|ed25519)/,
  /credentials|\.?(?:secrets?|credentials)\.(?:ya?ml|json|toml|ini|properties|tfvars)/,
);
const HOLDS_SECRETS = new RegExp(`(?:^|/)${NAMES}$`, "i");
const EXAMPLE = /[._-](?:example|sample|template|dist)\b[^/]*$|(?:^|\/)(?:example|sample)\.env$/i;

/** Whether every value in it is a secret, by convention. */
export function holdsSecrets(path: string): boolean {
  return HOLDS_SECRETS.test(path) && !EXAMPLE.test(path) && dialectOf(path) !== "code";
}

/** Others refer to a `Secret` by its kind too, and have no data. */
export function isKubernetesSecret(document: string): boolean {
  return /\bkind["']?: *["']?Secret\b/.test(document) &&
    /\b(?:data|stringData)["']?:/.test(document);
}
