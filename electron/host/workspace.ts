import { noop } from 'es-toolkit';
import pLimit from 'p-limit';
import type { HostState, OpeningProgress, Preferences, Target } from '../../shared/api/host.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import { Refusal, type RefusalData, untranslated } from '../../shared/util/refusal.ts';
import { logError } from '../base/log.ts';
import { version } from '../base/paths.ts';
import { toRefusal } from '../core/database/toRefusal.ts';
import { adoptOldEntries, entriesFolder } from './entries.ts';
import { type Opened, openTarget } from './openTarget.ts';
import type { Secrets } from './platform.ts';
import { changeProfile, placeOf, type Recent, readProfile } from './profile.ts';
import { type ReachOptions, sshTargetOf } from './reach.ts';
import { needsSecret, targetOf, toRecent } from './recents.ts';
import { Resumption } from './resumption.ts';
import { say } from './wordings.ts';

const MAX_RECENTS = 8;

/** The store that the window has open, and those that it had. */
export class Workspace {
  #opened: Opened | null = null;
  #problem: RefusalData | null = null;
  #resumption: Resumption | undefined;
  /** Cancelled openings, each until it has failed or been closed again. */
  #abandoned: Promise<unknown> = Promise.resolve();
  readonly #inTurn = pLimit(1);
  readonly #profileFile: string;
  readonly #secrets: Secrets | undefined;
  readonly #openApp: ReachOptions['openApp'];

  constructor(profileFile: string, secrets?: Secrets, openApp?: ReachOptions['openApp']) {
    this.#openApp = openApp;
    this.#profileFile = profileFile;
    this.#secrets = secrets;
  }

