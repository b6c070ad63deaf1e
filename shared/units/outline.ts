/** A stretch of one line. Lines and columns count from 1. */
export type Place = { line: number; column: number; length: number };

/** What a function does with its second argument, which for a command is the array of fields. */
export type ParamsUse = {
  /** The first read of each literal key. */
  reads: { key: string; at: Place }[];
  addedKeys: string[];
  /** The array is replaced or gains keys that cannot be told from the text. */
  mayHoldAnyKey: boolean;
  /** Where the array, or one key of it, is handed to a function, which may take it by reference. */
  passes: { callee: string; position: number; key: string | null }[];
};

/** `table` has no prefix, and is empty where it is computed. */
export type TableWrite = { table: string; deletes: boolean };

export type PhpFunction = {
  name: string;
  namespace: string;
  at: Place;
  /** The argument list as written, without its brackets. */
  signature: string;
  doc: string;
  requiredArguments: number;
  /** It stands outside any condition or function, so loading the file declares it. */
  isTopLevel: boolean;
  /** Positions of the arguments that are taken by reference. */
  byReference: number[];
  /** It sets an `apply` key itself, so that what it deletes needs no second call. */
  saysApply: boolean;
  params: ParamsUse | null;
  /** What its own statements write. */
  writes?: TableWrite[];
};

export type PhpCall = {
  /** A function's full name with aliases resolved, or a method's own name. */
  name: string;
  /** As it stands in the code, such as `TABLE\Add`. */
  written: string;
  at: Place;
  /** The full name of the function that makes the call, or null outside any. */
  within: string | null;
  /** How many arguments it passes, or null where `...` hides that. */
  given: number | null;
  /** Its literal arguments that are spelled like an operation, such as `PUT_BRAND`. */
  words: string[];
  /** Its literal arguments that are spelled like a table, without the prefix. */
  tables: string[];
};

export type PhpUse = { name: string; alias: string | null; isFunction: boolean; at: Place };

/** A host that an address in the code spells out. `within` is as a call's. */
export type NamedHost = { host: string; at: Place; within: string | null };

/** What Toolroom knows of a PHP file without running it. */
export type Outline = {
  /** False where the code could not be parsed: then only its declarations are listed, as far as they can be made out. */
  isComplete: boolean;
  namespaces: { name: string; at: Place }[];
  uses: PhpUse[];
  functions: PhpFunction[];
  /** Calls of named functions. PHP's own are left out. */
  calls: PhpCall[];
  /** Calls of `MELBIS()` methods. Well-spelled `Sql…` ones, the most by far, tell Check nothing and are left out. */
  methodCalls: PhpCall[];
  /** Keys of the namespaces that it refers to in any way: by a call, a constant, a class or a callback's name. */
  mentions: string[];
  /** It runs code on being loaded, such as `define`, so a file may need it without naming it. */
  actsOnLoad: boolean;
  /** It loads code or tests for functions by itself, so a function that is not found may still be fine. */
  findsFunctionsItself: boolean;
  hosts?: NamedHost[];
  /** The functions in which it calls something that takes an address, such as curl. Null stands for outside any. */
  openers?: (string | null)[];
};

/** PHP ignores letter case in the names of namespaces and functions. */
export function phpKey(name: string): string {
  return name.toLowerCase();
}

export function qualifiedName({ namespace, name }: Pick<PhpFunction, 'namespace' | 'name'>): string {
  return namespace === '' ? name : `${namespace}\\${name}`;
}

export function namespaceOf(fullName: string): string {
  return fullName.slice(0, Math.max(0, fullName.lastIndexOf('\\')));
}

export function shortName(fullName: string): string {
  return fullName.slice(fullName.lastIndexOf('\\') + 1);
}

/** The full name that a function's name stands for in a file with this namespace and these `use` lines. */
export function resolveName(written: string, namespace: string, uses: readonly PhpUse[]): string {
  if (written.startsWith('\\')) return written.slice(1);
  const [head = '', ...rest] = written.split('\\');
  if (phpKey(head) === 'namespace' && rest.length > 0) return qualifiedName({ namespace, name: rest.join('\\') });
  const use = uses.find(
    ({ name, alias, isFunction }) =>
      isFunction === (rest.length === 0) && phpKey(alias ?? shortName(name)) === phpKey(head),
  );
  return use ? [use.name, ...rest].join('\\') : qualifiedName({ namespace, name: written });
}

/** The functions of several files by the key of their full names. */
export function functionsByKey(outlines: Iterable<Outline>): Map<string, PhpFunction> {
  return new Map([...outlines].flatMap(({ functions }) => functions.map((one) => [phpKey(qualifiedName(one)), one])));
}
