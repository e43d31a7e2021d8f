import assert from "node:assert/strict";
import { cli } from "./cli.ts";
import { inProcess } from "./protocol.ts";

/** `recap …` as data, with each row also in short under `lines`. HOME is the folder's own root. */
export async function orient(folder, args, options) {
  const call = ["recap", ...args.split(" ").filter(Boolean), "--format", "json"];
  const env = { HOME: folder.root, TZ: "UTC" };
  // Only a process of its own can have another time zone or current folder.
  const needsOwn = options?.env || args.includes("--roster") ||
    Intl.DateTimeFormat().resolvedOptions().timeZone !== "UTC";
  const run = needsOwn ? cli : inProcess;
  const { code, stdout, stderr } = await run(folder, call, { env, ...options });
  assert.equal(code, 0, stderr);
  const data = JSON.parse(stdout);
  const lines = data.rows.map((row) => Object.values(row).join(" | "));
  return { ...data, lines, whats: data.rows.map(({ what }) => what) };
}
