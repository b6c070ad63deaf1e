import { html, raw } from 'hono/html';
import type { Actor } from '../../../shared/access/rights.ts';
import type { Language } from '../../../shared/util/languages.ts';
import { isLoopbackName } from '../../../shared/util/loopback.ts';
import type { Wording } from '../../../shared/util/refusal.ts';
import type { GrantScope } from './metadata.ts';
import { say } from './wordings.ts';

type Markup = ReturnType<typeof html>;

// No form-action: browsers apply it to the redirect that follows, which leads to the client.
export const PAGE_HEADERS = {
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

const STYLE = `
  :root { color-scheme: light dark; --text: #1f2328; --dim: #59636e; --line: #c4cad1; --card: #fff; --page: #f3f4f6;
    --accent: #2459d6; --on-accent: #fff; --bad: #b3261e; }
  @media (prefers-color-scheme: dark) {
    :root { --text: #e6e8eb; --dim: #a3abb5; --line: #484f58; --card: #1e2126; --page: #15171a; --accent: #8ab0ff;
      --on-accent: #10141c; --bad: #ff9d94; }
  }
  * { box-sizing: border-box; }
  body { margin: 0; padding: 16px; min-height: 100vh; display: grid; place-items: center; background: var(--page);
    color: var(--text); font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
  main { width: min(100%, 420px); padding: 24px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
  h1 { margin: 2px 0 16px; font-size: 19px; line-height: 1.3; }
  p, dl, dd { margin: 0; }
  form, fieldset { display: grid; gap: 12px; margin: 0; padding: 0; border: 0; }
  fieldset { gap: 6px; }
  dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 16px; }
  dd { font-weight: 600; }
  legend { padding: 0 0 6px; }
  .dim, dt, legend { color: var(--dim); }
  .or { text-align: center; }
  [role=alert] { color: var(--bad); }
  label { display: grid; gap: 4px; }
  fieldset label { grid-template-columns: auto 1fr; gap: 8px; align-items: baseline; }
  input, button { font: inherit; color: inherit; accent-color: var(--accent); }
  input:not([type=radio]), button { padding: 7px 12px; border: 1px solid var(--line); border-radius: 6px; background: none; }
  footer { display: flex; gap: 8px; justify-content: end; margin-top: 4px; }
  button { cursor: pointer; }
  .main { background: var(--accent); border-color: var(--accent); color: var(--on-accent); font-weight: 600; }`;

function page(language: Language, title: Wording, body: Markup): Markup {
  return html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title[language]} · Toolroom</title>
        <style>${raw(STYLE)}</style>
      </head>
      <body><main><p class="dim">Toolroom</p><h1>${title[language]}</h1>${body}</main></body>
    </html>`;
}

export function errorPage(language: Language, problem: Wording): Markup {
  return page(language, say.failedTitle, html`<p role="alert">${problem[language]}</p>`);
}

export function answeredPage(language: Language, isAllowed: boolean): Markup {
  return page(language, isAllowed ? say.allowedTitle : say.deniedTitle, html`<p>${say.answered[language]}</p>`);
}

export type SignInForm = { client: string; hasPasswords: boolean; login?: string; problem?: Wording };

export function signInPage(language: Language, { client, hasPasswords, login, problem }: SignInForm): Markup {
  const byPassword = html`
    <label>${say.login[language]}<input name="login" value="${login}" autocomplete="username" autofocus></label>
    <label>${say.password[language]}<input name="password" type="password" autocomplete="current-password"></label>
    <p class="dim or">${say.or[language]}</p>`;
  const form = html`<form method="post">
    ${problem && html`<p role="alert">${problem[language]}</p>`}
    ${hasPasswords && byPassword}
    <label>${say.key[language]}<input name="key" type="password" autocomplete="off"></label>
    <footer><button class="main">${say.signIn[language]}</button></footer>
  </form>`;
  return page(language, say.signInTitle(client), form);
}

export type ConsentForm = {
  client: string;
  redirectUri: string;
  store: string;
  actor: Actor;
  scopes: readonly GrantScope[];
  ticket: string;
};

/** The name is the client's own word. The address that its code goes to is the one fact about it. */
function destinationOf(language: Language, redirectUri: string): string {
  const { protocol, hostname, host } = new URL(redirectUri);
  if (protocol === 'https:' && !isLoopbackName(hostname)) return host;
  return `${say.thisComputer[language]} (${protocol}//${host})`;
}

export function consentPage(
  language: Language,
  { client, redirectUri, store, actor, scopes, ticket }: ConsentForm,
): Markup {
  const choices = scopes.map(
    (scope, at) => html`
      <label><input type="radio" name="scope" value="${scope}" ${at === 0 && 'checked'}>
        <span>${say[scope][language]}</span></label>`,
  );
  // Enter presses a form's first button.
  const form = html`<form method="post">
    <input type="hidden" name="ticket" value="${ticket}">
    <dl>
      <dt>${say.store[language]}</dt><dd>${store}</dd>
      <dt>${say.employee[language]}</dt><dd>${actor.name ? `${actor.name} (${actor.login})` : actor.login}</dd>
      <dt>${say.goesTo[language]}</dt><dd>${destinationOf(language, redirectUri)}</dd>
    </dl>
    <fieldset><legend>${say.scope[language]}</legend>${choices}</fieldset>
    <p class="dim">${say.caution[language]}</p>
    <footer>
      <button name="decision" value="allow" class="main">${say.allow[language]}</button>
      <button name="decision" value="deny">${say.deny[language]}</button>
    </footer>
  </form>`;
  return page(language, say.consentTitle(client), form);
}
