import type { Wordings } from '../../shared/util/refusal.ts';

export const say = {
  closedElsewhere: {
    en: 'This store was closed in another tab. Reload the page.',
    ru: 'Этот магазин закрыт в другой вкладке. Перезагрузите страницу.',
    uk: 'Цей магазин закрито в іншій вкладці. Перезавантажте сторінку.',
  },
  notRecent: (place: string) => ({
    en: `${place} is no longer among the recent stores. Open it anew.`,
    ru: `${place} больше нет среди недавних магазинов. Откройте его заново.`,
    uk: `${place} більше немає серед нещодавніх магазинів. Відкрийте його знову.`,
  }),
  noSecret: (name: string) => ({
    en: `No usable password or key is saved for ${name}. Enter it again.`,
    ru: `Для ${name} не сохранён пароль или ключ. Введите его снова.`,
    uk: `Для ${name} не збережено пароль або ключ. Введіть його знову.`,
  }),
  linkUsed: {
    en: 'This link has been used.',
    ru: 'Эта ссылка уже использована.',
    uk: 'Це посилання вже використано.',
  },
  needsLink: {
    en: 'Open the link that Toolroom printed in the terminal.',
    ru: 'Откройте ссылку, которую Toolroom напечатал в терминале.',
    uk: 'Відкрийте посилання, яке Toolroom надрукував у терміналі.',
  },
  settingsOnServer: {
    en: "A server's settings are changed on the server.",
    ru: 'Настройки сервера меняются на самом сервере.',
    uk: 'Налаштування сервера змінюють на самому сервері.',
  },
} satisfies Wordings;
