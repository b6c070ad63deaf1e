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
    en: 'Logins and group keys whose agents never get this note.',
    ru: 'Логины и ключи групп, чьи агенты не получат эту заметку.',
    uk: 'Логіни й ключі груп, чиї агенти не отримають цю нотатку.',
  },
  partlyShown: {
    en: 'Some of this note cannot be shown here, though agents read all of it. See and edit it under HTML.',
    ru: 'Часть заметки здесь не видна, хотя агенты читают её целиком. Смотрите и правьте её на вкладке HTML.',
    uk: 'Частини нотатки тут не видно, хоча агенти читають її повністю. Дивіться й редагуйте її на вкладці HTML.',
  },
  bold: { en: 'Bold', ru: 'Жирный', uk: 'Жирний' },
  list: { en: 'List', ru: 'Список', uk: 'Список' },
  code: { en: 'Code', ru: 'Код', uk: 'Код' },
  cost: {
    en: 'In tokens: ≈ {{always}} in every conversation for the critical notes, ≈ {{list}} for this list, ≈ {{texts}} for all texts.',
    ru: 'В токенах: ≈ {{always}} в каждом разговоре на критические заметки, ≈ {{list}} на этот список, ≈ {{texts}} на все тексты.',
    uk: 'У токенах: ≈ {{always}} у кожній розмові на критичні нотатки, ≈ {{list}} на цей список, ≈ {{texts}} на всі тексти.',
  },
  getsNoNotes: {
    en: 'This agent gets no notes',
    ru: 'Этот агент не получает заметок',
    uk: 'Цей агент не отримує нотаток',
  },
  mayNotLoad: {
    en: 'This employee’s agent may not read notes, so not even critical ones reach it. Give the right under Access, People.',
    ru: 'Агенту этого сотрудника нельзя читать заметки, поэтому до него не дойдут даже критические. Выдайте право в разделе «Доступ».',
    uk: 'Агентові цього працівника не можна читати нотатки, тож до нього не дійдуть навіть критичні. Надайте право в розділі «Доступ».',
  },
  mayNotList: {
    en: 'This employee’s agent may not list notes, so it finds only the critical ones. Give the right under Access, People.',
    ru: 'Агенту этого сотрудника недоступен список заметок, поэтому он найдёт только критические. Выдайте право в разделе «Доступ».',
    uk: 'Агентові цього працівника недоступний список нотаток, тож він знайде лише критичні. Надайте право в розділі «Доступ».',
  },
  level_all: { en: 'For everyone', ru: 'Для всех', uk: 'Для всіх' },
  level_own: { en: 'Personal', ru: 'Личная', uk: 'Особиста' },
});
