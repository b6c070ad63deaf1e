import { expect, test } from 'vitest';
import { toolsOf } from '../../../../shared/check/tools.ts';
import type { Registry } from '../../../../shared/registry/registry.ts';
import { scanPhp } from '../../../../shared/units/scanPhp.ts';
import { manifestStateOf } from '../../../../shared/units/unit.ts';
import { candidatesAt, symbolAt } from './candidates.ts';
import type { FileContext } from './symbols.ts';

const field = (commandId: number, name: string, type = 'str') => ({
  commandId,
  name,
  type,
  descr: `About ${name}`,
  default: '',
});
const registry = {
  nodes: [{ id: 1, unit: 'acme_agent_bin.php' }],
  commands: [
    { id: 1, toolId: 1, name: 'CmdAdd' },
    { id: 2, toolId: 1, name: 'CmdList' },
  ],
  fields: [field(1, 'name'), field(1, 'pictures', 'files'), field(2, 'store.id', 'int'), field(2, 'name')],
} as Registry;
const table = (name: string, ...columns: string[]) => ({
  name,
  columns: columns.map((one) => ({ name: one, type: 'int' })),
});
const library = 'acme_inc_rows.php';
const outline = scanPhp('<?php\nnamespace ACME_INC_ROWS;\nfunction Add($mTable) {}\nfunction Remove() {}');
const context = {
  file: 'acme_agent_bin.php',
  commands: toolsOf(registry)[0]?.commands,
  units: new Map([[library, { name: library, outline, ...manifestStateOf(library, '{"parameters": "ROWS"}') }]]),
  tables: [table('bin', 'id', 'size'), table('shelf', 'level')],
} as unknown as FileContext;

/** `|` marks the cursor. */
function at(code: string) {
  const text = `<?php\nnamespace ACME_AGENT_BIN;\nuse ACME_INC_ROWS as ROWS;\n// it's a comment\n${code}`;
  return [text.replace('|', ''), text.indexOf('|'), context] as const;
}

test.each([
  ["function CmdAdd($u, $mParam) { $mParam['|", ['name', 'files']],
  ["function CmdAdd($u, $p) {}\nfunction cmdlist(\n  int $u,\n  array $p\n) { if ($p['st|']", ['store.id', 'name']],
  ['function CmdAdd($u, $p) { $p[|]', ["'name'", "'files'"]],
  ["function CmdAdd($u, $p) { $row['|", []],
  ["function Helper($mParam) { $mParam['|", ['name', 'files', 'store.id']],
  ['rows\\|', ['Add', 'Remove']],
  ['\\ACME_INC_ROWS\\Re|', ['Add', 'Remove']],
  ['use |', ['ACME_INC_ROWS as ROWS;']],
  ['function Helper() {}\nreturn He|', ['Helper', 'ROWS\\', 'MELBIS()->']],
  ['function CmdAdd($u, $p) { $row = 1; $r|', ['u', 'p', 'row']],
  ['$sql = "SELECT * FROM {DBNICK}_s|', ['bin', 'shelf']],
  ["$sql = 'SELECT b.| FROM {DBNICK}_bin AS b JOIN {DBNICK}_shelf s';", ['id', 'size']],
  ['$sql = <<<SQL\n SELECT le| FROM {DBNICK}_bin JOIN {DBNICK}_shelf\nSQL;', ['id', 'size', 'level']],
  ["$sql = 'SELECT 1 FROM {DBNICK}_bin'; $text = 'si|';", []],
  ['$object->|', []],
])('%s', (code, expected) => {
  expect(candidatesAt(...at(code)).symbols.map(({ name, insert = name }) => insert)).toEqual(expected);
});

test('hover and go to definition find the name under the cursor', () => {
  expect(symbolAt(...at('ROWS\\rem|ove();'))?.symbol.definition).toEqual({ file: library, line: 4, column: 10 });
  expect(symbolAt(...at('RO|WS\\Add();'))?.symbol.detail).toBe(library);
  expect(symbolAt(...at("function CmdList($u, $p) { $p['st|ore.id'];"))?.symbol.about).toBe('About store.id');
  expect(symbolAt(...at('MELBIS()->Sql|Select('))?.symbol.detail).toContain('SqlSelect(');
  expect(symbolAt(...at("'FROM {DBNICK}_b|in'"))?.symbol.about).toBe('id, size');
  expect(symbolAt(...at('str|len();'))).toBeUndefined();
});
