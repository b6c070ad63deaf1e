import { Engine } from 'php-parser';
import type { Place } from '../../../../shared/units/outline.ts';

type Position = { line: number; column: number; offset: number };

/** A node of php-parser's tree. The library's own types have no union to narrow, so parts are reached by name. */
export type PhpNode = { kind: string; loc: { start: Position; end: Position }; [part: string]: unknown };

const NOT_CODE = new Set(['loc', 'leadingComments', 'trailingComments', 'comments']);

/** Throws on what it cannot parse, which includes some valid PHP. */
export function parsePhp(text: string): PhpNode {
  const engine = new Engine({
    parser: { extractDoc: true, version: '8.3' },
    lexer: { short_tags: true },
    ast: { withPositions: true },
  });
  return engine.parseCode(text, 'module.php') as unknown as PhpNode;
}

function isNode(value: unknown): value is PhpNode {
  return typeof value === 'object' && value !== null && 'kind' in value;
}

export function part(node: PhpNode | undefined, name: string): PhpNode | undefined {
  const value = node?.[name];
  return isNode(value) ? value : undefined;
}

export function parts(node: PhpNode | undefined, name: string): PhpNode[] {
  const value = node?.[name];
  return Array.isArray(value) ? value.filter(isNode) : [];
}

export function forEachChild(node: PhpNode, visit: (child: PhpNode) => void): void {
  for (const name in node) {
    const value = node[name];
    if (typeof value !== 'object' || NOT_CODE.has(name)) continue;
    if (isNode(value)) visit(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) visit(item);
  }
}

/** The name of a declaration, a variable or an identifier, or '' where it is computed. */
export function nameOf(node: PhpNode | undefined): string {
  if (typeof node?.name === 'string') return node.name;
  const name = part(node, 'name');
  return name?.kind === 'identifier' ? nameOf(name) : '';
}

/** A function's, class's or constant's name as it stands in the code. */
export function writtenName(node: PhpNode): string {
  return node.resolution === 'rn' ? `namespace\\${nameOf(node)}` : nameOf(node);
}

export function literalOf(node: PhpNode | undefined): string | undefined {
  return node?.kind === 'string' ? String(node.value) : undefined;
}

export function placeOf({ loc: { start, end } }: PhpNode, length?: number): Place {
  const onOneLine = end.line === start.line ? end.column - start.column : 1;
  return { line: start.line, column: start.column + 1, length: length ?? Math.max(1, onOneLine) };
}

/** `MELBIS()->name`, as the thing that is called. */
export function isStoreMethod(callee: PhpNode | undefined): boolean {
  const owner = part(callee, 'what');
  return (
    (callee?.kind === 'propertylookup' || callee?.kind === 'nullsafepropertylookup') &&
    owner?.kind === 'call' &&
    /^\\?MELBIS$/i.test(nameOf(part(owner, 'what')))
  );
}
