import { promisify } from 'node:util';
import { difference } from 'es-toolkit';
import ssh2, { type AnyAuthMethod, type ParsedKey } from 'ssh2';
import { type Destination, expandHome } from './destination.ts';
import { keysNamedBy, LockedKey, readPrivateKey } from './keyFile.ts';

export type KeyChoice = { keyFile?: string; passphrase?: string; askPassphrase?(question: string): Promise<string> };

/** An agent that does not answer holds none. */
async function keysInAgent(path: string | undefined): Promise<ParsedKey[]> {
  if (!path) return [];
  const agent = ssh2.createAgent(path);
  return ((await promisify(agent.getIdentities.bind(agent))().catch(() => [])) ?? []) as ParsedKey[];
}

function throughAgent({ user, agent: path = '' }: Destination, keys: ParsedKey[]): AnyAuthMethod {
  const agent = ssh2.createAgent(path);
  agent.getIdentities = (answer) => answer(null, keys);
  return { type: 'agent', username: user, agent };
}

async function namedKey(to: Destination, file: string, choice: KeyChoice): Promise<AnyAuthMethod> {
  const fromFile = async (passphrase?: string): Promise<AnyAuthMethod> => ({
    type: 'publickey',
    username: to.user,
    key: await readPrivateKey(file, passphrase),
  });
  return fromFile(choice.passphrase).catch(async (error: unknown) => {
    const held = await keysNamedBy(file, await keysInAgent(to.agent));
    if (held.length > 0) return throughAgent(to, held);
    if (!(error instanceof LockedKey && choice.askPassphrase)) throw error;
    return fromFile(await choice.askPassphrase(`Passphrase of ${file}:`));
  });
}

/**
 * The named key alone, or else the configured keys and then the agent's others. Each is offered once, since a host hangs up
 * after about six.
 */
export async function* keysToOffer(to: Destination, choice: KeyChoice): AsyncGenerator<AnyAuthMethod> {
  if (choice.keyFile) return yield await namedKey(to, expandHome(choice.keyFile), choice);
  let held = await keysInAgent(to.agent);
  for (const file of new Set(to.keyFiles)) {
    const key = await readPrivateKey(file).catch(() => undefined);
    const same = key
      ? held.filter((each) => each.getPublicSSH().equals(key.getPublicSSH()))
      : await keysNamedBy(file, held);
    held = difference(held, same);
    if (key) yield { type: 'publickey', username: to.user, key };
    else if (same.length > 0) yield throughAgent(to, same);
  }
  if (!to.identitiesOnly && held.length > 0) yield throughAgent(to, held);
}
