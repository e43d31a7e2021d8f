import * as fc from "fast-check";
import assert from "node:assert/strict";
import { BINDERS, senseOf, SENSES } from "../../references/lib/secrets/named_values.ts";
import { redact } from "../../references/lib/secrets/redact.ts";
import { COMMANDS, SPELLINGS } from "../../references/lib/secrets/spellings.ts";
import { NOT_PASSWORDS, PASSWORD_SHAPES } from "../../references/lib/secrets/values.ts";

/** By file, texts in which `§` stands for a secret. Nothing else in them may be hidden. */
const HIDES = {
  "a.py": [
    'password = "§"',
    "def connect(host='db', password: str = '§', tries=3):",
    'TOKEN = os.getenv("API_TOKEN", "§")',
    'value = os.environ.get("DB_PASSWORD", "§")',
    'config["client_secret"] = b"§"',
    'SECRET_KEY = (\n    "§"\n    "§"\n)\nname = "x"',
    'api_keys = [\n  "§",\n  "§",\n]',
    'passphrase = """§\n§"""',
    'if password == "§":',
    'secret: SecretStr = Field(default="§", alias="s")',
    "# password: §",
    'url = "postgres://§@db/app"',
    'url = "https://h/a?page=2&access_token=§&b=1"',
  ],
  "a.ts": [
    'const apiKey = process.env.API_KEY ?? "§";',
    'const a = process.env.JWT_SECRET || "§";',
    'login({ user: "ann", password: "§", role: "x" });',
    'headers.set("Authorization", "§");',
    "const token =\n  `§`;",
    'const token = isTest ? "§" : "§";',
    'const s = "Server=db;Password=§;Pooling=true";',
    'const body = "{\\"password\\":§}";'.replace("§", '\\"§\\"'),
  ],
  "a.go": ['var password string = "§"', 'secret := []byte("§")', 'dsn := "§@tcp(db)/a"'],
  "A.java": ['ds.setPassword("§");', 'builder().apiKey("§").region("eu");'],
  "a.rs": ['const API_TOKEN: &str = "§";', 'let password = String::from("§");'],
  "a.c": ['#define WIFI_PASSWORD "§"', 'char password[] = "§";'],
  "a.rb": ['secret = ENV.fetch("SECRET") { "§" }', "login :password => '§'"],
  "a.php": ["'password' => env('DB_PASSWORD', '§'),", "define('DB_PASSWORD', '§');"],
  "a.sql": ["CREATE USER a PASSWORD '§';", "CREATE USER a IDENTIFIED BY '§';"],
  "a.tf": ['variable "db_password" {\n  type = string\n  default = "§"\n}'],
  "a.json": ['{"user": "a", "password": "§"}', '{"credentials": {"password": "§"}}'],
  "a.yml": [
    "db:\n  password: §\n  host: a",
    "password: § # why",
    "password: |\n  §\n  §\nhost: a",
    "tokens:\n- §\n- §\nhost: a",
    "- name: DB_PASSWORD\n  value: §\n- name: HOST\n  value: a",
    "- DB_PASS=§",
    "password: ${DB_PASSWORD:-§}",
    "run: deploy --token § --fast",
    "kind: Secret\ndata:\n  anything: §\n---\nkind: ConfigMap\ndata:\n  a: b",
  ],
  "a.xml": ["<password>§</password>", '<add key="DbPassword" value="§"/>'],
  "a.properties": ["spring.datasource.password=§", "db.password = §"],
  "a.sh": ["export API_KEY=§", 'PGPASSWORD="§" psql', "curl -H 'X-Api-Key: §' h"],
  "Dockerfile": ["ENV DB_PASSWORD §", "ARG NPM_TOKEN=§"],
  "redis.conf": ["password §"],
  "a.md": ["Set `API_KEY=§` first.", "password: §"],
  ".env.production": ["APP=§\nDEBUG=0\n# OLD=§\nexport B='§'\nC=§\n§\nD=true"],
  ".npmrc": ["//host/:_authToken=§"],
  "keys/a.pem": ["§\n§"],

  "calls.py": [
    's.login(user, "§")',
    'client.connect(\n    host,\n    22,\n    "§",\n    database="shop",\n)',
    'jwt.encode(claims(user), "§", algorithm="HS256")',
    'P = os.getenv(\n    "DB_PASSWORD",\n    "§",\n)',
    'DB_PASS_PROD = "§"',
    'user, password = name, "§"',
    'get(url, auth=("ann", "§"))',
  ],
  "calls.js": [
    'jwt.sign({ id: u.id }, "§", { expiresIn: "1h" });',
    'await page.getByLabel("Password").fill("§");',
    'expect(user.password).toBe("§");',
  ],
  "commands.sh": [
    "mysqldump -u root -p§ shop",
    "docker login \\\n  -u ci \\\n  -p § registry.example",
    "sshpass -p '§' ssh -p 2222 host",
    "redis-cli -a § flushall",
    "sqlcmd -S db -P '§' -i x.sql",
    "keytool -list -storepass § -v",
    "DBPASS=§",
    '$p = ConvertTo-SecureString "§" -AsPlainText',
    `curl -d '{"user":"ann","password":"§"}' host`,
    "run PASSWORD=${PREFIX}§ now",
  ],
  "commands.yml": [
    "args:\n  - --password\n  - §\n  - --fast",
    'test: ["CMD", "mysqladmin", "ping", "-p§"]',
    "JWT_KEY: §",
    "DBPassword:\n  Type: String\n  Default: §",
    "passwords:\n  ann: §\n  bob: §\nhost: a",
    "kind: Secret\nmetadata:\n  name: db\nstringData:\n{{- if .a }}\n  url: §\n{{- end }}",
  ],
  "replica.conf": ["requirepass §", "masterauth § # why", 'psk="§"'],
  "strings.xml": [
    '<string name="api_secret">§</string>',
    "<name>ConnectionPassword</name>\n<value>§</value>",
  ],
  "a.R": ['db_password <- "§"'],
  "a.vb": ['Dim password As String = "§"'],
  "config/secrets.prod.yml": ["smtp: §"],
  "app-secrets.yaml": ["smtp: §"],
  "secrets/db.txt": ["§"],
  "db_password.txt": ["§"],
  ".vault_pass": ["§"],
  "prod.env.bak": ["SMTP=§"],
  "secrets.h": ['#include "a.h"\n#define MQTT "§"'],
};

