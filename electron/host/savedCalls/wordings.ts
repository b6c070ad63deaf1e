import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  outsideFolder: (path: string) => ({
    en: `${path} lies outside the folder of saved calls. Move it inside.`,
    ru: `${path} лежит вне папки сохранённых вызовов. Перенесите его внутрь.`,
    uk: `${path} лежить поза текою збережених викликів. Перенесіть його всередину.`,
  }),
  noFolder: (folder: string) => ({
    en: `There is no folder ${folder}. Name the folder that holds the saved calls.`,
    ru: `Папки ${folder} нет. Укажите папку с сохранёнными вызовами.`,
    uk: `Теки ${folder} немає. Укажіть теку зі збереженими викликами.`,
  }),
  noFile: (path: string) => ({
    en: `No such file: ${path}`,
    ru: `Нет такого файла: ${path}`,
    uk: `Немає такого файлу: ${path}`,
  }),
  fileTooLarge: (path: string, limit: string) => ({
    en: `${path} is larger than ${limit}. Use a smaller one.`,
    ru: `${path} больше ${limit}. Возьмите файл поменьше.`,
    uk: `${path} перевищує ${limit}. Візьміть менший файл.`,
  }),
  insideStore: {
    en: "The store's folder may be open to the web, so saved calls are not kept in it. Choose a folder outside it.",
    ru: 'Папка магазина может быть видна из интернета, поэтому вызовы в ней не хранятся. Выберите папку вне её.',
    uk: 'Тека магазину може бути видима з інтернету, тому виклики в ній не зберігаються. Виберіть теку поза нею.',
  },
} satisfies Wordings;
