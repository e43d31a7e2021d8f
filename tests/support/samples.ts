/** Small files of each format that a fact is read from. */

export const json = (value) => JSON.stringify(value, null, 2);
const fixed = (text) => () => text;
const NPM = { "package.json": fixed(json({ dependencies: { a: "*" } })) };
const PYPROJECT = { "pyproject.toml": fixed('[project]\ndependencies = ["A"]') };
const packages = (v) =>
  `[[package]]\nname = "a"\nversion = "${v}"\nsource = "r"\n[[package]]\nname = "b"\nversion = "${v}"\nsource = "r"\n`;

/** In each, the direct `a` takes a step, and so does the indirect `b` where the format has any. */
export const FORMATS = {
  "npm": { "package.json": (v) => json({ dependencies: { a: v, own: "workspace:*" } }) },
  "npm's lockfile": {
    "package-lock.json": (version) =>
      json({
        packages: {
          "": { dependencies: { a: "*" } },
          "node_modules/a": { version },
          "node_modules/a/node_modules/b": { version },
        },
      }),
  },
  "npm's first lockfile": {
    ...NPM,
    "package-lock.json": (version) => json({ dependencies: { a: { version }, b: { version } } }),
  },
  "pnpm's lockfile": {
    "pnpm-lock.yaml": (v) =>
      `lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a:\n        specifier: '*'\n        version: ${v}(c@1.0.0)\npackages:\n  a@${v}:\n    engines: {}\n  'b@${v}':\n    engines: {}`,
  },
  "pnpm's older lockfile": {
    "pnpm-lock.yaml": (v) =>
      `lockfileVersion: 5.4\ndependencies:\n  a: ${v}_c@1.0.0\npackages:\n  /a/${v}_c@1.0.0:\n    dev: false\n  /b/${v}:\n    dev: false`,
  },
  "pnpm's catalog": { "pnpm-workspace.yaml": (v) => `catalog:\n  a: ${v}` },
  "Yarn's lockfile": {
    ...NPM,
    "yarn.lock": (v) =>
      `# yarn lockfile v1\n\na@*, a@^1:\n  version "${v}"\n\nb@*:\n  version "${v}"`,
  },
  "Yarn's newer lockfile": {
    ...NPM,
    "yarn.lock": (v) =>
      `__metadata:\n  version: 8\n\n"a@npm:*":\n  version: ${v}\n\n"b@npm:*":\n  version: ${v}`,
  },
  "Bun's lockfile": {
    "bun.lock": (v) =>
      `{ "workspaces": { "": { "dependencies": { "a": "*" } } }, "packages": {\n"a": ["a@${v}"],\n"b": ["b@${v}"],\n} }`,
  },
  "Deno": {
    "deno.jsonc": (v) => `{ "imports": { "x": "npm:a@${v}/sub", "y": "./y${v}.ts" } } // a`,
  },
  "Deno's lockfile": {
    "deno.json": fixed(json({ imports: { a: "npm:a@^1.0.0" } })),
    "deno.lock": (v) =>
      json({ specifiers: { "npm:a@1": v }, npm: { [`a@${v}`]: {}, [`b@${v}_c@1`]: {} } }),
  },
  "Cargo": {
    "Cargo.toml": (v) => `[package]\nversion = "${v}"\n[dependencies]\na = { version = "${v}" }`,
  },
  "Cargo's lockfile": {
    "Cargo.lock": (v) =>
      `${packages(v)}[[package]]\nname = "own"\nversion = "${v}"\ndependencies = ["a"]`,
  },
  "Go, with a lockfile's detail": {
    "go.mod": (v) => `module m\nrequire a v${v}\nrequire (\n\tb v${v} // indirect\n)`,
  },
  "pip, compiled like a lockfile": {
    "requirements.txt": (v) =>
      `A[x]==${v} \\\n    --hash=sha256:0\n    # via -r requirements.in\nb==${v}\n    # via a`,
  },
  "pyproject": {
    "pyproject.toml": (v) => `[project]\ndependencies = ["a == ${v} ; os_name == 'nt'"]`,
  },
  "Poetry": { "pyproject.toml": (v) => `[tool.poetry.dependencies]\npython = "${v}"\na = "${v}"` },
  "Poetry's lockfile": { ...PYPROJECT, "poetry.lock": packages },
  "uv's lockfile": {
    ...PYPROJECT,
    "uv.lock": (v) =>
      `${packages(v)}[[package]]\nname = "own"\nversion = "${v}"\nsource = { editable = "." }`,
  },
  "Python's standard lockfile": {
    ...PYPROJECT,
    "pylock.toml": (v) => packages(v).replaceAll("package", "packages"),
  },
  "Pipenv": { "Pipfile": (v) => `[packages]\na = "==${v}"` },
  "Pipenv's lockfile": {
    "Pipfile": fixed('[packages]\na = "*"'),
    "Pipfile.lock": (v) =>
      json({ default: { a: { version: `==${v}` }, b: { version: `==${v}` } } }),
  },
  "Bundler": { "Gemfile": (v) => `gem "a", "${v}", require: false\n# gem "c", "${v}"` },
  "Bundler's lockfile": {
    "Gemfile.lock": (v) =>
      `GEM\n  specs:\n    a (${v}-java)\n      b (= ${v})\n    b (${v})\n\nDEPENDENCIES\n  a`,
  },
  "Maven": {
    "pom.xml": (v) =>
      `<project><properties><a.version>${v}</a.version></properties><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId><version>\${a.version}</version></dependency></dependencies></project>`,
  },
  "Gradle": { "build.gradle.kts": (v) => `dependencies {\n  implementation("g:a:${v}")\n}` },
  "Gradle's catalog": {
    "gradle/libs.versions.toml": (v) => `[libraries]\nx = "g:x:1"\na = "g:a:${v}"`,
  },
  "Composer": { "composer.json": (v) => json({ require: { a: v } }) },
  "Composer's lockfile": {
    "composer.json": fixed(json({ require: { a: "*" } })),
    "composer.lock": (version) =>
      json({ packages: [{ name: "a", version }, { name: "b", version }] }),
  },
  "NuGet": {
    "a.csproj": (v) =>
      `<Project><PackageReference Include="a">\n<Version>${v}</Version></PackageReference><!-- <PackageReference Include="c" Version="${v}" /> --><PackageReference Include="d" Version="$(V${v})" /></Project>`,
  },
  "Actions": {
    ".github/workflows/a.yml": (v) =>
      `jobs:\n  j:\n    steps:\n      - uses: g/a@${v[2].repeat(40)} # v${v}`,
  },
};

/** Each drops `a` and `b.c` on its way up, and nothing else. */
export const DROPPING = {
  "migrations/1.sql":
    '-- DROP TABLE no;\nDROP TABLE IF EXISTS "a";\nALTER TABLE b DROP CONSTRAINT no, DROP COLUMN c, ALTER d DROP NOT NULL;\n-- +goose Down\nDROP TABLE no;',
  "db/migrate/2_x.rb":
    'def up\n  drop_table :a\n  remove_column :b, "c"\nend\ndef down\n  drop_table :no\nend',
  "app/migrations/0003_x.py":
    'operations = [\n  migrations.RunSQL("", reverse_sql="DROP TABLE no"),\n  migrations.DeleteModel(name="a"),\n  migrations.RemoveField(\n model_name="b",\n name="c"),\n]',
  "alembic/versions/ab12cd34ef56_x.py":
    "def upgrade():\n  op.drop_table('a')\n  op.drop_column('b', 'c')\ndef downgrade():\n  op.drop_table('no')",
  "store/migrations.go":
    "package p\nvar all = `drop table a; alter table b drop c;\nDROP TABLE no; ALTER TABLE copy RENAME TO no`",
};
