/** Python finds a module from the importing file's own root, or from a project's. */
import { remember } from "../../base/collections.ts";
import { fileName, folderOf, foldersAbove } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import type { Tree } from "../../syntax/tree.ts";
import { asFolder, bareCode, type Import, joined, type Resolver, type Skim } from "../imports.ts";

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg)$/;
const STATEMENT =
  /(?:^|[;:])[ \t]*((?:from[ \t]*[.\w\P{ASCII}]+[ \t]+)?import\b[ \t]*(?:\([^)]*\)|(?:\\\r?\n|[^\n;#])+))/gmu;

export function skim(text: string): Skim {
  return { imports: statementsIn(text.replace(/#.*/g, ""), false) };
}

export function importsIn(tree: Tree): Import[] {
  return statementsIn(bareCode(tree), fileName(tree.path).startsWith("__init__."));
}

/** @param passesOn Whether the file's imports are there for others, as a package's are. */
function statementsIn(code: string, passesOn: boolean): Import[] {
  return [...code.matchAll(STATEMENT)].flatMap(([, statement = ""]) => {
    const [, module, list = ""] = /^(?:from\s*(\S+?)\s*\b)?import\b(.*)$/s
      .exec(statement.replace(/\\\r?\n|[()]/g, " ").replace(/\.\s*import\b/, ". import")) ?? [];
    return list.split(",").flatMap((item): Import[] => {
      const [name, alias] = item.trim().split(/\s+as\s+/);
      if (!name) return [];
      if (module === undefined) return [{ module: name }];
      if (name === "*") return [{ module, exportedAs: "*" }];
      // `import a as a` is the convention for a re-export from any module.
      return [{ module, name, exportedAs: passesOn || alias === name ? alias ?? name : undefined }];
    });
  });
}

export function resolver({ paths }: Snapshot): Resolver {
  const pathsLike = (names: RegExp): string[] => [...paths].filter((path) => names.test(path));
  const projects = new Set(pathsLike(MANIFEST).map(folderOf));
  const folders = new Set(pathsLike(/\.pyi?$/).flatMap(foldersAbove));
  const isPackage = (folder: string): boolean => paths.has(`${folder}__init__.py`);

  /** A module's file, and its stub. A package beats a file of the same name. */
  function filesOf(stem: string): string[] {
    const withStub = (base: string): string[] =>
      [`${base}.py`, `${base}.pyi`].filter((path) => paths.has(path));
    const inPackage = withStub(`${asFolder(stem)}__init__`);
    return inPackage.length > 0 ? inPackage : withStub(stem);
  }

  /** The file's own package root, the projects round it, then any project that has the package. */
  function stemsOf(from: string, module: string): string[] {
    const dots = module.length - module.replace(/^\.+/, "").length;
    const relative = module.slice(dots).replaceAll(".", "/");
    if (dots > 0) return [joined(folderOf(from), "../".repeat(dots - 1) + relative)];

    const above = foldersAbove(from);
    const layouts = (project: string): string[] => [`${project}src/`, project];
    const [top = ""] = module.split(".");
    const ownProjects = above.flatMap((own) => own === "" || projects.has(own) ? layouts(own) : []);
    // A folder with no `__init__.py` may be a script's, which shadows them, or a namespace package.
    const roots = STANDARD_LIBRARY.has(top) ? ownProjects : [
      ...above.filter((folder) => !isPackage(folder)).slice(0, 1),
      ...ownProjects,
      ...above.filter((folder) => !isPackage(folder) && folders.has(`${folder}${top}/`)),
      ...[...projects].flatMap(layouts).filter((root) => folders.has(`${root}${top}/`)),
    ];
    return roots.map((root) => root + relative);
  }

  const stems = new Map<string, string[]>();
  return (from, { module, name }) => {
    const key = `${folderOf(from)}\0${module}`;
    for (const stem of remember(stems, key, () => stemsOf(from, module))) {
      const submodule = name ? filesOf(asFolder(stem) + name) : [];
      if (submodule.length > 0) return { paths: submodule };
      const own = filesOf(stem);
      if (own.length > 0) return { paths: own, name };
    }
  };
}

/** The top-level modules of Python's standard library. */
const STANDARD_LIBRARY: ReadonlySet<string> = new Set(
  `abc aifc argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii
  bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections
  colorsys compileall concurrent configparser contextlib contextvars copy copyreg crypt csv
  ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings
  ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools
  gc getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib imghdr
  imp importlib inspect io ipaddress itertools json keyword linecache locale logging lzma
  mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc
  nis nntplib nt ntpath numbers opcode operator optparse os ossaudiodev pathlib pdb pickle
  pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty
  pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource
  rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib
  sndhdr socket socketserver spwd sqlite3 ssl stat statistics string stringprep struct
  subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios
  textwrap threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty
  turtle types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser
  winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);
