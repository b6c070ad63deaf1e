import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../../../shared/check/check.ts';
import { fixCode } from '../../../shared/check/codeFixes.ts';
import { BIN, binRegistry, checkBin, type SampleUnit, unitsOf } from '../../testing/unitsOf.ts';
import { outlinePhp } from './php/outline.ts';

const php = String.raw;
const HEAD = '<?php\nnamespace ACME_AGENT_BIN;\n';

const libraries: Record<string, SampleUnit> = {
  'acme_inc_base.php': {
    alias: 'BASE',
    code: php`<?php namespace ACME_INC_BASE;
      const LIMIT = 5;
      class Row {}
      function Fill($mUserId, &$mRow) { $mRow['author'] = $mUserId; }
      function Done($mText = '') { return ['result' => true, 'message' => $mText]; }`,
  },
  'acme_inc_rows.php': {
    alias: 'ROWS',
    includes: ['acme_inc_base.php=1'],
    code: php`<?php namespace ACME_INC_ROWS;
      use ACME_INC_BASE as BASE;
      function Add($mUserId, $mTable, $mParam) { return BASE\Done($mParam['whatever']); }
      function Remove($mTable, $mParam) { return BASE\Done(); }
      function DropAtOnce($mIds) { return Remove('bin', ['id' => $mIds, 'apply' => true]); }`,
  },
  'money.php': {
    code: '<?php define("CENTS", 100); function money_round($mValue) { return $mValue; } function money_fill(&$mRow) {}',
  },
  'acme_inc_setup.php': { code: '<?php namespace ACME_INC_SETUP; define("LIMIT", 5);' },
  'acme_inc_logic.php': {
    code: php`<?php namespace ACME_INC_LOGIC;
      function Price() {}
      function Page() { \ACME_PAGE\Show(); apcu_fetch('page'); MELBIS()->TplCreate(); }
      function Mail() { Send(); }
      function Send() { mail_out(); }`,
  },
  'acme_inc_copy.php': { code: '<?php namespace ACME_INC_BASE; function Done() {} function Fill() {}' },
};

const FIELDS = { id: 'int/json', name: 'str', 'store.topic_id': 'int', pictures: 'files' };

function findingsOf(
  body: string,
  { head = '', includes = [] as string[], command = 'CmdAdd', fields = FIELDS as object } = {},
) {
  const code = `${HEAD}${head}\nfunction ${command}($mUserId, $mParam)\n{\n${body}\n}\n`;
  return checkBin({ [command]: { ...fields } }, { ...libraries, [BIN]: { code, includes } });
}

const ROWS = { head: 'use ACME_INC_ROWS as ROWS;', includes: ['acme_inc_rows.php=1'] };
const LOGIC = { head: 'use ACME_INC_LOGIC as LOGIC;', includes: ['acme_inc_logic.php=1'] };
const BASE = { head: 'use ACME_INC_BASE as BASE;', includes: ['acme_inc_base.php=1'] };