/** Here only a word with a digit is hidden. */
const HIDES_LETTERS_AND_DIGITS = {
  "a.sql": ["INSERT INTO users (name, password) VALUES ('admin', '§');"],
  "a.ts": ['if (token === "§") go();', 'login("§");'],
  "a.yml": ["auth: §", "auth:\n  ann: §"],
  "": ["Change the admin password to §"],
};

const KEEPS = {
  "a.py": [
    "token_ttl = 3600",
    "max_tokens = 1000000",
    "connect(password=password, token=self.token)",
    'token = os.environ["API_TOKEN"]',
    'password = form.get("password")',
    'TOKEN_HEADER = "X-Token"',
    'if not token:\n    raise Error("no token")',
    "def test_sha256_digest_of_utf8_text_is_stable():",
  ],
  "a.ts": [
    'const token = await sign({ alg: "HS256" });',
    "const auth = `Bearer ${token}`;",
    'const getToken = () => {\n  log("hello");\n};',
    'const item = { key: "settings", author: "ann" };',
    'import { convertUtf8ToBase64String } from "./encodings/base64/v2/index";',
    "const url = `postgres://${user}:${password}@db`;",
    'const url = "https://host:8080/@scope/name";',
    'load("lightningcss-linux-arm64-gnu", "okhttp3/dnsoverhttps/DnsOverHttps");',
  ],
  "a.yml": [
    "id-token: write",
    "secrets: inherit",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "password: $DB_PASSWORD",
    "password: '{{ vault_password }}'",
    "persist-credentials: false",
    "uses: actions/checkout@8f4b7f84864484a7bf31766abe9204da3cbe65b3",
    "- name: TOKEN\n  valueFrom:\n    secretKeyRef:\n      name: a",
    "npm_config_registry: a",
  ],
  "go.mod": ["golang.org/x/net v0.0.0-20240101120000-3f4a5b6c7d8e"],
  "package.json": ['"jsonwebtoken": "^9.0.2"', '"a": "git+ssh://git@host/a.git"'],
  ".env.example": ["APP=shop", "API_KEY=<your key>"],
  "compose.yml": [
    "services:\n  auth:\n    image: keycloak:24.0\n    provider: ldap",
    "auth:\n  httpPath: /healthz",
    "secret:\n  secretName: tls\n  items:\n    - key: tls.crt",
    "password:\n  description: The password\n  type: string",
    "password: /run/secrets/db",
    "id: app-token\nuses: actions/app-token@8f4b7f84864484a7bf31766abe9204da3cbe65b3",
    "md5: 9f86d081884c7d659f86d081884c7d65",
    "key: {{ .Values.token | b64enc }}",
  ],
  "scripts.json": ['"test:auth": "vitest run auth"'],
  "lexer.ts": [
    'if (token === "while") return 1;',
    'const token = new state.Token("text", "", 1);',
    "CONTEXT_TOKENS = 128000;",
    "go(`/a?token=${token}`);",
    'hashPassword(password, "pbkdf2", "sha256", "utf8mb4");',
    "const admin1234 = downstreamOAuth2LoginChain(x2y3z4w5);",
    'socket.disconnect(id, "timeout");',
  ],
  "a.rs": ['"password" => {\n  check(a, "cannot be blank");\n}', 'let password = prompt("Say: ");'],
  "a.sh": ["mysql -u root -p shop", "mkdir -p build", "redis-cli -a $PASS", "curl -u $A:$B host"],
  "check.sh": ['pass "it starts"', 'PASSWORD_ENV_VAR="DB_PASSWORD"'],
  "a.nix": ['hash = "sha256-x7Kq9zVb2Wm4Jd8Rt5Yc3Np6x7Kq9zVb2Wm4Jd8Rt5Y=";'],
  "nginx.conf": ["proxy_pass http://app;", "fastcgi_pass php:9000;"],
  "docs/secrets.md": ["Keep them out of git.", "A pot is identified by its tag."],
  "local/.env": ["BASE_URL=http://127.0.0.1:8000"],
  "secrets/package.json": ['"name": "secrets"'],
  "reset_password.sh": ["run now"],
  "secret-scan.yml": ["on: push"],
  "": ["Fix login with OAuth2 and sha256", "utf8ToB64Url", "fix(token): rename `parse` to `read`"],
};

