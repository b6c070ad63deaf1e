import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editManifest } from './editManifest.ts';
import { parseManifest } from './manifest.ts';
import { withLineEndsOf } from './unitText.ts';

test('the older spellings, a joined list, unknown keys and the layout are kept', () => {
  const before = '{\n\t"unit_info": "Old",\n\t"own": 9007199254740993,\n\t"includes": "a.php=1|b.php=0"\n}';
  expect(editManifest(before, 'x.json', { description: 'New', parameters: 'X', includes: ['a.php', 'c.php'] })).toBe(
    '{\n\t"unit_info": "New",\n\t"own": 9007199254740993,\n\t"includes": "a.php=1|c.php=1",\n\t"param_info": "X"\n}',
  );
});

test('a change is read back, and touches no other key', () => {
  const others = fc.dictionary(
    fc.stringMatching(/^x_\w{1,5}$/),
    fc.oneof(fc.string(), fc.integer(), fc.array(fc.string())),
  );
  const includes = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,6}\.php$/));
  const manifests = fc.record({ description: fc.string({ unit: 'grapheme' }), parameters: fc.string(), includes });
  const property = fc.property(others, manifests, (kept, changes) => {
    const text = editManifest(JSON.stringify(kept), 'x.json', changes);
    expect(parseManifest(text, 'x.json')).toEqual(changes);
    expect(JSON.parse(text)).toMatchObject(kept);
  });
  fc.assert(property, { seed: 6 });
});

test("a file's line ends are those of most of its lines", () => {
  expect(withLineEndsOf('a\r\nb\r\nc\n', 'x\ny\r\n')).toBe('x\r\ny\r\n');
  expect(withLineEndsOf('a\nb\nc\r\n', 'x\r\ny\n')).toBe('x\ny\n');
});
