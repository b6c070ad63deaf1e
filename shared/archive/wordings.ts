import type { Wordings } from '../util/refusal.ts';

export const say = {
  notToolFolder: {
    en: 'This folder is not an export of AI tools: it has no index.json. Choose another, or export into it first.',
    ru: 'Эта папка — не экспорт ИИ-инструментов: в ней нет index.json. Выберите другую или сначала экспортируйте в неё.',
    uk: 'Ця тека — не експорт ШІ-інструментів: у ній немає index.json. Виберіть іншу або спершу експортуйте до неї.',
  },
  notPlain: (path: string) => ({
    en: `${path} is a link, or is not the kind of file or folder that an export has there. Replace it, or choose another folder.`,
    ru: `${path} — ссылка или не такой файл или папка, как в экспорте. Замените его или выберите другую папку.`,
    uk: `${path} — посилання або не такий файл чи тека, як в експорті. Замініть його або виберіть іншу теку.`,
  }),
  folderTooLarge: (limit: string, fileLimit: string, files: number) => ({
    en: `The folder is refused: it may hold ${limit} in ${files} files, and ${fileLimit} in one. Check that it is an export of AI tools.`,
    ru: `Папка отклонена: допустимо до ${limit}, до ${files} файлов и до ${fileLimit} в одном. Проверьте, что это экспорт ИИ-инструментов.`,
    uk: `Теку відхилено: дозволено до ${limit}, до ${files} файлів і до ${fileLimit} в одному. Перевірте, що це експорт ШІ-інструментів.`,
  }),
  foreignFile: (path: string) => ({
    en: `Nothing was exported: the folder holds ${path}, which is not as an export wrote it. Move it away, or choose another folder.`,
    ru: `Ничего не экспортировано: в папке лежит ${path}, записанный не экспортом. Уберите его или выберите другую папку.`,
    uk: `Нічого не експортовано: у теці є ${path}, записаний не експортом. Приберіть його або виберіть іншу теку.`,
  }),
  holdsOtherTools: (units: string) => ({
    en: `Nothing was exported: the folder also holds ${units}, which would be deleted from it. Export those tools too, or choose another folder.`,
    ru: `Ничего не экспортировано: в папке есть ещё ${units}, и они были бы удалены. Экспортируйте и эти инструменты или выберите другую папку.`,
    uk: `Нічого не експортовано: у теці є ще ${units}, і їх було б видалено. Експортуйте й ці інструменти або виберіть іншу теку.`,
  }),
  storeItself: {
    en: "Nothing was exported: the store's own modules lie there. Choose a folder outside the store's.",
    ru: 'Ничего не экспортировано: там лежат модули самого магазина. Выберите папку вне папки магазина.',
    uk: 'Нічого не експортовано: там лежать модулі самого магазину. Виберіть теку поза текою магазину.',
  },
  noFolder: (path: string) => ({
    en: `No such folder: ${path}. Check the path.`,
    ru: `Нет такой папки: ${path}. Проверьте путь.`,
    uk: `Немає такої теки: ${path}. Перевірте шлях.`,
  }),
  notFullPath: (path: string) => ({
    en: `[${path}] is not a full path. Give the folder's path from the top of its disk.`,
    ru: `[${path}] — не полный путь. Укажите путь к папке от корня диска.`,
    uk: `[${path}] — не повний шлях. Укажіть шлях до теки від кореня диска.`,
  }),
} satisfies Wordings;
