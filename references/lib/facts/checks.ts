/** The jobs and steps of CI that went, and the commands of checks that changed or may now fail. */
import { both } from "../base/collections.ts";
import { namedPath, wordsOf } from "../base/text.ts";
import type { Change, Edit } from "../change/read_change.ts";
import { nameOf } from "../syntax/names.ts";
import type { Node } from "../syntax/tree.ts";
import { keyShown, openEdits } from "./places.ts";
import { phraseStep, quoted } from "./quotes.ts";
import { isOnlyOn } from "./spellings.ts";
import { type Finding, statementSort } from "./statements.ts";

const CI =
  /(?:^|\/)(?:\.(?:\w+\/workflows|circleci|buildkite|woodpecker)\/[^/]+|\.(?:gitlab-ci|travis|drone|woodpecker|pre-commit-config)|(?:azure|bitbucket)-pipelines[^/]*)\.ya?ml$/;
const SCRIPTS =
  /(?:^|\/)(?:(?:package|composer|deno)\.jsonc?|(?:GNU)?[Mm]akefile|[Jj]ustfile|Jenkinsfile|Taskfile\.ya?ml|tox\.ini|\.(?:husky|ci)\/[^/]+|[^/]+\.(?:mk|sh|bash))$/;

/** A known runner where a command starts, or a package's own script of tests. */
const RUNS_A_CHECK =
  /(?:^|[:&;|"'] ?|\b(?:npx|exec|run|-m|-) )(?:(?:go|cargo|npm|pnpm|yarn|bun|deno|make|mvn|\.\/gradlew|dotnet|swift|mix|rake)(?: run| task)? (?:test|lint|vet|clippy|check|verify|e2e)|pytest|jest|vitest|rspec|phpunit|ctest|eslint|mypy|tsc|ruff|flake8|rubocop|shellcheck|golangci-lint)(?![\w./="-]|: )|^"(?:test|lint)": "/;
const MAY_FAIL =
  /^(?:continue-on-error|continueOnError|allow_failure|soft_fail): true$|^if: (?:\$\{\{ )?false\b|^set \+e$/;
const SWALLOWS = /\|\| *(?:true|:|exit 0|echo)(?!\w)|; *(?:true|exit 0)\b/;
const DOES_NOTHING = /\b(?:echo|true|exit 0)\b|""$/;

/** A flag or a path that makes a check look at less, or mind less. */
const SPARES =
  / -(?:k|[\w-]*(?:pass|ignore|skip|exclude|deselect|no-|warn|zero|only|short))| \w[\w.-]*\/\w/gi;
const NAMES_A_CHECK = /(?<![a-z])(?:tests?|lint\w*|audit|scan|e2e)$/i;
const ADDS_A_JOB = /runs-on|script:|matrix|uses: \S+\.ya?ml|^ *(?:name:|- [\w"'.-]+$)/m;

export function isCi(path: string): boolean {
  return CI.test(path);
}

export const checks = statementSort("check", async (change) => {
  const runsChecks = ({ file: { path } }: Edit): boolean => isCi(path) || SCRIPTS.test(path);
  const edits = (await openEdits(change)).filter(runsChecks).flatMap((edit) => {
    // A workflow that is deleted loses each of its jobs.
    const jobs = !edit.after && edit.node.items.find((entry) => nameOf(entry) === "jobs");
    return jobs ? jobs.items.map((node) => ({ ...edit, node, before: node })) : edit;
  });
  return edits.flatMap((edit) => edit.node.type === "comment" ? [] : findingIn(edit, change) ?? []);
}, ({ path, name, wording: { noun, step } }, places) => {
  if (noun === "job") return `removes the job ${quoted(name)} from ${namedPath(path)}`;
  return `in ${places}, ${noun ? `removes the step ${quoted(name)}` : phraseStep(step)}`;
});

function findingIn(edit: Edit, change: Change): Finding | undefined {
  const { file, node } = edit;
  const { before, after } = both((side) => edit[side]?.code ?? "");
  if (after) {
    const letsFail = MAY_FAIL.test(after) ||
      RUNS_A_CHECK.test(after) && SWALLOWS.test(after) && !SWALLOWS.test(before);
    const isChanged = RUNS_A_CHECK.test(before) && !node.text.includes("\n");
    const isListed = letsFail || !RUNS_A_CHECK.test(after) && DOES_NOTHING.test(after) ||
      (after.match(SPARES)?.length ?? 0) > (before.match(SPARES)?.length ?? 0);
    return letsFail && file.git.status !== "A" || isChanged ? { ...edit, isListed } : undefined;
  }
  const noun = isCi(file.path) ? partOfCi(node) : undefined;
  const command = node.items.find((entry) => /^(?:run|uses|script)$/.test(nameOf(entry)));
  const work = (command ?? node).code.replace(/^\w+:|@\S+/g, "");
  const words = wordsOf(noun === "job" ? nameOf(node) : work);
  const isCheck = noun || RUNS_A_CHECK.test(before) && !node.text.includes("\n");
  const isOrdinary = file.git.status === "D" && noun !== "job";
  if (!isCheck || isOrdinary || !isOnlyOn("before", words, change)) return undefined;
  // A job may have gone into a matrix or a shared workflow, and a script may now run what a step did.
  const isReplaced = noun === "job"
    ? change.files.some((one) => isCi(one.path) && ADDS_A_JOB.test(one.changedCode("after")))
    : file.blockAt("before", node.line)?.after.lines.some((own) => /^[^#]*(?:run|uses):/.test(own));
  const name = keyShown(node);
  // Most steps and jobs only prepare for a check.
  const isListed = !noun || file.path.includes("pre-commit") ||
    NAMES_A_CHECK.test(name) || RUNS_A_CHECK.test(command?.code ?? node.text);
  return isReplaced ? undefined : { ...edit, isListed, ...name && noun && { name, noun } };
}

function partOfCi(item: Node): Finding["noun"] {
  const holder = item.lineage.slice(1).find(({ type }) => type === "entry");
  const [key, entries] = [holder && nameOf(holder), item.items.map(nameOf)];
  if (item.type === "item") return key === "steps" || key === "hooks" ? "step" : undefined;
  // In GitLab's file, a job is a top-level key that runs something.
  const runs = !holder && !nameOf(item).startsWith(".") &&
    entries.some((own) => /^(?:script|trigger|extends)$/.test(own));
  return key === "jobs" || runs ? "job" : undefined;
}
