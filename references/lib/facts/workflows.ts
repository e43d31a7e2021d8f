/** What a GitHub workflow gains: a trigger, a write permission or a secret. */
import { namedPath } from "../base/paths.ts";
import { firstFew, named, plural } from "../base/text.ts";
import { fieldsOf, stringsOf } from "../input/loose.ts";
import type { Account } from "./causes/account.ts";
import type { Finding, Pass } from "./pass.ts";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

interface Power {
  readonly change: string;
  readonly phrase: string;
  /** A permission belongs to a job. */
  readonly job?: string;
}

export const workflows: Pass = async ({ accounts }) => {
  const own = accounts.filter(({ file: { change, after }, edits }) =>
    WORKFLOW.test(change.path) && after && edits.length > 0
  );
  const gains = await Promise.all(own.map(gainsOf));
  const findings = gains.flatMap((finding) => finding?.facts.length ? finding : []);
  const unread = own.filter((_, at) => !gains[at]).map(({ file }) => namedPath(file.change.path));
  const facts = findings.flatMap(({ facts }) => facts);
  const powers = [...new Set(facts.map(({ change }) => named(String(change))))];
  const text = `${plural(findings.length, "workflow")} gain ${firstFew(powers, 4)}`;
  return {
    findings: findings.length > 2 ? [{ rank: "workflow", facts, text }] : findings,
    unexamined: unread.length > 0 ? [`not readable as a workflow: ${firstFew(unread)}`] : [],
  };
};

async function gainsOf(
  { file: { change: { path }, before, after } }: Account,
): Promise<Finding | undefined> {
  const [old, now] = await Promise.all(
    [before?.text() ?? "", after?.text()].map(async (text) => powersIn(await text)),
  );
  if (!old || !now) return undefined;
  // What one job gave up as another took it is no gain, and may be a renaming.
  const isKnown = ({ change, job }: Power): boolean =>
    old.some((one) =>
      one.change === change &&
      (one.job === job || !now.some((other) => other.job === one.job && other.change === change))
    );
  const gained = [
    ...new Map(
      now.filter((power) => !isKnown(power)).map(({ change, phrase }) => [change, phrase]),
    ),
  ];
  const subject = before ? `${namedPath(path)} gains` : `the new workflow ${namedPath(path)} has`;
  return {
    rank: "workflow",
    facts: gained.map(([change, phrase]) => ({
      type: "workflow",
      path,
      text: `${subject} ${phrase}`,
      change,
    })),
    text: `${subject} ${firstFew(gained.map(([, phrase]) => phrase), 4)}`,
  };
}

async function powersIn(text?: string): Promise<Power[] | undefined> {
  const { parse } = await import("yaml");
  let workflow;
  try {
    workflow = fieldsOf(parse(text ?? "[", { schema: "failsafe", logLevel: "error" }));
  } catch {
    return undefined;
  }
  const jobs = Object.entries(fieldsOf(workflow.jobs)).map(([job, fields]) => ({
    job,
    fields: fieldsOf(fields),
  }));

  const writes = jobs.flatMap(({ job, fields: { permissions = workflow.permissions } }) => {
    const scopes = Object.entries(fieldsOf(permissions)).flatMap(([scope, access]) =>
      access === "write" ? `${scope}: write` : []
    );
    return (permissions === "write-all" ? ["permissions: write-all"] : scopes).map((change) => ({
      change,
      job,
      phrase: named(change),
    }));
  });
  const secrets = (text?.replace(/^\s*#.*/gm, "").match(/\$\{\{[^]*?\}\}/g) ?? [])
    .flatMap((expression) => expression.match(/(?<![\w.])secrets\.\w+/g) ?? [])
    .concat(jobs.flatMap(({ fields }) => fields.secrets === "inherit" ? "secrets: inherit" : []));
  const { on } = workflow;
  const triggers = typeof on === "string" || Array.isArray(on)
    ? stringsOf(on)
    : Object.keys(fieldsOf(on));
  return [
    ...writes,
    ...secrets.map((change) => ({ change, phrase: named(change) })),
    ...triggers.map((change) => ({ change, phrase: `the trigger ${named(change)}` })),
  ];
}
