import { isPersonalColumn, isPersonTable, isSecretColumn } from '../util/columnPrivacy.ts';

/** As `table.column`. A session's id signs its holder in, and a WooCommerce order's key opens its page. */
const SECRET = /\.(auth|session_id)$|(wc|woocommerce)_\w+\.order_key$/i;
const SESSION_TABLE = /(^|_)(sessions?|api|api_keys)$/i;
const SESSION_SECRET = /^(session_\w+|data|key|consumer_key|truncated_key|nonces)$/i;
const SETTINGS_TABLE =
  /(^|_)(self_key_value|settings?|config(_data|uration)?|options|module|webhooks|(site|user|token)meta)$/i;
const SETTING_VALUE = /^(((option|setting|config|meta)_)?value(_txt)?|setting|delivery_url)$/i;
/** Tables that tell of people, though their names do not say so. */
const ALSO_ABOUT_PEOPLE = /(^|_)((post|comment)meta|returns?|return_history|vouchers?|woocommerce_log)$/i;
/** What people write, or is kept about them in no fixed shape. */
const FREE_TEXT =
  /^(message_txt|content|context|text|data|vars|params|notice|comment|note|meta_value|\w*custom_field)$/i;
const IDENTIFYING =
  /^(nicename|(display|from|to)_name|author(_url)?|url|website|agent|city|company|paypal|cheque|bank_\w+)$/i;
const WHOSE = /^(user|customer|comment|payment|billing|shipping)_/i;
/** An order's lines and totals name goods, and a description names a group or a status. */
const GOODS_TABLE = /_(products?|items?|totals?|store|description|(?<!customer_)lookup)$/i;
/** Such as `address_type` or `email_sent`. */
const ABOUT_PERSONAL = /_(type|format|required|sent)$/i;

/** What a column's name says of it, before the owner has chosen. */
export function suggestedFor(table: string, column: string): 'secret' | 'setting' | 'personal' | undefined {
  const isSessionSecret = SESSION_TABLE.test(table) && SESSION_SECRET.test(column);
  if (isSecretColumn(table, column) || SECRET.test(`${table}.${column}`) || isSessionSecret) return 'secret';
  if (SETTINGS_TABLE.test(table) && SETTING_VALUE.test(column)) return 'setting';
  return isPersonal(table, column) ? 'personal' : undefined;
}

function isPersonal(table: string, column: string): boolean {
  if (ABOUT_PERSONAL.test(column)) return false;
  if (GOODS_TABLE.test(table)) return isPersonalColumn('', column);
  // WooCommerce keeps the buyer's note on an order there.
  if (isPersonalColumn(table, column) || column === 'post_excerpt') return true;
  if (column === 'message' && ALSO_ABOUT_PEOPLE.test(table)) return true;
  const stem = column.replace(WHOSE, '');
  return (isPersonTable(table) || ALSO_ABOUT_PEOPLE.test(table)) && (FREE_TEXT.test(stem) || IDENTIFYING.test(stem));
}
