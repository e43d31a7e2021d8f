/** The commits whose messages call them breaking. */
import { named } from "../base/text.ts";
import { type Pass, together } from "./pass.ts";

export const breaking: Pass = ({ commits }) => {
  const own = commits.filter(({ breaking }) => breaking);
  const subjects = own.map(({ subject }) => named(subject, 80));
  const facts = own.map(({ id }, at) => (
    { type: "breaking", text: `a commit calls itself breaking: ${subjects[at]}`, commit: id }
  ));
  return { findings: together("breaking", facts, ["has", "breaking commit"], subjects) };
};
