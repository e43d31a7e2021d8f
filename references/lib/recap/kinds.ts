/** What a file is for, by the conventions of its path. */
import { fileName, plainPath } from "../base/paths.ts";
import { ATTENTION, type Attributes, type FileChange, type Kind } from "./types.ts";

export const KINDS = Object.keys(ATTENTION) as readonly Kind[];

export function isKind(name: string): boolean {
  return Object.hasOwn(ATTENTION, name);
}

// Each of these takes space-separated regular expressions and gives one that matches a path.
const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;
const inFolder = (words: string): string => `(?:^|/)${anyOf(words)}/`;
const inTopFolder = (words: string): string => `^${anyOf(words)}/`;
const named = (words: string): string => `(?:^|/)${anyOf(words)}$`;
const ending = (words: string): string => `\\.${anyOf(words)}$`;
const ignoringCase = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const convention = (kind: Kind, ...patterns: string[]) =>
  [kind, ignoringCase(...patterns)] as const;

const r = String.raw;

const SCRIPT = "[cm]?[jt]sx?";
const PROSE = "md mdx markdown rst adoc asciidoc org tex texi rdoc pod";
/** Folders that a web server hands out as they are. */
const SERVED = anyOf("assets static public wwwroot www media");
/** Where these stand among an application's own folders, they are its suppliers and its partners. */
const OTHERS_CODE = "vendor vendored third[-_]?party 3rd[-_]?party";

/** An application may have its own `vendor/`, so these folders give a kind and prove nothing. */
const OTHERS_FOLDERS = ignoringCase(
  inTopFolder(OTHERS_CODE),
  inFolder(r`${SERVED}/(?:[^/]+/)?${anyOf(OTHERS_CODE)} _vendor bower_components jspm_packages
    vendor/(?:[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|in|io|dev)|bundle|composer) site-packages
    Carthage/(?:Build|Checkouts) Godeps/_workspace flow-typed/npm`),
);
const PODS = /^(?:(?:.*\/)?(?:ios|macos|Example)\/)?Pods\//;
const OUTPUT_FOLDERS = ignoringCase(
  r`^(?!\.github/).*${inFolder("generated")}`,
  inFolder(r`__generated__ __pycache__ \.next \.nuxt \.svelte-kit \.sqlx htmlcov lcov-report`),
  inTopFolder(r`target/(?:debug|release|(?:test-)?classes|generated-[\w-]+|maven-\w+)`),
);
const FOLDERS = [OTHERS_FOLDERS, PODS, OUTPUT_FOLDERS];

/** What Go, Composer, Cargo, CocoaPods and pip's `vendoring` write beside the code that they copy. */
export const VENDORING_MANIFESTS: readonly string[] = [
  "modules.txt",
  "autoload.php",
  ".cargo-checksum.json",
  "Manifest.lock",
  "vendor.txt",
];

/**
 * The first convention that matches decides. Vendored and generated files are folded and never
 * read, so those take only names that nobody gives to code of their own.
 */
