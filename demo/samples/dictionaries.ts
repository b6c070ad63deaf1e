import type { Queryable } from '../../electron/core/database/sql.ts';
import { addRows, addTree } from './addRows.ts';

type Dictionary = {
  name: string;
  code?: string;
  /** Values that the platform relies on by name, and those that the owner may rename or remove. */
  fixed?: Record<string, string>;
  free?: Record<string, string>;
  children?: Dictionary[];
};

const DICTIONARIES: Dictionary[] = [
  {
    name: 'Scheduler',
    children: [
      {
        name: 'Task kinds',
        code: 'TASK_KIND_KEY',
        fixed: { kDefault: 'Ordinary' },
        free: {
          kUrgent: 'Urgent',
          kWish: 'Wish',
          kPriority1: 'Priority 1',
          kPriority2: 'Priority 2',
          kPriority3: 'Priority 3',
        },
      },
      {
        name: 'Task states',
        code: 'TASK_STATE_KEY',
        fixed: {
          kNew: 'New',
          kAccept: 'Accepted',
          kHold: 'On hold',
          kDone: 'Done',
          kStop: 'Stopped',
          kTrans: 'Passed on',
          kExplain: 'Needs explaining',
          kComment: 'Comment',
          kClose: 'Closed',
        },
      },
    ],
  },
  {
    name: 'Products',
    children: [
      {
        name: 'Stock statuses',
        code: 'STORE_STATUS_KEY',
        fixed: { kExist: 'In stock', kAbsent: 'Out of stock' },
        free: { kOrder: 'Made to order' },
      },
      { name: 'Photo kinds', code: 'FILES_STORE', fixed: { kBase: 'Main photo' }, free: { kDetail: 'Close-up' } },
    ],
  },
];

export async function addDictionaries(db: Queryable): Promise<void> {
  const keys = await addTree(db, 'key', DICTIONARIES, ({ name, code = '' }) => ({ name, code, folder: code === '' }));
  const values = keys.flatMap(({ item: { code = '', fixed = {}, free = {} } }) =>
    Object.entries({ ...fixed, ...free }).map(([word, caption]) => ({
      key_code: code,
      key_name: word,
      value_txt: caption,
      sys_key: word in fixed,
    })),
  );
  await addRows(db, 'key_value', values, (value, id) => ({ ...value, pos: id }));
}
