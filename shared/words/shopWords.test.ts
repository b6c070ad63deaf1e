import { expect, test } from 'vitest';
import { columnWord, tableWord } from './shopWords.ts';

test('a table is named by the list, or after the table that it is built on', () => {
  expect(tableWord('store', 'uk')).toBe('Товари');
  expect(tableWord('u_files_info_value', 'en')).toBe('Values of characteristics: files (drafts)');
  expect(tableWord('brand_key_set', 'ru')).toBe('Бренды: значения доп. настроек');
  expect(['oc_product', 'files_oc', 'constructor'].map((name) => tableWord(name, 'en'))).toEqual(
    Array(3).fill(undefined),
  );
});

test('a column is named by its table first, then by its own name or its family', () => {
  expect(columnWord('code', 'en', 'orders')).toBe('Order number');
  expect(columnWord('code', 'en', 'key')).toBe('Code');
  expect(columnWord('store_pprice', 'en', 'orders_store')).toBe('Purchase price (product)');
  expect(columnWord('pprice_curr_id', 'uk')).toBe('Закупівельна ціна: валюта');
  expect(columnWord('toString', 'en')).toBeUndefined();
});
