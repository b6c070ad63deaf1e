import { union } from 'es-toolkit';
import { melbisMethods } from '../../../../shared/units/melbisMethods.ts';
import {
  functionsByKey,
  namespaceOf,
  type Outline,
  type PhpCall,
  type PhpFunction,
  type PhpUse,
  phpKey,
  qualifiedName,
  resolveName,
} from '../../../../shared/units/outline.ts';
import { scanPhp } from '../../../../shared/units/scanPhp.ts';
import { ContentCache } from '../../../base/contentCache.ts';
import { BUILT_IN_FUNCTIONS } from './builtInFunctions.ts';
import { hostIn, OPENER } from './namedHosts.ts';
import { traceParams } from './paramsUse.ts';
import {
  forEachChild,
  isStoreMethod,
  literalOf,
  nameOf,
  type PhpNode,
  parsePhp,
  part,
  parts,
  placeOf,
  writtenName,
} from './syntaxTree.ts';
import { tablesPassed, writesOf } from './tableWrites.ts';

const SQL_METHODS = new Set(Object.keys(melbisMethods).filter((name) => name.startsWith('Sql')));
const OPERATION_WORD = /^[A-Z][A-Z0-9_]{2,99}$/;
const CALLBACK_NAME = /^\\?(\w[\w\\]{0,200})\\\w*$/;
const FUNCTION_PROBES = new Set(['function_exists', 'is_callable', 'extension_loaded']);
const DECLARATIONS = new Set([
  'function',
  'usegroup',
  'constantstatement',
  'class',
  'interface',
  'trait',
  'enum',
  'declare',
  'noop',
  'inline',
]);
const BUILT_IN = new Set(BUILT_IN_FUNCTIONS.split(/\s+/));
const LONGEST_DOC = 600;

