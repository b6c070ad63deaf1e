import type { Wording } from '../util/refusal.ts';

/** `{{detail}}` stands for the problem's own detail. */
export const PROBLEM_WORDINGS = {
  noName: { en: 'Give it a name.', ru: 'Укажите название.', uk: 'Вкажіть назву.' },
  commandName: {
    en: 'A command is named as its PHP function: Latin letters, digits and _, such as CmdList.',
    ru: 'Команда называется так же, как её функция PHP: латинские буквы, цифры и _, например CmdList.',
    uk: 'Команда зветься так само, як її функція PHP: латинські літери, цифри та _, наприклад CmdList.',
  },
  fieldName: {
    en: 'A field name starts with a letter or _, and goes on with letters, digits, _, . or -, such as store_id.',
    ru: 'Имя поля начинается с буквы или _, дальше идут буквы, цифры, _, . или -, например store_id.',
    uk: 'Ім’я поля починається з літери або _, далі йдуть літери, цифри, _, . або -, наприклад store_id.',
  },
  unitName: {
    en: 'Name the module file in lower-case Latin letters, digits and _, such as shop_agent_orders.php.',
    ru: 'Назовите файл модуля строчными латинскими буквами, цифрами и _, например shop_agent_orders.php.',
    uk: 'Назвіть файл модуля малими латинськими літерами, цифрами та _, наприклад shop_agent_orders.php.',
  },
  tooLong: {
    en: 'Shorten it to {{detail}} characters.',
    ru: 'Сократите до {{detail}} символов.',
    uk: 'Скоротіть до {{detail}} символів.',
  },
  unknownType: {
    en: 'Choose one of the types: {{detail}}.',
    ru: 'Выберите один из типов: {{detail}}.',
    uk: 'Виберіть один із типів: {{detail}}.',
  },
  badDefault: {
    en: 'The default does not fit the type {{detail}}. Correct it or leave it empty.',
    ru: 'Значение по умолчанию не подходит к типу {{detail}}. Исправьте его или оставьте пустым.',
    uk: 'Типове значення не відповідає типу {{detail}}. Виправте його або залиште порожнім.',
  },
  sameName: {
    en: '{{detail}} is here already, and letter case does not tell names apart. Choose another name.',
    ru: '{{detail}} здесь уже есть, а регистр букв имена не различает. Выберите другое имя.',
    uk: '{{detail}} тут уже є, а регістр літер імен не розрізняє. Виберіть інше ім’я.',
  },
  sameUnit: {
    en: 'The tool {{detail}} has this module already. Choose another file.',
    ru: 'Этот модуль уже занят инструментом {{detail}}. Выберите другой файл.',
    uk: 'Цей модуль уже має інструмент {{detail}}. Виберіть інший файл.',
  },
  secondFiles: {
    en: 'A command takes one field of type files, and {{detail}} is one already.',
    ru: 'У команды может быть одно поле типа files, и это уже {{detail}}.',
    uk: 'Команда може мати одне поле типу files, і це вже {{detail}}.',
  },
  inFolder: {
    en: 'A folder cannot have commands. Move them to a tool, or delete them.',
    ru: 'У папки не бывает команд. Перенесите их в инструмент или удалите.',
    uk: 'Тека не може мати команд. Перенесіть їх до інструмента або видаліть.',
  },
  noParent: {
    en: 'What it belongs to is being deleted. Restore that, or take this change back.',
    ru: 'То, к чему это относится, будет удалено. Верните его или отмените это изменение.',
    uk: 'Те, до чого це належить, буде видалено. Поверніть його або скасуйте цю зміну.',
  },
  cycle: {
    en: 'It would end up inside itself. Move it elsewhere.',
    ru: 'Папка оказалась бы внутри самой себя. Перенесите её в другое место.',
    uk: 'Тека опинилася б усередині самої себе. Перенесіть її в інше місце.',
  },
  noHolder: {
    en: 'A grant names one employee or one group.',
    ru: 'Право выдаётся одному сотруднику или одной группе.',
    uk: 'Право надається одному працівникові або одній групі.',
  },
} satisfies Record<string, Wording>;
