import { defineMessages } from '../../platform/defineMessages.ts';

export const t = defineMessages('console', {
  call: { en: 'Console', ru: 'Консоль', uk: 'Консоль' },
  history: { en: 'Recent', ru: 'Недавние', uk: 'Нещодавні' },
  saved: { en: 'Saved calls', ru: 'Сохранённые', uk: 'Збережені' },
  commandToCall: { en: 'Command to call', ru: 'Вызываемая команда', uk: 'Команда для виклику' },
  callAs: { en: 'Call as', ru: 'Вызвать от имени', uk: 'Викликати від імені' },
  blocked: { en: 'blocked', ru: 'заблокирован', uk: 'заблокований' },
  fieldsView: { en: 'How to show the fields', ru: 'Вид полей', uk: 'Вигляд полів' },
  form: { en: 'Form', ru: 'Форма', uk: 'Форма' },
  rehearse: { en: 'Rehearse', ru: 'Репетиция', uk: 'Репетиція' },
  rehearseHint: {
    en: 'Runs the command and writes nothing',
    ru: 'Выполняет команду и ничего не записывает',
    uk: 'Виконує команду й нічого не записує',
  },
  rehearseCommand: { en: 'Rehearse {{command}}', ru: 'Репетировать {{command}}', uk: 'Репетирувати {{command}}' },
  rehearseSaved: {
    en: 'Rehearse all saved calls',
    ru: 'Репетировать все сохранённые вызовы',
    uk: 'Репетирувати всі збережені виклики',
  },
  run: { en: 'Run', ru: 'Выполнить', uk: 'Виконати' },
  runAsks: { en: 'Run…', ru: 'Выполнить…', uk: 'Виконати…' },
  runCommand: {
    en: 'Run {{command}} for real…',
    ru: 'Выполнить {{command}} по-настоящему…',
    uk: 'Виконати {{command}} насправді…',
  },
  runTitle: {
    en: 'Run {{command}} for real?',
    ru: 'Выполнить {{command}} по-настоящему?',
    uk: 'Виконати {{command}} насправді?',
  },
  runWrites: {
    en: 'It writes to “{{store}}” as {{login}}, with these fields:',
    ru: 'Запись в «{{store}}» от имени {{login}}, с такими полями:',
    uk: 'Запис у «{{store}}» від імені {{login}}, з такими полями:',
  },
  predicting: {
    en: 'Finding out what it would change…',
    ru: 'Выясняем, что изменится…',
    uk: 'З’ясовуємо, що зміниться…',
  },
  noPrediction: {
    en: 'Its rehearsal did not succeed: {{cause}}',
    ru: 'Репетиция не удалась: {{cause}}',
    uk: 'Репетиція не вдалася: {{cause}}',
  },
  allFields: { en: 'its fields', ru: 'его поля', uk: 'його поля' },
  runTakesSaved: {
    en: 'It runs the saved code, without your unsaved edits.',
    ru: 'Выполнится сохранённый код, без ваших несохранённых правок.',
    uk: 'Виконається збережений код, без ваших незбережених правок.',
  },
  rehearsesUnsaved: {
    en: 'A rehearsal takes your unsaved code.',
    ru: 'Репетиция возьмёт несохранённый код.',
    uk: 'Репетиція візьме незбережений код.',
  },
  cancelCall: { en: 'Cancel the call', ru: 'Отменить вызов', uk: 'Скасувати виклик' },
  sendAnyway: { en: 'Send anyway', ru: 'Всё равно отправить', uk: 'Усе одно надіслати' },
  wouldRefuse: {
    en: 'It would be refused for: {{names}}',
    ru: 'Будет отказ из-за: {{names}}',
    uk: 'Буде відмова через: {{names}}',
  },
  jsonRefused: {
    en: 'This JSON would be refused.',
    ru: 'Такой JSON не будет принят.',
    uk: 'Такий JSON не буде прийнято.',
  },
  mayNotCall: {
    en: 'You have no right to call tools. The owner gives it under Access.',
    ru: 'У вас нет права вызывать инструменты. Владелец выдаёт его в разделе «Доступ».',
    uk: 'У вас немає права викликати інструменти. Власник надає його в розділі «Доступ».',
  },
  noCommand: { en: 'Try a command here', ru: 'Здесь можно опробовать команду', uk: 'Тут можна випробувати команду' },
  noCommandHint: {
    en: 'Choose a tool that has commands. You can call one as any employee and see just what their agent would.',
    ru: 'Выберите инструмент с командами. Команду можно вызвать от имени любого сотрудника и увидеть то же, что его агент.',
    uk: 'Виберіть інструмент із командами. Команду можна викликати від імені будь-якого працівника й побачити те саме, що його агент.',
  },
  notSaved: {
    en: 'Save this command to call it',
    ru: 'Сохраните команду, чтобы вызвать её',
    uk: 'Збережіть команду, щоб викликати її',
  },
  notSavedHint: {
    en: 'The console calls the saved registry, as an agent does. The command must be saved, and its tool must name a module.',
    ru: 'Консоль, как и агент, вызывает сохранённый реестр. Команда должна быть сохранена, а у её инструмента указан модуль.',
    uk: 'Консоль, як і агент, викликає збережений реєстр. Команда має бути збережена, а в її інструмента вказано модуль.',
  },
  draftDiffers: {
    en: 'This command has unsaved changes. Calls use the saved one.',
    ru: 'У команды есть несохранённые изменения. Вызывается сохранённая.',
    uk: 'Команда має незбережені зміни. Викликається збережена.',
  },
  review: { en: 'Review', ru: 'Проверить', uk: 'Переглянути' },
  notInRegistry: {
    en: 'The saved registry has no command {{command}} in {{unit}}. Add it and save first.',
    ru: 'В сохранённом реестре нет команды {{command}} в {{unit}}. Сначала добавьте и сохраните её.',
    uk: 'У збереженому реєстрі немає команди {{command}} в {{unit}}. Спершу додайте й збережіть її.',
  },
  noHistory: { en: 'No calls yet', ru: 'Вызовов пока нет', uk: 'Викликів поки немає' },
  noHistoryHint: {
    en: 'Your last 100 calls stay here. Choose one to get its fields back.',
    ru: 'Здесь остаются ваши последние 100 вызовов. Выберите вызов, чтобы вернуть его поля.',
    uk: 'Тут залишаються ваші останні 100 викликів. Виберіть виклик, щоб повернути його поля.',
  },
  clearHistory: { en: 'Clear this list', ru: 'Очистить список', uk: 'Очистити список' },
});