function docOf(declaration: PhpNode): string {
  const comment = parts(declaration, 'leadingComments').at(-1);
  if (!comment || comment.loc.end.line < declaration.loc.start.line - 1) return '';
  return String(comment.value)
    .slice(0, LONGEST_DOC)
    .split('\n')
    .map((line) => line.replace(/^\s*(\/\*+|\*+\/?|\/\/|#)|\*+\/\s*$/g, '').trim())
    .filter((line) => line !== '' && line !== `Function ${nameOf(declaration)}`)
    .join('\n');
}

function importedName(group: PhpNode, item: PhpNode): string {
  return qualifiedName({ namespace: nameOf(group), name: nameOf(item) }).replace(/^\\/, '');
}

function usesOf(group: PhpNode): PhpUse[] {
  return parts(group, 'items')
    .filter((item) => (item.type ?? group.type) !== 'const')
    .map((item) => ({
      name: importedName(group, item),
      alias: nameOf(part(item, 'alias')) || null,
      isFunction: (item.type ?? group.type) === 'function',
      at: placeOf(item),
    }));
}

function topLevelOf(node: PhpNode): PhpNode[] {
  return parts(node, 'children').flatMap((child) => (child.kind === 'namespace' ? topLevelOf(child) : child));
}

class OutlineBuilder {
  readonly #text: string;
  readonly #outline: Outline = { ...scanPhp(''), isComplete: true };
  readonly #mentions = new Set<string>();
  readonly #pieces = new WeakSet<object>();
  #topLevel = new Set<PhpNode>();
  #namespace = '';
  #uses: PhpUse[] = [];
  #within: PhpFunction | null = null;

  constructor(text: string) {
    this.#text = text;
  }

  build(): Outline {
    const program = parsePhp(this.#text);
    this.#topLevel = new Set(topLevelOf(program));
    this.#visit(program);
    const own = functionsByKey([this.#outline]);
    const calls = this.#outline.calls.filter(
      ({ name, written }) => own.has(phpKey(name)) || !(BUILT_IN.has(phpKey(name)) || BUILT_IN.has(phpKey(written))),
    );
    const actsOnLoad = [...this.#topLevel].some(({ kind }) => !DECLARATIONS.has(kind));
    return { ...this.#outline, calls, actsOnLoad, mentions: [...this.#mentions] };
  }

  readonly #resolve = (written: string): string => resolveName(written, this.#namespace, this.#uses);

  readonly #visit = (node: PhpNode): void => {
    const outer = this.#within;
    this.#enter(node);
    forEachChild(node, this.#visit);
    this.#within = outer;
  };

  #enter(node: PhpNode): void {
    const { kind } = node;
    this.#within?.writes?.push(...writesOf(node));
    this.#noteHost(node);
    if (kind === 'namespace') this.#openNamespace(node);
    else if (kind === 'usegroup') this.#addUses(node);
    else if (kind === 'function') this.#declare(node);
    else if (kind === 'call') this.#addCall(node);
    else if (kind === 'name') this.#mention(namespaceOf(this.#resolve(writtenName(node))));
    else if (kind === 'string') this.#mention(CALLBACK_NAME.exec(String(node.value))?.[1]);
    else if (kind === 'include' || kind === 'eval') this.#outline.findsFunctionsItself = true;
    else if (kind === 'entry' && this.#within && literalOf(part(node, 'key')) === 'apply')
      this.#within.saysApply = true;
  }

  #noteHost(node: PhpNode): void {
    // A piece of a text with variables is judged with the whole text.
    if (node.kind === 'encapsedpart') this.#pieces.add(part(node, 'expression') ?? node);
    const host = !this.#pieces.has(node) && hostIn(node);
    if (!host) return;
    this.#outline.hosts ??= [];
    this.#outline.hosts.push({ host, at: placeOf(node), within: this.#within && qualifiedName(this.#within) });
  }

  #mention(namespace: string | undefined): void {
    if (namespace) this.#mentions.add(phpKey(namespace));
  }

  #openNamespace(node: PhpNode): void {
    this.#namespace = nameOf(node);
    this.#uses = [];
    if (this.#namespace === '') return;
    const { line, column, offset } = node.loc.start;
    const gap = /^namespace[ \t]+/i.exec(this.#text.slice(offset, offset + 100))?.[0].length ?? 0;
    const at = { line, column: column + gap + 1, length: this.#namespace.length };
    this.#outline.namespaces.push({ name: this.#namespace, at });
  }

  #addUses(group: PhpNode): void {
    const uses = usesOf(group);
    this.#uses.push(...uses);
    this.#outline.uses.push(...uses);
    // An imported class or constant is used under its short name, which no longer shows the namespace.
    for (const item of parts(group, 'items')) this.#mention(namespaceOf(importedName(group, item)));
  }

  #declare(node: PhpNode): void {
    const parameters = parts(node, 'arguments');
    const params = traceParams(node, this.#resolve);
    this.#within = {
      name: nameOf(node),
      namespace: this.#namespace,
      at: placeOf(part(node, 'name') ?? node),
      signature: this.#text
        .slice(parameters[0]?.loc.start.offset ?? 0, parameters.at(-1)?.loc.end.offset ?? 0)
        .replace(/\s+/g, ' '),
      doc: docOf(node),
      requiredArguments: parameters.findLastIndex(({ value, variadic }) => !value && !variadic) + 1,
      isTopLevel: this.#topLevel.has(node),
      byReference: parameters.flatMap(({ byref }, position) => (byref ? [position] : [])),
      saysApply: params?.addedKeys.includes('apply') ?? false,
      params,
      writes: [],
    };
    this.#outline.functions.push(this.#within);
  }

  #addCall(node: PhpNode): void {
    const callee = part(node, 'what');
    const method = isStoreMethod(callee) ? part(callee, 'offset') : undefined;
    const named = method ?? callee;
    if (named?.kind !== (method ? 'identifier' : 'name')) return;
    const written = writtenName(named);
    if (method && SQL_METHODS.has(written)) return;
    const passed = parts(node, 'arguments');
    const call: PhpCall = {
      name: method ? written : this.#resolve(written),
      written,
      at: placeOf(named, written.length),
      within: this.#within && qualifiedName(this.#within),
      given: passed.some(({ kind }) => kind === 'variadic' || kind === 'variadicplaceholder') ? null : passed.length,
      words: passed
        .map((argument) => literalOf(part(argument, 'value') ?? argument) ?? '')
        .filter((word) => OPERATION_WORD.test(word)),
      tables: tablesPassed(node),
    };
    (method ? this.#outline.methodCalls : this.#outline.calls).push(call);
    if (!method && OPENER.test(written)) this.#outline.openers = union(this.#outline.openers ?? [], [call.within]);
    if (FUNCTION_PROBES.has(phpKey(written.replace(/^\\/, '')))) this.#outline.findsFunctionsItself = true;
  }
}

function build(text: string): Outline {
  try {
    return new OutlineBuilder(text).build();
  } catch {
    // Only PHP itself says whether the code is wrong: the parser also rejects some that is right.
    return scanPhp(text);
  }
}

const outlines = new ContentCache<Outline>();

export function outlinePhp(text: string): Outline {
  return outlines.get(text) ?? outlines.set(text, build(text));
}
