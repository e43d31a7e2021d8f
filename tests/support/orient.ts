import assert from "node:assert/strict";
import { cli } from "./cli.ts";

/** `recap …` as data, with each row also in short under `lines`. HOME is the folder's own root. */
export async function orient(folder, args, options = {}) {
  const call = ["recap", ...args.split(" ").filter(Boolean), "--format", "json"];
  const env = { HOME: folder.root, TZ: "UTC" };
  const { code, stdout, stderr } = await cli(folder, call, { env, ...options });
  assert.equal(code, 0, stderr);
  const data = JSON.parse(stdout);
  const lines = data.rows.map((row) => Object.values(row).join(" | "));
  return { ...data, lines, whats: data.rows.map(({ what }) => what) };
}
