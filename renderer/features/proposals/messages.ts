import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('proposals', {
  newTool: { en: 'New tool: {{name}}', ru: 'Новый инструмент: {{name}}', uk: 'Новий інструмент: {{name}}' },
  changedTool: { en: 'Change to {{name}}', ru: 'Изменение инструмента {{name}}', uk: 'Зміна інструмента {{name}}' },
  removedTool: { en: 'Removal of {{name}}', ru: 'Удаление инструмента {{name}}', uk: 'Видалення інструмента {{name}}' },
  severalChanges: { en: 'Changes to the tools', ru: 'Изменения инструментов', uk: 'Зміни інструментів' },
  saysItDoes: {
    en: 'The descriptions are the agent’s own words.',
    ru: 'Описания составил сам агент.',
    uk: 'Описи склав сам агент.',
  },
  added: { en: 'New', ru: 'Новая', uk: 'Нова' },
  changed: { en: 'Changed', ru: 'Изменена', uk: 'Змінена' },
  removed: { en: 'Removed', ru: 'Удаляется', uk: 'Видаляється' },
  alreadyGranted: { en: 'Already granted', ru: 'Уже выдана', uk: 'Уже надано' },
  touches: { en: 'What its code touches', ru: 'Что затрагивает код', uk: 'Чого торкається код' },
  reads: { en: 'Reads', ru: 'Читает', uk: 'Читає' },
  writes: { en: 'Changes', ru: 'Изменяет', uk: 'Змінює' },
  noneFound: { en: 'None found', ru: 'Не найдено', uk: 'Не знайдено' },
  others: {
    en: 'tables that its code does not spell out',
    ru: 'таблицы, не названные в коде прямо',
    uk: 'таблиці, не названі в коді прямо',
  },
  touchesHint: {
    en: 'This is what its code names and its tries did; code can hide more. Once published, it can read any table, hidden columns too. What it changes in the store is recorded, and can be undone.',
    ru: 'Это то, что названо в коде и сделано в пробах; код может скрывать больше. После публикации он сможет читать любые таблицы, включая скрытые столбцы. Его изменения в магазине записываются, и их можно отменить.',
    uk: 'Це те, що названо в коді й зроблено в пробах; код може приховувати більше. Після публікації він зможе читати будь-які таблиці, зокрема приховані стовпці. Його зміни в магазині записуються, і їх можна скасувати.',
  },
  tries: { en: 'What the tries did', ru: 'Что показали пробы', uk: 'Що показали проби' },
  onlyRehearsed: {
    en: 'These were rehearsals: nothing was written.',
    ru: 'Это были репетиции: ничего не записано.',
    uk: 'Це були репетиції: нічого не записано.',
  },
  notTried: { en: 'It has not been tried.', ru: 'Проб не было.', uk: 'Проб не було.' },
  returned: { en: 'Rows returned: {{count}}.', ru: 'Строк в ответе: {{count}}.', uk: 'Рядків у відповіді: {{count}}.' },
  warnings: { en: 'What Check found', ru: 'Замечания проверки', uk: 'Зауваження перевірки' },
  showDiff: { en: 'Show the code and fields', ru: 'Показать код и поля', uk: 'Показати код і поля' },
  openDraft: { en: 'Open as a draft', ru: 'Открыть как черновик', uk: 'Відкрити як чернетку' },
  draftStep: { en: 'Open a proposal', ru: 'Открытие предложения', uk: 'Відкриття пропозиції' },
  draftOpened: {
    en: 'The proposal is in your draft. If you save your own version, decline the request.',
    ru: 'Предложение в вашем черновике. Если сохраните свой вариант, отклоните запрос.',
    uk: 'Пропозиція у вашій чернетці. Якщо збережете свій варіант, відхиліть запит.',
  },
  hasUnsaved: {
    en: 'You have unsaved text in {{name}}. Save or discard it first.',
    ru: 'В {{name}} есть несохранённый текст. Сначала сохраните или отбросьте его.',
    uk: 'У {{name}} є незбережений текст. Спершу збережіть або відкиньте його.',
  },
  publish: { en: 'Publish', ru: 'Опубликовать', uk: 'Опублікувати' },
  grant: {
    en: 'Let {{login}} call its new commands',
    ru: 'Разрешить сотруднику {{login}} вызывать новые команды',
    uk: 'Дозволити працівникові {{login}} викликати нові команди',
  },
  published: {
    en: 'Published. Give it to others under Access, or revert it under History.',
    ru: 'Опубликовано. Выдать другим можно в разделе «Доступ», откатить — в «Истории».',
    uk: 'Опубліковано. Надати іншим можна в розділі «Доступ», відкотити — в «Історії».',
  },
});
