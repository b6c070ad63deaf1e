import { z } from 'zod';
import { CATALOG_RIGHTS, type CatalogSection } from '../access/catalogRights.ts';
import { LOGIN, type ModuleNeeds, type People, type PeopleLogEntry, type Readiness } from '../access/people.ts';
import { type MethodTable, returns } from './method.ts';

const id = z.int().positive();
const holder = z.strictObject({ kind: z.enum(['user', 'group']), id });

const user = z.strictObject({
  login: z.string().trim().regex(LOGIN, 'A login takes Latin letters, digits and _ . @ - (100 at most)'),
  name: z.string().trim().max(255),
  groupId: id.nullable(),
  addedGroupId: id.nullable(),
});

const group = z.strictObject({ name: z.string().trim().min(1).max(100), skey: z.string().trim().max(32) });

export type UserValues = z.infer<typeof user>;
export type GroupValues = z.infer<typeof group>;

export const peopleApi = {
  'people.get': { right: 'viewPeople', input: z.strictObject({}), output: returns<People>() },
  /** What these modules' functions check and write, as far as their code tells. */
  'people.needs': {
    right: 'viewRegistry',
    input: z.strictObject({ units: z.array(z.string().max(200)).max(10_000) }),
    output: returns<ModuleNeeds[]>(),
  },
  /** Another employee's is for those who may see the people. */
  'people.readiness': {
    right: 'signedIn',
    input: z.strictObject({ login: z.string().max(100) }),
    output: returns<Readiness>(),
  },
  'people.log': { right: 'managePeople', input: z.strictObject({}), output: returns<PeopleLogEntry[]>() },
  'people.addUser': { right: 'managePeople', writes: true, input: user, output: returns<number>() },
  /** Only the named values are written, so that two people's edits of one employee both stay. */
  'people.updateUser': {
    right: 'managePeople',
    writes: true,
    input: z.strictObject({ id, changes: user.partial() }),
    output: returns<null>(),
  },
  'people.setBlocked': {
    right: 'managePeople',
    writes: true,
    input: z.strictObject({ userIds: z.array(id).min(1).max(10_000), blocked: z.boolean() }),
    output: returns<null>(),
  },
  /** Makes a random password and returns it, this once. */
  'people.newPassword': {
    right: 'managePeople',
    writes: true,
    input: z.strictObject({ userId: id }),
    output: returns<string>(),
  },
  'people.addGroup': { right: 'managePeople', writes: true, input: group, output: returns<number>() },
  'people.updateGroup': {
    right: 'managePeople',
    writes: true,
    input: z.strictObject({ id, changes: group.partial() }),
    output: returns<null>(),
  },
  'people.setOperations': {
    right: 'managePeople',
    writes: true,
    input: z.strictObject({
      holder,
      operations: z
        .array(z.string().regex(/^\w{1,100}$/))
        .min(1)
        .max(1000),
      granted: z.boolean(),
    }),
    output: returns<null>(),
  },
  /** The catalog's sections in tree order, with this holder's rights on each. */
  'people.catalog': { right: 'viewPeople', input: z.strictObject({ holder }), output: returns<CatalogSection[]>() },
  'people.setCatalogRight': {
    right: 'managePeople',
    writes: true,
    input: z.strictObject({
      holder,
      right: z.enum(CATALOG_RIGHTS),
      sectionIds: z.array(id).min(1).max(100_000),
      granted: z.boolean(),
    }),
    output: returns<null>(),
  },
} satisfies MethodTable;