describe('working modules raise no alarm', () => {
  test.each<[string, string, object?]>([
    ['fields passed whole', php`return ROWS\Add($mUserId, 'bin', $mParam);`, ROWS],
    ['a key added, then read', `$mParam['pos'] = 1; return [$mParam['pos']];`],
    ['a key added later in a loop', `foreach ([1, 2] as $n) { $last = $mParam['seen'] ?? 0; $mParam['seen'] = $n; }`],
    ['a nested key added', `$mParam['rows'][] = 1; $mParam['note'] ??= ''; echo $mParam['rows'][0], $mParam['note'];`],
    ['keys added with +=', `$mParam += ['pos' => 0]; echo $mParam['pos'];`],
    ['keys merged in', `$mParam = array_merge(['pos' => 0], $mParam); echo $mParam['pos'];`],
    ['computed keys', `foreach (['a', 'b'] as $key) { $mParam[$key] = 1; echo $mParam["x_$key"]; } echo $mParam['a'];`],
    ['keys filled by list()', `[$mParam['from'], $mParam['to']] = [1, 2]; echo $mParam['to'];`],
    ['keys filled by reference', php`BASE\Fill($mUserId, $mParam); echo $mParam['author'];`, BASE],
    ['one key filled by reference', php`BASE\Fill(1, $mParam['row']); echo $mParam['row']['author'];`, BASE],
    ['a key filled by PHP', `preg_match('/a/', $mParam['name'], $mParam['found']); echo $mParam['found'][0];`],
    ['a reference taken', `$row = &$mParam; $row['pos'] = 1; echo $mParam['pos'];`],
    ['a closure that adds', `$add = function () use (&$mParam) { $mParam['n'] = 1; }; $add(); echo $mParam['n'];`],
    [
      'a closure of its own scope',
      `array_map(function ($mParam) { return $mParam['n']; }, []); $f = fn($mParam) => $mParam['m'];`,
    ],
    [
      'declared fields, guarded or not',
      `if (isset($mParam['name'])) echo $mParam['id'][0] ?? 0, "$mParam[name] {$mParam['store.topic_id']}";`,
    ],
    ['attachments under their fixed key', `foreach ($mParam['files'] as $file) echo $file['disk'];`],
    ['a key taken out', `unset($mParam['apply']);`],
    [
      'keys of other arrays, comments and strings',
      `$row = []; echo $row['x']; // $mParam['y']\n echo '$mParam["z"] ROWS\\Nope()';`,
    ],
    ['names in another letter case', php`rows\ADD(1, 'bin', []); melbis()->sqlselect(__LINE__, '');`, ROWS],
    ['a full name', php`\ACME_INC_ROWS\Add(1, 'bin', []);`, { includes: ROWS.includes }],
    ['an imported function', `Add(1, 'bin', []);`, { ...ROWS, head: php`use function ACME_INC_ROWS\Add;` }],
    ['a library that comes with another', php`BASE\Done();`, { head: BASE.head, includes: ROWS.includes }],
    ['a library used for a constant', php`echo BASE\LIMIT;`, BASE],
    ['a library used for a class', 'new Row();', { ...BASE, head: php`use ACME_INC_BASE\Row;` }],
    ['a library used for a callback', php`array_map('ACME_INC_BASE\Done', []);`, { includes: BASE.includes }],
    ['a library kept by a bare use', '', { ...BASE, head: 'use ACME_INC_BASE;' }],
    ['a library of global functions', 'echo money_round(CENTS);', { includes: ['money.php=1'] }],
    ['keys filled by a global function', `money_fill($mParam); echo $mParam['sum'];`, { includes: ['money.php=1'] }],
    ['a key filled by foreach', `foreach ([1] as $mParam['n'] => $one) echo $mParam['n'];`],
    ['a library that defines constants', 'echo LIMIT;', { includes: ['acme_inc_setup.php=1'] }],
    ["a storefront's library, of which a tool uses a part", php`LOGIC\Price();`, LOGIC],
    [
      'arguments spread, named or left for later',
      php`ROWS\Add(...[1, 2, 3]); $f = ROWS\Add(...); ROWS\Remove(mParam: [], mTable: '');`,
      ROWS,
    ],
    ['an extension that is tested for', `if (extension_loaded('apcu')) apcu_fetch('a');`],
    [
      'PHP in other spellings',
      php`Count([]); length('a'); exit(); isset($a);`,
      { head: 'use function strlen as length;' },
    ],
    ['a library that is switched off', '', { includes: ['acme_inc_gone.php=0'] }],
    ['a function that is tested for', php`if (function_exists('X\Y')) \X\Y();`],
    [
      'functions of PHP and of the file',
      php`\strlen(Helper()); namespace\Helper();`,
      { head: 'function Helper() {} function Cmdline() {}' },
    ],
    ['code that only PHP can parse', `function () use ($mParam) {}; echo $mParam['name'];`],
    ['a delete that confirms', '', { command: 'CmdRemove', fields: { apply: 'bool=false' } }],
    [
      'a delete that names a table of sets',
      php`ROWS\Remove('store_info', $mParam);`,
      { ...ROWS, command: 'CmdRemove' },
    ],
    ['a delete of set rows', '', { command: 'CmdRightRemove' }],
    [
      'a delete that says apply itself',
      php`$mParam['apply'] = true; ROWS\Remove('bin', $mParam);`,
      { ...ROWS, command: 'CmdRemove' },
    ],
    ['a delete whose helper says apply', php`ROWS\DropAtOnce($mParam['id']);`, { ...ROWS, command: 'CmdInfoRemove' }],
    ['an update with a confirming default', '', { command: 'CmdUpdate', fields: { apply: 'bool=false' } }],
    ['a list of changes with a default', '', { command: 'CmdChangeList', fields: { limit: 'int=50' } }],
  ])('%s', (_title, body, options) => {
    expect(findingsOf(body, options).map(({ message }) => message)).toEqual([]);
  });

  test('a command spelled in another case, with other argument names, that serves another command too', () => {
    const code = `<?php namespace acme_agent_bin;
      function cmdadd($u, $p) { return [$p['name'], $p['copy_of'] ?? 0]; }
      function CmdCopy($u, $p) { return CmdAdd($u, ['name' => 'x', 'copy_of' => $p['id']]); }`;
    expect(checkBin({ CmdAdd: { name: 'str' }, CmdCopy: { id: 'int' } }, { [BIN]: { code } })).toEqual([]);
  });
});

