import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('draft', {
  readOnlyRight: {
    en: 'You may look but not change: that takes the right to change tools and grants. The owner grants it under Access.',
    ru: 'Доступен только просмотр: для изменений нужно право менять инструменты и доступ. Его выдаёт владелец в разделе «Доступ».',
    uk: 'Доступний лише перегляд: для змін потрібне право змінювати інструменти й доступ. Його надає власник у розділі «Доступ».',
  },
  readOnlyHours: {
    en: 'Changes are allowed only during these hours: {{hours}}.',
    ru: 'Изменения разрешены только в эти часы: {{hours}}.',
    uk: 'Зміни дозволено лише в ці години: {{hours}}.',
  },
  readOnlyLogin: {
    en: 'This database login may not create Toolroom’s own tables, so the store can only be browsed. Open it once with a login that may.',
    ru: 'Этот логин базы данных не может создать таблицы Toolroom, поэтому доступен только просмотр. Откройте магазин один раз с логином, у которого есть такое право.',
    uk: 'Цей логін бази даних не може створити таблиці Toolroom, тому доступний лише перегляд. Відкрийте магазин один раз із логіном, що має таке право.',
  },
  added: { en: 'new', ru: 'новое', uk: 'нове' },
  changed: { en: 'changed', ru: 'изменено', uk: 'змінено' },
  deleted: { en: 'to be deleted', ru: 'будет удалено', uk: 'буде видалено' },
  inside: { en: 'has changes inside', ru: 'есть изменения внутри', uk: 'є зміни всередині' },
  discard: { en: 'Take the change back', ru: 'Отменить изменение', uk: 'Скасувати зміну' },
});
