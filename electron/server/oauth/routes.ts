import OAuth2Server from '@node-oauth/oauth2-server';
import { type Context, Hono } from 'hono';
import { accepts } from 'hono/accepts';
import type { Actor } from '../../../shared/access/rights.ts';
import { firstLanguage, LANGUAGES, type Language } from '../../../shared/util/languages.ts';
import { Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import { toRefusal } from '../../core/database/toRefusal.ts';
import { requireListedAddress } from '../../core/keys/addressList.ts';
import { identify } from '../../core/keys/identify.ts';
import { checkPassword } from '../../core/keys/sessions.ts';
import { issueToken, readToken, setTokenDetail } from '../../core/keys/tokens.ts';
import { readActor } from '../../core/people/actor.ts';
import type { Store } from '../../core/store/store.ts';
import { readBody, socketAddress } from '../../http/readRequest.ts';
import { isRedirectOf, type OAuthClient, parseClientId, register } from './clients.ts';
import { GRANT_SCOPES, type GrantScope, RESOURCE_METADATA_PATH, resourceMetadata, serverMetadata } from './metadata.ts';
import { answeredPage, consentPage, errorPage, PAGE_HEADERS, signInPage } from './pages.ts';
import { codeOfTicket, isUntraded, providerOf } from './provider.ts';
import { say } from './wordings.ts';

const MAX_BODY_BYTES = 16 * 1024;
/** Stands for a sign-in between the two pages. No cookie does, so another site has nothing to ride on. */
const TICKET_PREFIX = 'trt_';
const TICKET_MS = 10 * 60_000;

/** What the server knows of its own names and of its callers' addresses. */
type Exposure = {
  allowsHost(host: string): boolean;
  originOf(headers: Headers): string;
  addressOf(peer: { address: string; headers: Headers }): string;
};

type Fields = Record<string, string>;

/** A client's request for access. `query` is all of it. */
type AccessRequest = { client: OAuthClient; redirectUri: string; scopes: readonly GrantScope[]; query: Fields };

/** `asked` is the hash of the request that the person signed in for, and `answer` what they gave it. */
type Ticket = { asked: string; answer?: GrantScope | 'denied' };

async function formOf({ req }: Context): Promise<Fields> {
  return Object.fromEntries(new URLSearchParams((await readBody(req.raw, MAX_BODY_BYTES)).toString()));
}

function languageOf(context: Context): Language {
  const match = (asked: { type: string }[]): string => firstLanguage(asked.map(({ type }) => type));
  return accepts(context, { header: 'Accept-Language', supports: [...LANGUAGES], default: 'en', match }) as Language;
}

/** Signs agents' clients in as MCP's authorization spec describes it. A grant is a key in the person's list. */
export function oauthRoutes(store: Store, exposure: Exposure): Hono {
  const provider = providerOf(store);
  const originOf = ({ req }: Context): string => exposure.originOf(req.raw.headers);
  const hasPasswords = store.version === '402';

  /** A token is good at this store's `/mcp` under any of its names, and nowhere else. */
  function isOwnResource(resource: string | undefined): boolean {
    const url = URL.parse(resource ?? '');
    return (
      resource === undefined || (url !== null && exposure.allowsHost(url.host) && /^\/(mcp\/?)?$/.test(url.pathname))
    );
  }

  /** A bad request gets a page and no redirect: anyone can register any address to be sent to. */
  function readAccessRequest({ req }: Context): AccessRequest {
    const query = req.query();
    const bad = (parameter: string): Refusal => new Refusal('invalid', say.badRequest(parameter));
    const client = parseClientId(query.client_id ?? '');
    if (!client) throw bad('client_id');
    const redirectUri = query.redirect_uri ?? '';
    if (!isRedirectOf(client, redirectUri)) throw bad('redirect_uri');
    if (query.response_type !== 'code') throw bad('response_type');
    if (query.code_challenge_method !== 'S256' || !/^[\w-]{43}$/.test(query.code_challenge ?? ''))
      throw bad('code_challenge');
    if (!isOwnResource(query.resource)) throw bad('resource');
    const named = query.scope?.split(' ') ?? [];
    const scopes = named.includes('read') && !named.includes('agent') ? (['read'] as const) : GRANT_SCOPES;
    return { client, redirectUri, scopes, query };
  }

  async function signIn(context: Context, { login = '', password = '', key = '' }: Fields): Promise<Actor> {
    const address = exposure.addressOf({ address: socketAddress(context), headers: context.req.raw.headers });
    if (key.trim() === '') return checkPassword(store, address, { login, password });
    const { userId, scope } = await identify(store, key.trim(), address);
    if (scope !== 'full') throw new Refusal('denied', say.agentKey);
    const actor = await readActor(store, userId);
    requireListedAddress(store, address, actor);
    return actor;
  }

  async function askConsent(context: Context, asked: AccessRequest, form: Fields): Promise<Response> {
    const actor = await signIn(context, form);
    const detail: Ticket = { asked: sha256(JSON.stringify(asked.query)) };
    const ticket = await issueToken(store, TICKET_PREFIX, TICKET_MS, { userId: actor.id, keyId: null, detail });
    const consent = { ...asked, client: asked.client.name, store: store.name, actor, ticket };
    return context.html(consentPage(languageOf(context), consent), 200, PAGE_HEADERS);
  }

  async function decide(
    context: Context,
    { query, redirectUri, scopes }: AccessRequest,
    form: Fields,
  ): Promise<Response> {
    const { ticket = '', decision } = form;
    const signedIn = await readToken<Ticket>(store, TICKET_PREFIX, ticket);
    if (signedIn?.detail.asked !== sha256(JSON.stringify(query))) throw new Refusal('signed_out', say.expired);
    const answer = decision === 'allow' ? (scopes.find((offered) => offered === form.scope) ?? 'read') : 'denied';
    const code = codeOfTicket(ticket);
    if (signedIn.detail.answer === undefined) {
      if (answer !== 'denied') {
        const terms = { ...query, scope: answer, state: '' };
        const request = new OAuth2Server.Request({ method: 'GET', headers: {}, query: terms });
        const authenticateHandler = { handle: () => ({ userId: signedIn.userId, keyId: null, code }) };
        await provider.authorize(request, new OAuth2Server.Response(), { authenticateHandler });
      }
      await setTokenDetail(store, ticket, { ...signedIn.detail, answer });
    } else if (signedIn.detail.answer !== answer || (answer !== 'denied' && !(await isUntraded(store, code)))) {
      return context.html(answeredPage(languageOf(context), signedIn.detail.answer !== 'denied'), 200, PAGE_HEADERS);
    }
    // A browser drops the reply to a double click's first half, so the second gets the same one.
    const back = new URL(redirectUri);
    if (answer === 'denied') back.searchParams.set('error', 'access_denied');
    else back.searchParams.set('code', code);
    if (query.state !== undefined) back.searchParams.set('state', query.state);
    back.searchParams.set('iss', originOf(context));
    return context.redirect(back.href, 303);
  }

  async function authorize(context: Context): Promise<Response> {
    const language = languageOf(context);
    let asked: AccessRequest | undefined;
    let form: Fields = {};
    try {
      asked = readAccessRequest(context);
      if (context.req.method !== 'POST')
        return context.html(signInPage(language, { client: asked.client.name, hasPasswords }), 200, PAGE_HEADERS);
      form = await formOf(context);
      return await (form.ticket === undefined ? askConsent : decide)(context, asked, form);
    } catch (error) {
      const problem = wordingOf(toRefusal(error));
      const again =
        asked && signInPage(language, { client: asked.client.name, hasPasswords, login: form.login, problem });
      return context.html(again ?? errorPage(language, problem), 400, PAGE_HEADERS);
    }
  }

  async function token(context: Context): Promise<Response> {
    // The scope is the person's choice, whatever the client asks for again.
    const { scope: _asked, ...body } = await formOf(context);
    const headers = { 'Cache-Control': 'no-store' };
    if (!isOwnResource(body.resource)) return context.json({ error: 'invalid_target' }, 400, headers);
    const request = new OAuth2Server.Request({ method: 'POST', headers: context.req.header(), query: {}, body });
    const response = new OAuth2Server.Response();
    try {
      await provider.token(request, response);
      return context.json(response.body, 200, headers);
    } catch (error) {
      if (error instanceof OAuth2Server.OAuthError && !(error instanceof OAuth2Server.ServerError))
        return Response.json({ error: error.name, error_description: error.message }, { status: error.code, headers });
      const { message } = toRefusal((error as { inner?: unknown }).inner ?? error);
      return context.json({ error: 'server_error', error_description: message }, 503, headers);
    }
  }

  async function registerClient(context: Context): Promise<Response> {
    const body = await readBody(context.req.raw, MAX_BODY_BYTES);
    const answer = register(await new Response(body).json().catch(() => undefined));
    return context.json(answer, 'error' in answer ? 400 : 201);
  }

  return new Hono()
    .on('GET', [RESOURCE_METADATA_PATH, '/.well-known/oauth-protected-resource'], (context) =>
      context.json(resourceMetadata(originOf(context))),
    )
    .get('/.well-known/oauth-authorization-server', (context) => context.json(serverMetadata(originOf(context))))
    .post('/oauth/register', registerClient)
    .on(['GET', 'POST'], '/oauth/authorize', authorize)
    .post('/oauth/token', token);
}
