/** What one side of a GitHub workflow lets each job do. */
import { type Document, isAlias, isMap, isScalar, isSeq } from "yaml";
import { firstOfEach } from "../base/lists.ts";
import { lineFinder } from "../base/text.ts";
import { documentsIn } from "../input/yaml.ts";
import type { Entry } from "./inventory.ts";

/** Its `name` is the same for every spelling, and its `value` is its job: none for the whole file. */
export interface Right extends Entry {
  readonly sort: "job" | "permission" | "default" | "secret" | "action" | "trigger";
  readonly spelling: string;
  /** It holds every other right of its sort. */
  readonly isAll: boolean;
}

/** A key or a scalar, with the keys that lead to it. */
interface Word {
  readonly path: readonly string[];
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const EXPRESSION = /\$\{\{[^]*?(?:\}\}|$)/g;
/** A string comes first, so that its words are passed over. */
const SECRET =
  /'[^']*'|(?:toJSON\(\s*)?(?<![\w.-])secrets\b(?:\.([\w-]+)|\[\s*'([\w-]+)'\s*\]|(\[[^\]]*\])|\.\*|\s*\))/gi;
/** GitHub runs the job, so its own actions bring in nobody new. */
const OTHERS_ACTION = /^(?!\.|actions\/|github\/)(docker:\/\/[^:@]+|[^/]+)[^@]*/i;

/** Gives nothing where the text is not one valid document. */
export function rightsIn(source: string): Right[] | undefined {
  const words = wordsIn(source);
  if (!words) return undefined;
  const lineOf = lineFinder(source);
  const rights: Right[] = [];
  const add = (
    sort: Right["sort"],
    spelling: string,
    at: number,
    job?: string,
    key = spelling,
    isAll = false,
  ) =>
    rights.push({
      sort,
      spelling,
      name: `${sort} ${key.toLowerCase()}`,
      value: job,
      line: lineOf(at),
      isAll,
    });

  const byJob = Map.groupBy(words, ({ path }) => path[0] === "jobs" ? path[1] : undefined);
  const blockOf = (job?: string): Word[] =>
    (byJob.get(job) ?? []).map((word) => ({ ...word, path: word.path.slice(job ? 2 : 0) }))
      .filter(({ path, text }) => (path[0] ?? text) === "permissions");
  const inherited = blockOf();
  for (const { path, text, start, end } of words) {
    const [place, job] = [path.join(" "), path[0] === "jobs" ? path[1] : undefined];
    if (place === "on" && text) add("trigger", text, start);
    if (place === "jobs") {
      add("job", text, start, text);
      // A job's own block takes the place of the workflow's, whole.
      const block = [blockOf(text), inherited].find(({ length }) => length > 0);
      if (!block) add("default", "permissions: default", start, text);
      for (const { path: [, scope = "permissions"], text: access, start } of block ?? []) {
        const spelling = `${scope}: ${access}`;
        if (/^write(?:-all)?$/.test(access)) {
          add("permission", spelling, start, text, spelling, access !== "write");
        }
      }
    }
    if (place === `jobs ${job} secrets` && text === "inherit") {
      add("secret", "secrets: inherit", start, job, undefined, true);
    }
    const [action, owner] = /^jobs \S+ (?:steps )?uses$/.test(place) && OTHERS_ACTION.exec(text) ||
      [];
    if (action) add("action", `uses: ${action}`, start, undefined, owner);
    for (const [expression] of text.matchAll(EXPRESSION)) {
      for (const [spelling, dotted, indexed, computed] of expression.matchAll(SECRET)) {
        const name = dotted ?? indexed;
        // Every job has the token, whether it names it or not.
        if (spelling.startsWith("'") || name?.toUpperCase() === "GITHUB_TOKEN") continue;
        const at = start + Math.max(0, source.slice(start, end).indexOf(spelling));
        add("secret", name ? `secrets.${name}` : spelling, at, job, undefined, !name && !computed);
      }
    }
  }
  return firstOfEach(rights, ({ name, value }) => `${name}\0${value}`);
}

function wordsIn(source: string): Word[] | undefined {
  const [document, second] = documentsIn(source);
  if (second || document?.errors.length) return undefined;
  try {
    // This refuses aliases that multiply, and the walk overflows on one that holds itself.
    document?.toJS();
    return document ? walk(document.contents, [], document) : [];
  } catch {
    return undefined;
  }
}

function walk(node: unknown, path: readonly string[], document: Document): Word[] {
  if (isAlias(node)) return walk(node.resolve(document), path, document);
  if (isSeq(node)) return node.items.flatMap((item) => walk(item, path, document));
  if (isMap(node)) {
    return node.items.flatMap(({ key, value }) => [
      ...walk(key, path, document),
      ...walk(value, [...path, String(key)], document),
    ]);
  }
  const [start = 0, end = 0] = isScalar(node) && node.range || [];
  return isScalar(node) ? [{ path, text: String(node.value ?? ""), start, end }] : [];
}
