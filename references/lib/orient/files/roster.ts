/** The list of a person's projects, as the aria-knowledge plugin keeps it. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { RecapError } from "../../base/errors.ts";
import { readText } from "../../input/read_input.ts";
import { frontMatter } from "./front_matter.ts";

const FILE = "aria-knowledge.local.md";
const USUAL_FOLDERS = [".claude", ".gemini/antigravity"];

export const NO_ROSTER =
  `there is no roster of projects; write ~/.claude/${FILE} with the three lines "---", ` +
  '"projects_list: shop:~/code/shop,site:~/code/site" and "---", or give --roster FILE';

export interface RosterEntry {
  readonly tag: string;
  /** As the roster spells it; empty where it gives none. */
  readonly written: string;
  readonly folder: string;
}

/** The roster in `file`, or in the first usual place that has one. */
export async function readRoster(file?: string): Promise<RosterEntry[] | undefined> {
  const usual = USUAL_FOLDERS.map((folder) => join(home(), folder, FILE)).filter(existsSync);
  for (const path of file === undefined ? usual : [file]) {
    const list = frontMatter(await readText(path, "roster")).get("projects_list");
    const pairs = (list ?? "").split(",").map((pair) => pair.trim()).filter(Boolean);
    if (pairs.length > 0) return pairs.map((pair) => entryOf(pair, dirname(path)));
    if (file !== undefined) {
      throw new RecapError(`${file} has no "projects_list: tag:path,…" line in its front matter`);
    }
  }
}

function entryOf(pair: string, rosterFolder: string): RosterEntry {
  const [tag = "", ...rest] = pair.split(":");
  const written = rest.join(":").trim();
  const places = [home(), rosterFolder, "."].map((base) => resolve(base, withHome(written)));
  return { tag: tag.trim(), written, folder: places.find(existsSync) ?? places[0] ?? "" };
}

export function withHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, home);
}

function home(): string {
  return Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? ".";
}
