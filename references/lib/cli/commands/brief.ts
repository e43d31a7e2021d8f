import { RecapError } from "../../base/errors.ts";
import { plural } from "../../base/text.ts";
import { writeBrief } from "../../brief/write_brief.ts";
import { draw } from "../../faces/draw.ts";
import { readBytes } from "../../input/read_input.ts";
import type { Protocol } from "../../protocol.ts";
import type { BriefCommand } from "../parse_args.ts";
import { type Reply, showProgress } from "../terminal.ts";

export async function brief(command: BriefCommand, { gatedRecap }: Protocol): Promise<Reply> {
  const { into, page = 1 } = command;
  const description = into === undefined ? undefined : await readBytes(into, "description");
  const gated = await gatedRecap({ ...command, description, onProgress: showProgress });
  const { recap, record, comparison, change } = gated;
  if (recap.noDiff || !recap.derived || !comparison || !change) {
    return await draw("text", recap, record);
  }

  const pages = await writeBrief(
    { ...gated, comparison, change },
    recap.derived,
    into !== undefined,
  );
  const output = pages[page - 1];
  if (output) return { output };
  throw new RecapError(`there is no page ${page}: this brief has ${plural(pages.length, "page")}`);
}
