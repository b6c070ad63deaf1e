import { columnTypes, treeColumns } from '../electron/core/schema/coreTables.ts';

const { id, reference, count, flag, text, moment, chars } = columnTypes;

const serial = 'INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY';
const caption = "TEXT NOT NULL DEFAULT ('')";

/** The tables of the reference tools in the 6.5.0.402 layout. Those of the catalog have only the columns in use. */
export const demoTables: Readonly<Record<string, string>> = {
  key: `id ${id}, code ${chars(100)}, name ${chars(100)}, ${treeColumns}`,
  key_value: `id ${id}, key_code ${chars(100)}, key_name ${chars(100)}, value_txt ${caption}, sys_key ${flag},
    pos ${count}, KEY (key_code)`,
  currency: `id ${id}, skey ${chars(32)}, name ${chars(32)}, multiplex DECIMAL(10,4) NOT NULL DEFAULT 0,
    division ${flag}, provider_id ${reference}, pos ${count}, KEY (provider_id)`,
  user_task: `id ${serial}, user_id ${reference}, exec_id ${reference}, name ${chars(255)}, kind_key ${chars(100)},
    state_key ${chars(100)}, privy ${flag}, date_time ${moment}, KEY (user_id)`,
  user_task_note: `id ${serial}, task_id ${reference}, user_id ${reference}, kind_key ${chars(100)},
    state_key ${chars(100)}, content ${text}, date_time ${moment}, KEY (task_id), KEY (user_id)`,
  brand: `id ${id}, skey ${chars(32)}, name ${chars(255)}, pos ${count}`,
  topic: `id ${id}, skey ${chars(32)}, name ${chars(255)}, tindex ${count}, tlevel ${count}, absindex ${count},
    no_visible ${flag}, KEY (tindex), KEY (absindex)`,
  topic_right: `id ${id}, topic_id ${reference}, user_id ${reference}, group_id ${reference}, for_frame ${flag},
    for_price ${flag}, for_ctrl ${flag}, KEY (topic_id)`,
  store: `id ${id}, brand_id ${reference}, provider_id ${reference}, code_shop ${chars(100)}, code_prov ${chars(100)},
    code_made ${chars(100)}, name ${chars(255)}, intro ${caption}, pprice DECIMAL(10,2) NOT NULL DEFAULT 0,
    no_visible ${flag}, status_key ${chars(100)}, how INT NOT NULL DEFAULT 0, price DECIMAL(10,2) NOT NULL DEFAULT 0,
    price_curr_id ${reference}, create_time ${moment}, update_time ${moment}, KEY (code_shop), KEY (code_prov),
    KEY (code_made), KEY (brand_id)`,
  topic_store: `id ${id}, topic_id ${reference}, store_id ${reference}, pos ${count}, KEY (topic_id), KEY (store_id)`,
  files_store: `id BIGINT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY, elem_id BIGINT UNSIGNED DEFAULT NULL,
    kind_key ${chars(100)}, file_name ${chars(100)}, file_size ${count}, upload_time ${moment}, upload_ok ${flag},
    real_name ${chars(255)}, parent_id BIGINT UNSIGNED DEFAULT NULL, format_xml ${text}, pos ${count},
    KEY (elem_id, kind_key, pos)`,
};
