import { profileSchema } from '../../../src/profile/schema.ts';
import { serve } from '../../support/serve.ts';

export const TOKEN = 'made-up-3f9a1c77e2';

export const basic = (user) => `Basic ${btoa(`${user}:${TOKEN}`)}`;

export const refusal = (status, json, headers = {}) => ({ status, json, headers });

/**
 * A JSON service on loopback. `answer(call)` gives `{ status?, headers?, json | text }`.
 * While `intercept` is set it sees each call first, with a function that gives the usual answer.
 */
export async function standIn(answer) {
  const service = { calls: [], intercept: undefined };
  const server = await serve(async (request, response, text) => {
    const url = new URL(request.url, service.url);
    const { method, headers } = request;
    const query = Object.fromEntries(url.searchParams);
    const call = { method, headers, url, path: url.pathname, query, body: text && JSON.parse(text), response };
    service.calls.push(call);
    const usual = () => answer(call, service.url) ?? refusal(404, { message: 'Not Found' });
    const reply = (await service.intercept?.(call, usual)) ?? usual();
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(reply.text ?? JSON.stringify(reply.json));
  });
  return Object.assign(service, server);
}

/** A project for calling an adapter in this process. */
export const projectWith = (profile, { root = process.cwd(), token = TOKEN } = {}) => ({
  root,
  profile: profileSchema.parse(profile),
  secrets: { get: () => token },
});

export const CALLER = { cwd: process.cwd(), env: process.env };
