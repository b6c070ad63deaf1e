import { app, protocol, session } from 'electron';
import { shippedPath } from '../base/paths.ts';
import { windowFile } from '../http/windowFiles.ts';

const SCHEME = 'app';
const HOST = 'toolroom';
/** The code editor draws its own menu, whose Paste reads the clipboard. */
const PERMISSIONS = ['clipboard-sanitized-write', 'clipboard-read', 'notifications'];

export const PAGE_URL = `${SCHEME}://${HOST}/`;

/** Node gives every `app:` address the origin "null", so the parts are compared. */
export function isOwnPage(address: string | undefined): boolean {
  const url = URL.parse(address ?? '');
  return url?.protocol === `${SCHEME}:` && url.host === HOST;
}

/** Must run before the app is ready. */
export function confinePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  app.enableSandbox();
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    // The page reloads itself to change stores, and goes nowhere else.
    contents.on('will-navigate', (event) => {
      if (event.url !== PAGE_URL) event.preventDefault();
    });
  });
}

export function servePage(): void {
  protocol.handle(SCHEME, ({ url }) =>
    isOwnPage(url)
      ? windowFile(shippedPath('dist/window'), new URL(url).pathname, 'desktop')
      : new Response(null, { status: 404 }),
  );
  const isAllowed = (permission: string, asker: string | undefined): boolean =>
    PERMISSIONS.includes(permission) && isOwnPage(asker);
  session.defaultSession.setPermissionCheckHandler((_contents, permission, origin) => isAllowed(permission, origin));
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isAllowed(permission, requestingUrl)),
  );
}
