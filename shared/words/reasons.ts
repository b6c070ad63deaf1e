// The journal, records and requests keep the English that an agent was told, and old ones must stay readable. So a
// person's words are found from that text. What is not recognized gets its verdict's general sentence.

import type { Verdict } from '../call/outcome.ts';
import { LANGUAGES, type Language, type Words } from '../util/languages.ts';
import { SEND_NOTE } from '../web/requests.ts';

/** `$1` and `$2` in the words stand for what the pattern captures. */
type Phrase = readonly [pattern: RegExp, words: Words];

const VERDICTS: Partial<Record<Verdict, Words>> = {
  no_right: [
    'The employee lacks a right that this call needs.',
    'У сотрудника нет права, которое нужно для этого вызова.',
    'Працівник не має права, потрібного для цього виклику.',
  ],
  unknown_tool: [
    'The shop has no such tool.',
    'В магазине нет такого инструмента.',
    'У магазині немає такого інструмента.',
  ],
  unknown_command: [
    'The tool has no such command.',
    'У инструмента нет такой команды.',
    'Інструмент не має такої команди.',
  ],
  not_granted: [
    'The command was not granted to this employee. The owner grants it under Access.',
    'Команда не была выдана этому сотруднику. Владелец выдаёт её в разделе «Доступ».',
    'Команду не було надано цьому працівникові. Власник надає її в розділі «Доступ».',
  ],
  bad_fields: [
    'The fields were filled in wrongly, so the command did not run.',
    'Поля заполнены неверно, поэтому команда не выполнялась.',
    'Поля заповнено неправильно, тому команда не виконувалася.',
  ],
  bad_files: [
    'The attachments did not suit the command, so it did not run.',
    'Вложения не подошли команде, поэтому она не выполнялась.',
    'Вкладення не підійшли команді, тому вона не виконувалася.',
  ],
  not_rehearsable: [
    'Only a real run can show what this call does. Nothing was written.',
    'Что делает этот вызов, покажет только настоящий запуск. Ничего не записано.',
    'Що робить цей виклик, покаже лише справжній запуск. Нічого не записано.',
  ],
  not_read_only: [
    'The call was allowed only to read, and was stopped when it tried to do more.',
    'Вызову было разрешено только читать, и он остановлен при попытке сделать больше.',
    'Виклику було дозволено лише читати, і його зупинено під час спроби зробити більше.',
  ],
  closed: [
    'The call was not allowed to change anything at that moment.',
    'В тот момент вызову нельзя было ничего менять.',
    'На той момент виклику не можна було нічого змінювати.',
  ],
  waiting: ['It needed a person’s approval.', 'Потребовалось одобрение человека.', 'Знадобилося схвалення людини.'],
  changed_since: [
    'The data had changed since it was shown, so the call was stopped.',
    'Данные изменились после показа, поэтому вызов остановлен.',
    'Дані змінилися після показу, тому виклик зупинено.',
  ],
  crashed: [
    'The command broke off with an error. Its developer will need the full text.',
    'Команда прервалась с ошибкой. Её разработчику понадобится полный текст.',
    'Команда перервалася з помилкою. Її розробникові знадобиться повний текст.',
  ],
  timed_out: [
    'The call took too long, and was stopped.',
    'Вызов шёл слишком долго и был остановлен.',
    'Виклик тривав надто довго, і його зупинено.',
  ],
  cancelled: [
    'The call was cancelled before it finished.',
    'Вызов отменён до завершения.',
    'Виклик скасовано до завершення.',
  ],
  interrupted: [
    'Toolroom stopped in the middle of this call, and took its changes back. Whatever is listed below had to stay.',
    'Toolroom остановился посреди вызова и откатил его изменения. То, что перечислено ниже, пришлось оставить.',
    'Toolroom зупинився посеред виклику й відкотив його зміни. Те, що наведено нижче, довелося залишити.',
  ],
};

const UNRECORDED: Phrase[] = [
  [SEND_NOTE, ['the $1 request sent to $2', 'запрос $1, отправленный на $2', 'запит $1, надісланий на $2']],
  [/the trigger ([^\s,]+)/, ['the database’s trigger $1', 'триггер базы $1', 'тригер бази $1']],
  [/the function ([^\s,]+)/, ['the database’s function $1', 'функция базы $1', 'функція бази $1']],
  [
    /a write to the view ([^\s,]+)/,
    ['a write through the view $1', 'запись через представление $1', 'запис через подання $1'],
  ],
  [
    /a write to the database ([^\s,]+)/,
    ['a write to another database, $1', 'запись в другую базу, $1', 'запис до іншої бази, $1'],
  ],
  [
    /a write through the \S+ table ([^\s,]+)/,
    ['a write through the table $1', 'запись через таблицу $1', 'запис через таблицю $1'],
  ],
  [
    /ALTER TABLE ([^\s,]+)/,
    ['changing the structure of the table $1', 'изменение структуры таблицы $1', 'зміна структури таблиці $1'],
  ],
  [/DROP TABLE ([^\s,]+)/, ['deleting the whole table $1', 'удаление всей таблицы $1', 'видалення всієї таблиці $1']],
  [
    /a statement that Toolroom cannot read|a commented statement/,
    [
      'SQL that Toolroom cannot read',
      'SQL, который Toolroom не может разобрать',
      'SQL, який Toolroom не може розібрати',
    ],
  ],
  [/\ba ([A-Z_]+) statement/, ['the SQL command $1', 'SQL-команда $1', 'SQL-команда $1']],
  [
    /some rows of (\S+) that the call/,
    [
      'rows of $1 whose author is unknown, which were left as they are',
      'строки $1, автор которых неизвестен: они оставлены как есть',
      'рядки $1, автор яких невідомий: їх залишено як є',
    ],
  ],
  [
    /some values of (\S+) that the call/,
    [
      'values of $1 whose author is unknown, which were put back',
      'значения $1, автор которых неизвестен: они возвращены',
      'значення $1, автор яких невідомий: їх повернуто',
    ],
  ],
  [/some rows of (.+)/, ['some rows of $1', 'часть строк $1', 'частина рядків $1']],
];

