import type { Wordings } from '../../shared/util/refusal.ts';

export const say = {
  badAddress: {
    en: 'That is not an SSH address. Write it as shop.example.com, or as root@shop.example.com:22.',
    ru: 'Это не адрес SSH. Запишите его как shop.example.com или root@shop.example.com:22.',
    uk: 'Це не адреса SSH. Запишіть її як shop.example.com або root@shop.example.com:22.',
  },
  badConfig: (file: string, cause: string) => ({
    en: `${file} cannot be read (${cause}). Repair it and try again.`,
    ru: `${file} не читается (${cause}). Исправьте его и повторите.`,
    uk: `${file} не читається (${cause}). Виправте його й повторіть.`,
  }),
  proxyCommand: (host: string) => ({
    en: `Your SSH configuration reaches ${host} in a way that Toolroom cannot follow. Give it one ProxyJump host, and no ProxyCommand.`,
    ru: `Ваши настройки SSH ведут к ${host} путём, который Toolroom не поддерживает. Укажите один хост в ProxyJump и уберите ProxyCommand.`,
    uk: `Ваші налаштування SSH ведуть до ${host} шляхом, якого Toolroom не підтримує. Укажіть один хост у ProxyJump і приберіть ProxyCommand.`,
  }),
  noRoute: (host: string, cause: string) => ({
    en: `${host} cannot be reached over SSH (${cause}). Check the name, the port and your network. After five failed sign-ins a host may shut you out for an hour.`,
    ru: `Нет связи с ${host} по SSH (${cause}). Проверьте имя, порт и сеть. После пяти неудачных входов хост может закрыть доступ на час.`,
    uk: `Немає зв’язку з ${host} через SSH (${cause}). Перевірте ім’я, порт і мережу. Після п’яти невдалих входів хост може закрити доступ на годину.`,
  }),
  silent: (host: string, seconds: number) => ({
    en: `${host} did not answer within ${seconds} seconds. Check that this is its SSH port, and that the host is running. After five failed sign-ins a host may shut you out for an hour.`,
    ru: `${host} не ответил за ${seconds} секунд. Проверьте, что это его порт SSH и что хост работает. После пяти неудачных входов хост может закрыть доступ на час.`,
    uk: `${host} не відповів за ${seconds} секунд. Перевірте, що це його порт SSH і що хост працює. Після п’яти невдалих входів хост може закрити доступ на годину.`,
  }),
  newHost: (host: string, fingerprint: string) => ({
    en: `${host} is new to this computer. Compare its key's fingerprint with the one that your hosting provider shows:`,
    ru: `Этот компьютер ещё не знает ${host}. Сравните отпечаток его ключа с тем, что показывает ваш хостинг:`,
    uk: `Цей комп’ютер ще не знає ${host}. Порівняйте відбиток його ключа з тим, що показує ваш хостинг:`,
    agent: `${host} is not a known host. Its key's fingerprint is ${fingerprint}. If your hosting provider shows the same, open the store once in Toolroom's window or a terminal, or set TOOLROOM_SSH_FINGERPRINT to it.`,
  }),
  changedKey: (host: string, fingerprint: string, file: string) => ({
    en: `The key of ${host} has changed or is revoked, so someone may be posing as it. Nothing was sent. If your hosting provider confirms ${fingerprint}, delete the host's old line from ${file} (ssh-keygen -R does that).`,
    ru: `Ключ ${host} изменился или отозван: возможно, за хост выдаёт себя кто-то другой. Ничего не отправлено. Если хостинг подтверждает ${fingerprint}, удалите старую строку хоста из ${file} (это делает ssh-keygen -R).`,
    uk: `Ключ ${host} змінився або відкликаний: можливо, за хост видає себе хтось інший. Нічого не надіслано. Якщо хостинг підтверджує ${fingerprint}, видаліть старий рядок хоста з ${file} (це робить ssh-keygen -R).`,
  }),
  keyNotRead: (file: string, cause: string) => ({
    en: `The key ${file} cannot be read (${cause}). Name the private key's file.`,
    ru: `Ключ ${file} не читается (${cause}). Укажите файл закрытого ключа.`,
    uk: `Ключ ${file} не читається (${cause}). Укажіть файл закритого ключа.`,
  }),
  lockedKey: (file: string) => ({
    en: `The key ${file} is locked, and the passphrase is missing or wrong. Give its passphrase.`,
    ru: `Ключ ${file} зашифрован, а парольная фраза не указана или неверна. Введите его парольную фразу.`,
    uk: `Ключ ${file} зашифровано, а парольну фразу не вказано або вона хибна. Введіть його парольну фразу.`,
    agent: `The key ${file} is locked, and the passphrase is missing or wrong. Give its passphrase in TOOLROOM_SSH_PASSWORD, or add the key to your SSH agent.`,
  }),
  lockedPuttyKey: (file: string) => ({
    en: `${file} is a version 3 PuTTY key with a passphrase, which Toolroom cannot open. Load it in PuTTYgen, choose Conversions → Export OpenSSH key, and name the new file here. The passphrase stays the same.`,
    ru: `${file} — ключ PuTTY версии 3 с парольной фразой, такой Toolroom открыть не может. Загрузите его в PuTTYgen, выберите Conversions → Export OpenSSH key и укажите здесь новый файл. Парольная фраза останется прежней.`,
    uk: `${file} — ключ PuTTY версії 3 з парольною фразою, такого Toolroom відкрити не може. Завантажте його в PuTTYgen, виберіть Conversions → Export OpenSSH key і вкажіть тут новий файл. Парольна фраза залишиться тією самою.`,
  }),
  publicKey: (file: string) => ({
    en: `${file} is a public key. Name the private key, which usually has the same name without .pub.`,
    ru: `${file} — открытый ключ. Укажите закрытый: обычно у него то же имя без .pub.`,
    uk: `${file} — відкритий ключ. Укажіть закритий: зазвичай він має те саме ім’я без .pub.`,
  }),
  unknownKey: (file: string) => ({
    en: `${file} is damaged, or is not a private key in the OpenSSH, PuTTY, PKCS#8 or PEM format. Convert a key of another format with ssh-keygen -i or PuTTYgen.`,
    ru: `${file} повреждён или не является закрытым ключом в формате OpenSSH, PuTTY, PKCS#8 или PEM. Ключ другого формата преобразуйте через ssh-keygen -i или PuTTYgen.`,
    uk: `${file} пошкоджено, або це не закритий ключ у форматі OpenSSH, PuTTY, PKCS#8 чи PEM. Ключ іншого формату перетворіть через ssh-keygen -i або PuTTYgen.`,
  }),
  wrongPassword: (login: string) => ({
    en: `The host refused the password of ${login}. Check the user and the password first: five failures may shut you out for an hour.`,
    ru: `Хост не принял пароль ${login}. Сначала проверьте пользователя и пароль: после пяти неудач доступ могут закрыть на час.`,
    uk: `Хост не прийняв пароль ${login}. Спершу перевірте користувача й пароль: після п’яти невдач доступ можуть закрити на годину.`,
  }),
  noKeyFits: (login: string) => ({
    en: `The host took no key for ${login}. Check the user, name another key file, or use the password. Five failures may shut you out for an hour.`,
    ru: `Хост не принял ни одного ключа для ${login}. Проверьте пользователя, укажите другой файл ключа или войдите с паролем. После пяти неудач доступ могут закрыть на час.`,
    uk: `Хост не прийняв жодного ключа для ${login}. Перевірте користувача, укажіть інший файл ключа або увійдіть із паролем. Після п’яти невдач доступ можуть закрити на годину.`,
    agent: `The host took no key for ${login}. Check the user, name a key file with --ssh-key, or put the password in TOOLROOM_SSH_PASSWORD. Five failures may shut you out for an hour.`,
  }),
  keysOnly: (host: string) => ({
    en: `${host} takes no passwords. Use a key that it knows.`,
    ru: `${host} не принимает пароли. Используйте известный ему ключ.`,
    uk: `${host} не приймає паролів. Використайте відомий йому ключ.`,
  }),
  notRetried: (login: string) => ({
    en: `The last sign-in as ${login} was refused. To avoid a ban, Toolroom does not try again by itself. Open the store once by hand, in the window or a terminal.`,
    ru: `Последний вход как ${login} отклонён. Чтобы избежать блокировки, Toolroom не повторяет его сам. Откройте магазин вручную в окне или терминале.`,
    uk: `Останній вхід як ${login} відхилено. Щоб уникнути блокування, Toolroom не повторює його сам. Відкрийте магазин вручну у вікні або терміналі.`,
  }),
  noShell: (host: string, cause: string) => ({
    en: `${host} did not run Toolroom's commands (${cause}). Try again, with a login that has a Linux shell.`,
    ru: `${host} не выполнил команды Toolroom (${cause}). Повторите с пользователем, у которого есть оболочка Linux.`,
    uk: `${host} не виконав команди Toolroom (${cause}). Повторіть із користувачем, який має оболонку Linux.`,
  }),
  noStore: (host: string, folder: string) => ({
    en: `${folder} on ${host} has no config.json that this user can read. Name the folder that holds config.json and units/.`,
    ru: `В ${folder} на ${host} нет config.json, доступного этому пользователю. Укажите папку, в которой лежат config.json и units/.`,
    uk: `У ${folder} на ${host} немає config.json, доступного цьому користувачеві. Укажіть теку, у якій лежать config.json і units/.`,
  }),
  homeInStore: (home: string) => ({
    en: `Toolroom's folder ${home} would lie inside the site, open to the web. Sign in as another user, or set TOOLROOM_SSH_HOME on the host.`,
    ru: `Папка Toolroom ${home} оказалась бы внутри сайта и была бы видна из интернета. Войдите другим пользователем или задайте TOOLROOM_SSH_HOME на хосте.`,
    uk: `Тека Toolroom ${home} опинилася б усередині сайту й була б видима з інтернету. Увійдіть іншим користувачем або задайте TOOLROOM_SSH_HOME на хості.`,
  }),
  noRuntime: (host: string) => ({
    en: `${host} has neither Docker nor Node.js 20.19, or 22.12 or later. Install one of them there.`,
    ru: `На ${host} нет ни Docker, ни Node.js 20.19 либо 22.12 и новее. Установите там одно из двух.`,
    uk: `На ${host} немає ні Docker, ні Node.js 20.19 чи 22.12 і новішого. Установіть там одне з двох.`,
  }),
  noDockerRight: (host: string, cause: string) => ({
    en: `This user cannot use Docker on ${host} (${cause}). Sign in as root or as a member of the group docker, and check that Docker is running.`,
    ru: `Этому пользователю недоступен Docker на ${host} (${cause}). Войдите как root или участник группы docker и проверьте, что Docker запущен.`,
    uk: `Цьому користувачеві недоступний Docker на ${host} (${cause}). Увійдіть як root або учасник групи docker і перевірте, що Docker запущено.`,
  }),
  notOwner: (folder: string) => ({
    en: `The files in ${folder} belong to another user, and the site could not change what this one wrote. Sign in as their owner or as root.`,
    ru: `Файлы в ${folder} принадлежат другому пользователю, и сайт не смог бы менять записанное этим. Войдите как их владелец или root.`,
    uk: `Файли в ${folder} належать іншому користувачеві, і сайт не зміг би змінювати записане цим. Увійдіть як їхній власник або root.`,
  }),
  diskFull: (folder: string, size: string) => ({
    en: `The host's disk is full: Toolroom needs ${size} in ${folder}. Free some space there and try again.`,
    ru: `Диск хоста заполнен: Toolroom нужно ${size} в ${folder}. Освободите место и повторите.`,
    uk: `Диск хоста заповнено: Toolroom потрібно ${size} у ${folder}. Звільніть місце й повторіть.`,
  }),
  notCopied: (folder: string, cause: string) => ({
    en: `Toolroom could not be copied to ${folder} on the host (${cause || 'the link dropped'}). Check that this user has room and may write there, then try again.`,
    ru: `Не удалось скопировать Toolroom в ${folder} на хосте (${cause || 'связь оборвалась'}). Проверьте, что у пользователя есть место и право записи, и повторите.`,
    uk: `Не вдалося скопіювати Toolroom до ${folder} на хості (${cause || 'зв’язок обірвався'}). Перевірте, що користувач має місце й право запису, і повторіть.`,
  }),
  notPulled: (image: string, cause: string) => ({
    en: `Docker on the host could not download the image ${image} (${cause || 'the link dropped'}). Check that the host has room and reaches Docker Hub, then try again.`,
    ru: `Docker на хосте не смог загрузить образ ${image} (${cause || 'связь оборвалась'}). Проверьте, что на хосте есть место и доступ к Docker Hub, и повторите.`,
    uk: `Docker на хості не зміг завантажити образ ${image} (${cause || 'зв’язок обірвався'}). Перевірте, що на хості є місце й доступ до Docker Hub, і повторіть.`,
  }),
  didNotStart: (cause: string) => ({
    en: `Toolroom did not start on the host (${cause || 'the link dropped'}). Fix that and try again.`,
    ru: `Toolroom не запустился на хосте (${cause || 'связь оборвалась'}). Устраните причину и повторите.`,
    uk: `Toolroom не запустився на хості (${cause || 'зв’язок обірвався'}). Усуньте причину й повторіть.`,
  }),
  lost: (host: string) => ({
    en: `The SSH connection to ${host} was lost. Try again.`,
    ru: `Связь с ${host} по SSH потеряна. Повторите.`,
    uk: `Зв’язок із ${host} через SSH втрачено. Повторіть.`,
  }),
  lostInChange: (host: string) => ({
    en: `The SSH connection to ${host} was lost. If this was a change, check whether it was made before repeating it.`,
    ru: `Связь с ${host} по SSH потеряна. Если это было изменение, перед повтором проверьте, не выполнено ли оно.`,
    uk: `Зв’язок із ${host} через SSH втрачено. Якщо це була зміна, перед повтором перевірте, чи її не виконано.`,
  }),
  inUse: {
    en: 'Another window or an agent is still using Toolroom on this host, so nothing was removed. Close it and try again.',
    ru: 'Toolroom на этом хосте ещё использует другое окно или агент, поэтому ничего не удалено. Закройте их и повторите.',
    uk: 'Toolroom на цьому хості ще використовує інше вікно або агент, тому нічого не видалено. Закрийте їх і повторіть.',
  },
  noCron: {
    en: 'This host has no crontab, so Toolroom could not come back after a reboot. Install cron there, and try again.',
    ru: 'На хосте нет crontab, поэтому Toolroom не запустился бы после перезагрузки. Установите там cron и повторите.',
    uk: 'На хості немає crontab, тому Toolroom не запустився б після перезавантаження. Установіть там cron і повторіть.',
  },
  notKept: (cause: string) => ({
    en: `Toolroom could not be left running on the host (${cause}). Fix that and try again.`,
    ru: `Не удалось оставить Toolroom работать на хосте (${cause}). Устраните причину и повторите.`,
    uk: `Не вдалося залишити Toolroom працювати на хості (${cause}). Усуньте причину й повторіть.`,
  }),
  notStopped: (cause: string) => ({
    en: `Toolroom could not be stopped on the host (${cause}). Fix that and try again.`,
    ru: `Не удалось остановить Toolroom на хосте (${cause}). Устраните причину и повторите.`,
    uk: `Не вдалося зупинити Toolroom на хості (${cause}). Усуньте причину й повторіть.`,
  }),
  notRemoved: (cause: string) => ({
    en: `Not all of Toolroom could be removed from the host (${cause}). Fix that and try again.`,
    ru: `Не удалось полностью удалить Toolroom с хоста (${cause}). Устраните причину и повторите.`,
    uk: `Не вдалося повністю видалити Toolroom із хоста (${cause}). Усуньте причину й повторіть.`,
  }),
} satisfies Wordings;