  /** The open store, provided that it is the one which the caller believes to be open. */
  opened(id: string): Opened {
    if (this.#opened?.id === id) return this.#opened;
    throw new Refusal('signed_out', say.closedElsewhere);
  }

  state(options: SendOptions = {}): Promise<HostState> {
    this.#resumption?.join(options);
    return this.#inTurn(async () => {
      const { preferences, recents } = await readProfile(this.#profileFile);
      const opened = this.#opened;
      return {
        version,
        preferences,
        opened: opened && {
          id: opened.id,
          place: placeOf(opened.client.place, opened.target),
          entriesFolder: entriesFolder(opened),
          workFolder: opened.client.workFolder,
          kind: opened.target.kind,
        },
        problem: this.#problem,
        recents: recents.map((recent) => {
          const { place, name, target } = recent;
          return { place, name, target, needsSecret: needsSecret(recent, this.#secrets) };
        }),
        canKeepSecrets: this.#secrets !== undefined,
      };
    });
  }

  open(target: Target, keepSecret: boolean, options?: ReachOptions): Promise<void> {
    return this.#inTurn(() => this.#switchTo(target, keepSecret, options));
  }

  openRecent(place: string, options: SendOptions = {}): Promise<void> {
    return this.#inTurn(async () => {
      const recent = (await readProfile(this.#profileFile)).recents.find((each) => each.place === place);
      if (!recent) throw new Refusal('not_found', say.notRecent(place));
      await this.#reopen(recent, options);
    });
  }

  /** Opens what was open when Toolroom last quit. A failure is kept for the first screen to show. */
  resume(): Promise<void> {
    const resumption = new Resumption();
    const { signal } = resumption.stop;
    this.#resumption = resumption;
    return this.#inTurn(async () => {
      try {
        const { recents, lastOpen } = await readProfile(this.#profileFile);
        const recent = recents.find(({ place }) => place === lastOpen);
        if (!recent || needsSecret(recent, this.#secrets)) return;
        await this.#reopen(recent, { signal, onProgress: (progress) => resumption.report(progress) }, true);
      } catch (error) {
        if (!signal.aborted) this.#problem = toRefusal(error).toJSON();
      } finally {
        this.#resumption = undefined;
      }
    });
  }

  forget(place: string): Promise<void> {
    return this.#inTurn(() => {
      this.#problem = null;
      return changeProfile(this.#profileFile, ({ recents }) => ({
        recents: recents.filter((recent) => recent.place !== place),
      }));
    });
  }

  async preferences(): Promise<Preferences> {
    return (await readProfile(this.#profileFile)).preferences;
  }

  savePreferences(preferences: Preferences): Promise<void> {
    return this.#inTurn(() => changeProfile(this.#profileFile, () => ({ preferences })));
  }

  /** The person leaves the store, so the next start shows the first screen. */
  closeStore(opened: Opened): Promise<void> {
    return this.#inTurn(() => this.#leave(opened));
  }

  /** The store is closed first, so a failure is kept for the first screen, which waits its turn to show it. */
  async uninstall(opened: Opened): Promise<void> {
    const { target } = opened;
    if (target.kind !== 'ssh') throw new Refusal('invalid', untranslated('This store is not open over SSH.'));
    const { removeFromHost } = await import('../ssh/connect.ts');
    await this.#inTurn(async () => {
      await this.#leave(opened);
      await removeFromHost(sshTargetOf(target)).catch((error: unknown) => {
        this.#problem = toRefusal(error).toJSON();
      });
    });
  }

  async quit(): Promise<void> {
    this.#resumption?.stop.abort();
    await this.#inTurn(() => this.#replace(null));
    await this.#abandoned;
  }

  async #leave({ id }: Opened): Promise<void> {
    if (this.#opened?.id !== id) return;
    await this.#replace(null);
    await changeProfile(this.#profileFile, () => ({ lastOpen: null }));
  }

  async #reopen(recent: Recent, { signal, onProgress }: SendOptions, isUnattended = false): Promise<void> {
    const report = (progress: OpeningProgress): void => onProgress?.(Object.assign({ name: recent.name }, progress));
    report({ done: 0, total: 0 });
    await this.#switchTo(await targetOf(recent, this.#secrets), true, { signal, onProgress: report, isUnattended });
  }

  /** A silent database or server cannot be interrupted, so a cancel leaves that opening to end by itself. */
  #unlessCancelled(opening: Promise<Opened>, signal: AbortSignal | undefined): Promise<Opened> {
    return new Promise((resolve, reject) => {
      const stopListening = onAbort(signal, () => {
        this.#abandoned = Promise.all([
          this.#abandoned,
          opening.then(({ client }) => client.close(), noop).catch(logError),
        ]);
        reject(signal?.reason);
      });
      opening.finally(stopListening).then(resolve, reject);
    });
  }

  async #replace(next: Opened | null): Promise<void> {
    const previous = this.#opened;
    this.#opened = next;
    this.#problem = null;
    await previous?.client.close().catch(logError);
  }

  /** The store that is open stays open if the next one fails. */
  async #switchTo(target: Target, keepSecret: boolean, options?: ReachOptions): Promise<void> {
    // Loaded only now, so that the window can be on its way meanwhile.
    const opening = openTarget(target, { ...options, openApp: this.#openApp });
    const opened = await this.#unlessCancelled(opening, options?.signal);
    await this.#replace(opened);
    // The store is usable even where it cannot be remembered.
    await this.#remember(opened, keepSecret).catch(logError);
  }

  async #remember(opened: Opened, keepSecret: boolean): Promise<void> {
    const recent = await toRecent(opened, keepSecret ? this.#secrets : undefined);
    // Old drafts name no database, so they go to the one that the folder was opened on when they were made.
    const { recents: known } = await readProfile(this.#profileFile);
    const earliest = known.findLast(({ target }) => target.kind === 'folder' && target.folder === opened.client.place);
    if (!earliest || earliest.place === recent.place) await adoptOldEntries(opened);
    await changeProfile(this.#profileFile, ({ recents }) => ({
      recents: [recent, ...recents.filter(({ place }) => place !== recent.place)].slice(0, MAX_RECENTS),
      lastOpen: recent.place,
    }));
  }
}