describe('faults are found', () => {
  test.each<[string, string, string, object?]>([
    ['warning fieldUndeclared', 'colour', `echo $mParam['colour'];`],
    ['warning fieldUndeclared', 'colour', php`ROWS\Add(1, 'bin', $mParam); echo $mParam['colour'] ?? '';`, ROWS],
    ['warning fieldUndeclared', 'colour', `$mParam['pos'] = 1; ['colour' => $colour] = $mParam;`],
    ['warning fieldUndeclared', 'Name', `echo "$mParam[Name]";`],
    ['warning notRegistered', 'CmdOld', '', { head: 'function CmdOld($u, $p) {}' }],
    ['error unknownFunction', 'Insert', php`ROWS\Insert();`, ROWS],
    ['error unknownAlias', php`ROWS\Add`, php`ROWS\Add();`],
    ['error undefinedFunction', 'Helpr', 'Helpr();', { head: 'function Helper() {}' }],
    ['error tooFewArguments', '$mTable, $mParam', php`ROWS\Remove('bin');`, ROWS],
    [
      'error declaredTwice',
      'acme_inc_copy.php',
      php`BASE\Done();`,
      { ...BASE, includes: [...BASE.includes, 'acme_inc_copy.php'] },
    ],
    ['warning undeclared', 'money.php', 'money_round(1);'],
    ['error libraryMissing', 'acme_inc_gone.php', php`\ACME_INC_GONE\Add();`, { includes: ['acme_inc_gone.php=1'] }],
    ['warning undeclared', 'acme_inc_rows.php', php`ROWS\Add(1, 2, 3); ROWS\Remove(1, 2);`, { head: ROWS.head }],
    ['warning unused', 'acme_inc_rows.php', '', ROWS],
    ['warning aliasDiffers', 'ROWS', php`R\Add(1, 2, 3);`, { ...ROWS, head: 'use ACME_INC_ROWS as R;' }],
    ['warning unknownMethod', 'SqlSelct', 'MELBIS()->SqlSelct();'],
    ['warning defaultOnUpdate', 'size', '', { command: 'CmdValueUpdate', fields: { size: 'int=0' } }],
    ['warning noConfirmation', 'CmdDelete', '', { command: 'CmdDelete' }],
    ['warning noConfirmation', 'CmdDelete', '', { command: 'CmdDelete', fields: { recursive: 'bool=false' } }],
    ['error badRow', 'size', '', { fields: { size: 'int=many' } }],
    ['error badRow', 'size', '', { fields: { size: 'number' } }],
  ])('%s: %s', (kind, named, body, options) => {
    const findings = findingsOf(body, options);
    expect(findings.map(({ level, code }) => `${level} ${code}`)).toEqual([kind]);
    expect(findings[0]).toMatchObject({ unit: 'ACME_AGENT_BIN', message: expect.stringContaining(named) });
  });

  test("a fault in a library's function, once a tool reaches it", () => {
    expect(findingsOf(php`LOGIC\Mail();`, LOGIC)).toMatchObject([
      { code: 'undefinedFunction', file: 'acme_inc_logic.php' },
    ]);
  });

  test('stored names that a save would refuse, and empty descriptions', () => {
    const registry = binRegistry({ 'Cmd List': {}, CmdAdd: { name: 'str' }, cmdadd: {} });
    for (const row of [registry.nodes[0], registry.commands[1], registry.fields[0]])
      Object.assign(row ?? {}, { descr: ' ' });
    expect(check(registry, null).map(({ code, commandId }) => [code, commandId])).toEqual([
      ['badRow', 1],
      ['badRow', 2],
      ['badRow', 3],
      ['toolUndescribed', undefined],
      ['commandUndescribed', 2],
      ['fieldUndescribed', 2],
    ]);
  });

  test("a library's own faults, but not those of a file that no tool loads", () => {
    const files = {
      [BIN]: {
        code: `${HEAD}function CmdAdd($u, $p, $user, $principal, $more) { twice(); }`,
        includes: ['acme_inc_old.php'],
      },
      'acme_inc_old.php': { code: '<?php function twice() {}', alias: 'OLD, OLDER', includes: ['acme_inc_gone.php'] },
      'acme_inc_page.php': { code: '<?php', alias: 'PAGE' },
    };
    expect(checkBin({ CmdAdd: {} }, files).map(({ code, file }) => `${code} ${file}`)).toEqual([
      'libraryMissing acme_inc_old.php',
      'libraryBroken acme_agent_bin.php',
      'tooManyArguments acme_agent_bin.php',
      'oneAliasOnly acme_inc_old.php',
      'namespaceMissing acme_inc_old.php',
    ]);
  });
});

