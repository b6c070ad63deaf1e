import { expect, test } from 'vitest';
import { crashPlaces } from './crashPlaces.ts';

test('a crash leads to the line that it names', () => {
  expect(crashPlaces('A\\Go failed: no luck in units/a.php:7. Nothing was changed', {})).toEqual([
    { file: 'a.php', line: 7 },
  ]);
  expect(crashPlaces('result: expected true, got false', { 'a.php': 'die;' })).toEqual([]);
});

test('an exit leads to each place where the code has one, and to no comment, string or name', () => {
  const code = {
    'lib.php': '<?php\nEXIT;',
    'a.php': `<?php // don't die\n$die = $x->exit('die \\' die'); /* exit\n*/ died();\nfine() or die("x");`,
    'a.json': 'die',
  };
  expect(crashPlaces('A\\Go failed: the module called exit or die instead of returning an answer', code)).toEqual([
    { file: 'a.php', line: 4 },
    { file: 'lib.php', line: 2 },
  ]);
});
