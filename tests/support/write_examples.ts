import { ROOT } from "./cli.ts";
import { exampleFiles } from "./story.ts";

for (const [name, text] of Object.entries(await exampleFiles())) {
  Deno.writeTextFileSync(`${ROOT}examples/${name}`, text);
}
