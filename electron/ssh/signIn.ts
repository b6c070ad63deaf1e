import { promisify } from 'node:util';
import { sortBy } from 'es-toolkit';
import ssh2, { type AnyAuthMethod, type AuthenticationType, type Client, type ServerHostKeyAlgorithm } from 'ssh2';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';
import { type Destination, destinationOf } from './destination.ts';
import { keysToOffer } from './keys.ts';
import { addKnownKey, fingerprintOf, type KnownKey, knownKeys } from './knownHosts.ts';
import { say } from './wordings.ts';

const SILENCE_MS = 15_000;
const SIGN_IN_MS = 30_000;
const TYPING_MS = 120_000;
const MAX_JUMPS = 4;

/** Each algorithm with the type of its key in `known_hosts`. */
const HOST_KEY_TYPES: [ServerHostKeyAlgorithm, string][] = [
  ['ssh-ed25519', 'ssh-ed25519'],
  ['ecdsa-sha2-nistp256', 'ecdsa-sha2-nistp256'],
  ['ecdsa-sha2-nistp384', 'ecdsa-sha2-nistp384'],
  ['ecdsa-sha2-nistp521', 'ecdsa-sha2-nistp521'],
  ['rsa-sha2-512', 'ssh-rsa'],
  ['rsa-sha2-256', 'ssh-rsa'],
];

/** With no password and no key file, the agent and the usual key files are tried. */
export type Credentials = {
  password?: string;
  keyFile?: string;
  passphrase?: string;
  /** A new host with this fingerprint is trusted. */
  fingerprint?: string;
  /** A person at a terminal, who is asked for what is missing. */
  ask?: { trust(question: string): Promise<boolean>; secret(question: string): Promise<string> };
};

/** The host has counted a failure against this computer. */
export class RefusedSignIn extends Refusal {}

async function checkHostKey(to: Destination, known: KnownKey[], key: Buffer, given: Credentials): Promise<void> {
  const fingerprint = fingerprintOf(key);
  const same = known.filter((entry) => entry.key.equals(key));
  const objection = same.length > 0 ? same.find((entry) => entry.isRevoked) : known.find((entry) => !entry.isRevoked);
  if (objection) throw new Refusal('signed_out', say.changedKey(to.knownAs, fingerprint, objection.file));
  if (same.length > 0) return;
  const wording = say.newHost(to.knownAs, fingerprint);
  if (given.fingerprint !== fingerprint && !(await given.ask?.trust(`${wording.en}\n${fingerprint}`))) {
    throw new Refusal('signed_out', wording, fingerprint);
  }
  await addKnownKey(to, key);
}

/** Each is tried once. They are made one by one, so that nobody is asked for a password that is not needed. */
async function* authMethods(
  to: Destination,
  given: Credentials,
  isOffered: (type: AuthenticationType) => boolean,
): AsyncGenerator<AnyAuthMethod> {
  const { user: username, host } = to;
  if (given.keyFile || given.password === undefined)
    yield* keysToOffer(to, { ...given, askPassphrase: given.ask?.secret });
  if (given.password === undefined && !given.ask) return;
  // The answer to this says how the host takes passwords.
  yield { type: 'none', username };
  if (!isOffered('password') && !isOffered('keyboard-interactive'))
    throw new RefusedSignIn('signed_out', say.keysOnly(host));
  // Kept for reconnecting.
  given.password ??= await given.ask?.secret(`Password of ${username}@${host}:`);
  const { password = '' } = given;
  yield isOffered('password')
    ? { type: 'password', username, password }
    : {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _instructions, _language, prompts, answer) => answer(prompts.map(() => password)),
      };
}

async function throughJump(to: Destination, given: Credentials, signal: AbortSignal | undefined, depth: number) {
  if (!to.jump) return undefined;
  if (depth >= MAX_JUMPS || to.jump.includes(',')) throw new Refusal('no_connection', say.proxyCommand(to.host));
  // The store's password is not for the host on the way.
  const jump = await signIn(await destinationOf(to.jump), { ...given, password: undefined }, signal, depth + 1);
  const forward = promisify(jump.forwardOut.bind(jump)) as (...ends: unknown[]) => Promise<ssh2.ClientChannel>;
  const channel = await forward('127.0.0.1', 0, to.host, to.port).catch((error: unknown) => {
    jump.end();
    throw new Refusal('no_connection', say.noRoute(`${to.host}:${to.port}`, messageOf(error)));
  });
  return channel.once('close', () => jump.end());
}

/** One attempt, never repeated here: a stock host bans an address after five failures. */
export async function signIn(to: Destination, given: Credentials, signal?: AbortSignal, depth = 0): Promise<Client> {
  const known = await knownKeys(to);
  const sock = await throughJump(to, given, signal, depth);
  const client = new ssh2.Client();
  let offered: AuthenticationType[] | undefined;
  const methods = authMethods(to, given, (type) => Boolean(offered?.includes(type)));
  const refused = (): Refusal => {
    const wording = given.password === undefined ? say.noKeyFits : say.wrongPassword;
    return new RefusedSignIn('signed_out', wording(`${to.user}@${to.host}`));
  };
  let silence: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      const fail = (cause: string): void =>
        reject(new Refusal('no_connection', say.noRoute(`${to.host}:${to.port}`, cause)));
      silence = setTimeout(() => {
        reject(new Refusal('no_connection', say.silent(`${to.host}:${to.port}`, SILENCE_MS / 1000)));
      }, SILENCE_MS);
      onAbort(signal, () => reject(signal?.reason));
      client
        .on('ready', () => resolve(undefined))
        .on('error', (error: Error & { level?: string; code?: unknown }) => {
          // An agent that does not answer only moves on to the next way.
          if (error.level === 'agent') return;
          // A number is the host's own reason for hanging up, as it does after too many tries.
          if (offered && typeof error.code === 'number') reject(refused());
          else fail(error.message);
        })
        .on('close', () => fail('the host closed the connection'))
        .connect({
          host: to.host,
          port: to.port,
          username: to.user,
          sock,
          readyTimeout: given.ask ? TYPING_MS : SIGN_IN_MS,
          keepaliveInterval: 8000,
          // A host has several keys, and the one that is known must be the one that it shows.
          algorithms: {
            serverHostKey: sortBy(HOST_KEY_TYPES, [([, type]) => !known.some((key) => key.type === type)]).map(
              ([name]) => name,
            ),
          },
          hostVerifier(key: Buffer, verify: (isTrusted: boolean) => void): void {
            clearTimeout(silence);
            checkHostKey(to, known, key, given).then(() => {
              // The host shows its key again whenever the session's keys are renewed.
              known.push({ type: '', key, isRevoked: false, file: to.knownHostsFiles[0] ?? '' });
              verify(true);
            }, reject);
          },
          authHandler(left, _isPartial, next): void {
            offered = left ?? offered ?? [];
            methods.next().then(({ value }) => (value ? next(value) : reject(refused())), reject);
          },
        });
    });
    return client.setNoDelay(true);
  } catch (error) {
    client.destroy();
    throw error;
  } finally {
    clearTimeout(silence);
  }
}