test.each([
  ['Deletes groups. A group that people stand in is refused.', ''],
  ['Deletes the rows of store_param by id.', ''],
  ['Deletes sections.', 'True for the second call, which does it'],
])('no confirming field is asked for: %s %s', (descr, recursive) => {
  const registry = binRegistry({ CmdRemove: recursive ? { recursive: 'bool=false' } : {} });
  Object.assign(registry.commands[0] ?? {}, { descr });
  Object.assign(registry.fields[0] ?? {}, { descr: recursive });
  expect(check(registry, null)).toEqual([]);
});

test("the store's own library may publish two aliases", () => {
  const files = {
    [BIN]: { code: php`${HEAD}function CmdAdd($u, $p) { \UTIL\Go(); }`, includes: ['melbis_inc_util.php'] },
    'melbis_inc_util.php': { code: '<?php namespace UTIL; function Go() {}', alias: 'UTIL, AGENT_UTIL' },
  };
  expect(checkBin({ CmdAdd: {} }, files)).toEqual([]);
});

test('checking again finds what a first check would, whatever has changed in between', () => {
  const code = php`${HEAD}use ACME_INC_BASE as BASE; function CmdAdd($u, $p) { return BASE\Done($p['name']); }`;
  const base = libraries['acme_inc_base.php'] as SampleUnit;
  const modules = [code, code.replace('Done', 'Gone')].map((text) =>
    unitsOf({ [BIN]: { code: text, includes: ['acme_inc_base.php'] } }),
  );
  const bases = [base, { ...base, alias: 'OTHER' }, { code: '<?php namespace ACME_INC_BASE;' }].map((one) =>
    unitsOf({ 'acme_inc_base.php': one }),
  );
  const fields = fc.constantFrom<Record<string, string>>({ name: 'str' }, { title: 'str' }, { name: 'int=many' });
  const state = fc.tuple(fields, fc.constantFrom(...modules), fc.constantFrom(...bases, new Map()));
  const property = fc.property(state, ([declared, module, library]) => {
    const [registry, units] = [binRegistry({ CmdAdd: declared }), new Map([...module, ...library])];
    expect(check(registry, units)).toEqual(check(registry, structuredClone(units)));
  });
  fc.assert(property, { seed: 2, numRuns: 200, endOnFailure: true });
});

