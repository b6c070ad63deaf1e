import type { TableWrite } from '../../../../shared/units/outline.ts';
import { isStoreMethod, literalOf, nameOf, type PhpNode, part, parts } from './syntaxTree.ts';

const TABLE_NAME = /^(?:\{DBNICK\}_)?([a-z][a-z0-9_]{0,63})$/;
const WRITING_METHOD = /^(?:Sql(?:Insert|Update|(Delete))|SysTree(?:Add|Move|Shift|(Delete)))/i;
const WRITING_SQL =
  /\b(?:(?:INSERT|REPLACE)(?:\s+IGNORE)?\s+INTO|UPDATE(?:\s+IGNORE)?|(DELETE(?:\s+\w+)?\s+FROM|TRUNCATE(?:\s+TABLE)?))\s+`?\{DBNICK\}_(\w*)/gi;

/** The literal arguments of a call that are spelled like a table, without the prefix. */
export function tablesPassed(call: PhpNode): string[] {
  return parts(call, 'arguments').flatMap(
    (argument) => TABLE_NAME.exec(literalOf(part(argument, 'value') ?? argument) ?? '')?.[1] ?? [],
  );
}

/** What this one node writes: a piece of SQL text, or a call of a row or tree method. */
export function writesOf(node: PhpNode): TableWrite[] {
  const statements = [...String(['string', 'nowdoc'].includes(node.kind) ? node.value : '').matchAll(WRITING_SQL)];
  const callee = part(node, 'what');
  const method = node.kind === 'call' && isStoreMethod(callee) && WRITING_METHOD.exec(nameOf(part(callee, 'offset')));
  if (!method) return statements.map(([, deletes, table = '']) => ({ table, deletes: Boolean(deletes) }));
  const table = parts(node, 'arguments')[/^sql/i.test(method[0]) ? 1 : 0];
  return [{ table: TABLE_NAME.exec(literalOf(table) ?? '')?.[1] ?? '', deletes: Boolean(method[1] ?? method[2]) }];
}
