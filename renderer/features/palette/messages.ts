import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('palette', {
  findAnything: {
    en: 'Find a product, order, tool, command, person or action',
    ru: 'Найти товар, заказ, инструмент, команду, сотрудника или действие',
    uk: 'Знайти товар, замовлення, інструмент, команду, працівника або дію',
  },
  addUser: { en: 'New employee', ru: 'Новый сотрудник', uk: 'Новий працівник' },
  addGroup: { en: 'New group', ru: 'Новая группа', uk: 'Нова група' },
  export: {
    en: 'Export a backup of the tools',
    ru: 'Экспортировать резервную копию инструментов',
    uk: 'Експортувати резервну копію інструментів',
  },
  compareArchive: {
    en: 'Compare with an archive, or restore from it…',
    ru: 'Сравнить с архивом или восстановить из него…',
    uk: 'Порівняти з архівом або відновити з нього…',
  },
  compareShipped: {
    en: 'Compare with the shipped tools',
    ru: 'Сравнить со штатными инструментами',
    uk: 'Порівняти зі штатними інструментами',
  },
  group: { en: 'Group', ru: 'Группа', uk: 'Група' },
});
