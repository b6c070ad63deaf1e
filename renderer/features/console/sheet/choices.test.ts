import { expect, test } from 'vitest';
import { choicesOf, exampleKeys, guessChoices, mappingOf } from './choices.ts';

const KEYS = exampleKeys('rows such as {"code": "A-1", "price": 12.50, "pprice": 9, "how": 4}');

test("a supplier's headers are guessed, and a mapping comes back only for a file that has its columns", () => {
  const columns = ['Код', 'Штрихкод', 'Артикул', 'Стара ціна', 'Цена опт', 'Цена, грн', 'Остаток'];
  const choices = guessChoices(columns, KEYS);
  const mapping = mappingOf(columns, choices);
  expect(mapping).toEqual({
    columns: { code: 'Артикул', pprice: 'Цена опт', price: 'Цена, грн', how: 'Остаток' },
    numbers: ['pprice', 'price', 'how'],
  });
  expect(choicesOf(columns, mapping)).toEqual(choices);
  expect(choicesOf(columns.slice(0, -1), mapping)).toBeUndefined();
});

test('a customs code is not guessed as the article, nor the size of a pack or an order as the stock', () => {
  const columns = [
    'Код УКТ ЗЕД',
    'Код',
    'Кол-во в упаковке',
    'Min order qty',
    'Кількість в ящ.',
    'Доступное количество',
  ];
  expect(mappingOf(columns, guessChoices(columns, KEYS)).columns).toEqual({ code: 'Код', how: 'Доступное количество' });
});
