import type { Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  noVersion: (name: string, id: string) => ({
    en: `units/${name} has no version ${id}. Open its list of versions again.`,
    ru: `У units/${name} нет версии ${id}. Откройте список версий заново.`,
    uk: `units/${name} не має версії ${id}. Відкрийте список версій знову.`,
  }),
  badUnitName: (name: string) => ({
    en: `[${name}] is not a file of units/. Use letters, digits and _, then .php or .json.`,
    ru: `[${name}] не может быть файлом в units/. Используйте латинские буквы, цифры и _, затем .php или .json.`,
    uk: `[${name}] не може бути файлом у units/. Використайте латинські літери, цифри та _, потім .php або .json.`,
  }),
  unitTooLarge: (name: string, limit: string) => ({
    en: `units/${name} is over ${limit}. Split it into libraries.`,
    ru: `units/${name} больше ${limit}. Разбейте его на библиотеки.`,
    uk: `units/${name} перевищує ${limit}. Розбийте його на бібліотеки.`,
  }),
  unitHasWideCharacter: (name: string, line: number, character: string, escaped: string) => ({
    en: `units/${name} was not saved: line ${line} has ${character}, which the store's table of versions cannot keep. Write it as "${escaped}", or convert user_file_version to utf8mb4.`,
    ru: `units/${name} не сохранён: в строке ${line} есть ${character}, а таблица версий не может его хранить. Запишите его как "${escaped}" или переведите user_file_version в utf8mb4.`,
    uk: `units/${name} не збережено: у рядку ${line} є ${character}, а таблиця версій не може його зберігати. Запишіть його як "${escaped}" або переведіть user_file_version в utf8mb4.`,
  }),
} satisfies Wordings;
