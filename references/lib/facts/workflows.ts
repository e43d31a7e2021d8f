/** What a GitHub workflow gains: a trigger, a permission, a secret or another owner's action. */
import { both, firstOfEach } from "../base/collections.ts";
import { firstFew, named, namedPath } from "../base/text.ts";
import type { Change, ChangedFile } from "../change/read_change.ts";
import { redact, type Redacted } from "../secrets/redact.ts";
import { nameOf } from "../syntax/names.ts";
import type { Node } from "../syntax/tree.ts";
import { defineSort, fewOrFirst, linesBy, type Position, positionOf } from "./sort.ts";

/** What one side of a workflow lets a job do. */
interface Right {
  readonly sort: "job" | "permission" | "default" | "secret" | "action" | "trigger";
  readonly spelling: string;
  /** The same for every spelling. */
  readonly name: string;
  /** There is none for a right of the whole file. */
  readonly job?: string;
  readonly line: number;
}

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
/** What an alias stands for is not followed. */
const ALIAS = /[:-] \*\w+$/m;
const ORDER: readonly Right["sort"][] = ["permission", "default", "secret", "action", "trigger"];

const USUAL_TRIGGER = /^trigger (?:push|pull_request|merge_group|workflow_(?:call|dispatch))$/;

interface Gain extends Position {
  readonly type: "workflow";
  readonly change: Redacted;
  /** Those that gain it. None where it is the whole workflow's. */
  readonly jobs: readonly Redacted[];
  readonly isListed: boolean;
  readonly wording: {
    readonly sort: Right["sort"];
    readonly isNewFile: boolean;
    readonly wasElsewhere: boolean;
  };
}

/** These hold every other right of their sort. */
const HOLDS_ALL = /: (?:write-all|inherit)$|secrets(?:\.\*|\s*\))$/;
const EXPRESSION = /\$\{\{[^]*?(?:\}\}|$)/g;
/** A string comes first, so that its words are passed over. */
const SECRET =
  /'[^']*'|(?:toJSON\(\s*)?(?<![\w.-])secrets\b(?:\.([\w-]+)|\[\s*'([\w-]+)'\s*\]|\[[^\]]*\]|\.\*|\s*\))/gi;
/** GitHub runs the job, so its own actions bring in nobody new. */
const OTHERS_ACTION = /^(?![.$]|actions\/|github\/)(docker:\/\/[^:@]+|[^/]+)[^@]*/i;

function workflowsIn({ files }: Change): ChangedFile[] {
  return files.filter(({ path, blocks, git }) =>
    WORKFLOW.test(path) && blocks.length > 0 && git.status !== "D"
  );
}

export const workflowGains = defineSort<Gain>({
  find: (change) => workflowsIn(change).filter(({ hasGrammar }) => hasGrammar).flatMap(gainsIn),
  phrase: (gain) => phraseGains(gain, [gain]),
  lines: (all) => fewOrFirst(linesBy(all, ({ path }) => path, phraseGains), "workflow"),
  unexamined(change) {
    const isUnread = (one: ChangedFile) => !one.hasGrammar || ALIAS.test(one.texts.after ?? "");
    const paths = workflowsIn(change).filter(isUnread).map(({ path }) => namedPath(path));
    return paths.length > 0 ? [`not wholly readable as a workflow: ${firstFew(paths)}`] : [];
  },
});

function gainsIn(file: ChangedFile): Gain[] {
  const { before, after } = both((side) => rightsIn(file.trees[side]?.root));
  const jobsOf = (side: readonly Right[]) =>
    new Set(side.flatMap(({ sort, job }) => sort === "job" ? [job] : []));
  const [old, goneJobs] = [jobsOf(before), jobsOf(before).difference(jobsOf(after))];
  const has = (rights: readonly Right[], name: string) =>
    rights.some((right) => right.name === name);
  /** A new job may be one that is gone, under another name. */
  const heldBy = (own?: string) =>
    before.filter(({ job }) => !job || (old.has(own) || !own ? job === own : goneJobs.has(job)));
  const isNewFile = file.git.status === "A";
  const gains = after.filter(({ sort, name, job }) => {
    const held = heldBy(job);
    const isOrdinary = isNewFile && (sort === "action" || USUAL_TRIGGER.test(name));
    if (sort === "job" || isOrdinary) return false;
    // Only a job that had a block can fall back to the default, and `write-all` held that already.
    if (sort === "default" && (!old.has(job) || has(held, "permission permissions: write-all"))) {
      return false;
    }
    return !held.some((right) =>
      right.name === name || right.sort === sort && HOLDS_ALL.test(right.spelling)
    );
  }).sort((a, b) => ORDER.indexOf(a.sort) - ORDER.indexOf(b.sort) || a.line - b.line);

  return firstOfEach(gains, ({ name }) => name).map(({ line, name, sort, spelling, job }) => {
    // What a job inherits from lines that stay, it gains where the job is.
    const home = !file.causes.of("after", line) &&
      after.find((right) => right.sort === "job" && right.job === job);
    return {
      type: "workflow",
      ...positionOf({ file, side: "after", line: home ? home.line : line }),
      change: redact(spelling),
      jobs: gains.flatMap((one) => one.name === name && one.job ? redact(one.job) : []),
      isListed: !USUAL_TRIGGER.test(name) && name !== "trigger schedule",
      wording: { sort, isNewFile, wasElsewhere: has(before, name) },
    };
  });
}

