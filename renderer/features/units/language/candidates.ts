import { uniqBy } from 'es-toolkit';
import { parseFieldType } from '../../../../shared/registry/fields.ts';
import type { Field } from '../../../../shared/registry/registry.ts';
import { isLibrary } from '../../../../shared/units/manifest.ts';
import { melbisMethods } from '../../../../shared/units/melbisMethods.ts';
import { namespaceOf, type Outline, phpKey, resolveName, shortName } from '../../../../shared/units/outline.ts';
import { scanPhp } from '../../../../shared/units/scanPhp.ts';
import { publishedAliases } from '../../../../shared/units/unit.ts';
import { literalAround, sqlCandidates } from './sqlSymbols.ts';
import type { Candidates, CodeSymbol, FileContext } from './symbols.ts';

/** How far back a name and what introduces it can reach. */
const LOOK_BACK = 300;

const NOTHING: Candidates = { typed: 0, symbols: [] };

const METHODS = Object.entries(melbisMethods).map(
  ([name, [signature, about]]): CodeSymbol => ({ name, kind: 'method', detail: `${name}(${signature})`, about }),
);

function fieldSymbol(field: Field, isQuoted: boolean): CodeSymbol {
  const name = parseFieldType(field.type)?.base === 'files' ? 'files' : field.name;
  const detail = `${field.type}${field.required ? ', required' : ''}${field.default && ` = ${field.default}`}`;
  return { name, kind: 'field', detail, about: field.descr, insert: isQuoted ? name : `'${name}'` };
}

/** In a command, its own fields. In a helper, which may serve any command, those of them all. */
function fieldsOf(variable: string, line: number, scan: Outline, { commands }: FileContext): Field[] {
  const around = scan.functions.findLast(({ at }) => at.line <= line);
  const command = commands.find(({ name }) => phpKey(name) === phpKey(around?.name ?? ''));
  if (command) return around?.signature.match(/\$\w+/g)?.[1] === variable ? command.fields : [];
  const isFields = variable === '$mParam' && around?.signature.includes(variable);
  const all = isFields ? commands.flatMap(({ fields }) => fields) : [];
  return uniqBy(all, ({ name }) => name);
}

function functionSymbols(namespace: string, scan: Outline, { file, units }: FileContext): CodeSymbol[] {
  const symbolsOf = (name: string, outline: Outline): CodeSymbol[] =>
    outline.functions
      .filter((declared) => phpKey(declared.namespace) === phpKey(namespace))
      .map((declared) => ({
        name: declared.name,
        kind: 'function',
        detail: `${declared.name}(${declared.signature})`,
        about: units.get(name)?.outline.functions.find((one) => one.name === declared.name)?.doc ?? '',
        definition: { file: name, line: declared.at.line, column: declared.at.column },
      }));
  const others = [...units.values()].filter(({ name }) => name !== file && isLibrary(name));
  return [...symbolsOf(file, scan), ...others.flatMap(({ name, outline }) => symbolsOf(name, outline))];
}

function librarySymbols({ file, units }: FileContext): CodeSymbol[] {
  return [...units.values()].flatMap((unit) => {
    const [namespace] = unit.outline.namespaces;
    if (!namespace || unit.name === file || !isLibrary(unit.name)) return [];
    const [alias] = publishedAliases(unit);
    return {
      name: namespace.name,
      kind: 'library',
      detail: unit.name,
      about: unit.manifest.description,
      insert: `${namespace.name}${alias ? ` as ${alias}` : ''};`,
      definition: { file: unit.name, line: namespace.at.line, column: namespace.at.column },
      include: unit.name,
    };
  });
}

/** The variables named since the start of the function that the offset is in. */
function variableSymbols(text: string, offset: number): CodeSymbol[] {
  const body = text.slice(text.lastIndexOf('\nfunction ', offset) + 1, offset);
  return [...new Set(body.match(/(?<=\$)\w+/g))].map((name) => ({ name, kind: 'variable', detail: '', about: '' }));
}

/** What may start an expression: the file's own functions, its aliases and the store. */
function openingSymbols(namespace: string, scan: Outline, context: FileContext): CodeSymbol[] {
  const libraries = librarySymbols(context);
  const aliases = scan.uses.flatMap(({ name, alias }) => {
    const library = libraries.find((one) => phpKey(one.name) === phpKey(name));
    const written = alias ?? shortName(name);
    return library ? { ...library, name: written, insert: `${written}\\`, include: undefined } : [];
  });
  const store: CodeSymbol = { name: 'MELBIS', kind: 'library', detail: 'MELBIS()', about: '', insert: 'MELBIS()->' };
  return [...functionSymbols(namespace, scan, context), ...aliases, store];
}

/** What can be named at an offset of code that may be half typed. */
export function candidatesAt(text: string, offset: number, context: FileContext): Candidates {
  const before = text.slice(Math.max(0, offset - LOOK_BACK), offset);
  const line = text.slice(0, offset).split('\n').length;
  const scan = scanPhp(text);
  const namespace = scan.namespaces.findLast(({ at }) => at.line <= line)?.name ?? '';

  const [, variable, quote, key = ''] = /(\$\w+)\[\s*(['"]?)([\p{L}\p{N}_.-]*)$/u.exec(before) ?? [];
  if (variable) {
    const fields = fieldsOf(variable, line, scan, context);
    return { typed: key.length, symbols: fields.map((field) => fieldSymbol(field, quote !== '')) };
  }
  const literal = literalAround(text, offset);
  if (literal) return sqlCandidates(before, literal, context.tables);

  const written = /[\w\\]*$/.exec(before)?.[0] ?? '';
  const word = shortName(written);
  const lead = before.slice(0, before.length - written.length);
  const found = (symbols: CodeSymbol[]): Candidates => ({ typed: word.length, symbols });
  if (/MELBIS\(\)\s*->\s*$/i.test(lead)) return found(METHODS);
  if (/(^|\n)\s*use\s+$/i.test(lead)) return found(librarySymbols(context));
  if (word !== written)
    return found(functionSymbols(namespaceOf(resolveName(written, namespace, scan.uses)), scan, context));
  if (lead.endsWith('$')) return found(variableSymbols(text, offset - word.length - 1));
  return /(->|::)$/.test(lead) ? NOTHING : found(openingSymbols(namespace, scan, context));
}

/** The symbol whose name covers an offset, with where that name starts and ends. */
export function symbolAt(
  text: string,
  offset: number,
  context: FileContext,
): { symbol: CodeSymbol; start: number; end: number } | undefined {
  for (const rest of [/^[\p{L}\p{N}_.-]*(?=['"]\])/u, /^\w*/]) {
    const end = offset + (rest.exec(text.slice(offset, offset + LOOK_BACK))?.[0].length ?? 0);
    const { typed, symbols } = candidatesAt(text, end, context);
    const written = text.slice(end - typed, end);
    const symbol = symbols.find(({ name, kind }) =>
      kind === 'field' ? name === written : phpKey(name) === phpKey(written),
    );
    if (symbol) return { symbol, start: end - typed, end };
  }
  return undefined;
}
