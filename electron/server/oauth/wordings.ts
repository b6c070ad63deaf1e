import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  signInTitle: (client: string) => ({
    en: `Sign in to connect ${client}`,
    ru: `Войдите, чтобы подключить ${client}`,
    uk: `Увійдіть, щоб підключити ${client}`,
  }),
  login: { en: 'Login', ru: 'Логин', uk: 'Логін' },
  password: { en: 'Password', ru: 'Пароль', uk: 'Пароль' },
  key: { en: 'Personal key', ru: 'Личный ключ', uk: 'Особистий ключ' },
  or: { en: 'or', ru: 'или', uk: 'або' },
  signIn: { en: 'Sign in', ru: 'Войти', uk: 'Увійти' },
  consentTitle: (client: string) => ({
    en: `Let ${client} act as you?`,
    ru: `Разрешить ${client} действовать от вашего имени?`,
    uk: `Дозволити ${client} діяти від вашого імені?`,
  }),
  store: { en: 'Store', ru: 'Магазин', uk: 'Магазин' },
  employee: { en: 'Employee', ru: 'Сотрудник', uk: 'Працівник' },
  goesTo: { en: 'Access goes to', ru: 'Доступ получит', uk: 'Доступ отримає' },
  thisComputer: {
    en: 'a program on this computer',
    ru: 'программа на этом компьютере',
    uk: 'програма на цьому комп’ютері',
  },
  scope: { en: 'It may', ru: 'Разрешено', uk: 'Дозволено' },
  agent: {
    en: 'Read and change data, with the commands granted to you',
    ru: 'Читать и изменять данные выданными вам командами',
    uk: 'Читати й змінювати дані виданими вам командами',
  },
  read: { en: 'Only read', ru: 'Только читать', uk: 'Лише читати' },
  caution: {
    en: 'The program chose its own name. Allow only if you have just begun connecting it yourself. You can revoke its key under Connect.',
    ru: 'Программа назвала себя сама. Разрешайте, только если вы сами только что начали её подключать. Отозвать её ключ можно в разделе «Агенты».',
    uk: 'Програма назвала себе сама. Дозволяйте, лише якщо ви самі щойно почали її підключати. Відкликати її ключ можна в розділі «Агенти».',
  },
  allow: { en: 'Allow', ru: 'Разрешить', uk: 'Дозволити' },
  deny: { en: 'Deny', ru: 'Отказать', uk: 'Відмовити' },
  allowedTitle: { en: 'You have allowed it already', ru: 'Вы уже разрешили', uk: 'Ви вже дозволили' },
  deniedTitle: { en: 'You have denied it already', ru: 'Вы уже отказали', uk: 'Ви вже відмовили' },
  answered: {
    en: 'Go back to the program. If it is not connected, begin again from there. Its key, if it got one, can be revoked under Connect.',
    ru: 'Вернитесь в программу. Если она не подключилась, начните из неё заново. Если она получила ключ, его можно отозвать в разделе «Агенты».',
    uk: 'Поверніться до програми. Якщо вона не підключилася, почніть із неї заново. Якщо вона отримала ключ, його можна відкликати в розділі «Агенти».',
  },
  failedTitle: { en: 'Cannot connect', ru: 'Не удаётся подключить', uk: 'Не вдається підключити' },
  badRequest: (parameter: string) => ({
    en: `The program's request has no valid ${parameter}. Remove this server from the program, and add it again.`,
    ru: `В запросе программы неверный ${parameter}. Удалите этот сервер из программы и добавьте его заново.`,
    uk: `У запиті програми хибний ${parameter}. Видаліть цей сервер із програми й додайте його знову.`,
  }),
  agentKey: {
    en: "This is an agent's key, which cannot connect other agents. Use your password or a key of the kind “Person”.",
    ru: 'Это ключ агента: им нельзя подключать других агентов. Введите пароль или ключ с назначением «Человек».',
    uk: 'Це ключ агента: ним не можна підключати інших агентів. Введіть пароль або ключ із призначенням «Людина».',
  },
  expired: {
    en: 'This page has expired. Sign in again.',
    ru: 'Страница устарела. Войдите снова.',
    uk: 'Сторінка застаріла. Увійдіть знову.',
  },
} satisfies Wordings;
