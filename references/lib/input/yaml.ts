/** The one module that knows the YAML library. JSON is YAML, so it reads both. */
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { RecapError } from "../recap/errors.ts";

/** A value and the line that introduces it. Scalars stay text: `1e3` and `no` are words here. */
export type YamlNode =
  & { readonly line: number }
  & (
    | { readonly type: "text"; readonly text: string }
    | { readonly type: "map"; readonly entries: ReadonlyMap<string, YamlNode> }
    | { readonly type: "list"; readonly items: readonly YamlNode[] }
  );

/** Far above any honest use of `*name`, and low enough to stop a loop or an explosion. */
const MOST_ALIASES = 1000;

/** @param what Names the input in errors. */
export function parseYaml(source: string, what: string): YamlNode {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    // The library's own check is quadratic.
    uniqueKeys: false,
  });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const fail = (line: number, reason: string): never => {
    throw new RecapError(`${what}, line ${line}: ${reason}`);
  };
  let aliases = 0;

  function convert(node: unknown, line: number): YamlNode {
    if (isAlias(node)) {
      if (++aliases > MOST_ALIASES) fail(line, `more than ${MOST_ALIASES} aliases`);
      const target = node.resolve(document) ?? fail(line, "put text that starts with * in quotes");
      return convert(target, line);
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, lineOf(item) ?? line));
      return { type: "list", items, line };
    }
    if (isMap(node)) {
      const entries = new Map<string, YamlNode>();
      for (const { key, value } of node.items) {
        const at = lineOf(key) ?? line;
        const name = isScalar(key)
          ? String(key.value)
          : fail(at, "put a key that starts with * [ or { in quotes");
        if (entries.has(name)) fail(at, `${name} is given twice; keep one`);
        entries.set(name, convert(value, at));
      }
      return { type: "map", entries, line };
    }
    if (!isScalar(node)) return { type: "text", text: "", line };
    // In `label: fixes #12`, YAML drops the end as a comment, and the writer would never know.
    if (node.type === "PLAIN" && /^\d/.test(node.comment ?? "")) {
      fail(line, `#${node.comment} would be lost as a comment; put the text in quotes`);
    }
    const text = String(node.value ?? "");
    const isNull = node.type === "PLAIN" && (text === "null" || text === "~");
    return { type: "text", text: isNull ? "" : text, line };
  }

  function lineOf(node: unknown): number | undefined {
    const positioned = isScalar(node) || isMap(node) || isSeq(node) || isAlias(node);
    return positioned ? lineAt(node.range?.[0]) : undefined;
  }

  const [error] = document.errors;
  if (error) {
    const advice = error.code === "TAB_AS_INDENT"
      ? "indent with spaces"
      : "check the indent, and put text that holds a colon or starts with a symbol in quotes";
    fail(lineAt(error.pos[0]), `not valid YAML or JSON (${error.message}); ${advice}`);
  }
  return convert(document.contents, 1);
}
