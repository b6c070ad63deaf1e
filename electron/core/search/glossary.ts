// A registry is written in one language and asked in three, and a wish seldom uses its words. Each line is one meaning.
// An English word stands for all its forms. A Russian or Ukrainian one stands for every word that begins with it, or,
// with a full stop, only for itself.

/** What a command does. A command's own name says which. */
export const ACTIONS: readonly string[] = [
  'list show read get see view find search look lookup query display fetch check count which what who where список списк перелік перечень покаж показ посмотр подив перегл просмотр найд найт найти знайд знайт поиск пошук шука ищ прочит получ отрим вывед вывес вивед вивес узна дізна скольк скільк какие какой какая каков які який яка кто. хто. где. де. провер перевір',
  'add create new make register insert attach assign grant give write leave hire добав дода созда створ завед завес новый новая новое новую новые нового новий нова нове нову нові прикреп прикріп выда вида дать. дай. дати. нада назнач признач напис напиш остав залиш зарегистр зареєстр',
  'update change edit modify set sets rename correct fix raise increase lower decrease reduce adjust rewrite replace hide disable enable измен змін поменя помін смен обнов онов редакт редаг отредакт відредаг переимен переймен исправ виправ подним поднят підня підні повыс повыш підвищ увелич збільш сниз сниж зниз уменьш зменш установ встанов постав зада скры схова прихов',
  'remove delete drop erase revoke unlink detach discard rid purge dismiss away off out удал видал вилуч убер убра прибер прибра стер сотр снят сним знят знім отозв отзов відклик отбер отобр забер забра отвяз відвяз уволь увол звільн',
  'move relocate transfer nest перемес перемещ переміс переміщ перенес перенос перевес перевед',
  'pos position sort reorder rearrange arrange sequence first top порядок порядк упоряд впоряд сортир отсорт відсорт сорту перестав очеред черг позиц',
];

/** What a whole tool is about. A description that mentions one in passing does not serve a wish about it. */
export const SUBJECTS: readonly string[] = [
  'goods product item sku merchandise товар продукт',
  'currency dollar euro usd eur uah hryvnia exchange валют доллар долар евро євро грив курс',
  'provider supplier vendor поставщ постачальн',
  'brand manufacturer maker trademark бренд производит виробник марк',
  'discount disc sale promo promotion coupon скид знижк знижок акци акці распрод розпрод',
  'section topic category catalog catalogue subcategory subsection раздел розділ подраздел підрозділ категор подкатегор підкатегор каталог рубрик',
  'user person people employee staff account manager colleague worker сотрудник співробітник працівник работник пользоват користувач менеджер человек людин люд персонал',
  'task scheduler todo reminder задач задани завдан поруч доруч планировщ планувальн',
  'order purchase заказ замовлен',
  'client customer buyer клиент клієнт покупател покупц покупець',
  'review rating отзыв відгук рейтинг',
];

const THINGS: readonly string[] = [
  'import load upload bulk batch csv excel импорт імпорт загруз завантаж массов масов пакет',
  'link tie bind hang place put привяз привяж прив связ звяз помест помес поміс размес розміс полож поклас',
  'lost restore recover recovery orphan nowhere потер загубл втрач восстанов віднов',
  'price reprice cost cheaper expensive переоцен переоцін цена цены цену цене цен. ценой ценами ценах ценник ціна ціни ціну цін. ціні ціною цінами цінник стоим стоит вартіс кошту прайс',
  'stock quantity inventory availability остат залишок залишк налич наявн склад количеств кількіст',
  'rule rate threshold правил порог поріг ставк',
  'alternative alt menu альтернатив меню',
  'characteristic attribute info specification spec property feature colour color material характеристик атрибут свойств властив цвет колір кольор материал матеріал',
  'parameter param warranty параметр гарант',
  'value значен',
  'option key опци опці',
  'description descr text content seo описан опис текст',
  'name title назван назв наимен наймен имя. імя. заголов',
  'variant clan clann variation вариант варіант клан',
  'related accessory similar сопутств супутн аксессуар аксесуар похож схож',
  'file photo photograph picture image attachment gallery файл фото изображ зображ картин світлин галере вложен вкладен',
  'profile recipe preset профил профіл',
  'derived thumbnail resize paint preview watermark миниатюр мініатюр превью превю',
  'password пароль парол',
  'login логин логін',
  'block suspend заблок блокир блоку разблок розблок',
  'group team department role груп отдел відділ',
  'right permission access privilege allow прав. права праве праву правах правами доступ разреш дозв',
  'note comment reply feed заметк заметок нотат коммент комент примеч приміт',
  'close finish complete done закр заверш',
  'setting configuration config preference настро налашт конфиг конфіг',
  'base basic dictionary базов справочн довідник словар словник',
  'status state статус состоян стан.',
  'delivery shipping доставк',
  'payment pay оплат платеж платіж',
  'code article barcode код артикул штрихкод',
  'percent percentage процент відсот',
  'address адрес',
  'size размер розмір',
  'tree дерев',
  'sales sold sell bestseller revenue turnover продаж продав продал продан выручк виручк оборот',
];

export const MEANINGS: readonly string[] = [...ACTIONS, ...SUBJECTS, ...THINGS];

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a an the of to in on at by for from with and or is are be it its this that these those i we me my our you please want need
  would like can do does all some one as into under there have has cmd agent shop store
  и в во на по для из от до с со к у о об за не мне мой наш нас все всех это этот эту как что чтобы надо нужно хочу есть пожалуйста
  і й та із з від мені мій усі всі всіх цей цю це як що щоб треба потрібно є будь ласка магазин магазина магазине магазину магазині`.split(
    /\s+/,
  ),
);
