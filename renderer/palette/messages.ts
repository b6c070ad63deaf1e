import { defineMessages } from '../i18n/defineMessages.ts';

export const t = defineMessages('palette', {
  findAnything: {
    en: 'Find a tool, command, field, person or action',
    ru: 'Найти инструмент, команду, поле, сотрудника или действие',
    uk: 'Знайти інструмент, команду, поле, працівника або дію',
  },
  results: { en: 'Results', ru: 'Результаты', uk: 'Результати' },
  nothingFound: {
    en: 'Nothing matches. Try fewer letters.',
    ru: 'Ничего не найдено. Попробуйте ввести меньше букв.',
    uk: 'Нічого не знайдено. Спробуйте ввести менше літер.',
  },
  group: { en: 'Group', ru: 'Группа', uk: 'Група' },
});
