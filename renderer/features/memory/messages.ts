import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('memory', {
  title: { en: 'Memory', ru: 'Память', uk: 'Пам’ять' },
  description: {
    en: 'Notes that agents read before they work.',
    ru: 'Заметки, которые агенты читают перед работой.',
    uk: 'Нотатки, які агенти читають перед роботою.',
  },
  needsNewer: {
    en: 'Kinds, categories, order and notes for groups need Melbis Shop 6.5.1.',
    ru: 'Для видов, категорий, порядка и заметок групп нужен Melbis Shop 6.5.1.',
    uk: 'Для видів, категорій, порядку й нотаток груп потрібен Melbis Shop 6.5.1.',
  },
  noTable: {
    en: 'This store has no table for notes',
    ru: 'В этом магазине нет таблицы заметок',
    uk: 'У цьому магазині немає таблиці нотаток',
  },
  noTableHint: {
    en: 'Run “toolroom init” in its folder to add it, then open the store again.',
    ru: 'Выполните «toolroom init» в его папке и откройте магазин заново.',
    uk: 'Виконайте «toolroom init» у його теці й відкрийте магазин знову.',
  },
  search: { en: 'Search all notes', ru: 'Искать во всех заметках', uk: 'Шукати в усіх нотатках' },
  owners: { en: 'For whom', ru: 'Для кого', uk: 'Для кого' },
  notes: { en: 'Notes', ru: 'Заметки', uk: 'Нотатки' },
  found: { en: 'Found', ru: 'Найдено', uk: 'Знайдено' },
  noNotes: { en: 'No notes yet', ru: 'Заметок пока нет', uk: 'Нотаток ще немає' },
  whatNoteIs: {
    en: 'A note tells agents how to work here',
    ru: 'Заметка объясняет агентам, как здесь работать',
    uk: 'Нотатка пояснює агентам, як тут працювати',
  },
  whatNoteIsHint: {
    en: 'For example: never discount below cost. An agent gets the notes for everyone, for its employee’s group and for that employee.',
    ru: 'Например: не давать скидку ниже закупочной цены. Агент получает заметки для всех, для группы своего сотрудника и для него самого.',
    uk: 'Наприклад: не давати знижку нижче закупівельної ціни. Агент отримує нотатки для всіх, для групи свого працівника й для нього самого.',
  },
  newNote: { en: 'New note', ru: 'Новая заметка', uk: 'Нова нотатка' },
  noteActions: { en: 'Note actions', ru: 'Действия с заметкой', uk: 'Дії з нотаткою' },
  copyTo: { en: 'Copy to…', ru: 'Скопировать…', uk: 'Скопіювати…' },
  moveToWhom: { en: 'Move to whom?', ru: 'Кому перенести?', uk: 'Кому перенести?' },
  copyToWhom: { en: 'Copy to whom?', ru: 'Кому скопировать?', uk: 'Кому скопіювати?' },
  stepCopy: { en: 'Copy', ru: 'Копирование', uk: 'Копіювання' },
  byAgent: { en: 'saved by an agent', ru: 'сохранена агентом', uk: 'збережена агентом' },
  savedBy: {
    en: 'Saved by the agent of {{name}} ({{client}}), {{time}}',
    ru: 'Сохранил агент сотрудника {{name}} ({{client}}), {{time}}',
    uk: 'Зберіг агент працівника {{name}} ({{client}}), {{time}}',
  },
  editedAt: { en: 'Last changed {{time}}', ru: 'Изменена {{time}}', uk: 'Змінена {{time}}' },
  infoHint: {
    en: 'An agent decides by this line whether to read the text.',
    ru: 'По этой строке агент решает, читать ли текст.',
    uk: 'За цим рядком агент вирішує, чи читати текст.',
  },
  criticalHint: {
    en: 'Read before any other work.',
    ru: 'Читается до любой работы.',
    uk: 'Читається до будь-якої роботи.',
  },
  hiddenFromHint: {
    en: 'Their agents never get this note.',
    ru: 'Их агенты не получат эту заметку.',
    uk: 'Їхні агенти не отримають цю нотатку.',
  },
  hideFrom: {
    en: 'Hide from a group or person',
    ru: 'Скрыть от группы или сотрудника',
    uk: 'Приховати від групи чи працівника',
  },
  showTo: { en: 'Stop hiding from {{name}}', ru: 'Не скрывать: {{name}}', uk: 'Не приховувати: {{name}}' },
  namesNobody: {
    en: '{{word}}: nobody has this login or key',
    ru: '{{word}}: такого логина или ключа нет',
    uk: '{{word}}: такого логіна чи ключа немає',
  },
  needsKey: {
    en: 'The store hides notes by a group’s key. Under Access, give {{name}} a key of one word first.',
    ru: 'Магазин скрывает заметки по ключу группы. Сначала задайте группе {{name}} ключ из одного слова в разделе «Доступ».',
    uk: 'Магазин приховує нотатки за ключем групи. Спершу задайте групі {{name}} ключ з одного слова в розділі «Доступ».',
  },
  needsLogin: {
    en: 'The store hides notes by a login. Under Access, give {{name}} a login of one word first.',
    ru: 'Магазин скрывает заметки по логину. Сначала задайте сотруднику {{name}} логин из одного слова в разделе «Доступ».',
    uk: 'Магазин приховує нотатки за логіном. Спершу задайте працівникові {{name}} логін з одного слова в розділі «Доступ».',
  },
  savedByAgents: { en: 'Saved by agents', ru: 'Сохранено агентами', uk: 'Збережено агентами' },
  partlyShown: {
    en: 'Some of this note cannot be shown here, though agents read all of it. See and edit it under HTML.',
    ru: 'Часть заметки здесь не видна, хотя агенты читают её целиком. Смотрите и правьте её на вкладке HTML.',
    uk: 'Частини нотатки тут не видно, хоча агенти читають її повністю. Дивіться й редагуйте її на вкладці HTML.',
  },
  bold: { en: 'Bold', ru: 'Жирный', uk: 'Жирний' },
  list: { en: 'List', ru: 'Список', uk: 'Список' },
  code: { en: 'Code', ru: 'Код', uk: 'Код' },
});
