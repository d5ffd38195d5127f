import { setTimeout as delay } from 'node:timers/promises';
import type { Page, Route } from 'playwright-core';
import { parseDuration } from '../../scenario/duration.ts';
import { parseRequest, pathMatches } from '../../scenario/request.ts';
import type { Step } from '../../scenario/step.ts';
import { stringifyJson } from '../../support/json.ts';
import { isWrite } from '../address.ts';
import { ignore } from './errors.ts';
import type { Scene } from './scene.ts';

// Changes to a page's requests: headers, the ban on writes, and stubs.

const TRACE_HEADERS = ['traceparent', 'x-request-id'];

/** Goes below the library's own routing, whose headers would follow a redirect to another origin. */
async function addHeaders(scene: Scene, page: Page): Promise<void> {
  const added = Object.entries(scene.options.headers);
  if (added.length === 0) return;
  const urlPattern = `${new URL(scene.run.site.url).origin}/*`;
  const onlyTrace = added.every(([name]) => TRACE_HEADERS.includes(name));
  const types = onlyTrace ? (['Document', 'XHR', 'Fetch'] as const) : [undefined];
  const session = await scene.session(page);
  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    const own = new Set(Object.keys(request.headers).map((name) => name.toLowerCase()));
    const all = [...Object.entries(request.headers), ...added.filter(([name]) => !own.has(name.toLowerCase()))];
    const headers = all.map(([name, value]) => ({ name, value }));
    session.send('Fetch.continueRequest', { requestId, headers }).catch(ignore);
  });
  await session.send('Fetch.enable', { patterns: types.map((resourceType) => ({ urlPattern, resourceType })) });
}

/** Lets a request through unless it is a write that the environment denies. */
export function denyWrites(scene: Scene, route: Route): Promise<void> {
  if (scene.run.site.writes === 'allow' || !isWrite(route.request().method())) return route.fallback().catch(ignore);
  scene.traffic.of(route.request()).handling = 'denied';
  // A cancelled navigation leaves the page as it is; any other error would replace it.
  return route.abort('aborted').catch(ignore);
}

export async function guardPage(scene: Scene, page: Page): Promise<void> {
  const denying = scene.lent && scene.run.site.writes === 'deny';
  await Promise.all([addHeaders(scene, page), denying && page.route('**', (route) => denyWrites(scene, route))]);
}

async function answer(scene: Scene, step: Step<'stub'>, route: Route): Promise<void> {
  const { status, body, abort } = step;
  const replaces = abort || status !== undefined || body !== undefined || !step.delay;
  scene.labels.add('stubbed');
  if (replaces) scene.traffic.of(route.request()).handling = 'stubbed';
  scene.traffic.of(route.request()).held = true;
  if (step.delay) await delay(parseDuration(step.delay), undefined, { ref: false });
  if (!replaces) return route.fallback();
  if (abort) return route.abort('failed');
  const text = typeof body === 'string' || body === undefined ? body : stringifyJson(body);
  const contentType =
    /^\s*[[{]/.test(text ?? '') || typeof body !== 'string' ? 'application/json' : 'text/html; charset=utf-8';
  return route.fulfill({ status: Number(status ?? 200), body: text, contentType });
}

/** Answers the matching requests from now on. With only a `delay`, the application still answers, but later. */
export async function stub(scene: Scene, step: Step<'stub'>): Promise<void> {
  const { method, path } = parseRequest(step.subject);
  const matches = (url: URL) => pathMatches(path, scene.path(url.href)) || pathMatches(path, url.href);
  const handle = (route: Route) =>
    (route.request().method() === method ? answer(scene, step, route) : route.fallback()).catch(ignore);
  await Promise.all(scene.reach.map((owner) => owner.route(matches, handle)));
  scene.labels.add('stubbed');
}
