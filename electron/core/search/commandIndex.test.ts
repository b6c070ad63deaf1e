import { expect, test } from 'vitest';
import { describeMatches } from '../../mcp/matches.ts';
import { indexCommands } from './commandIndex.ts';

const entryOf = (tool: string, toolDescr: string, command: string, descr: string, fields: string[] = []) => ({
  unit: `ACME_${tool.toUpperCase()}`,
  path: `Sample -> ${tool}`,
  toolDescr,
  command,
  descr,
  fields: fields.map((name) => ({ name, descr: `the ${name}`, type: 'str', required: false, default: '' })),
});

const entries = [
  ...['Brands', 'Prices', 'Suppliers'].flatMap((tool) =>
    ['Add', 'Update', 'Remove', 'List', 'Pos'].map((verb) =>
      entryOf(
        tool,
        `The ${tool} of the goods, as a customer sees them.`,
        `Cmd${verb}`,
        verb === 'Pos' ? `Puts the ${tool} in order.` : `${verb}s the ${tool} of goods.`,
      ),
    ),
  ),
  entryOf('Goods', 'Finding goods.', 'CmdSearch', 'Reads the goods that match.', ['brand_id', 'price', 'name']),
];
const search = indexCommands(entries);
const best = (wish: string) =>
  search(wish)
    .sort((a, b) => b.score - a.score)
    .map(({ at }) => `${entries[at].unit} ${entries[at].command}`);

test('a command that does what is wished comes before those that only share its nouns', () => {
  expect(best('search goods by brand, list with prices').slice(0, 3)).toContain('ACME_GOODS CmdSearch');
  expect(best('rename the brand Sony')[0]).toBe('ACME_BRANDS CmdUpdate');
});

test.each(['show the weather', 'delete an order', 'list customers', 'покажи заказы по цене'])(
  'nothing fits "%s"',
  (wish) => expect(best(wish)).toEqual([]),
);

test('an answer says that nothing fits, and where it leaves descriptions out', () => {
  expect(JSON.parse(describeMatches([], { session: 's' })).next).toMatch(/^No command fits/);
  const names = Array.from({ length: 12 }, (_, at) => `${'поле'.repeat(50)}${at}`);
  const match = { ...entryOf('Bins', '', 'CmdAdd', '', names), may: true };
  const [first, , third] = JSON.parse(describeMatches([match, match, match], { session: 's' })).matches;
  expect([first.cut, first.params.rows[0].at(-1)]).toEqual([undefined, `the ${names[0]}`]);
  expect(third.params).toBeUndefined();
  const wide = { ...match, fields: match.fields.map((field) => ({ ...field, descr: 'я'.repeat(1000) })) };
  expect(JSON.parse(describeMatches([wide], { session: 's' })).matches[0].cut).toContain('left out');
});
