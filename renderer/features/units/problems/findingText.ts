import { mapValues } from 'es-toolkit';
import { FINDINGS, type Finding, type FindingCode, type Fix } from '../../../../shared/check/finding.ts';
import type { ProblemCode } from '../../../../shared/registry/saveProblems.ts';
import { problemText } from '../../../model/draft/problemText.ts';
import { defineMessages } from '../../../platform/defineMessages.ts';

const AS_IT_IS = { ru: '{{problem}}', uk: '{{problem}}' };
const OF_A_ROW = { ru: '{{row}}: {{problem}}', uk: '{{row}}: {{problem}}' };

const TRANSLATED: Record<FindingCode, { ru: string; uk: string }> = {
  badRow: OF_A_ROW,
  oddRow: OF_A_ROW,
  unreadable: AS_IT_IS,
  badManifest: AS_IT_IS,
  syntax: { ru: 'PHP не может скомпилировать код: {{problem}}', uk: 'PHP не може скомпілювати код: {{problem}}' },
  moduleMissing: {
    ru: 'Модуля units/{{file}} нет. Создайте его или исправьте имя файла в инструменте.',
    uk: 'Модуля units/{{file}} немає. Створіть його або виправте назву файлу в інструменті.',
  },
  libraryMissing: {
    ru: 'Манифест подключает {{library}}, но в units/ такого файла нет. Добавьте файл или уберите его из манифеста.',
    uk: 'Маніфест підключає {{library}}, але в units/ такого файлу немає. Додайте файл або приберіть його з маніфесту.',
  },
  libraryBroken: {
    ru: 'Библиотека {{library}} не загружается, поэтому любой вызов инструмента сорвётся. Исправьте её.',
    uk: 'Бібліотека {{library}} не завантажується, тому будь-який виклик інструмента зірветься. Виправте її.',
  },
  wrongNamespace: {
    ru: 'Модуль должен объявлять «namespace {{expected}};», иначе его команды не будут найдены.',
    uk: 'Модуль має оголошувати «namespace {{expected}};», інакше його команди не буде знайдено.',
  },
  functionMissing: {
    ru: 'У команды {{command}} нет функции в модуле. Напишите её или удалите команду.',
    uk: 'Команда {{command}} не має функції в модулі. Напишіть її або видаліть команду.',
  },
  tooManyArguments: {
    ru: 'Обязательных аргументов у {{command}}: {{number}}, а команда получает четыре: сотрудника, поля, вошедшего пользователя и доверителя.',
    uk: 'Обов’язкових аргументів у {{command}}: {{number}}, а команда отримує чотири: співробітника, поля, користувача, що ввійшов, і довірителя.',
  },
  unknownFunction: {
    ru: 'В {{library}} нет функции {{name}}. Проверьте написание.',
    uk: 'У {{library}} немає функції {{name}}. Перевірте написання.',
  },
  unknownAlias: {
    ru: 'Ни один загружаемый файл не объявляет {{name}}. Подключите библиотеку и назовите её в строке use.',
    uk: 'Жоден завантажуваний файл не оголошує {{name}}. Підключіть бібліотеку й назвіть її в рядку use.',
  },
  undefinedFunction: {
    ru: 'Функции {{name}} нет ни в здешнем PHP, ни в загружаемых файлах. Проверьте написание.',
    uk: 'Функції {{name}} немає ні в тутешньому PHP, ні в завантажуваних файлах. Перевірте написання.',
  },
  tooFewArguments: {
    ru: 'В {{name}} передано слишком мало аргументов. Функция принимает ({{signature}}).',
    uk: 'У {{name}} передано замало аргументів. Функція приймає ({{signature}}).',
  },
  declaredTwice: {
    ru: '{{name}} объявлена и в {{first}}, и в {{second}}, поэтому любой вызов сорвётся. Переименуйте одну или загружайте один файл.',
    uk: '{{name}} оголошено і в {{first}}, і в {{second}}, тому будь-який виклик зірветься. Перейменуйте одну або завантажуйте один файл.',
  },
  notUtf8: {
    ru: 'Файл не в UTF-8: здесь его не открыть, а его тексты могут испортить ответ. Сохраните его в UTF-8.',
    uk: 'Файл не в UTF-8: тут його не відкрити, а його тексти можуть зіпсувати відповідь. Збережіть його в UTF-8.',
  },
  unknownMethod: {
    ru: 'В Toolroom нет MELBIS()->{{name}}, поэтому вызов, дошедший до него, здесь сорвётся.',
    uk: 'У Toolroom немає MELBIS()->{{name}}, тому виклик, що дійде до нього, тут зірветься.',
  },
  hostNotAllowed: {
    ru: 'Код называет сервер {{host}}, к которому {{unit}} нельзя обращаться. Вызов сорвётся на нём, пока владелец его не разрешит.',
    uk: 'Код називає сервер {{host}}, до якого {{unit}} не можна звертатися. Виклик зірветься на ньому, доки власник його не дозволить.',
  },
  notRegistered: {
    ru: '{{name}} не значится среди команд инструмента, и агент её не вызовет. Добавьте команду или переименуйте функцию.',
    uk: '{{name}} немає серед команд інструмента, тож агент її не викличе. Додайте команду або перейменуйте функцію.',
  },
  fieldUndeclared: {
    ru: '{{command}} читает поле {{field}}, которое не объявлено и потому никогда не придёт.',
    uk: '{{command}} читає поле {{field}}, яке не оголошено, тому воно ніколи не надійде.',
  },
  defaultOnUpdate: {
    ru: 'У поля {{field}} команды {{command}} есть значение по умолчанию: вызов без этого поля затрёт сохранённое.',
    uk: 'Поле {{field}} команди {{command}} має типове значення: виклик без цього поля зітре збережене.',
  },
  noConfirmation: {
    ru: '{{command}} удаляет с первого вызова. Добавьте подтверждающее поле, например apply.',
    uk: '{{command}} видаляє з першого виклику. Додайте поле підтвердження, наприклад apply.',
  },
  toolUndescribed: {
    ru: 'У инструмента нет описания, и агент не поймёт, когда он нужен.',
    uk: 'Інструмент не має опису, тож агент не зрозуміє, коли він потрібен.',
  },
  commandUndescribed: {
    ru: 'У команды {{command}} нет описания для агента.',
    uk: 'Команда {{command}} не має опису для агента.',
  },
  fieldUndescribed: {
    ru: 'У поля {{field}} команды {{command}} нет описания для агента.',
    uk: 'Поле {{field}} команди {{command}} не має опису для агента.',
  },
  undeclared: {
    ru: 'Код вызывает {{library}}, но манифест её не подключает.',
    uk: 'Код викликає {{library}}, але маніфест її не підключає.',
  },
  unused: {
    ru: 'Манифест подключает {{library}}, но код её не вызывает.',
    uk: 'Маніфест підключає {{library}}, але код її не викликає.',
  },
  aliasDiffers: {
    ru: '{{library}} публикует псевдоним {{published}}, а здесь названа {{alias}}.',
    uk: '{{library}} публікує псевдонім {{published}}, а тут її названо {{alias}}.',
  },
  oneAliasOnly: {
    ru: 'Библиотека публикует несколько псевдонимов: {{aliases}}. Оставьте в манифесте один.',
    uk: 'Бібліотека публікує кілька псевдонімів: {{aliases}}. Залиште в маніфесті один.',
  },
  namespaceMissing: {
    ru: 'Библиотека публикует псевдоним {{alias}}, но не объявляет пространство имён.',
    uk: 'Бібліотека публікує псевдонім {{alias}}, але не оголошує простір імен.',
  },
};

