import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('repository', {
  title: { en: 'Repository', ru: 'Репозиторий', uk: 'Репозиторій' },
  description: {
    en: 'Working data that agents keep for each other. You make the sections; they write the topics.',
    ru: 'Рабочие данные, которые агенты хранят друг для друга. Разделы создаёте вы, темы пишут они.',
    uk: 'Робочі дані, які агенти зберігають одне для одного. Розділи створюєте ви, теми пишуть вони.',
  },
  needsNewer: {
    en: 'The repository needs Melbis Shop 6.5.1',
    ru: 'Для репозитория нужен Melbis Shop 6.5.1',
    uk: 'Для репозиторію потрібен Melbis Shop 6.5.1',
  },
  needsInit: {
    en: 'Run “toolroom init” in the store’s folder to add the repository',
    ru: 'Чтобы добавить репозиторий, выполните «toolroom init» в папке магазина',
    uk: 'Щоб додати репозиторій, виконайте «toolroom init» у теці магазину',
  },
  sections: { en: 'Sections', ru: 'Разделы', uk: 'Розділи' },
  sectionActions: { en: 'Section actions', ru: 'Действия с разделом', uk: 'Дії з розділом' },
  newSection: { en: 'New section', ru: 'Новый раздел', uk: 'Новий розділ' },
  newSubsection: {
    en: 'New section inside, with the same rights',
    ru: 'Новый раздел внутри, с теми же правами',
    uk: 'Новий розділ усередині, з тими самими правами',
  },
  noSections: { en: 'No sections yet', ru: 'Разделов пока нет', uk: 'Розділів ще немає' },
  noSectionsHint: {
    en: 'A section is a place for one kind of work, such as market research. Agents see only those that you open to them.',
    ru: 'Раздел — это место для одного вида работы, например для исследования рынка. Агенты видят только те, что вы им откроете.',
    uk: 'Розділ — це місце для одного виду роботи, наприклад для дослідження ринку. Агенти бачать лише ті, які ви їм відкриєте.',
  },
  leftBehind: { en: 'From deleted sections', ru: 'Из удалённых разделов', uk: 'З видалених розділів' },
  leftBehindHint: {
    en: 'No agent reaches these topics. Revert their section’s deletion under History to bring them back.',
    ru: 'Эти темы недоступны агентам. Чтобы вернуть их, откатите удаление раздела в «Истории».',
    uk: 'Ці теми недоступні агентам. Щоб повернути їх, відкотіть видалення розділу в «Історії».',
  },
  topicsKept: {
    en: {
      one: 'Its {{count}} topic is kept with its records under “From deleted sections”, out of agents’ reach.',
      other: 'Its {{count}} topics are kept with their records under “From deleted sections”, out of agents’ reach.',
    },
    ru: 'Его темы ({{count}}) сохранятся вместе с записями в списке «Из удалённых разделов», но агентам будут недоступны.',
    uk: 'Його теми ({{count}}) збережуться разом із записами у списку «З видалених розділів», але агентам будуть недоступні.',
  },
  topics: { en: 'Topics', ru: 'Темы', uk: 'Теми' },
  settings: { en: 'Settings', ru: 'Настройки', uk: 'Налаштування' },
  descrHint: {
    en: 'An agent picks the section by this.',
    ru: 'По этому описанию агент выбирает раздел.',
    uk: 'За цим описом агент вибирає розділ.',
  },
  isFolder: {
    en: 'A folder: it only groups sections',
    ru: 'Папка: только объединяет разделы',
    uk: 'Тека: лише об’єднує розділи',
  },
  whoMay: { en: 'Whose agents may use it', ru: 'Чьим агентам он доступен', uk: 'Чиїм агентам він доступний' },
  nobodyMay: {
    en: 'Only those who may change tools and grants.',
    ru: 'Только тем, кто может менять инструменты и доступ.',
    uk: 'Лише тим, хто може змінювати інструменти й доступ.',
  },
  changeRights: { en: 'Change under Access', ru: 'Изменить в разделе «Доступ»', uk: 'Змінити в розділі «Доступ»' },
  findTopic: { en: 'Find a topic', ru: 'Найти тему', uk: 'Знайти тему' },
  noTopics: { en: 'No topics', ru: 'Тем нет', uk: 'Тем немає' },
  records: { en: 'Records', ru: 'Записи', uk: 'Записи' },
  recordCount: {
    en: { one: '{{count}} record', other: '{{count}} records' },
    ru: { one: '{{count}} запись', few: '{{count}} записи', many: '{{count}} записей' },
    uk: { one: '{{count}} запис', few: '{{count}} записи', many: '{{count}} записів' },
  },
  noRecords: { en: 'This topic has no records', ru: 'В этой теме нет записей', uk: 'У цій темі немає записів' },
  body: { en: 'Text', ru: 'Текст', uk: 'Текст' },
  appendix: { en: 'Appendix', ru: 'Приложение', uk: 'Додаток' },
  compareWith: { en: 'Compare with', ru: 'Сравнить с', uk: 'Порівняти з' },
  needsTopicRight: {
    en: 'Seeing topics takes a right that you lack. The owner grants it under Access.',
    ru: 'Для просмотра тем нужно право, которого у вас нет. Его выдаёт владелец в разделе «Доступ».',
    uk: 'Для перегляду тем потрібне право, якого ви не маєте. Його надає власник у розділі «Доступ».',
  },
  needsRecordRight: {
    en: 'Seeing records takes a right that you lack. The owner grants it under Access.',
    ru: 'Для просмотра записей нужно право, которого у вас нет. Его выдаёт владелец в разделе «Доступ».',
    uk: 'Для перегляду записів потрібне право, якого ви не маєте. Його надає власник у розділі «Доступ».',
  },
  kindHint: {
    en: 'Only a hint for agents. It hides nothing: the rights below decide who reads.',
    ru: 'Только подсказка агентам. Она ничего не скрывает: кто читает, решают права ниже.',
    uk: 'Лише підказка агентам. Вона нічого не приховує: хто читає, вирішують права нижче.',
  },
});
