import type { Wording, Wordings } from '../../../shared/util/refusal.ts';

export const say = {
  damaged: (cause: Wording) => ({
    en: `The archive is damaged: ${cause.en}. Export it again, or take another copy.`,
    ru: `Архив повреждён: ${cause.ru}. Экспортируйте его заново или возьмите другую копию.`,
    uk: `Архів пошкоджено: ${cause.uk}. Експортуйте його знову або візьміть іншу копію.`,
  }),
  folderFault: (cause: Wording) => ({
    en: `The folder cannot be read: ${cause.en}. Correct that, and try again.`,
    ru: `Папка не читается: ${cause.ru}. Исправьте это и повторите.`,
    uk: `Тека не читається: ${cause.uk}. Виправте це й повторіть.`,
  }),
  lacks: (path: string) => ({
    en: `it has no ${path}`,
    ru: `в ней нет ${path}`,
    uk: `у ній немає ${path}`,
  }),
  titlesDisagree: (property: string, file: string) => ({
    en: `index.json and ${file} each give the tool another "${property}"`,
    ru: `в index.json и в ${file} у инструмента разные "${property}"`,
    uk: `в index.json і в ${file} інструмент має різні "${property}"`,
  }),
  notInStore: (unit: string) => ({
    en: `The store has no tool [${unit}]. Name a tool by its module.`,
    ru: `В магазине нет инструмента [${unit}]. Укажите инструмент по имени модуля.`,
    uk: `У магазині немає інструмента [${unit}]. Укажіть інструмент за назвою модуля.`,
  }),
  notInArchive: (unit: string) => ({
    en: `The archive or folder has no tool [${unit}]. Name a tool by its module.`,
    ru: `В архиве или папке нет инструмента [${unit}]. Укажите инструмент по имени модуля.`,
    uk: `В архіві чи теці немає інструмента [${unit}]. Укажіть інструмент за назвою модуля.`,
  }),
  pathEscapes: (path: string) => ({
    en: `The archive is refused: the path [${path}] climbs out of it. Do not use this archive.`,
    ru: `Архив отклонён: путь [${path}] ведёт за его пределы. Не используйте этот архив.`,
    uk: `Архів відхилено: шлях [${path}] веде за його межі. Не використовуйте цей архів.`,
  }),
  tooLarge: (cause: Wording) => ({
    en: `The archive is refused: it ${cause.en}. Check that it is an export of AI tools.`,
    ru: `Архив отклонён: он ${cause.ru}. Проверьте, что это экспорт ИИ-инструментов.`,
    uk: `Архів відхилено: він ${cause.uk}. Перевірте, що це експорт ШІ-інструментів.`,
  }),
  fileTooLarge: (path: string, limit: string) => ({
    en: `holds ${path}, which is over ${limit}`,
    ru: `содержит ${path} размером больше ${limit}`,
    uk: `містить ${path} розміром понад ${limit}`,
  }),
  hasPassword: {
    en: 'The archive has a password. Unpack it and zip it again without one.',
    ru: 'Архив защищён паролем. Распакуйте его и упакуйте без пароля.',
    uk: 'Архів захищено паролем. Розпакуйте його й запакуйте без пароля.',
  },
  cannotUnpack: (path: string, cause: string) => ({
    en: `${path} cannot be unpacked (${cause})`,
    ru: `${path} не распаковывается (${cause})`,
    uk: `${path} не розпаковується (${cause})`,
  }),
  wrongChecksum: (path: string) => ({
    en: `${path} does not match the checksum that it was packed with`,
    ru: `${path} не совпадает с контрольной суммой, записанной при упаковке`,
    uk: `${path} не збігається з контрольною сумою, записаною під час пакування`,
  }),
  tooManyFiles: (most: number) => ({
    en: `holds more than ${most} files`,
    ru: `содержит больше ${most} файлов`,
    uk: `містить понад ${most} файлів`,
  }),
  unpacksTooLarge: (limit: string) => ({
    en: `unpacks to more than ${limit}`,
    ru: `после распаковки занимает больше ${limit}`,
    uk: `після розпакування займає понад ${limit}`,
  }),
  filesOverlap: {
    en: 'its files overlap',
    ru: 'его файлы перекрываются',
    uk: 'його файли перекриваються',
  },
  heldTwice: (path: string) => ({
    en: `it holds ${path} twice`,
    ru: `${path} лежит в нём дважды`,
    uk: `${path} міститься в ньому двічі`,
  }),
  notZip: {
    en: 'it is not a zip file, or only a part of one',
    ru: 'это не zip или только его часть',
    uk: 'це не zip або лише його частина',
  },
  noDifference: (id: string) => ({
    en: `Nothing was transferred: there is no difference [${id}] now. The store may have changed; compare again.`,
    ru: `Ничего не перенесено: отличия [${id}] больше нет. Возможно, магазин изменился; сравните заново.`,
    uk: `Нічого не перенесено: відмінності [${id}] більше немає. Можливо, магазин змінився; порівняйте знову.`,
  }),
  wrongLayout: (name: string, path: string, cause: string | undefined) => ({
    en: `${name} is not laid out as an export's (${path}: ${cause})`,
    ru: `${name} устроен не так, как в экспорте (${path}: ${cause})`,
    uk: `${name} влаштовано не так, як в експорті (${path}: ${cause})`,
  }),
  brokenJson: (name: string, cause: string) => ({
    en: `${name} is not whole json (${cause})`,
    ru: `в ${name} повреждён JSON (${cause})`,
    uk: `у ${name} пошкоджено JSON (${cause})`,
  }),
  notAnExport: (file: string) => ({
    en: `This zip is not an export of AI tools: it has no ${file}. Choose another.`,
    ru: `Этот zip — не экспорт ИИ-инструментов: в нём нет ${file}. Выберите другой.`,
    uk: `Цей zip — не експорт ШІ-інструментів: у ньому немає ${file}. Виберіть інший.`,
  }),
  severalExports: (first: string, second: string) => ({
    en: `This zip holds several exports (${first}, ${second}). Zip one of them alone.`,
    ru: `В этом zip несколько экспортов (${first}, ${second}). Упакуйте только один.`,
    uk: `У цьому zip кілька експортів (${first}, ${second}). Запакуйте лише один.`,
  }),
  tooManyRows: (most: number) => ({
    en: `holds more than ${most} tools, commands and fields`,
    ru: `содержит больше ${most} инструментов, команд и полей`,
    uk: `містить понад ${most} інструментів, команд і полів`,
  }),
  toolNotListed: (file: string) => ({
    en: `its index names a tool without listing ${file}`,
    ru: `в оглавлении есть инструмент, но нет ${file}`,
    uk: `у змісті є інструмент, але немає ${file}`,
  }),
  tooDeep: (most: number) => ({
    en: `its folders go more than ${most} levels deep`,
    ru: `вложенность папок больше ${most}`,
    uk: `вкладеність тек перевищує ${most}`,
  }),
  listedButAbsent: (path: string) => ({
    en: `${path} is listed in its index but is not in it`,
    ru: `${path} указан в оглавлении, но отсутствует`,
    uk: `${path} зазначено у змісті, але його немає`,
  }),
  listedTwice: (path: string) => ({
    en: `its index lists ${path} twice`,
    ru: `${path} указан в оглавлении дважды`,
    uk: `${path} зазначено у змісті двічі`,
  }),
  wrongSum: (path: string) => ({
    en: `the md5 sum of ${path} differs from its index, so it was changed after the export`,
    ru: `сумма md5 файла ${path} не совпадает с оглавлением: его изменили после экспорта`,
    uk: `сума md5 файлу ${path} не збігається зі змістом: його змінили після експорту`,
  }),
  underTool: (child: string, tool: string) => ({
    en: `[${child}] stands under the tool [${tool}]. Transfer that tool too.`,
    ru: `[${child}] находится в инструменте [${tool}]. Перенесите и его.`,
    uk: `[${child}] міститься в інструменті [${tool}]. Перенесіть і його.`,
  }),
  stillHolds: (parent: string | undefined, child: string | undefined) => ({
    en: `[${parent}] would be removed, but still holds [${child}]. Transfer that difference too.`,
    ru: `[${parent}] будет удалён, но в нём остаётся [${child}]. Перенесите и это отличие.`,
    uk: `[${parent}] буде видалено, але в ньому лишається [${child}]. Перенесіть і цю відмінність.`,
  }),
  losesFunction: (library: string, name: string, module: string, line: number) => ({
    en: `units/${library} would lose ${name}, which units/${module} calls on line ${line}`,
    ru: `из units/${library} пропадёт ${name}, а её вызывает units/${module} в строке ${line}`,
    uk: `з units/${library} зникне ${name}, а її викликає units/${module} у рядку ${line}`,
  }),
  removesLibrary: (library: string, module: string) => ({
    en: `units/${library} would be removed, and units/${module} includes it`,
    ru: `units/${library} будет удалён, а его подключает units/${module}`,
    uk: `units/${library} буде видалено, а його підключає units/${module}`,
  }),
  libraryNotChosen: (module: string, library: string) => ({
    en: `units/${module} includes units/${library}, which is not chosen`,
    ru: `units/${module} подключает units/${library}, который не выбран`,
    uk: `units/${module} підключає units/${library}, який не вибрано`,
  }),
  manifestWith: (library: string) => ({
    en: `a manifest that includes ${library}`,
    ru: `манифест, подключающий ${library}`,
    uk: `маніфест, що підключає ${library}`,
  }),
  callNeeds: (module: string, call: string, needed: Wording) => ({
    en: `units/${module} calls ${call}, which needs ${needed.en}`,
    ru: `units/${module} вызывает ${call}, а для этого нужен ${needed.ru}`,
    uk: `units/${module} викликає ${call}, а для цього потрібен ${needed.uk}`,
  }),
  doesNotParse: (name: string, problem: string) => ({
    en: `the archive's units/${name} does not parse (${problem}), and the store's does`,
    ru: `в units/${name} из архива есть ошибка (${problem}), а в файле магазина её нет`,
    uk: `у units/${name} з архіву є помилка (${problem}), а у файлі магазину її немає`,
  }),
  andMore: (count: number) => ({
    en: `- and ${count} more`,
    ru: `- и ещё ${count}`,
    uk: `- і ще ${count}`,
  }),
  wouldBreak: {
    en: 'Nothing was transferred, because working code would break:',
    ru: 'Ничего не перенесено, потому что сломался бы рабочий код:',
    uk: 'Нічого не перенесено, бо зламався б робочий код:',
  },
  leaveFilesOut: {
    en: 'Leave these files out.',
    ru: 'Исключите эти файлы.',
    uk: 'Виключіть ці файли.',
  },
  leaveLibraryOut: {
    en: 'Leave the library out, or change its callers first or in the same transfer.',
    ru: 'Исключите библиотеку либо измените вызывающий её код заранее или в этом же переносе.',
    uk: 'Виключіть бібліотеку або змініть код, що її викликає, заздалегідь чи в цьому ж перенесенні.',
  },
  chooseFilesToo: {
    en: 'Choose those files too.',
    ru: 'Выберите и эти файлы.',
    uk: 'Виберіть і ці файли.',
  },
} satisfies Wordings;
