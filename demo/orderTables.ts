import { columnTypes, treeColumns } from '../electron/core/schema/coreTables.ts';

const { id, reference, count, flag, text, moment, chars } = columnTypes;

const serial = 'BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY';
const money = 'DECIMAL(10,2) NOT NULL DEFAULT 0';
const rate = 'DECIMAL(10,4) NOT NULL DEFAULT 0';
const named = `id ${id}, skey ${chars(32)}, name ${chars(255)}, kind_key ${chars(100)}`;
const holder = `user_id ${reference}, group_id ${reference}`;
const snapshot = `id ${serial}, version_id ${reference}, KEY (version_id)`;

/** Orders and their set-up, with only the columns in use. Each save of an order adds a version with rows of its own. */
export const orderTables: Readonly<Record<string, string>> = {
  field: `${named}, ${treeColumns}, spec_key ${chars(100)}`,
  order_option: `${named}, pos ${count}`,
  order_option_value: `${named}, option_id ${reference}, modify_sum ${rate}, sum_curr_id ${reference}, oper_num ${flag},
    source_num ${flag}, use_default ${flag}, after_create ${flag}, pos ${count}`,
  order_option_block: `id ${id}, value1_id ${reference}, value2_id ${reference}, message ${text}`,
  order_option_limit: `id ${id}, option_id ${reference}, was_value_id ${reference}, set_value_id ${reference}, message ${text}`,
  order_option_limit_right: `id ${id}, limit_id ${reference}, ${holder}`,
  order_option_right: `id ${id}, option_id ${reference}, ${holder}`,
  order_right: `id ${id}, value_id ${reference}, ${holder}`,
  client: `id ${id}, reg_date ${moment}, last_date ${moment}`,
  client_field: `id ${id}, client_id ${reference}, field_id ${reference}, value_txt ${text}, KEY (client_id)`,
  orders: `id ${id}, code ${chars(100)}, version_id ${reference}, date_time ${moment}, KEY (code)`,
  orders_version: `id ${id}, order_id ${reference}, user_id ${reference}, client_id ${reference}, date_time ${moment},
    total_sum ${money}, KEY (order_id)`,
  orders_client_field: `${snapshot}, field_id ${reference}, field_skey ${chars(32)}, field_name ${chars(255)},
    field_absindex ${count}, value_txt ${text}`,
  orders_store: `${snapshot}, store_id ${reference}, store_code_shop ${chars(100)}, store_name ${text},
    store_price ${money}, out_price ${money}, amount INT NOT NULL DEFAULT 0, pos ${count}`,
  orders_option: `${snapshot}, option_id ${reference}, option_skey ${chars(32)}, option_name ${chars(255)},
    option_pos ${count}, value_id ${reference}, value_skey ${chars(32)}, value_name ${chars(255)},
    value_modify_sum ${rate}, value_oper_num ${flag}, value_source_num ${flag}`,
};
