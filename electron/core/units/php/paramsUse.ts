import type { ParamsUse, Place } from '../../../../shared/units/outline.ts';
import {
  forEachChild,
  isStoreMethod,
  literalOf,
  nameOf,
  type PhpNode,
  part,
  parts,
  placeOf,
  writtenName,
} from './syntaxTree.ts';

/** PHP's own functions that fill an argument, each with its position. */
const FILLED_ARGUMENT = new Map(
  Object.entries({ preg_match: 2, preg_match_all: 2, parse_str: 1, str_replace: 3, preg_replace: 4, settype: 0 }),
);

function keyOf(lookup: PhpNode): string | undefined {
  const offset = part(lookup, 'offset');
  // Inside a string, "$fields[key]" has no quotes.
  return offset?.kind === 'identifier' ? nameOf(offset) : literalOf(offset);
}

function opensOtherScope(node: PhpNode, variable: string): boolean {
  const names = (list: string): string[] => parts(node, list).map(nameOf);
  if (node.kind === 'closure') return !names('uses').includes(variable);
  if (node.kind === 'arrowfunc') return names('arguments').includes(variable);
  return node.kind === 'function' || node.kind === 'class';
}

/** Follows a function's second argument through its body. Whatever cannot be followed counts as adding any key. */
export function traceParams(declaration: PhpNode, resolve: (written: string) => string): ParamsUse | null {
  const variable = nameOf(parts(declaration, 'arguments')[1]);
  const body = part(declaration, 'body');
  if (!variable || !body) return null;
  const reads = new Map<string, Place>();
  const addedKeys = new Set<string>();
  const passes: ParamsUse['passes'] = [];
  let mayHoldAnyKey = false;

  const isParams = (node?: PhpNode): boolean => node?.kind === 'variable' && node.name === variable;
  const isKeyOfParams = (node: PhpNode): boolean => node.kind === 'offsetlookup' && isParams(part(node, 'what'));

  const read = (key: string | undefined, node: PhpNode): void => {
    if (key !== undefined && !reads.has(key)) reads.set(key, placeOf(node));
  };
  const add = (key: string | undefined): void => {
    if (key === undefined) mayHoldAnyKey = true;
    else addedKeys.add(key);
  };

  const write = (target: PhpNode | undefined): void => {
    if (!target) return;
    if (isParams(target)) add(undefined);
    else if (isKeyOfParams(target)) add(keyOf(target));
    else if (target.kind === 'offsetlookup') write(part(target, 'what'));
    else if (target.kind === 'list' || target.kind === 'array')
      for (const item of parts(target, 'items')) write(part(item, 'value'));
  };

  const assign = (node: PhpNode): void => {
    const [left, right] = [part(node, 'left'), part(node, 'right')];
    if (isParams(left) && node.operator === '+=' && right?.kind === 'array')
      for (const item of parts(right, 'items')) add(literalOf(part(item, 'key')));
    else write(left);
    if (node.kind === 'assignref') write(right);
    if (left?.kind !== 'list' || !isParams(right)) return;
    for (const item of parts(left, 'items')) read(literalOf(part(item, 'key')), part(item, 'key') ?? item);
  };

  const pass = (call: PhpNode): void => {
    const callee = part(call, 'what');
    if (isStoreMethod(callee)) return;
    for (const [position, argument] of parts(call, 'arguments').entries()) {
      const isNamed = argument.kind === 'namedargument';
      const value = (isNamed && part(argument, 'value')) || argument;
      if (!isParams(value) && !isKeyOfParams(value)) continue;
      if (callee?.kind !== 'name' || isNamed) {
        if (isParams(value)) write(value);
      } else if (FILLED_ARGUMENT.get(nameOf(callee).replace(/^\\/, '').toLowerCase()) === position) write(value);
      else {
        const key = isParams(value) ? null : keyOf(value);
        if (key !== undefined) passes.push({ callee: resolve(writtenName(callee)), position, key });
      }
    }
  };

  const visit = (node: PhpNode): void => {
    // Taking a key out is harmless whether it is there or not.
    if (node.kind === 'unset' || opensOtherScope(node, variable)) return;
    if (node.kind === 'assign' || node.kind === 'assignref') assign(node);
    else if (node.kind === 'call' || node.kind === 'new') pass(node);
    else if (node.kind === 'foreach') for (const name of ['key', 'value']) write(part(node, name));
    else if (node.kind === 'entry' && node.byRef) write(part(node, 'value'));
    else if (isKeyOfParams(node)) read(keyOf(node), part(node, 'offset') ?? node);
    forEachChild(node, visit);
  };
  visit(body);
  return { reads: [...reads].map(([key, at]) => ({ key, at })), addedKeys: [...addedKeys], mayHoldAnyKey, passes };
}
