import type { Outline, PhpFunction, PhpUse, Place } from './outline.ts';

/** A declaration starts a line or follows another statement, which keeps most comments and strings out. */
const DECLARATION =
  /(?:^|<\?(?:php)?|(?<=[;{}]))[ \t]*(?:namespace\s+(?<namespace>[\w\\]+)|use\s+(?<kind>function\s+)?\\?(?<used>[\w\\]+)(?:\s+as\s+(?<alias>\w+))?\s*;|function\s+(?:&\s*)?(?<name>\w+)\s*\((?<signature>[^){]{0,1000}))/dgim;

const NOT_KNOWN = { doc: '', requiredArguments: 0, isTopLevel: false, byReference: [], saysApply: false, params: null };

/** Turns offsets, asked for in rising order, into places. */
function placeFinder(text: string): (span?: [number, number]) => Place {
  let [line, lineStart, lineEnd] = [1, 0, text.indexOf('\n')];
  return ([start, end] = [0, 0]) => {
    while (lineEnd >= 0 && lineEnd < start)
      [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, text.indexOf('\n', lineEnd + 1)];
    return { line, column: start - lineStart + 1, length: end - start };
  };
}

/** A file's declarations, found by their look alone. It works on code that is half typed, which no parser does. */
export function scanPhp(text: string): Outline {
  const namespaces: Outline['namespaces'] = [];
  const uses: PhpUse[] = [];
  const functions: PhpFunction[] = [];
  const placeOf = placeFinder(text);
  for (const { groups, indices } of text.matchAll(DECLARATION)) {
    const { namespace, kind, used, alias = null, name, signature = '' } = groups ?? {};
    const spans = indices?.groups ?? {};
    if (namespace) namespaces.push({ name: namespace, at: placeOf(spans.namespace) });
    if (used) uses.push({ name: used, alias, isFunction: Boolean(kind), at: placeOf(spans.used) });
    if (!name) continue;
    functions.push({
      ...NOT_KNOWN,
      name,
      namespace: namespaces.at(-1)?.name ?? '',
      at: placeOf(spans.name),
      signature: signature.replace(/\s+/g, ' ').trim(),
    });
  }
  const unknown = { calls: [], methodCalls: [], mentions: [], actsOnLoad: false, findsFunctionsItself: false };
  return { isComplete: false, namespaces, uses, functions, ...unknown };
}
