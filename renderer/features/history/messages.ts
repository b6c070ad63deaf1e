import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('history', {
  title: { en: 'History', ru: 'История', uk: 'Історія' },
  empty: { en: 'Nothing has been saved yet', ru: 'Пока ничего не сохранено', uk: 'Ще нічого не збережено' },
  emptyHint: {
    en: 'Change a tool or a grant, then choose “Review and save”. The save will be listed here with its author.',
    ru: 'Измените инструмент или право и нажмите «Проверить и сохранить». Сохранение появится здесь вместе с автором.',
    uk: 'Змініть інструмент або право й натисніть «Перевірити й зберегти». Збереження з’явиться тут разом з автором.',
  },
  saves: { en: 'Saves', ru: 'Сохранения', uk: 'Збереження' },
  details: { en: 'What was saved', ru: 'Что было сохранено', uk: 'Що було збережено' },
  older: { en: 'Show older', ru: 'Показать более ранние', uk: 'Показати давніші' },
  noNote: { en: '(no note)', ru: '(без заметки)', uk: '(без нотатки)' },
  wasReverted: { en: 'Reverted', ru: 'Откачено', uk: 'Відкочено' },
  revertThis: { en: 'Revert…', ru: 'Откатить…', uk: 'Відкотити…' },
  revert: { en: 'Revert', ru: 'Откатить', uk: 'Відкотити' },
  revertTitle: { en: 'Revert this save', ru: 'Откат сохранения', uk: 'Відкіт збереження' },
  revertOf: { en: 'Revert: {{summary}}', ru: 'Откат: {{summary}}', uk: 'Відкіт: {{summary}}' },
  reverted: {
    en: 'Reverted. The revert is in the history too.',
    ru: 'Откат выполнен и тоже записан в историю.',
    uk: 'Відкіт виконано й теж записано до історії.',
  },
  alreadyReverted: {
    en: 'The store was already as before that save.',
    ru: 'Магазин уже в том состоянии, что и до этого сохранения.',
    uk: 'Магазин уже в тому стані, що й до цього збереження.',
  },
  needsModuleRight: {
    en: 'This save changed module files, so reverting it takes the right to save modules.',
    ru: 'Это сохранение изменило файлы модулей, поэтому для отката нужно право сохранять модули.',
    uk: 'Це збереження змінило файли модулів, тому для відкоту потрібне право зберігати модулі.',
  },
  files: { en: 'Files: {{names}}', ru: 'Файлы: {{names}}', uk: 'Файли: {{names}}' },
  fileMine: {
    en: 'Put back the file as it was before that save.',
    ru: 'Вернуть файл, каким он был до этого сохранения.',
    uk: 'Повернути файл, яким він був до цього збереження.',
  },
  fileTheirs: { en: 'The file has been edited since.', ru: 'С тех пор файл изменили.', uk: 'Відтоді файл змінили.' },
  description: {
    en: 'Every save made in Toolroom. Any one can be reverted.',
    ru: 'Все сохранения, сделанные в Toolroom. Любое можно откатить.',
    uk: 'Усі збереження, зроблені в Toolroom. Будь-яке можна відкотити.',
  },
  guards: { en: 'Guards', ru: 'Ограничения', uk: 'Обмеження' },
  noGuardChanges: {
    en: 'Nobody has changed a guard yet',
    ru: 'Ограничения пока никто не менял',
    uk: 'Обмежень ще ніхто не змінював',
  },
  when: { en: 'When', ru: 'Когда', uk: 'Коли' },
  who: { en: 'Who', ru: 'Кто', uk: 'Хто' },
  what: { en: 'Change', ru: 'Изменение', uk: 'Зміна' },
  guard_ask: {
    en: '{{subject}} now asks first',
    ru: '{{subject}} теперь требует одобрения',
    uk: '{{subject}} тепер потребує схвалення',
  },
  guard_noAsk: {
    en: '{{subject}} no longer asks first',
    ru: '{{subject}} больше не требует одобрения',
    uk: '{{subject}} більше не потребує схвалення',
  },
  guard_maxRows: {
    en: 'Row limit set to {{subject}}',
    ru: 'Лимит строк: {{subject}}',
    uk: 'Ліміт рядків: {{subject}}',
  },
  guard_noMaxRows: { en: 'Row limit removed', ru: 'Лимит строк снят', uk: 'Ліміт рядків знято' },
  guard_allowHost: {
    en: 'Allowed a host: {{subject}}',
    ru: 'Разрешён сервер: {{subject}}',
    uk: 'Дозволено сервер: {{subject}}',
  },
  guard_allowSending: {
    en: 'Allowed a host, and sending to it without asking: {{subject}}',
    ru: 'Разрешён сервер и отправка на него без одобрения: {{subject}}',
    uk: 'Дозволено сервер і надсилання на нього без схвалення: {{subject}}',
  },
  guard_denyHost: {
    en: 'Removed a host: {{subject}}',
    ru: 'Убран сервер: {{subject}}',
    uk: 'Прибрано сервер: {{subject}}',
  },
  guard_hideColumn: {
    en: 'Hid {{subject}} from SQL',
    ru: 'Столбец {{subject}} скрыт от SQL',
    uk: 'Стовпець {{subject}} приховано від SQL',
  },
  guard_openColumn: {
    en: 'Opened {{subject}} to SQL',
    ru: 'Столбец {{subject}} открыт для SQL',
    uk: 'Стовпець {{subject}} відкрито для SQL',
  },
  guard_pause: {
    en: 'Agents’ writes paused',
    ru: 'Запись для агентов приостановлена',
    uk: 'Запис для агентів призупинено',
  },
  guard_resume: {
    en: 'Agents’ writes resumed',
    ru: 'Запись для агентов возобновлена',
    uk: 'Запис для агентів відновлено',
  },
});
