import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('locks', {
  locks: { en: 'Locks', ru: 'Блокировки', uk: 'Блокування' },
  show: { en: 'Show table locks', ru: 'Показать блокировки таблиц', uk: 'Показати блокування таблиць' },
  noLocks: { en: 'No locks', ru: 'Блокировок нет', uk: 'Блокувань немає' },
  lockCount: {
    en: { one: '{{count}} lock', other: '{{count}} locks' },
    ru: { one: '{{count}} блокировка', few: '{{count}} блокировки', many: '{{count}} блокировок' },
    uk: { one: '{{count}} блокування', few: '{{count}} блокування', many: '{{count}} блокувань' },
  },
  none: { en: 'No table is held', ru: 'Все таблицы свободны', uk: 'Усі таблиці вільні' },
  noneHint: {
    en: 'While a command or a window of the store’s program holds a table, others are refused. Toolroom frees its own locks; one left by another program can be released here.',
    ru: 'Пока таблицу держит команда или окно программы магазина, остальные получают отказ. Свои блокировки Toolroom снимает сам; оставленную другой программой можно снять здесь.',
    uk: 'Поки таблицю тримає команда або вікно програми магазину, інші отримують відмову. Свої блокування Toolroom знімає сам; залишене іншою програмою можна зняти тут.',
  },
  table: { en: 'Table', ru: 'Таблица', uk: 'Таблиця' },
  holder: { en: 'Holder', ru: 'Кто держит', uk: 'Хто тримає' },
  takenBy: { en: 'Taken by', ru: 'Чем занята', uk: 'Чим зайнята' },
  age: { en: 'Held for', ru: 'Как долго', uk: 'Як довго' },
  since: { en: 'Since, by the store’s clock', ru: 'Начало, по часам магазина', uk: 'Початок, за годинником магазину' },
  byWindow: { en: 'A window: {{operation}}', ru: 'Окно: {{operation}}', uk: 'Вікно: {{operation}}' },
  byModule: { en: 'A command or a save', ru: 'Команда или сохранение', uk: 'Команда або збереження' },
  release: { en: 'Release', ru: 'Снять', uk: 'Зняти' },
  releaseAsks: { en: 'Release…', ru: 'Снять…', uk: 'Зняти…' },
  releaseTitle: {
    en: 'Release the lock on “{{table}}”?',
    ru: 'Снять блокировку таблицы «{{table}}»?',
    uk: 'Зняти блокування таблиці «{{table}}»?',
  },
  releaseBody: {
    en: '{{login}} has held it for {{age}}. If they are still at work, they may lose unsaved edits or overwrite someone else’s. Ask them first.',
    ru: 'Её держит {{login}}, уже {{age}}. Если работа ещё идёт, несохранённые правки могут пропасть или затереть чужие. Сначала спросите.',
    uk: 'Його тримає {{login}}, уже {{age}}. Якщо робота ще триває, незбережені правки можуть зникнути або затерти чужі. Спершу запитайте.',
  },
  released: {
    en: 'The lock on “{{table}}” is released.',
    ru: 'Блокировка «{{table}}» снята.',
    uk: 'Блокування «{{table}}» знято.',
  },
  alreadyFree: {
    en: 'That lock on “{{table}}” had already ended.',
    ru: 'Эта блокировка «{{table}}» уже закончилась.',
    uk: 'Це блокування «{{table}}» вже закінчилося.',
  },
});
