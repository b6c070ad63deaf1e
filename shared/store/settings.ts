import { z } from 'zod';

/** What the person who runs Toolroom chooses for one store. It stays on their computer, out of any module's reach. */
export const storeSettings = z.object({
  /** A shell command run after a call that changed tables. Null: not yet asked; empty: none wanted. */
  afterWrite: z.string().max(4000).nullable().default(null),
  /** The person states that the folder is the live one, although the database host is overridden. */
  liveFolder: z.boolean().default(false),
  timeLimitSeconds: z.number().positive().max(3600).default(30),
  memoryLimitMb: z.int().min(16).max(1536).default(512),
});

export type StoreSettings = z.infer<typeof storeSettings>;

/** Replaces parts of the connection that `config.json` names. */
export const connectionOverrides = z.strictObject({
  host: z.string().optional(),
  port: z.int().min(1).max(65535).optional(),
  socket: z.string().optional(),
  user: z.string().optional(),
  password: z.string().optional(),
  database: z.string().optional(),
  tls: z.boolean().optional(),
  /** PEM text of the authority that signed the database's certificate. */
  tlsAuthority: z.string().optional(),
});

export type ConnectionOverrides = z.infer<typeof connectionOverrides>;
