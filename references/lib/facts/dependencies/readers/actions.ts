import type { Reader } from "../packages.ts";

const USES =
  /^[ \t-]*uses:\s*["']?([\w-][\w.-]*\/[\w.-]+)[^@\s]*@([^\s"'#]+)["']?(?:[ \t]+#.*?\b(v?\d[\w.-]*))?/gm;

export const actions: Reader = (text) =>
  [...text.matchAll(USES)].map(([, name = "", ref = "", remark]) => {
    const pin = /^[\da-f]{40}$/.test(ref) ? ref.slice(0, 7) : undefined;
    return {
      name,
      version: pin ? remark ?? pin : ref,
      pin,
      scope: "development",
      isIncidental: true,
    };
  });