const OBSTACLES: Phrase[] = [
  [
    /has already sent a \S+ request to ([^\s,]+)/,
    [
      'It has already sent data to $1. An approval finishes the call, and does not send that again.',
      'Он уже отправил данные на $1. После одобрения вызов завершится, не отправляя их снова.',
      'Він уже надіслав дані на $1. Після схвалення виклик завершиться, не надсилаючи їх знову.',
    ],
  ],
  [
    /would send a \S+ request to ([^\s,]*[^\s,.])/,
    [
      'It sends data to $1, which cannot be tried out or taken back.',
      'Он отправляет данные на $1: это нельзя ни опробовать, ни откатить.',
      'Він надсилає дані на $1: це не можна ні випробувати, ні відкотити.',
    ],
  ],
  [
    /it asks the web/,
    [
      'It asks the web, which proposed code may do only once it is published.',
      'Он обращается к интернету, а предложенному коду это разрешено только после публикации.',
      'Він звертається до інтернету, а запропонованому коду це дозволено лише після публікації.',
    ],
  ],
  [
    /takes too long|needs a whole copy/,
    [
      'It is too large to try out on a copy.',
      'Он слишком велик, чтобы опробовать его на копии.',
      'Він завеликий, щоб випробувати його на копії.',
    ],
  ],
  [
    /writes to (\S+), .*triggers/,
    [
      'The table $1 has triggers, which a copy would not run.',
      'У таблицы $1 есть триггеры, которые на копии не сработают.',
      'Таблиця $1 має тригери, які на копії не спрацюють.',
    ],
  ],
  [
    /writes to (\S+), .*foreign keys/,
    [
      'The table $1 has foreign keys, which a copy would not keep.',
      'У таблицы $1 есть внешние ключи, которых у копии не будет.',
      'Таблиця $1 має зовнішні ключі, яких копія не матиме.',
    ],
  ],
];

const OTHER_OBSTACLE: Words = [
  'It uses the database in a way that cannot be tried out on a copy.',
  'Он работает с базой так, что это нельзя опробовать на копии.',
  'Він працює з базою так, що це не можна випробувати на копії.',
];
const CANNOT_UNDO: Words = [
  'This part cannot be undone: $1.',
  'Эту часть нельзя откатить: $1.',
  'Цю частину не можна відкотити: $1.',
];

