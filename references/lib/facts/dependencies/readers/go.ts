import type { Reader } from "../packages.ts";

/** `go.sum` adds nothing to this but hashes. */
export const goMod: Reader = (text) =>
  (text.match(/^require\s*(?:\([^]*?^\)|.*)/gm) ?? [])
    .flatMap((block) => [...block.matchAll(/^(?:require)?[ \t]*([^\s/]\S*)[ \t]+(v\d\S*)(.*)/gm)])
    .map(([, name = "", version = "", remark = ""]) => (
      { name, version, scope: /\/\/\s*indirect/.test(remark) ? "indirect" : "runtime" }
    ));
