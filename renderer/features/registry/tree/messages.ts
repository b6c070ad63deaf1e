import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('catalog', {
  catalog: { en: 'Catalog', ru: 'Каталог', uk: 'Каталог' },
  catalogActions: { en: 'Catalog actions', ru: 'Действия с каталогом', uk: 'Дії з каталогом' },
  filter: { en: 'Filter tools', ru: 'Фильтр', uk: 'Фільтр' },
  empty: { en: 'The catalog is empty', ru: 'Каталог пуст', uk: 'Каталог порожній' },
  emptyHint: {
    en: 'Tools and their folders will be listed here.',
    ru: 'Здесь появятся инструменты и их папки.',
    uk: 'Тут з’являться інструменти та їхні теки.',
  },
  noMatchHint: {
    en: 'The filter looks at the names of tools, modules and commands.',
    ru: 'Фильтр ищет по названиям инструментов, модулей и команд.',
    uk: 'Фільтр шукає за назвами інструментів, модулів і команд.',
  },
});
