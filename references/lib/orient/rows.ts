import { fields, parseYaml, refuse, textOf, type YamlNode } from "../input/yaml.ts";
import { redact } from "../secrets/redact.ts";
import type { StatusRow } from "./orientation.ts";

const KEYS = ["what", "where", "status", "context"];

/** What a model says happened in a conversation: a list in YAML or JSON, bare or under `rows`. */
export function parseRows(source: string): StatusRow[] {
  const top = parseYaml(source, "rows");
  const list = top.type === "map" && top.entries.has("rows")
    ? fields(top, ["rows"]).get("rows") ?? top
    : top;
  if (list.type === "list") return list.items.map(rowOf);
  if (list.type === "text" && list.text === "") return [];
  return refuse(list, 'wanted a list of rows, each like "- {what: …, where: …, status: …}"');
}

function rowOf(node: YamlNode): StatusRow {
  const given = fields(node, KEYS);
  const [what = "", where = "", status = "", context] = KEYS.map((key) =>
    redact(textOf(given.get(key)))
  );
  if (!what) refuse(node, 'this row has no "what"');
  return { what, where, status, ...context && { context } };
}
