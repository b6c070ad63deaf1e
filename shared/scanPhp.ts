import type { Outline, PhpFunction, PhpUse, Place } from './outline.ts';

const NAMESPACE = /^(\s*(?:<\?php\s+)?namespace\s+)([\w\\]+)/i;
const USE = /^(\s*use\s+(function\s+)?\\?)([\w\\]+)(?:\s+as\s+(\w+))?\s*;/i;
const FUNCTION = /^(\s*function\s+(?:&\s*)?)(\w+)\s*\(/i;
const LONGEST_SIGNATURE_LINES = 12;

function placeOf(lineIndex: number, before: string, name: string): Place {
  return { line: lineIndex + 1, column: before.length + 1, length: name.length };
}

/** A file's declarations, read line by line. It works on code that is half typed, which no parser does. */
export function scanPhp(text: string): Outline {
  const namespaces: Outline['namespaces'] = [];
  const uses: PhpUse[] = [];
  const functions: PhpFunction[] = [];
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const [, beforeNamespace = '', namespace] = NAMESPACE.exec(line) ?? [];
    if (namespace) namespaces.push({ name: namespace, at: placeOf(index, beforeNamespace, namespace) });
    const [, beforeUse = '', kind, used, alias = null] = USE.exec(line) ?? [];
    if (used) uses.push({ name: used, alias, isFunction: Boolean(kind), at: placeOf(index, beforeUse, used) });
    const [head = '', beforeName = '', name] = FUNCTION.exec(line) ?? [];
    if (!name) continue;
    const rest = lines
      .slice(index, index + LONGEST_SIGNATURE_LINES)
      .join(' ')
      .slice(head.length);
    functions.push({
      name,
      namespace: namespaces.at(-1)?.name ?? '',
      at: placeOf(index, beforeName, name),
      signature: (rest.split(/[){]/, 1)[0] ?? '').replace(/\s+/g, ' ').trim(),
      doc: '',
      requiredArguments: 0,
      byReference: [],
      saysApply: false,
      params: null,
    });
  }
  const unknown = { calls: [], methodCalls: [], mentions: [], findsFunctionsItself: false };
  return { isComplete: false, namespaces, uses, functions, ...unknown };
}