const CAUSES: Partial<Record<Verdict, Phrase[]>> = {
  bad_fields: [
    [/has no field \[(.*?)\]/, ['There is no field “$1”.', 'Поля «$1» нет.', 'Поля «$1» немає.']],
    [/\] needs \[(.*?)\]/, ['“$1” is missing.', 'Не заполнено «$1».', 'Не заповнено «$1».']],
    [
      /The default of \[(.*?)\]/,
      [
        'The default of “$1” does not fit its type.',
        'Значение «$1» по умолчанию не подходит к типу.',
        'Типове значення «$1» не відповідає типу.',
      ],
    ],
    [/The \[(.*?)\]/, ['The value of “$1” does not fit.', 'Значение «$1» не подходит.', 'Значення «$1» не підходить.']],
  ],
  no_right: [
    [
      /COMMAND_TIMEOUT: (.+?)\./,
      ['It is allowed only in the hours $1.', 'Это разрешено только в часы $1.', 'Це дозволено лише в години $1.'],
    ],
  ],
  closed: [
    [/AGENTS_PAUSED/, ['Agents were paused.', 'Агенты были на паузе.', 'Агенти були на паузі.']],
    [
      /SHOP_IS_LOCK/,
      [
        'The shop was locked for maintenance.',
        'Магазин был закрыт на обслуживание.',
        'Магазин було закрито на обслуговування.',
      ],
    ],
    [
      /BACKUP_TIME: (.+?)\./,
      [
        'It was the shop’s backup time, $1.',
        'Шло резервное копирование магазина, $1.',
        'Тривало резервне копіювання магазину, $1.',
      ],
    ],
    [/this key only reads/, ['Its key only reads.', 'Его ключ только читает.', 'Його ключ лише читає.']],
    [
      /needs the owner's approval/,
      ['It needed the owner’s approval.', 'Требовалось одобрение владельца.', 'Було потрібне схвалення власника.'],
    ],
  ],
  waiting: [
    [
      /change the tools themselves/,
      [
        'It would change the tools themselves, or who may use them.',
        'Он изменил бы сами инструменты или доступ к ним.',
        'Він змінив би самі інструменти або доступ до них.',
      ],
    ],
    [
      /publishes a change to the tools/,
      [
        'Only a person publishes a change to the tools.',
        'Изменение инструментов публикует только человек.',
        'Зміну інструментів публікує лише людина.',
      ],
    ],
    [
      /wants to be asked/,
      [
        'The command is marked “Ask first”.',
        'У команды есть отметка «С одобрения».',
        'Команда має позначку «Зі схвалення».',
      ],
    ],
    [
      /may change (\d+) rows/,
      [
        'It would pass the limit of rows, which was $1.',
        'Он превысил бы лимит строк: $1.',
        'Він перевищив би ліміт рядків: $1.',
      ],
    ],
    [
      /could not be undone/,
      [
        'Some of its work could not be undone.',
        'Часть его действий нельзя было бы откатить.',
        'Частину його дій не можна було б відкотити.',
      ],
    ],
    [
      /An attachment is no/,
      [
        'An attachment is no picture, video or document.',
        'Вложение — не изображение, видео или документ.',
        'Вкладення — не зображення, відео чи документ.',
      ],
    ],
    [
      /reverse an undo/,
      [
        'It would bring back what a person had undone.',
        'Он вернул бы то, что откатил человек.',
        'Він повернув би те, що відкотила людина.',
      ],
    ],
  ],
};

/** These are the owner's to put right, so they take the place of their verdict's sentence. */
const NOT_FAULTS: Phrase[] = [
  [
    /^The file could not be fetched from (\S+)/,
    ['The file could not be fetched from $1.', 'Не удалось получить файл с $1.', 'Не вдалося отримати файл із $1.'],
  ],
  [
    /may not reach (\S+)\. /,
    [
      'The tool was not allowed to reach $1. The owner allows that under Access, Web.',
      'Инструменту не было разрешено обращаться к $1. Владелец разрешает это в разделе «Доступ», на вкладке «Интернет».',
      'Інструменту не було дозволено звертатися до $1. Власник дозволяє це в розділі «Доступ», на вкладці «Інтернет».',
    ],
  ],
];

/** What became of the writes of a call that did not finish. */
const FATES: Phrase[] = [
  [
    /had already sent a \S+ request to ([^\s,]+)/,
    [
      'It had already sent data to $1, which cannot be taken back.',
      'Он уже отправил данные на $1, и это не откатить.',
      'Він уже надіслав дані на $1, і це не відкотити.',
    ],
  ],
  [
    /could not be taken back yet/,
    [
      'Its changes could not be taken back at once.',
      'Его изменения не удалось откатить сразу.',
      'Його зміни не вдалося відкотити одразу.',
    ],
  ],
  [
    /taken back, except for/,
    [
      'Only part of its changes could be taken back.',
      'Откатить удалось только часть его изменений.',
      'Відкотити вдалося лише частину його змін.',
    ],
  ],
  [
    /what had been written was taken back/,
    ['Its changes were taken back.', 'Его изменения откачены.', 'Його зміни відкочено.'],
  ],
];

function say(words: Words, language: Language, ...captured: string[]): string {
  return (words[LANGUAGES.indexOf(language)] as string).replace(/\$(\d)/g, (_, place) => captured[place - 1] ?? '');
}

function recognize(phrases: readonly Phrase[], text: string, language: Language): string[] {
  return phrases.flatMap(([pattern, words]) => {
    const match = pattern.exec(text);
    return match ? say(words, language, ...match.slice(1)) : [];
  });
}

/** One item of a change's `unrecorded`. */
export function unrecordedInWords(what: string, language: Language): string {
  return recognize(UNRECORDED, what, language)[0] ?? what;
}

/** Why a call's changes cannot be shown beforehand. */
export function obstacleInWords(obstacle: string, language: Language): string {
  const [unrecorded] = obstacle.includes('it runs ') ? recognize(UNRECORDED, obstacle, language) : [];
  if (unrecorded) return say(CANNOT_UNDO, language, unrecorded);
  return recognize(OBSTACLES, obstacle, language)[0] ?? say(OTHER_OBSTACLE, language);
}

/** Why a call ended as it did. Undefined where the command itself has answered, in words of its own. */
export function reasonInWords(verdict: Verdict, reason: string, language: Language): string | undefined {
  const general = VERDICTS[verdict];
  if (!general) return undefined;
  const causes =
    verdict === 'not_rehearsable'
      ? [obstacleInWords(reason, language)]
      : recognize(CAUSES[verdict] ?? [], reason, language);
  const [first = say(general, language)] = recognize(NOT_FAULTS, reason, language);
  return [first, ...causes, ...recognize(FATES, reason, language)].join(' ');
}