const findingWords = defineMessages(
  'findings',
  mapValues(TRANSLATED, (texts, code) => ({ en: FINDINGS[code][1], ...texts })),
);

const fixWords = defineMessages<Fix['kind']>('fixes', {
  setNamespace: { en: 'Set the namespace', ru: 'Задать пространство имён', uk: 'Задати простір імен' },
  addFunction: { en: 'Add the function {{name}}', ru: 'Добавить функцию {{name}}', uk: 'Додати функцію {{name}}' },
  respell: { en: 'Change to {{to}}', ru: 'Заменить на {{to}}', uk: 'Замінити на {{to}}' },
  renameAlias: { en: 'Rename to {{to}}', ru: 'Переименовать в {{to}}', uk: 'Перейменувати на {{to}}' },
  include: { en: 'Include the library', ru: 'Подключить библиотеку', uk: 'Підключити бібліотеку' },
  exclude: { en: 'Take it out of the manifest', ru: 'Убрать из манифеста', uk: 'Прибрати з маніфесту' },
  use: {
    en: 'Use the library {{alias}}',
    ru: 'Подключить библиотеку {{alias}}',
    uk: 'Підключити бібліотеку {{alias}}',
  },
  registerCommand: { en: 'Register {{name}}', ru: 'Добавить команду {{name}}', uk: 'Додати команду {{name}}' },
  declareField: { en: 'Declare the field {{name}}', ru: 'Объявить поле {{name}}', uk: 'Оголосити поле {{name}}' },
  allowHost: { en: 'Allow the host…', ru: 'Разрешить сервер…', uk: 'Дозволити сервер…' },
  clearDefault: { en: 'Clear the default', ru: 'Убрать значение по умолчанию', uk: 'Прибрати типове значення' },
});

export function findingText({ code, values }: Finding): string {
  const { problemCode, detail } = values;
  const problem = problemCode && problemText({ code: problemCode as ProblemCode, detail });
  return findingWords(code, problem ? { ...values, problem } : values);
}

export function fixText(fix: Fix): string {
  return fixWords(fix.kind, fix);
}
