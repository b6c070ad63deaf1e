import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('backup', {
  title: { en: 'Backup', ru: 'Резервная копия', uk: 'Резервна копія' },
  export: { en: 'Export', ru: 'Экспорт', uk: 'Експорт' },
  exportTitle: {
    en: 'Keep a copy of your tools',
    ru: 'Сохраните копию инструментов',
    uk: 'Збережіть копію інструментів',
  },
  exportHint: {
    en: 'One zip file with the catalog, commands, fields, modules and their libraries. Grants, people and the store’s configuration stay out.',
    ru: 'Один zip-файл с каталогом, командами, полями, модулями и их библиотеками. Права, люди и настройки магазина в него не входят.',
    uk: 'Один zip-файл із каталогом, командами, полями, модулями та їхніми бібліотеками. Права, люди й налаштування магазину до нього не входять.',
  },
  noExportRight: {
    en: 'Exporting needs the right TOOL_AGENT_EXPORT. The owner grants it under Access.',
    ru: 'Для экспорта нужно право TOOL_AGENT_EXPORT. Владелец выдаёт его в разделе «Доступ».',
    uk: 'Для експорту потрібне право TOOL_AGENT_EXPORT. Власник надає його в розділі «Доступ».',
  },
  exporting: { en: 'Exporting…', ru: 'Идёт экспорт…', uk: 'Триває експорт…' },
  exported: {
    en: 'Exported {{name}} ({{size}}). Tools: {{tools}}, files of code: {{files}}.',
    ru: 'Создан {{name}} ({{size}}). Инструментов: {{tools}}, файлов кода: {{files}}.',
    uk: 'Створено {{name}} ({{size}}). Інструментів: {{tools}}, файлів коду: {{files}}.',
  },
  unsavedTitle: {
    en: 'Export without your unsaved edits?',
    ru: 'Экспортировать без несохранённых правок?',
    uk: 'Експортувати без незбережених змін?',
  },
  unsavedExport: {
    en: 'An archive holds only what is saved. Save your edits first if you want them in it.',
    ru: 'В архив попадает только сохранённое. Если правки нужны в нём, сначала сохраните их.',
    uk: 'До архіву потрапляє лише збережене. Якщо зміни потрібні в ньому, спершу збережіть їх.',
  },
  exportSaved: { en: 'Export what is saved', ru: 'Экспортировать сохранённое', uk: 'Експортувати збережене' },
  'warning.folderCopy': {
    en: 'The database host is overridden, so this folder may be only a copy, and its modules may differ from the live ones.',
    ru: 'Адрес базы данных переопределён: эта папка может быть лишь копией, и её модули могут отличаться от рабочих.',
    uk: 'Адресу бази даних перевизначено: ця тека може бути лише копією, і її модулі можуть відрізнятися від робочих.',
  },
  'warning.missingModule': {
    en: 'Absent modules, whose tools are exported without code: {{subjects}}',
    ru: 'Нет модулей, их инструменты экспортированы без кода: {{subjects}}',
    uk: 'Немає модулів, їхні інструменти експортовано без коду: {{subjects}}',
  },
  'warning.missingLibrary': {
    en: 'Absent libraries that a manifest includes: {{subjects}}',
    ru: 'Нет библиотек, указанных в манифестах: {{subjects}}',
    uk: 'Немає бібліотек, зазначених у маніфестах: {{subjects}}',
  },
  'warning.brokenManifest': {
    en: 'Unreadable manifests, whose libraries may be left out: {{subjects}}',
    ru: 'Нечитаемые манифесты, их библиотеки могли не попасть в архив: {{subjects}}',
    uk: 'Нечитабельні маніфести, їхні бібліотеки могли не потрапити до архіву: {{subjects}}',
  },
  'warning.outsideUnits': {
    en: 'Left out, since they lead outside units/: {{subjects}}',
    ru: 'Пропущены, так как ведут за пределы units/: {{subjects}}',
    uk: 'Пропущено, бо ведуть за межі units/: {{subjects}}',
  },
  'warning.noAddress': {
    en: 'Commands left out, since these have no valid module name of their own: {{subjects}}',
    ru: 'Команды пропущены, так как здесь нет собственного верного имени модуля: {{subjects}}',
    uk: 'Команди пропущено, бо тут немає власної правильної назви модуля: {{subjects}}',
  },
  'warning.unlisted': {
    en: 'Ignored, since the archive’s index does not list them: {{subjects}}',
    ru: 'Пропущены, так как их нет в описи архива: {{subjects}}',
    uk: 'Пропущено, бо їх немає в описі архіву: {{subjects}}',
  },

  'add.both': {
    en: 'Add Orders and Products',
    ru: 'Добавить «Заказы» и «Товары»',
    uk: 'Додати «Замовлення» і «Товари»',
  },
  'add.orders': { en: 'Add Orders', ru: 'Добавить «Заказы»', uk: 'Додати «Замовлення»' },
  'add.products': { en: 'Add Products', ru: 'Добавить «Товары»', uk: 'Додати «Товари»' },
  addHint: {
    en: 'Ready tools for price lists, repricing, orders and sales. None of the store’s files is changed.',
    ru: 'Готовые инструменты для прайс-листов, переоценки, заказов и продаж. Файлы магазина не меняются.',
    uk: 'Готові інструменти для прайс-листів, переоцінки, замовлень і продажів. Файли магазину не змінюються.',
  },
  'tool.orders': { en: 'Orders', ru: 'Заказы (Orders)', uk: 'Замовлення (Orders)' },
  'tool.products': { en: 'Products', ru: 'Товары (Products)', uk: 'Товари (Products)' },
  'about.orders': {
    en: 'Find and create orders, change their state or address, and see what sold.',
    ru: 'Искать и создавать заказы, менять их состояние или адрес, смотреть продажи.',
    uk: 'Шукати й створювати замовлення, змінювати їхній стан чи адресу, переглядати продажі.',
  },
  'about.products': {
    en: 'Import price lists, reprice, describe and delete products, and attach photos.',
    ru: 'Загружать прайс-листы, переоценивать, описывать и удалять товары, прикреплять фото.',
    uk: 'Завантажувати прайс-листи, переоцінювати, описувати й видаляти товари, прикріплювати фото.',
  },
  offerTitle: {
    en: 'Added. Who may use the new commands?',
    ru: 'Добавлено. Кому разрешить новые команды?',
    uk: 'Додано. Кому дозволити нові команди?',
  },
  offerHint: {
    en: 'You can use them already. Those whom you name get all of a tool’s commands, within their own rights on sections and orders. To grant single commands, go to Access.',
    ru: 'Вам они уже доступны. Те, кого вы укажете, получат все команды инструмента в пределах своих прав на разделы и заказы. Отдельные команды выдаются в разделе «Доступ».',
    uk: 'Вам вони вже доступні. Ті, кого ви вкажете, отримають усі команди інструмента в межах своїх прав на розділи й замовлення. Окремі команди надаються в розділі «Доступ».',
  },
  offerReview: { en: 'Review the grants', ru: 'Проверить права', uk: 'Перевірити права' },

  compareTitle: {
    en: 'Bring something back, or take an update',
    ru: 'Верните удалённое или возьмите обновление',
    uk: 'Поверніть видалене або візьміть оновлення',
  },
  compareHint: {
    en: 'Compare the store with an archive and tick the differences that you want. Nothing changes until you transfer them, and a transfer can be reverted.',
    ru: 'Сравните магазин с архивом и отметьте нужные различия. До переноса ничего не меняется, а перенос можно отменить.',
    uk: 'Порівняйте магазин з архівом і позначте потрібні відмінності. До перенесення нічого не змінюється, а перенесення можна скасувати.',
  },
  compareArchive: { en: 'Compare with an archive…', ru: 'Сравнить с архивом…', uk: 'Порівняти з архівом…' },
  compareShipped: {
    en: 'Compare with the shipped tools',
    ru: 'Сравнить со штатными инструментами',
    uk: 'Порівняти зі штатними інструментами',
  },
  shipped: {
    en: 'The tools that Toolroom ships',
    ru: 'Штатные инструменты Toolroom',
    uk: 'Штатні інструменти Toolroom',
  },
  compareAgain: { en: 'Compare again', ru: 'Сравнить заново', uk: 'Порівняти знову' },
  closeComparison: { en: 'Close the comparison', ru: 'Закрыть сравнение', uk: 'Закрити порівняння' },
  same: { en: 'No differences', ru: 'Различий нет', uk: 'Відмінностей немає' },
  sameHint: {
    en: 'The store’s tools and their files are the same as these.',
    ru: 'Инструменты магазина и их файлы совпадают с этими.',
    uk: 'Інструменти магазину та їхні файли збігаються з цими.',
  },
  differences: { en: 'Differences', ru: 'Различия', uk: 'Відмінності' },
  count: {
    en: { one: '{{count}} difference', other: '{{count}} differences' },
    ru: { one: '{{count}} различие', few: '{{count}} различия', many: '{{count}} различий' },
    uk: { one: '{{count}} відмінність', few: '{{count}} відмінності', many: '{{count}} відмінностей' },
  },
  find: { en: 'Find a difference', ru: 'Найти различие', uk: 'Знайти відмінність' },
  tickAll: { en: 'Tick all shown', ru: 'Отметить все показанные', uk: 'Позначити всі показані' },
  catalog: { en: 'Catalog', ru: 'Каталог', uk: 'Каталог' },
  'kind.folder': { en: 'Folder', ru: 'Папка', uk: 'Тека' },
  'kind.tool': { en: 'Tool', ru: 'Инструмент', uk: 'Інструмент' },
  'kind.command': { en: 'Command', ru: 'Команда', uk: 'Команда' },
  'kind.field': { en: 'Field', ru: 'Поле', uk: 'Поле' },
  'kind.order': { en: 'Order', ru: 'Порядок', uk: 'Порядок' },
  'kind.file': { en: 'File', ru: 'Файл', uk: 'Файл' },
  'change.add': { en: 'only in the archive', ru: 'только в архиве', uk: 'лише в архіві' },
  'change.remove': { en: 'only in the store', ru: 'только в магазине', uk: 'лише в магазині' },
  'change.change': { en: 'differs', ru: 'отличается', uk: 'відрізняється' },
  'effect.add': {
    en: 'A transfer adds it to the store.',
    ru: 'Перенос добавит это в магазин.',
    uk: 'Перенесення додасть це до магазину.',
  },
  'effect.remove': {
    en: 'A transfer deletes it from the store.',
    ru: 'Перенос удалит это из магазина.',
    uk: 'Перенесення видалить це з магазину.',
  },
  'effect.change': {
    en: 'A transfer replaces the store’s version with the archive’s.',
    ru: 'Перенос заменит версию магазина версией из архива.',
    uk: 'Перенесення замінить версію магазину версією з архіву.',
  },
  grantsGo: {
    en: { one: '{{count}} grant goes with it.', other: '{{count}} grants go with it.' },
    ru: 'Вместе с этим удалится выданных прав: {{count}}.',
    uk: 'Разом із цим буде видалено наданих прав: {{count}}.',
  },
  diffHint: {
    en: 'lines with − are the store’s, lines with + are the archive’s',
    ru: 'строки с − из магазина, строки с + из архива',
    uk: 'рядки з − із магазину, рядки з + з архіву',
  },
  inStore: { en: 'In the store', ru: 'В магазине', uk: 'У магазині' },
  inArchive: { en: 'In the archive', ru: 'В архиве', uk: 'В архіві' },
  codeHidden: {
    en: 'Seeing code needs the right SCRIPTS_PHP_LOAD',
    ru: 'Для просмотра кода нужно право SCRIPTS_PHP_LOAD',
    uk: 'Для перегляду коду потрібне право SCRIPTS_PHP_LOAD',
  },
  noFileRight: {
    en: 'Transferring files needs the right SCRIPTS_PHP_SAVE.',
    ru: 'Для переноса файлов нужно право SCRIPTS_PHP_SAVE.',
    uk: 'Для перенесення файлів потрібне право SCRIPTS_PHP_SAVE.',
  },
  notLive: {
    en: 'Files cannot be transferred until this folder is marked as the live one in the store settings.',
    ru: 'Файлы нельзя перенести, пока в настройках магазина эта папка не отмечена как рабочая.',
    uk: 'Файли не можна перенести, доки в налаштуваннях магазину цю теку не позначено як робочу.',
  },

  transfer: { en: 'Transfer', ru: 'Перенести', uk: 'Перенести' },
  transferCount: { en: 'Transfer {{count}}', ru: 'Перенести: {{count}}', uk: 'Перенести: {{count}}' },
  transferQuestion: {
    en: {
      one: 'Transfer {{count}} difference into the store?',
      other: 'Transfer {{count}} differences into the store?',
    },
    ru: {
      one: 'Перенести в магазин {{count}} различие?',
      few: 'Перенести в магазин {{count}} различия?',
      many: 'Перенести в магазин {{count}} различий?',
    },
    uk: {
      one: 'Перенести до магазину {{count}} відмінність?',
      few: 'Перенести до магазину {{count}} відмінності?',
      many: 'Перенести до магазину {{count}} відмінностей?',
    },
  },
  transferTotals: {
    en: 'Added: {{add}}. Replaced: {{change}}. Deleted: {{remove}}.',
    ru: 'Добавится: {{add}}. Заменится: {{change}}. Удалится: {{remove}}.',
    uk: 'Додасться: {{add}}. Заміниться: {{change}}. Видалиться: {{remove}}.',
  },
  transferGrants: {
    en: 'Grants of the deleted commands go too: {{count}}.',
    ru: 'Исчезнут и права на удаляемые команды: {{count}}.',
    uk: 'Зникнуть і права на команди, що видаляються: {{count}}.',
  },
  transferCode: {
    en: 'Code from the archive will run in your store. Transfer it only from a source that you trust.',
    ru: 'Код из архива будет выполняться в вашем магазине. Переносите его только из надёжного источника.',
    uk: 'Код з архіву виконуватиметься у вашому магазині. Переносьте його лише з надійного джерела.',
  },
  transferUngranted: {
    en: 'An archive holds no grants, so grant the added commands under Access. To get deleted ones back with their grants, revert the deletion under History instead.',
    ru: 'В архиве нет прав, поэтому выдайте добавленные команды в разделе «Доступ». Чтобы вернуть удалённые вместе с правами, отмените удаление в разделе «История».',
    uk: 'В архіві немає прав, тому надайте додані команди в розділі «Доступ». Щоб повернути видалені разом із правами, скасуйте видалення в розділі «Історія».',
  },
  transferNoModule: {
    en: 'These files are in the archive but not ticked, and the added tools will not work without them: {{files}}.',
    ru: 'Эти файлы есть в архиве, но не отмечены, а без них добавленные инструменты работать не будут: {{files}}.',
    uk: 'Ці файли є в архіві, але не позначені, а без них додані інструменти не працюватимуть: {{files}}.',
  },
  transferUnsaved: {
    en: 'Your unsaved edits are not part of this comparison, and stay unsaved.',
    ru: 'Несохранённые правки в сравнении не участвуют и останутся несохранёнными.',
    uk: 'Незбережені зміни не беруть участі в порівнянні й залишаться незбереженими.',
  },
  summary: { en: 'Transfer from {{name}}', ru: 'Перенос из {{name}}', uk: 'Перенесення з {{name}}' },
  transferred: {
    en: {
      one: 'Transferred {{count}} difference. It is kept in History.',
      other: 'Transferred {{count}} differences. They are kept in History.',
    },
    ru: 'Перенесено различий: {{count}}. Перенос записан в историю.',
    uk: 'Перенесено відмінностей: {{count}}. Перенесення записано в історію.',
  },
  revert: { en: 'Revert', ru: 'Отменить перенос', uk: 'Скасувати перенесення' },
  revertSummary: {
    en: 'Revert the transfer from {{name}}',
    ru: 'Отмена переноса из {{name}}',
    uk: 'Скасування перенесення з {{name}}',
  },
  reverted: { en: 'The transfer is reverted', ru: 'Перенос отменён', uk: 'Перенесення скасовано' },
  transferForeign: {
    en: 'This archive was made from “{{origin}}”, and this store is “{{here}}”. If they are different stores, what the archive lacks may be this store’s own work.',
    ru: 'Архив сделан из «{{origin}}», а этот магазин — «{{here}}». Если это разные магазины, то отсутствующее в архиве может быть собственной работой этого магазина.',
    uk: 'Архів зроблено з «{{origin}}», а цей магазин — «{{here}}». Якщо це різні магазини, то відсутнє в архіві може бути власною роботою цього магазину.',
  },
});
