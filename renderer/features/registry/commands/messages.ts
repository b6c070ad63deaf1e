import { defineMessages } from '../../../platform/defineMessages.ts';

export const t = defineMessages('commands', {
  noTools: {
    en: 'This store has no tools yet',
    ru: 'В магазине пока нет инструментов',
    uk: 'У магазині ще немає інструментів',
  },
  chooseTool: {
    en: 'Choose a tool in the catalog',
    ru: 'Выберите инструмент в каталоге',
    uk: 'Виберіть інструмент у каталозі',
  },
  whatToolIs: {
    en: 'A tool covers one subject, such as orders. Its commands are what an agent can do with it, and you choose who may call each.',
    ru: 'Инструмент охватывает одну тему, например заказы. Его команды — это то, что может сделать агент, а кому разрешена каждая из них, решаете вы.',
    uk: 'Інструмент охоплює одну тему, наприклад замовлення. Його команди — це те, що може зробити агент, а кому дозволено кожну з них, вирішуєте ви.',
  },
  addTool: { en: 'Add a tool', ru: 'Добавить инструмент', uk: 'Додати інструмент' },
  orphansHint: {
    en: 'These rows belong to a tool or a command that no longer exists, so no agent sees them. Move them elsewhere or delete them.',
    ru: 'Эти строки относятся к инструменту или команде, которых больше нет, и агенты их не видят. Перенесите их или удалите.',
    uk: 'Ці рядки належать до інструмента чи команди, яких більше немає, і агенти їх не бачать. Перенесіть їх або видаліть.',
  },
  orphanFields: { en: 'Fields without a command', ru: 'Поля без команды', uk: 'Поля без команди' },
  aboutTool: { en: 'About this tool', ru: 'Об инструменте', uk: 'Про інструмент' },
  aboutFolder: { en: 'About this folder', ru: 'О папке', uk: 'Про теку' },
  commands: { en: 'Commands', ru: 'Команды', uk: 'Команди' },
  commandActions: { en: 'Command actions', ru: 'Действия с командами', uk: 'Дії з командами' },
  noCommands: {
    en: 'None yet. A command is one thing that an agent can do, such as CmdList.',
    ru: 'Пока нет. Команда — одно действие агента, например CmdList.',
    uk: 'Ще немає. Команда — одна дія агента, наприклад CmdList.',
  },
  toolName: { en: 'Tool name', ru: 'Название инструмента', uk: 'Назва інструмента' },
  folderName: { en: 'Folder name', ru: 'Название папки', uk: 'Назва теки' },
  module: { en: 'Module file', ru: 'Файл модуля', uk: 'Файл модуля' },
  address: {
    en: 'Agents call it {{address}}.',
    ru: 'Агенты вызывают его как {{address}}.',
    uk: 'Агенти викликають його як {{address}}.',
  },
  moduleAbsent: {
    en: 'The file is not in units/ yet: write it on the Module tab.',
    ru: 'Файла пока нет в units/: создайте его на вкладке «Модуль».',
    uk: 'Файлу ще немає в units/: створіть його на вкладці «Модуль».',
  },
  toolDescription: { en: 'Tool description', ru: 'Описание инструмента', uk: 'Опис інструмента' },
  toolDescriptionHint: {
    en: 'What it does and when to call it. The agent chooses a tool by the first sentence.',
    ru: 'Что он делает и когда его вызывать. Агент выбирает инструмент по первому предложению.',
    uk: 'Що він робить і коли його викликати. Агент обирає інструмент за першим реченням.',
  },
  folderDescription: { en: 'Folder description', ru: 'Описание папки', uk: 'Опис теки' },
  folderHint: {
    en: 'Agents see a folder’s name in the path of its tools, and never this text.',
    ru: 'Агенты видят название папки в пути её инструментов, а этот текст — нет.',
    uk: 'Агенти бачать назву теки у шляху її інструментів, а цей текст — ні.',
  },
  isFolder: { en: 'This is a folder', ru: 'Это папка', uk: 'Це тека' },
  commandName: { en: 'Command name', ru: 'Имя команды', uk: 'Ім’я команди' },
  renameFunction: {
    en: 'Rename the function {{name}} in the module too.',
    ru: 'Переименуйте и функцию {{name}} в модуле.',
    uk: 'Перейменуйте й функцію {{name}} у модулі.',
  },
  commandDescription: { en: 'Command description', ru: 'Описание команды', uk: 'Опис команди' },
  commandDescriptionHint: {
    en: 'What it does, and anything that the agent should beware of.',
    ru: 'Что она делает и о чём агенту стоит знать.',
    uk: 'Що вона робить і про що агентові варто знати.',
  },
  agentReads: { en: 'What the agent reads', ru: 'Что читает агент', uk: 'Що читає агент' },
  readsInList: {
    en: 'In the list of tools, the agent reads',
    ru: 'В списке инструментов агент читает',
    uk: 'У списку інструментів агент читає',
  },
  readsOnOpening: {
    en: 'On opening the tool, the agent reads',
    ru: 'Открыв инструмент, агент читает',
    uk: 'Відкривши інструмент, агент читає',
  },
  readsNothing: { en: 'Nothing yet but the names.', ru: 'Пока только названия.', uk: 'Поки що лише назви.' },
  wholeDescription: { en: 'The whole description.', ru: 'Всё описание.', uk: 'Увесь опис.' },
  wholeTool: {
    en: {
      one: 'The whole description, and {{count}} command with its fields.',
      other: 'The whole description, and {{count}} commands with their fields.',
    },
    ru: {
      one: 'Всё описание и {{count}} команду с полями.',
      few: 'Всё описание и {{count}} команды с полями.',
      many: 'Всё описание и {{count}} команд с полями.',
    },
    uk: {
      one: 'Увесь опис і {{count}} команду з полями.',
      few: 'Увесь опис і {{count}} команди з полями.',
      many: 'Увесь опис і {{count}} команд із полями.',
    },
  },
  wholeCommand: {
    en: {
      one: 'This description in full, and {{count}} field.',
      other: 'This description in full, and {{count}} fields.',
    },
    ru: {
      one: 'Это описание целиком и {{count}} поле.',
      few: 'Это описание целиком и {{count}} поля.',
      many: 'Это описание целиком и {{count}} полей.',
    },
    uk: {
      one: 'Цей опис повністю і {{count}} поле.',
      few: 'Цей опис повністю і {{count}} поля.',
      many: 'Цей опис повністю і {{count}} полів.',
    },
  },
  whoMayCall: { en: 'Who may call it', ru: 'Кто может вызывать', uk: 'Хто може викликати' },
  fields: { en: 'Fields', ru: 'Поля', uk: 'Поля' },
  fieldActions: { en: 'Field actions', ru: 'Действия с полями', uk: 'Дії з полями' },
  noFields: {
    en: 'This command takes no fields. A field is one value that the agent passes, such as an id or a name.',
    ru: 'У этой команды нет полей. Поле — одно значение, которое передаёт агент, например номер или название.',
    uk: 'Ця команда не має полів. Поле — одне значення, яке передає агент, наприклад номер або назва.',
  },
  fieldHandle: { en: 'Selection', ru: 'Выбор', uk: 'Вибір' },
  selectField: {
    en: 'Select or drag {{name}}',
    ru: 'Выбрать или перетащить {{name}}',
    uk: 'Вибрати або перетягнути {{name}}',
  },
  fieldRequiredShort: { en: 'Req.', ru: 'Обяз.', uk: 'Обов.' },
  noDefault: { en: 'no default', ru: 'не задано', uk: 'не задано' },
  fieldDescriptionHint: { en: 'What this value is', ru: 'Что это за значение', uk: 'Що це за значення' },
});
