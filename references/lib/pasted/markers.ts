/** What `--into` puts round a recap. */
export const START = "<!-- diff-recap:start -->";
export const END = "<!-- diff-recap:end -->";