const CONVENTIONS: readonly (readonly [Kind, RegExp])[] = [
  convention(
    "vendored",
    inFolder(r`node_modules \.yarn/(?:releases|plugins|sdks|cache|versions|unplugged)`),
    named(r`gradlew(?:\.bat)? mvnw(?:\.cmd)? config\.(?:guess|sub) ltmain\.sh
      dotnet-install\.(?:ps1|sh) jquery-\d+(?:\.\d+)+\.js vendor/(?:modules\.txt|autoload\.php)
      (?:gradle|maven)-wrapper\.jar MavenWrapperDownloader\.java`),
  ),
  ["vendored", OTHERS_FOLDERS],
  ["vendored", PODS],
  convention(
    "lockfile",
    ending("lock lockb lockfile"),
    named(r`package-lock\.json npm-shrinkwrap\.json pnpm-lock\.yaml go[\w.]*\.sum
      (?:Package|Cartfile)\.resolved conda-lock\.yml pylock\.toml cabal\.project\.freeze
      (?:packages(?:\.[\w.]+)?|project)\.lock\.json \.terraform\.lock\.hcl devcontainer-lock\.json`),
  ),
  convention(
    "generated",
    // In other languages, `dist` is short for a distribution or a distance.
    r`^(?!(?:.*/)?src/(?:.*/)?dist/)(?:.*/)?dist/.*${
      ending(r`[cm]?js d\.[cm]?ts css map html json wasm whl gz zip`)
    }`,
    ending(r`min\.(?:[cm]?js|css)`),
    ending(
      r`(?:[cm]?js|css|d\.[cm]?ts)\.map pb\.(?:go|cc|h|swift|dart|gw\.go) (?:g|freezed)\.dart
      (?:g|designer)\.cs designer\.vb gen\.(?:${SCRIPT}|go|cs|cc|cpp|h) generated\.\w+
      tsbuildinfo pyc nib xcuserstate xcworkspacedata`,
    ),
    named(r`[^/]*_pb2(?:_grpc)?\.pyi? [^/]*_pb\.(?:js|ts|d\.ts|rb) [^/]*_generated\.(?:go|h|rs)
      zz_generated[^/]* \.pnp\.[^/]+ aclocal\.m4 lcov\.info coverage-final\.json`),
  ),
  ["generated", OUTPUT_FOLDERS],
  // SpecFlow writes `Login.feature.cs`, and people write `Login.Feature.cs`.
  ["generated", /\.feature\.cs$/],
  // A manual's page about tests, or a plan in `specs/`, is prose.
  convention("docs", r`^(?:docs?|documentation|specs?)/(?!(?:.*/)?fixtures?/).*${ending(PROSE)}`),
  convention(
    "tests",
    inFolder(
      r`tests? testing test[-_]?(?:fixtures|utils?|helpers?|support) regress e2e cypress testdata fixtures? __(?:tests?|mocks|snapshots|fixtures)__
      [\w.]+[-_.]tests?(?:\.[\w.]+)? tests?[-_](?:e2e|unit|integration) __tests[-_]\w+__`,
    ),
    r`^specs?/(?!.*${ending("json ya?ml toml xml proto txt")})`,
    r`${inFolder("spec")}.*\.rb$`,
    ending(r`(?:test|test-d|e2e|cy|tftest)\.\w+ spec\.(?:${SCRIPT}|coffee) snap feature bats`),
    named(r`test_[^/]+\.(?:py|rb|c|cc|cpp|sh) [^/]+_(?:test|unittest)\.(?!${anyOf(PROSE)}$)\w+
      [^/]+_spec\.(?:rb|lua|cr|js|coffee) conftest\.py tests?\.(?:py|rs|${SCRIPT})`),
  ),
  // Case tells `UserTest.java` from `Contest.java`.
  ["tests", /(?:[a-z\d]Tests?|[a-z\d]IT)\.(?:java|kt|scala|groovy|cs|swift|php)$|\/\w+Tests?\//],
  // What builds or installs a thing is configuration, in `docs/` too. So is a dot-folder's list.
  convention(
    "config",
    named(r`CMakeLists\.txt (?:requirements|constraints)[^/]*\.(?:txt|in) requirements/[^/]+
      robots\.txt runtime\.txt (?:package|deno|jsr|composer)\.jsonc? (?:Cargo|pyproject)\.toml
      go\.mod pom\.xml Gemfile Pipfile \.[^/]+/.+\.txt`),
  ),
  convention(
    "asset",
    ending(r`a?png jpe?g gif webp avif heic bmp tiff? ico icns svg psd ai sketch woff2? [ot]tf eot
      mp[34] wav ogg flac m4a webm mov avi pdf zip gz tgz bz2 xz 7z tar jar wasm glb csv tsv`),
  ),
  convention(
    "docs",
    ending(`${PROSE} txt`),
    named(r`[a-z][\w-]*\.[158]`),
    inTopFolder("docs? documentation man"),
    inFolder("javadoc groovydoc"),
    named(r`(?:README|CHANGELOG|CHANGES|HISTORY|NEWS|NOTICE|AUTHORS|CONTRIBUTORS|CONTRIBUTING)
      (?:UN)?LICEN[CS]E(?:-\w+)? COPYING(?:\.\w+)? CITATION(?:\.(?:cff|bib))?`),
  ),
  convention(
    "config",
    inFolder(r`\.github \.gitlab \.circleci \.ci \.husky \.vscode \.idea \.devcontainer`),
    ending(r`json[c5]? ya?ml toml ini cfg conf properties env plist xml gradle(?:\.kts)? cmake mk
      bazel bzl nix tfvars (?:cs|fs|vb|vcx|pbx)proj sln props gemspec podspec cabal dockerfile
      config\.(?:\w+\.)?[cm]?[jt]s (?:xml|neon|ya?ml)\.dist`),
    named(r`\.[^/]+ (?:Docker|Container)file(?:\.[\w-]+)? go\.(?:mod|work) setup\.py MANIFEST\.in
      (?:GNU)?(?:Make|Gem|Rake|Pod|Pip|Proc|Just|Brew|Vagrant|Jenkins)file CODEOWNERS mix\.exs
      Package\.swift meson\.build build\.sbt`),
  ),
];

/** GitHub's attributes. Set, one decides the kind; unset, it rules that kind out. */
const LINGUIST: readonly (readonly [Kind, string])[] = [
  ["generated", "linguist-generated"],
  ["vendored", "linguist-vendored"],
  ["docs", "linguist-documentation"],
];

/** Those that take a file out of reading. */
export const HIDING_ATTRIBUTES: readonly string[] = LINGUIST
  .flatMap(([kind, attribute]) => isMachineMade(kind) ? attribute : []);

/** An attribute that is not given is neither set nor unset. */
export function isSet(value?: string): boolean | undefined {
  return value === undefined ? undefined : value !== "unset" && value !== "false";
}

/**
 * What a file is for: by its git attributes, its own header, or else the conventions of the main
 * ecosystems. A rename never takes a file out of reading.
 *
 * ```ts
 * const file = { path: "dist/app.js", binary: false };
 * assert.equal(kindOf(file), "generated");
 * assert.equal(kindOf(file, new Map([["linguist-generated", "unset"]])), "source");
 * ```
 *
 * @param evidence The file has a generator's header; or a folder's name alone is not to count.
 */
export function kindOf(
  file: Pick<FileChange, "path" | "oldPath" | "binary">,
  attributes?: Attributes,
  evidence?: "header" | "no folder",
): Kind {
  const [path, oldPath] = [plainPath(file.path), file.oldPath && plainPath(file.oldPath)];
  // It says what is hidden, so it is never hidden itself.
  if (fileName(path) === ".gitattributes") return "config";
  const ruledOut: Kind[] = [];
  for (const [kind, attribute] of LINGUIST) {
    const value = isSet(attributes?.get(attribute));
    if (value) return kind;
    if (value === false) ruledOut.push(kind);
  }
  const byName = (path: string): Kind | undefined =>
    CONVENTIONS.find(([kind, names]) =>
      names.test(path) && !ruledOut.includes(kind) &&
      !(evidence === "no folder" && FOLDERS.includes(names))
    )?.[0];
  const isMarked = evidence === "header" && !ruledOut.includes("generated");
  if (oldPath && !isMachineMade(byName(oldPath) ?? "source")) {
    ruledOut.push(...KINDS.filter(isMachineMade));
  }
  const isOpaque = file.binary || attributes?.get("filter") === "lfs";
  const kind = byName(path) ?? (isOpaque ? "asset" : "source");
  return isMarked && !isMachineMade(kind) ? "generated" : kind;
}

/** These are taken for a program's work, or for other people's. */
export function isMachineMade(kind: Kind): boolean {
  return kind === "generated" || kind === "vendored" || kind === "lockfile";
}

/** What a test is given, as opposed to what is run. */
export function isTestInput(path: string): boolean {
  return /(?:^|\/)(?:testdata|_*fixtures?_*)\//.test(path);
}

/** Whether other files could depend on what it says. */
export function isCode(kind: Kind): boolean {
  return kind !== "docs" && kind !== "asset" && kind !== "lockfile";
}
