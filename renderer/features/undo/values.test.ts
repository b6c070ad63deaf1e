import { expect, test } from 'vitest';
import { textsOf } from './values.ts';

const shown = (column: string, ...texts: (string | null)[]) =>
  textsOf(
    column,
    texts.map((text) => ({ text })),
  );

test('flags, keys, references and formatted text read as words', () => {
  expect(shown('no_visible', '0', '1')).toEqual(['no', 'yes']);
  expect(shown('kind_key', 'kCritical', 'kOwn')).toEqual(['Critical', 'kOwn']);
  expect(textsOf('brand_id', [{ text: '0' }, { text: '7', name: 'Sample brand' }])).toEqual(['none', 'Sample brand']);
  expect(shown('descr', '<p class="a">Tea &amp; <b>cups</b></p><p>a < b</p>')).toEqual(['Tea & cups a < b']);
});

test('words never hide a difference, a link or a script', () => {
  expect(shown('descr', '<p>Tea</p>', '<p><b>Tea</b></p>')).toEqual(['<p>Tea</p>', '<p><b>Tea</b></p>']);
  expect(shown('descr', '<p><a href="//x">Tea</a><script src="x"></script><b onclick="x">')).toEqual([
    '<a href="//x">Tea</a><script src="x"></script><b onclick="x">',
  ]);
  const namesakes = ['1', '2'].map((text) => ({ text, name: 'Sale' }));
  expect(textsOf('topic_id', namesakes)).toEqual(['Sale (1)', 'Sale (2)']);
});
