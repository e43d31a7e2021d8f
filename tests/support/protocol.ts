/** Commands in this process, which is far quicker than starting one for each. */
import { pathToFileURL } from "node:url";
import { read, ROOT } from "./cli.ts";

// `mod.ts` keeps half of the protocol to itself.
const source = read("mod.ts").replaceAll('"./', `"${pathToFileURL(ROOT)}`);
export const protocol = await import(
  `data:text/typescript,${encodeURIComponent(`${source}export { gatedRecap };`)}`
);