function assertHides(path, texts, word) {
  for (const text of texts) {
    const secret = text.includes("§@") ? `bot:${word}` : word;
    const shown = redact(text.replaceAll("§", secret), path).replaceAll('\\"***\\"', "***");
    assert.equal(shown, text.replaceAll('\\"§\\"', "§").replaceAll("§", "***"));
  }
}

for (const [path, texts] of Object.entries(HIDES)) {
  Deno.test(`a secret is hidden, and its name kept: ${path}`, () => {
    for (const word of ["hunter2", "hunter"]) assertHides(path, texts, word);
  });
}

Deno.test("after a word for a secret or a login, six letters and digits are enough", () => {
  for (const [path, texts] of Object.entries(HIDES_LETTERS_AND_DIGITS)) {
    for (const word of ["hunter2", "dev123", "shared1"]) assertHides(path, texts, word);
  }
});

Deno.test("a password's shape is hidden in a string, a data value or a shell word", () => {
  const places = { "a.py": 'go("§")', "a.yml": "a: §", "a.sh": "go § now", "a.xml": "<a>§</a>" };
  const shapes = ["xK9mQ2vLp", "9f86d081884c7d65", "Summer2024", "Wint3r!sHere", "p@ssw0rd"];
  const others = ["1.20.3rc1", "#1a2b3c4d", "^build2024*", "logs/a1b2c3x4", "node18@latest"];
  for (const [path, text] of Object.entries(places)) {
    for (const word of shapes) assertHides(path, [text], word);
    for (const word of [...others, "us-east-1", "a1b2c3d4e5f6", "iso8601", "ann1@shop.org"]) {
      assert.equal(redact(text.replace("§", word), path), text.replace("§", word));
    }
  }
});

Deno.test("real words with one digit are a name, and no password", () => {
  for (
    const name of ["twoFactorU2f", "getK8sPodName", "getUserById2", "useS3ForLogs", "runE2eOnPush"]
  ) {
    assert.equal(redact(`kind = "${name}"`, "a.rs"), `kind = "${name}"`);
    assert.equal(redact(`password = "${name}"`, "a.rs"), 'password = "***"');
  }
});

