import { Refusal } from '../../shared/refusal.ts';
import type { Client, Origin } from './client.ts';

export type ServerTarget = { url: string; key: string };

export async function connectToServer(_target: ServerTarget, _origin: Origin): Promise<Client> {
  throw new Refusal('no_connection', 'This build cannot connect to a server yet.');
}