function rightsIn(root?: Node): Right[] {
  const [words, rights] = [root ? wordsIn(root) : [], [] as Right[]];
  const blockOf = (keys: string[]): string => keys.slice(0, keys[0] === "jobs" ? 3 : 1).join();
  const blocks = Map.groupBy(words, ({ path, text }) => blockOf([...path, text]));
  for (const { path, text, node, node: { line } } of words) {
    const [place, own] = [path.join(" "), path[0] === "jobs" ? path[1] : undefined];
    const add = (sort: Right["sort"], spelling: string, job?: string, at = line, key = spelling) =>
      rights.push({ sort, spelling, name: `${sort} ${key.toLowerCase()}`, job, line: at });
    if (place === "on" && text) add("trigger", text);
    if (place === "jobs") {
      add("job", text, text);
      // A job's own block takes the place of the workflow's, whole.
      const block = blocks.get(`jobs,${text},permissions`) ?? blocks.get("permissions") ?? [];
      if (block.length === 0) add("default", "permissions: default", text);
      for (const { path, text: access, node: { line } } of block) {
        if (/^write(?:-all)?$/.test(access)) {
          add("permission", `${path.at(-1)}: ${access}`, text, line);
        }
      }
    }
    if (place === `jobs ${own} secrets` && text === "inherit") {
      add("secret", "secrets: inherit", own);
    }
    const [action, owner] = /^jobs \S+ (?:steps )?uses$/.test(place) && OTHERS_ACTION.exec(text) ||
      [];
    if (action) add("action", `uses: ${action}`, undefined, line, owner);
    const expressions = text.match(EXPRESSION)?.join() ?? "";
    for (const [spelling, dotted, indexed] of expressions.matchAll(SECRET)) {
      const name = dotted ?? indexed;
      // Every job has the token, whether it names it or not.
      if (spelling.startsWith("'") || name?.toUpperCase() === "GITHUB_TOKEN") continue;
      const line = node.tree.lineOf(node.start + Math.max(0, node.text.indexOf(spelling)));
      add("secret", name ? `secrets.${name}` : spelling, own, line);
    }
  }
  return firstOfEach(rights, ({ name, job }) => `${name}\0${job}`);
}

/** Each key and each scalar, with the keys that lead to it. */
function wordsIn(node: Node, path: string[] = []): { path: string[]; text: string; node: Node }[] {
  if (node.meaning !== undefined) {
    return [{ path, text: node.text.replace(/^(["'])(.*)\1$/s, "$2"), node }];
  }
  return node.children.flatMap((child, at) =>
    wordsIn(child, node.type === "entry" && at > 0 ? [...path, nameOf(node)] : path)
  );
}

/** The repository's default may have held a permission already, so none is said to be gained. */
function phraseGains({ path, wording: { isNewFile } }: Gain, all: readonly Gain[]): string {
  const phrases = all.map(({ change, jobs, wording: { sort, wasElsewhere } }) => {
    const where = ` in ${firstFew(jobs.map((job) => named(job)), 1) || "every job"}`;
    if (sort === "default") return `the default permissions${where}`;
    const right = sort === "action"
      ? `the action ${named(change.slice("uses: ".length))}`
      : named(change);
    return (sort === "trigger" ? "the trigger " : "") + right + (wasElsewhere ? where : "");
  });
  const [own, rights] = [namedPath(path), firstFew([...new Set(phrases)], 4)];
  return isNewFile ? `the new workflow ${own} has ${rights}` : `${own} newly asks for ${rights}`;
}