Deno.test("each pattern fits its own example", () => {
  const secret = "FAKEfakeFAKEfakeFAKE";
  for (const [example, pattern] of [...SPELLINGS, ...COMMANDS]) {
    const [match] = example.replace("§", secret).matchAll(pattern);
    assert.ok(match?.[1].includes(secret), example);
  }
  for (const [example, binder] of BINDERS) {
    const text = example.replace("§", "hunter");
    binder.lastIndex = /pass(?:word)?/i.exec(text).index + /pass(?:word)?/i.exec(text)[0].length;
    assert.ok(binder.test(text), example);
    assert.equal(redact(text, "a.conf"), example.replace("§", "***"));
  }
  for (const row of SENSES) assert.equal(senseOf(row[0]), row[1], row[0]);
  for (const [example, pattern] of [...PASSWORD_SHAPES, ...NOT_PASSWORDS]) {
    assert.match(example, pattern);
  }
});

Deno.test("every issuer's prefix is known", () => {
  const prefixes = `ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- sk- sk_ rk_ rk-
    xoxb- xoxp- xapp- npm_ pypi- hf_ shpat_ shpss_ shpca_ whsec_ dop_v1_ dor_v1_ dckr_pat_ SG. ya29.
    hvs. hvb. AGE-SECRET-KEY- AKIA ASIA AIza eyJFAKEFAKE.`;
  for (const prefix of prefixes.split(/\s+/)) {
    // With no digit and no name, nothing but the prefix can give it away.
    assert.equal(redact(`see ${prefix}${"FAKE".repeat(5)} here`), "see *** here", prefix);
  }
});

Deno.test("curl's user and password are hidden", () => {
  assert.equal(redact("curl -s -u ann:hunter host", "a.sh"), "curl -s -u *** host");
  assert.equal(redact('curl --user "ann:hunter" host', "a.sh"), 'curl --user "***" host');
});

Deno.test("each of thousands of secrets on one line is hidden", () => {
  for (const piece of ['token=["§",', "password=§ ", 'f(a, secret="§"), ']) {
    assert.doesNotMatch(redact(piece.replace("§", "hunter").repeat(2000), "a.sh"), /hunter/);
  }
});

Deno.test("booleans, short numbers, rights, references, names and versions are never hidden", () => {
  for (const [path, texts] of Object.entries(KEEPS)) {
    for (const text of texts) assert.equal(redact(text, path), text);
  }
});

Deno.test("a token is hidden by its shape, under any name", () => {
  const key = "-----BEGIN RSA PRIVATE KEY-----\nAAAA\nabc=\n-----END RSA PRIVATE KEY-----";
  assert.equal(redact(key), key.replace(/AAAA|abc=/g, "***"));
  assert.equal(
    redact("https://h.org/hooks/T1/x7Kq9zVb2Wm4Jd8Rt5Yc3Np6/a"),
    "https://h.org/hooks/T1/***/a",
  );
  for (const token of ["ghp_" + "FAKEfakeFAKE", "sk_FAKE_abc123", "0a1b2c3d".repeat(4)]) {
    assert.equal(redact(`f("${token}")`, "a.ts"), 'f("***")');
  }
});

Deno.test("at most one random run in a hundred passes for a name", () => {
  const lower = "abcdefghijklmnopqrstuvwxyz0123456789";
  const mixed = lower + "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (const alphabet of [lower, lower.toUpperCase(), mixed, `${mixed}+/`, `${mixed}-_`]) {
    const char = fc.noBias(fc.constantFrom(...alphabet));
    const runs = Array.from(fc.sample(fc.string({ unit: char, minLength: 20, maxLength: 40 }), {
      seed: 1,
      numRuns: 2000,
    })).filter((run) => /\d/.test(run));
    const shown = runs.filter((run) => redact(run) !== "***");
    assert.ok(shown.length <= runs.length / 100, `${shown.length}: ${shown.slice(0, 9)}`);
  }
});

Deno.test("every line keeps its number", () => {
  const texts = Object.values(HIDES).flat().map((text) => text.replaceAll("§", "hunter2"));
  const mixture = fc.array(fc.constantFrom(...texts, "\r\n", "\n", '"', " "));
  fc.assert(
    fc.property(mixture, fc.constantFrom(...Object.keys(HIDES)), (parts, path) => {
      const text = parts.join("");
      assert.equal(redact(text, path).split("\n").length, text.split("\n").length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
