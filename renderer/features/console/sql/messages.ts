import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('sqlConsole', {
  editor: { en: 'SQL to try', ru: 'SQL для проверки', uk: 'SQL для перевірки' },
  hint: {
    en: 'Put ; between statements.',
    ru: 'Разделяйте операторы знаком ;',
    uk: 'Розділяйте оператори знаком ;',
  },
  big: { en: 'Over 5,000 rows', ru: 'Больше 5 000 строк', uk: 'Понад 5 000 рядків' },
  masked: {
    en: '••• stands for a secret that was not kept. Put the value back before you run this.',
    ru: '••• заменяет секрет, который не сохранился. Верните значение перед запуском.',
    uk: '••• замінює секрет, який не зберігся. Поверніть значення перед запуском.',
  },
  notKept: {
    en: 'This SQL was too long to be kept whole.',
    ru: 'Этот SQL слишком длинный и не сохранился целиком.',
    uk: 'Цей SQL задовгий і не зберігся повністю.',
  },
  mayNotRead: {
    en: 'You have no right to read with SQL. The owner gives it under Access.',
    ru: 'У вас нет права читать через SQL. Владелец выдаёт его в разделе «Доступ».',
    uk: 'У вас немає права читати через SQL. Власник надає його в розділі «Доступ».',
  },
  mayNotWrite: {
    en: 'You have no right to change rows with SQL. The owner gives it under Access.',
    ru: 'У вас нет права менять строки через SQL. Владелец выдаёт его в разделе «Доступ».',
    uk: 'У вас немає права змінювати рядки через SQL. Власник надає його в розділі «Доступ».',
  },
  hidden: {
    en: 'Hidden, and read as •••: {{columns}}',
    ru: 'Скрыты и читаются как •••: {{columns}}',
    uk: 'Приховані й читаються як •••: {{columns}}',
  },
  runWrites: {
    en: 'It writes to “{{store}}” as {{login}}:',
    ru: 'Запись в «{{store}}» от имени {{login}}:',
    uk: 'Запис у «{{store}}» від імені {{login}}:',
  },
});
