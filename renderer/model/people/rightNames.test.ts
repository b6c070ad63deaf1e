import { afterAll, expect, test } from 'vitest';
import { CATALOG_RIGHTS } from '../../../shared/access/catalogRights.ts';
import { rights } from '../../../shared/access/rights.ts';
import { chooseLanguage } from '../../../shared/util/messages.ts';
import { nameOfOperation } from './rightNames.ts';

afterAll(() => chooseLanguage('en', []));

test.each(['ru', 'uk'] as const)('every right that Toolroom hands out is named in %s alone', (language) => {
  chooseLanguage(language, []);
  const stored = [...Object.values(rights).flat(), ...CATALOG_RIGHTS].map((command) => ({ command, name: 'English' }));

  expect(stored.filter(({ command }) => /[a-z]/i.test(nameOfOperation(command, stored)))).toEqual([]);
  expect(nameOfOperation('PUT_GIFT_CARD', [])).toBe('Право PUT_GIFT_CARD');
});
