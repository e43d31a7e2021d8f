/** `recap --since DATE`: what has landed, here or on what was fetched. */
import { commonestFirst } from "../base/commonest_first.ts";
import { RecapError } from "../base/errors.ts";
import { firstFew, plural, withDots } from "../base/text.ts";
import { nearestBase } from "../git/default_base.ts";
import { currentBranch, shortRef } from "../git/reflog.ts";
import type { Repository } from "../git/repository.ts";
import { findCommit } from "../git/revisions.ts";
import { gitLines } from "../git/run_git.ts";
import { selectedRows } from "./commit_rows.ts";
import { dayOf } from "./files/dates.ts";
import type { Orientation } from "./orientation.ts";

export async function since(repository: Repository, date: string): Promise<Orientation> {
  const start = await momentOf(repository, date);
  const [head, branch] = await Promise.all([
    findCommit(repository, "HEAD"),
    currentBranch(repository),
  ]);
  const trunk = head && await nearestBase(repository, { head: head.id });
  const names = new Set([branch?.name ?? "HEAD", shortRef(branch?.upstream ?? ""), trunk?.name]);
  const tips = ["HEAD", branch?.upstream, trunk?.id].flatMap((tip) => tip || []);
  const selection = [
    "--no-merges",
    `--max-age=${start.getTime() / 1000}`,
    "--ignore-missing",
    ...tips,
  ];

  const unmerged = new Set(
    await gitLines(repository, ["rev-list", ...selection, "--not", "HEAD", "--"]),
  );
  const authors: string[] = [];
  const { total, ...listed } = await selectedRows(repository, selection, ({ id, author }) => {
    authors.push(author);
    return unmerged.has(id) ? "not merged here" : "landed";
  });
  const byWhom = commonestFirst(authors).map(([name, count]) => `${name} (${count})`);
  const where = firstFew([...names].flatMap((name) => name || []));
  const when = `${dayOf(start)} ${start.toTimeString().slice(0, 5)}`;
  return {
    mode: "since",
    headline: withDots(
      `since ${dayOf(start)}`,
      plural(total, "commit"),
      unmerged.size && `${unmerged.size} not merged here`,
    ),
    range: { spec: `${where} from ${when}, as last fetched` },
    notes: total > 0 ? [`by ${firstFew(byWhom)}`] : [],
    ...listed,
  };
}

/** Git takes what it cannot read for the present moment. */
async function momentOf(repository: Repository, date: string): Promise<Date> {
  const lines = await gitLines(repository, ["rev-parse", `--since=${date}`, "--since=now"]);
  const [moment = 0, now = 0] = lines.map((line) => Number(line.split("=")[1]));
  if (Math.abs(now - moment) <= 1) {
    throw new RecapError(
      `git reads "${date}" as the present moment; give a date such as 2026-06-21, midnight or "2 weeks ago"`,
    );
  }
  return new Date(moment * 1000);
}
