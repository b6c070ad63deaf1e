import { Database, type DatabaseAddress } from '../core/database/database.ts';
import { identifier, raw, sql } from '../core/database/sql.ts';
import { newDatabaseAddress } from './testStore.ts';

const NUMBERED = 'INT NOT NULL AUTO_INCREMENT PRIMARY KEY';
const NO_MOMENT = "DATETIME NOT NULL DEFAULT '0000-00-00 00:00:00'";

/** A few tables shaped like OpenCart's and WooCommerce's, with sample rows. Each value to be hidden holds `PLANTED`. */
const TABLES: Record<string, [columns: string, rows: string]> = {
  oc_user: [
    `user_id ${NUMBERED}, username VARCHAR(20), password CHAR(40), code CHAR(40)`,
    "(1, 'PLANTED', 'PLANTED', 'PLANTED')",
  ],
  oc_product: [
    `product_id ${NUMBERED}, model VARCHAR(64) NOT NULL, price DECIMAL(15,4) NOT NULL DEFAULT 0, status TINYINT(1) NOT NULL DEFAULT 0,
      date_available DATE NOT NULL DEFAULT '0000-00-00'`,
    "(1, 'WOK', 30, 1, '0000-00-00'), (2, 'MUG', 5, 1, '2026-01-01'), (3, 'PAN', 20, 0, '0000-00-00')",
  ],
  oc_product_description: [
    'product_id INT, language_id INT, name VARCHAR(255), PRIMARY KEY (product_id, language_id)',
    "(1, 1, 'Sample wok'), (2, 1, 'Sample mug')",
  ],
  oc_order: [
    `order_id ${NUMBERED}, store_name VARCHAR(64), firstname VARCHAR(32), email VARCHAR(96), payment_company VARCHAR(60),
      shipping_city VARCHAR(128), shipping_address_1 VARCHAR(128), comment TEXT, user_agent VARCHAR(255), order_status_id INT`,
    "(1, 'Sample shop', 'PLANTED', 'PLANTED', 'PLANTED', 'PLANTED', 'PLANTED', 'PLANTED', 'PLANTED', 5)",
  ],
  oc_order_product: [
    `order_product_id ${NUMBERED}, order_id INT, product_id INT, name VARCHAR(255), quantity INT`,
    "(1, 1, 1, 'Sample wok', 1), (2, 1, 2, 'Sample mug', 6)",
  ],
  oc_customer_group_description: ['customer_group_id INT PRIMARY KEY, name VARCHAR(32)', "(1, 'Wholesale')"],
  oc_customer_affiliate: [
    'customer_id INT PRIMARY KEY, paypal VARCHAR(64), bank_account_number VARCHAR(64)',
    "(1, 'PLANTED', 'PLANTED')",
  ],
  oc_cart: [`cart_id ${NUMBERED}, session_id VARCHAR(32), quantity INT`, "(1, 'PLANTED', 2)"],
  oc_review: [`review_id ${NUMBERED}, author VARCHAR(64), rating INT`, "(1, 'PLANTED', 5)"],
  oc_return: [`return_id ${NUMBERED}, product VARCHAR(255), comment TEXT`, "(1, 'Sample wok', 'PLANTED')"],
  oc_setting: [`setting_id ${NUMBERED}, \`key\` VARCHAR(128), value TEXT`, "(1, 'config_mail_smtp', 'PLANTED')"],
  oc_module: [`module_id ${NUMBERED}, name VARCHAR(64), setting TEXT`, "(1, 'Banner', 'PLANTED')"],
  wp_users: [
    'ID BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, user_login VARCHAR(60), user_pass VARCHAR(255), user_nicename VARCHAR(50), user_activation_key VARCHAR(255), display_name VARCHAR(250), KEY (user_login)',
    "(1, 'PLANTED', 'PLANTED', 'PLANTED', 'PLANTED', 'PLANTED')",
  ],
  wp_posts: [
    `ID BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, post_title TEXT NOT NULL, post_excerpt TEXT, post_password VARCHAR(255) NOT NULL DEFAULT '',
      post_type VARCHAR(20), post_date_gmt ${NO_MOMENT}`,
    "(7, 'Sample cap', '', 'PLANTED', 'product', 0), (8, 'Sample belt', '', '', 'product', 0), (9, 'Order', 'PLANTED', '', 'shop_order', 0)",
  ],
  wp_postmeta: [
    `meta_id ${NUMBERED}, post_id BIGINT, meta_key VARCHAR(255), meta_value LONGTEXT`,
    "(1, 9, '_billing_phone', 'PLANTED')",
  ],
  wp_comments: [
    `comment_ID ${NUMBERED}, comment_author TINYTEXT, comment_author_IP VARCHAR(100), comment_content TEXT, comment_type VARCHAR(20)`,
    "(1, 'PLANTED', 'PLANTED', 'PLANTED', 'order_note')",
  ],
  wp_wc_orders: [
    'id BIGINT PRIMARY KEY, status VARCHAR(20), billing_email VARCHAR(320), customer_note TEXT',
    "(9, 'wc-completed', 'PLANTED', 'PLANTED')",
  ],
  wp_wc_order_addresses: [
    `id ${NUMBERED}, order_id BIGINT, address_type VARCHAR(20), city TEXT, country TEXT`,
    "(1, 9, 'billing', 'PLANTED', 'UA')",
  ],
  wp_wc_order_operational_data: [
    `id ${NUMBERED}, order_key VARCHAR(100), new_order_email_sent TINYINT(1)`,
    "(1, 'PLANTED', 1)",
  ],
  wp_wc_customer_lookup: [
    `customer_id ${NUMBERED}, username VARCHAR(60), city VARCHAR(100)`,
    "(1, 'PLANTED', 'PLANTED')",
  ],
  wp_wc_order_product_lookup: [
    'order_item_id BIGINT PRIMARY KEY, order_id BIGINT, product_id BIGINT, product_qty INT',
    '(1, 9, 7, 1), (2, 9, 8, 4)',
  ],
  wp_woocommerce_payment_tokenmeta: [
    `meta_id ${NUMBERED}, meta_key VARCHAR(255), meta_value LONGTEXT`,
    "(1, 'last4', 'PLANTED')",
  ],
  'size-chart': ['code VARCHAR(8) PRIMARY KEY, chest INT', "('0', 80), ('m', 96)"],
  // Another program's, under the prefix that Toolroom would take first.
  tr_user: ['id INT PRIMARY KEY, login VARCHAR(9), group_id INT, is_blocked INT', "(5, 'PLANTED', 1, 0)"],
};

export const OTHER_TABLES = Object.keys(TABLES);

/** A new database with those tables, and no sign of Toolroom. */
export async function createOtherShop(): Promise<DatabaseAddress & { database: string }> {
  const { database = '', ...address } = newDatabaseAddress();
  const server = new Database(address, '');
  const connection = await server.hold();
  await connection.run(sql`CREATE DATABASE ${identifier(database)} CHARACTER SET utf8mb4`);
  // As both shops do, which lets them keep dates of zero.
  await connection.run(sql`SET SESSION sql_mode = ''`);
  for (const [name, [columns, rows]] of Object.entries(TABLES)) {
    const table = sql`${identifier(database)}.${identifier(name)}`;
    await connection.run(
      sql`CREATE TABLE ${table} (${raw(columns)}) ENGINE = ${raw(name.startsWith('oc_') ? 'MyISAM' : 'InnoDB')}`,
    );
    await connection.run(sql`INSERT INTO ${table} VALUES ${raw(rows)}`);
  }
  connection.destroy();
  await server.close();
  return { ...address, database };
}
