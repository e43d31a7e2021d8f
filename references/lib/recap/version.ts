import manifest from "../../../deno.json" with { type: "json" };

/** A recap names it, because derived results are only sure to be the same under one version. */
export const VERSION: string = manifest.version;
