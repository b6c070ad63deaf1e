import { currentLanguage } from '../../platform/defineMessages.ts';

type Words = Record<string, readonly [en: string, ru: string, uk: string]>;

const TABLES: Words = {
  store: ['Products', 'Товары', 'Товари'],
  store_info: ['Product characteristics', 'Характеристики товаров', 'Характеристики товарів'],
  store_param: ['Product parameters', 'Параметры товаров', 'Параметри товарів'],
  store_stock: ['Stock', 'Остатки', 'Залишки'],
  files_store: ['Product files', 'Файлы товаров', 'Файли товарів'],
  topic: ['Sections', 'Разделы', 'Розділи'],
  topic_store: ['Products in sections', 'Товары в разделах', 'Товари в розділах'],
  topic_right: ['Rights on sections', 'Права на разделы', 'Права на розділи'],
  info: ['Characteristics', 'Характеристики', 'Характеристики'],
  info_value: ['Values of characteristics', 'Значения характеристик', 'Значення характеристик'],
  param: ['Parameters', 'Параметры', 'Параметри'],
  param_value: ['Values of parameters', 'Значения параметров', 'Значення параметрів'],
  brand: ['Brands', 'Бренды', 'Бренди'],
  currency: ['Currencies', 'Валюты', 'Валюти'],
  provider: ['Suppliers', 'Поставщики', 'Постачальники'],
  disc_group: ['Discount groups', 'Группы скидок', 'Групи знижок'],
  disc_rate: ['Discount rules', 'Правила скидок', 'Правила знижок'],
  client: ['Customers', 'Покупатели', 'Покупці'],
  orders: ['Orders', 'Заказы', 'Замовлення'],
  orders_version: ['Order versions', 'Версии заказов', 'Версії замовлень'],
  orders_store: ['Order lines', 'Позиции заказов', 'Позиції замовлень'],
  orders_option: ['Order options', 'Опции заказов', 'Опції замовлень'],
  orders_client_field: ['Customer details in orders', 'Данные покупателя в заказах', 'Дані покупця в замовленнях'],
  user: ['Employees', 'Сотрудники', 'Працівники'],
  user_group: ['Groups', 'Группы', 'Групи'],
  oper_right: ['Rights', 'Права', 'Права'],
  user_task: ['Tasks', 'Задачи', 'Завдання'],
  user_task_note: ['Notes on tasks', 'Заметки к задачам', 'Нотатки до завдань'],
  agent_memory: ['Notes', 'Заметки', 'Нотатки'],
  agent_repo_topic: ['Topics of the repository', 'Темы репозитория', 'Теми репозиторію'],
  agent_repo_store: ['Records of the repository', 'Записи репозитория', 'Записи репозиторію'],
  key_value: ['Dictionary values', 'Значения справочников', 'Значення довідників'],
  self_key_value: ['Settings', 'Настройки', 'Налаштування'],
};

const COLUMNS: Words = {
  name: ['Name', 'Название', 'Назва'],
  descr: ['Description', 'Описание', 'Опис'],
  body: ['Text', 'Текст', 'Текст'],
  price: ['Price', 'Цена', 'Ціна'],
  multiplex: ['Rate', 'Курс', 'Курс'],
  total_sum: ['Total', 'Сумма', 'Сума'],
  how: ['Quantity', 'Количество', 'Кількість'],
  code_shop: ['Product code', 'Код товара', 'Код товару'],
  no_visible: ['Hidden', 'Скрыт', 'Приховано'],
  pos: ['Position', 'Позиция', 'Позиція'],
  login: ['Login', 'Логин', 'Логін'],
  is_blocked: ['Blocked', 'Заблокирован', 'Заблоковано'],
  value_txt: ['Value', 'Значение', 'Значення'],
  create_time: ['Created', 'Создано', 'Створено'],
  edit_time: ['Edited', 'Изменено', 'Змінено'],
  update_time: ['Updated', 'Обновлено', 'Оновлено'],
  elem_id: ['Belongs to', 'Относится к', 'Належить до'],
  kind_key: ['Kind', 'Вид', 'Вид'],
  skey: ['Code', 'Код', 'Код'],
  code: ['Code', 'Код', 'Код'],
  file_name: ['File', 'Файл', 'Файл'],
  file_size: ['Size', 'Размер', 'Розмір'],
  upload_time: ['Uploaded', 'Загружено', 'Завантажено'],
  date_time: ['Date', 'Дата', 'Дата'],
  store_name: ['Product', 'Товар', 'Товар'],
  store_price: ['Price', 'Цена', 'Ціна'],
  store_how: ['Quantity', 'Количество', 'Кількість'],
  store_id: ['Product', 'Товар', 'Товар'],
  topic_id: ['Section', 'Раздел', 'Розділ'],
  brand_id: ['Brand', 'Бренд', 'Бренд'],
  provider_id: ['Supplier', 'Поставщик', 'Постачальник'],
  order_id: ['Order', 'Заказ', 'Замовлення'],
  user_id: ['Employee', 'Сотрудник', 'Працівник'],
  price_curr_id: ['Currency of the price', 'Валюта цены', 'Валюта ціни'],
};

function wordFor(words: Words, name: string): string {
  return (Object.hasOwn(words, name) && words[name]?.[['en', 'ru', 'uk'].indexOf(currentLanguage())]) || name;
}

/** What an owner calls one of the shop's usual tables. Any other goes by its own name. */
export function tableWord(table: string): string {
  return wordFor(TABLES, table);
}

export function columnWord(column: string): string {
  return wordFor(COLUMNS, column);
}
