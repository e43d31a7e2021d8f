/** Every manifest and lockfile that is read. */
import type { Reader } from "./packages.ts";
import { actions } from "./readers/actions.ts";
import { goMod } from "./readers/go.ts";
import * as js from "./readers/javascript.ts";
import { pom } from "./readers/maven.ts";
import { msBuild } from "./readers/nuget.ts";
import { composerJson, composerLock } from "./readers/php.ts";
import { pipfile, pipfileLock, pyproject, pythonLock, requirements } from "./readers/python.ts";
import { gemfile, gemfileLock } from "./readers/ruby.ts";
import { cargoLock, cargoToml } from "./readers/rust.ts";

export interface Format {
  readonly ecosystem: string;
  readonly isLock: boolean;
  readonly read: Reader;
}

const FORMATS = ([
  ["npm", "manifest", /package\.json/, js.packageJson],
  ["npm", "manifest", /pnpm-workspace\.yaml/, js.pnpmCatalogs],
  ["npm", "manifest", /deno\.jsonc?|import_map\.json/, js.denoJson],
  ["npm", "lock", /package-lock\.json|npm-shrinkwrap\.json/, js.packageLock],
  ["npm", "lock", /pnpm-lock\.yaml/, js.pnpmLock],
  ["npm", "lock", /yarn\.lock/, js.yarnLock],
  ["npm", "lock", /deno\.lock/, js.denoLock],
  ["cargo", "manifest", /Cargo\.toml/, cargoToml],
  ["cargo", "lock", /Cargo\.lock/, cargoLock],
  ["go", "manifest", /go\.mod/, goMod],
  ["pip", "manifest", /pyproject\.toml/, pyproject],
  [
    "pip",
    "manifest",
    /(?:[^/]*(?:requirements|constraints)[^/]*|requirements\/[^/]+)\.(?:txt|in)/,
    requirements,
  ],
  ["pip", "manifest", /Pipfile/, pipfile],
  ["pip", "lock", /Pipfile\.lock/, pipfileLock],
  ["pip", "lock", /(?:uv|poetry|pdm)\.lock/, pythonLock],
  ["bundler", "manifest", /Gemfile|[^/]+\.gemspec/, gemfile],
  ["bundler", "lock", /Gemfile\.lock/, gemfileLock],
  ["maven", "manifest", /pom\.xml/, pom],
  ["composer", "manifest", /composer\.json/, composerJson],
  ["composer", "lock", /composer\.lock/, composerLock],
  ["nuget", "manifest", /[^/]+\.[cf]sproj|Directory\.(?:Packages|Build)\.props/, msBuild],
  ["actions", "manifest", /(?:\.github\/workflows\/[^/]+|action)\.ya?ml/, actions],
] as const).map(([ecosystem, role, name, read]) => (
  { files: new RegExp(`(?:^|/)(?:${name.source})$`), ecosystem, isLock: role === "lock", read }
));

export function formatOf(path: string): Format | undefined {
  return FORMATS.find(({ files }) => files.test(path));
}
