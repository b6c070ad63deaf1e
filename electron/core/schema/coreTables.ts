/** Column types as the store's own tables spell them. */
export const columnTypes = {
  id: 'INT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY',
  reference: 'INT UNSIGNED DEFAULT NULL',
  count: 'INT UNSIGNED NOT NULL DEFAULT 0',
  flag: 'TINYINT UNSIGNED NOT NULL DEFAULT 0',
  text: "MEDIUMTEXT NOT NULL DEFAULT ('')",
  moment: "DATETIME NOT NULL DEFAULT '2000-01-01 00:00:00'",
  chars: (length: number, fallback = ''): string => `CHAR(${length}) NOT NULL DEFAULT '${fallback}'`,
};

const { id, reference, count, flag, text, moment, chars } = columnTypes;

export const treeColumns = `tindex ${count}, tlevel ${count}, absindex ${count}, folder ${flag}`;

const holder = `user_id ${reference}, group_id ${reference}, KEY (user_id), KEY (group_id)`;
const loadLimit = 'DECIMAL(10,2) NOT NULL DEFAULT 0';

/** The tables that every store needs, in the 6.5.0.402 layout: bare name to column list. */
export const coreTables: Readonly<Record<string, string>> = {
  generator: `table_name ${chars(50)} PRIMARY KEY, gen_value ${count}`,
  generator_u: `table_name ${chars(50)}, user_id ${count}, gen_value ${count}, PRIMARY KEY (table_name, user_id)`,
  agent_tool: `id ${id}, name ${chars(255)}, descr ${text}, ${treeColumns}, unit ${chars(100)},
    KEY (unit), KEY (tindex), KEY (absindex)`,
  agent_tool_command: `id ${id}, tool_id ${reference}, name ${chars(100)}, descr ${text}, pos ${count}, KEY (tool_id)`,
  agent_tool_param: `id ${id}, command_id ${reference}, name ${chars(100)}, descr ${text}, value_type ${chars(20, 'str')},
    value_req ${flag}, value_def ${chars(255)}, pos ${count}, KEY (command_id)`,
  agent_tool_right: `id ${id}, command_id ${reference}, ${holder}, KEY (command_id)`,
  user: `id ${id}, group_id ${reference}, login ${chars(100)}, pass_code ${chars(32)}, name ${chars(255)},
    phone ${chars(255)}, email ${chars(255)}, params ${text}, add_group_id ${reference}, is_blocked ${flag},
    KEY (group_id), KEY (add_group_id)`,
  user_group: `id ${id}, skey ${chars(32)}, name ${chars(100)}, phone ${chars(255)}, email ${chars(255)}, pos ${count}`,
  oper: `id ${id}, name ${chars(100)}, ${treeColumns}, command ${chars(100)}, allow_from ${moment}, allow_to ${moment},
    load_max_1 ${loadLimit}, load_max_5 ${loadLimit}, load_max_15 ${loadLimit}, KEY (command)`,
  oper_right: `id ${id}, oper_id ${reference}, ${holder}, KEY (oper_id)`,
  oper_table: `id ${id}, oper_id ${reference}, server_table ${chars(100)}, local_table ${chars(100)},
    fields_list ${chars(255)}, pos ${count}, KEY (oper_id)`,
  oper_block: `table_name ${chars(100)}, oper_id ${reference}, user_id ${reference}, from_time ${moment},
    successful ${flag}, UNIQUE KEY (user_id, table_name)`,
  user_file_version: `id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY, user_id ${reference}, path ${chars(255)},
    content ${text}, version ${moment}, KEY (user_id), KEY (path(250))`,
};

const kind = `kind_key ${chars(100, 'kDefault')}`;

/** The agents' memory and repository, in the 6.5.1 layout. */
export const agentTables: Readonly<Record<string, string>> = {
  agent_repo: `id ${id}, skey ${chars(32)}, name ${chars(255)}, descr ${text}, ${kind}, ${treeColumns}`,
  agent_repo_right: `id ${id}, repo_id ${reference}, ${holder}, topic_list ${flag}, topic_create ${flag},
    topic_update ${flag}, topic_remove ${flag}, store_read ${flag}, store_write ${flag}, KEY (repo_id)`,
  agent_repo_topic: `id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY, repo_id ${reference}, name ${chars(255)},
    descr ${text}, params ${chars(255)}, KEY (repo_id)`,
  agent_repo_store: `id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY, topic_id ${reference}, user_id ${reference},
    author ${chars(100)}, comment ${chars(255)}, body ${text}, appendix ${text}, date_time ${moment},
    KEY (topic_id), KEY (user_id)`,
  // Last, since it is the sign that the others are there.
  agent_memory: `id ${id}, ${holder}, for_skip ${chars(255)}, category ${chars(100)}, name ${chars(100)},
    info ${chars(255)}, ${kind}, body ${text}, edit_time ${moment}, pos ${count}`,
};