describe('a quick fix of the code settles its finding', () => {
  const add = 'function CmdAdd($u, $p) {}';
  test.each<[string, string, string[]?]>([
    ['wrongNamespace', `<?php\nnamespace  ACME_AGENT_OLD;\n${add}`],
    ['wrongNamespace', `<?php\ndeclare(strict_types=1);\n${add}`],
    ['functionMissing', `${HEAD}?>\n`],
    ['functionMissing', '<?php\nnamespace ACME_AGENT_BIN {\n}\n'],
    ['fieldUndeclared', `${HEAD}function CmdAdd($u, $p) { echo 'Назва 😀', $p['nmae']; }`],
    ['unknownMethod', `${HEAD}function CmdAdd($u, $p) {\n\tMELBIS()->SqlSelct(); }`],
    [
      'unknownFunction',
      php`${HEAD}use ACME_INC_ROWS as ROWS; function CmdAdd($u, $p) { ROWS\Remov(1, 2); }`,
      ROWS.includes,
    ],
    [
      'aliasDiffers',
      php`${HEAD}use ACME_INC_ROWS as R; function CmdAdd($u, $p) { R\Add(1, 2, r\Remove(1, 2)); }`,
      ROWS.includes,
    ],
    ['unknownAlias', php`${HEAD}function CmdAdd($u, $p) { ROWS\Add(1, 2, 3); }`, ['acme_inc_rows.php']],
    [
      'undefinedFunction',
      `${HEAD}use ACME_INC_ROWS as ROWS; function CmdAdd($u, $p) { Remove(1, 2); ROWS\\Remove(1, 2); }`,
      ROWS.includes,
    ],
    ['wrongNamespace', `<?\nnamespace ACME_AGENT_OLD;\n${add}`],
  ])('%s', (expected, code, includes) => {
    const findingsFor = (text: string) =>
      checkBin({ CmdAdd: { name: 'str' } }, { ...libraries, [BIN]: { code: text, includes } });
    const [found] = findingsFor(code);
    const fix = found?.fixes[0];
    if (found?.code !== expected || !fix) throw new Error(`Expected ${expected} with a fix, and got ${found?.code}`);
    const fixed = fixCode(code, fix, found.at);
    expect(outlinePhp(fixed).isComplete).toBe(true);
    expect(findingsFor(fixed)).toEqual([]);
  });
});

test('code cut at any place is outlined and checked without a failure, with places inside the text', () => {
  const whole = Object.values(libraries)[1]?.code.replace('ACME_INC_ROWS', 'ACME_AGENT_BIN') ?? '';
  const index = fc.nat(whole.length);
  const property = fc.property(index, index, fc.constantFrom('', '"', '<<<X\n', '/*', '{', '#['), (from, to, stray) => {
    const code = whole.slice(0, from) + stray + whole.slice(to);
    const units = unitsOf({ ...libraries, [BIN]: { code } });
    for (const { at } of check(binRegistry({ Add: {} }), units))
      expect(at?.line ?? 1).toBeLessThanOrEqual(code.split('\n').length);
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
});
