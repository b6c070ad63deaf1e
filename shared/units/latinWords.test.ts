import { expect, test } from 'vitest';
import { latinWords } from './latinWords.ts';

test.each([
  ['Остатки на складе 2', 'ostatki_na_sklade_2'],
  ['Об’єкти й ціни', 'obyekti_y_tsini'],
  ['Объявления, щётки', 'obyavleniya_shchetki'],
  ['Café orders', 'cafe_orders'],
  ['商品', 'tool'],
])('%s becomes %s', (name, stem) => expect(latinWords(name).join('_')).toBe(stem));
