/** The list of a person's projects, as the aria-knowledge plugin keeps it. */
import { dirname, join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { exists, readText } from "../input/read_input.ts";
import { frontMatter } from "./notes.ts";

const FILE = "aria-knowledge.local.md";
const USUAL_FOLDERS = [".claude", ".gemini/antigravity"];

export const NO_ROSTER =
  `there is no roster of projects; name their folder, as in recap project all ~/code, write ~/.claude/${FILE} with the three lines "---", ` +
  '"projects_list: shop:~/code/shop,site:~/code/site" and "---", or give --roster FILE';

export interface RosterEntry {
  readonly tag: string;
  /** As the roster spells it; empty where it gives none. */
  readonly written: string;
  readonly folder: string;
}

/** The roster in `file`, or in the first usual place that has one. */
export async function readRoster(file?: string): Promise<RosterEntry[] | undefined> {
  const usual = USUAL_FOLDERS.map((folder) => join(home(), folder, FILE)).filter(exists);
  for (const path of file === undefined ? usual : [file]) {
    const settings = frontMatter(await readText(path, "roster"));
    const knowledge = settings.get("knowledge_folder");
    const bases = [
      home(),
      dirname(path),
      ".",
      settings.get("pm_projects_root") || "~/Projects",
      ...knowledge ? [dirname(knowledge)] : [],
    ].map(withHome);
    const pairs = (settings.get("projects_list") ?? "").split(",").map((pair) => pair.trim())
      .filter(Boolean);
    if (pairs.length > 0) return pairs.map((pair) => entryOf(pair, bases));
    if (file !== undefined) {
      throw new RecapError(`${file} has no "projects_list: tag:path,…" line in its front matter`);
    }
  }
}

function entryOf(pair: string, bases: readonly string[]): RosterEntry {
  const [tag = "", ...rest] = pair.split(":");
  const written = rest.join(":").trim();
  const places = bases.map((base) => resolve(base, withHome(written)));
  return { tag: tag.trim(), written, folder: places.find(exists) ?? places[0] ?? "" };
}

export function withHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, home);
}

/** The reverse of `withHome`. */
export function fromHome(path: string): string {
  return `${path}/`.startsWith(`${home()}/`) ? `~${path.slice(home().length)}` : path;
}

function home(): string {
  return Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? ".";
}
