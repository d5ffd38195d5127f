export interface PageActivity {
  /** Starts an action: from now on only its own work and effects count. */
  begin(): void;
  hadEffect(): boolean;
  /** What the action has left to do. */
  pending(): 'request' | 'work' | undefined;
  hasClosedRoot(): boolean;
  /** The scripts of shared workers, whose replies no test is told of. */
  workers: string[];
  /** `METHOD URL` of requests that only an interval or an older timer has sent. */
  background(): string[];
  evaluate(script: string): Promise<{ json?: string; changedPage: boolean }>;
  /** Whether the browser's validation objected to this field during the action. */
  wasRefused(field: Element): boolean;
}

declare global {
  var pageActivity: PageActivity;
}

/** Runs in each page. It tells what an action did from what older timers and requests did meanwhile. */
export function watchActivity(): void {
  // A page may replace it.
  const { stringify } = JSON;
  const closedHosts: Element[] = [];
  const timers = new Set<unknown>();
  const requests = new Set<unknown>();
  const refused = new Set<unknown>();
  let action = 0;
  let effect = false;
  let stateBefore = '';
  /** A style sheet alone may show these when the control gets the focus. */
  let hiddenNearby: Element[] = [];
  /** Whose code is running, and how long its chain of timers has waited. */
  let cause: { action: number; waited: number; repeats?: boolean } = { action, waited: 0 };
  const sentInBackground = new Map<string, boolean>();

  const isOwn = (one: typeof cause) => one.action === action && !one.repeats;
  const note = () => {
    effect ||= cause.action === action;
  };
  const changesPage = ({ type, target, attributeName, oldValue, addedNodes, removedNodes }: MutationRecord) => {
    const isRipple = (node: Node) => node instanceof Element && /ripple/i.test(`${node.getAttribute('class')}`);
    const markup = (nodes: NodeList) =>
      [...nodes].map((node) => (isRipple(node) ? '' : ((node as Element).outerHTML ?? node.textContent))).join('');
    const plain = (value: string | null) =>
      (value ?? '')
        .replace(/\S*(ripple|focus)\S*/gi, '')
        .trim()
        .split(/\s+/)
        .join(' ');
    if (type === 'childList') return markup(addedNodes) !== markup(removedNodes);
    if (!attributeName) return oldValue !== target.textContent;
    const now = (target as Element).getAttribute(attributeName);
    return !isRipple(target) && !/focus/.test(attributeName) && plain(oldValue) !== plain(now);
  };
  const observer = new MutationObserver((records) => records.some(changesPage) && note());
  const observe = (root: Node) => {
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
    for (const name of ['toggle', 'invalid', 'copy']) root.addEventListener(name, note, true);
    root.addEventListener('invalid', ({ target }) => refused.add(target), true);
  };
  const observeShadowsIn = (root: ParentNode) => {
    for (const { shadowRoot } of root.querySelectorAll('*')) {
      if (!shadowRoot) continue;
      observe(shadowRoot);
      observeShadowsIn(shadowRoot);
    }
  };
  const tasks = new MessageChannel();
  /** A cause lasts to the end of its task, promises included. */
  const enter = (next: typeof cause) => {
    if (observer.takeRecords().some(changesPage)) note();
    cause = next;
    tasks.port2.postMessage(0);
  };
  tasks.port1.onmessage = () => {
    cause = { action, waited: 0 };
  };
  // biome-ignore lint/suspicious/noExplicitAny: it wraps functions of any signature
  const wrap = (owner: any, name: string, around: (call: (...args: any[]) => any, ...args: any[]) => unknown) => {
    const original = owner?.[name];
    if (!original) return;
    owner[name] = function (...args: unknown[]) {
      return around.call(this, (...given) => original.apply(this, given), ...args);
    };
  };

  const schedulers = {
    setTimeout: 'clearTimeout',
    setInterval: 'clearInterval',
    requestAnimationFrame: 'cancelAnimationFrame',
    requestIdleCallback: 'cancelIdleCallback',
  };
  for (const [name, cancel] of Object.entries(schedulers)) {
    wrap(window, name, (call, callback, ms, ...rest) => {
      if (typeof callback !== 'function') return call(callback, ms, ...rest);
      const waited = cause.waited + Math.max(Number(ms) || 0, 16);
      const own = { action: cause.action, waited, repeats: cause.repeats || name === 'setInterval' };
      const fire = (...args: unknown[]) => {
        timers.delete(name + id);
        enter(own);
        callback(...args);
      };
      // A busy machine may never be idle.
      const id = call(fire, name === 'requestIdleCallback' ? { timeout: 1000, ...ms } : ms, ...rest);
      if (isOwn(own) && waited <= 1000) timers.add(name + id);
      return id;
    });
    wrap(window, cancel, (call, id) => {
      timers.delete(name + id);
      call(id);
    });
  }
  // A navigation takes a moment to become a request.
  const leaving = () => setTimeout(() => {}, 200);
  addEventListener('submit', leaving, true);
  Reflect.get(window, 'navigation')?.addEventListener('navigate', leaving);
  const track = (work: Promise<unknown>) => {
    const own = cause;
    if (isOwn(own)) requests.add(work);
    return work.finally(() => {
      requests.delete(work);
      enter(own);
    });
  };
  const noteRequest = (method: string, url: string) => {
    const line = `${method.toUpperCase()} ${URL.parse?.(url, document.baseURI) ?? url}`;
    sentInBackground.set(line, !isOwn(cause) && sentInBackground.get(line) !== false);
  };
  wrap(window, 'fetch', (call, input, options) => {
    note();
    noteRequest(options?.method ?? input?.method ?? 'GET', input?.url ?? input);
    return track(call(input, options));
  });
  wrap(XMLHttpRequest.prototype, 'open', (call, ...args) => {
    noteRequest(args[0], args[1]);
    call(...args);
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer']) wrap(Response.prototype, name, (call) => track(call()));
  wrap(XMLHttpRequest.prototype, 'send', function (this: XMLHttpRequest, call, body) {
    const own = cause;
    note();
    call(body);
    this.addEventListener('readystatechange', () => enter(own), true);
    if (this.readyState !== this.DONE) void track(new Promise((done) => this.addEventListener('loadend', done)));
  });
  const outlets = {
    send: WebSocket.prototype,
    writeText: navigator.clipboard,
    setItem: Storage.prototype,
    open: window,
  };
  for (const [name, owner] of Object.entries(outlets)) {
    wrap(owner, name, (call, ...args) => {
      note();
      return call(...args);
    });
  }
  wrap(Element.prototype, 'attachShadow', (call, options) => {
    const root = call(options);
    if (options.mode === 'closed') closedHosts.push(root.host);
    observe(root);
    return root;
  });
  const workers: string[] = [];
  globalThis.SharedWorker &&= new Proxy(SharedWorker, {
    construct(type, args) {
      workers.push(new URL(args[0], document.baseURI).href);
      return Reflect.construct(type, args);
    },
  });
  for (const name of ['EventSource', 'WebSocket'] as const) {
    const construct = (type: typeof WebSocket, args: unknown[], subclass: object) => {
      const source: WebSocket = Reflect.construct(type, args, subclass as typeof type);
      source.addEventListener('message', () => enter({ action: -1, waited: 0 }));
      return source;
    };
    Reflect.set(window, name, new Proxy(window[name] as typeof WebSocket, { construct }));
  }
  observe(document);

  const state = () => {
    const fields = [...document.querySelectorAll<HTMLInputElement>('input, textarea, select')];
    const scrolled = [...document.querySelectorAll('*')].map((one) => `${one.scrollTop || ''}${one.scrollLeft || ''}`);
    const stored = origin === 'null' ? [] : [document.cookie, localStorage.length, sessionStorage.length];
    return [
      location.href.replace(/#$/, ''),
      fields.map((one) => [one.value, one.checked]),
      scrolled.join(''),
      stored,
    ].join();
  };
  const forgetEffects = () => {
    observer.takeRecords();
    cause = { action, waited: 0 };
    effect = false;
    stateBefore = state();
  };
  // What the pointer did on its way to the target is no effect of the click.
  const press = ({ isTrusted, target }: Event) => {
    if (!isTrusted) return;
    forgetEffects();
    const around = (target as Element).closest('button, a, [role]')?.parentElement?.querySelectorAll('*') ?? [];
    hiddenNearby = [...around].filter((one) => !one.checkVisibility({ visibilityProperty: true }));
  };
  addEventListener('pointerdown', press, true);
  globalThis.pageActivity = {
    workers,
    background: () => [...sentInBackground].flatMap(([line, only]) => (only ? [line] : [])),
    begin() {
      action++;
      timers.clear();
      requests.clear();
      refused.clear();
      hiddenNearby = [];
      observeShadowsIn(document);
      for (const [line, only] of sentInBackground) if (!only) sentInBackground.delete(line);
      forgetEffects();
    },
    hadEffect: () =>
      effect ||
      hiddenNearby.some((one) => one.checkVisibility({ visibilityProperty: true })) ||
      observer.takeRecords().some(changesPage) ||
      state() !== stateBefore,
    pending() {
      const ending = (one: Animation) =>
        one.playState === 'running' && Number(one.effect?.getComputedTiming().endTime) <= 3000;
      if (timers.size > 0 || document.readyState === 'loading' || document.getAnimations().some(ending)) return 'work';
      return requests.size > 0 ? 'request' : undefined;
    },
    async evaluate(script) {
      if (observer.takeRecords().some(changesPage)) note();
      const [hadEffect, before] = [effect, state()];
      cause = { action, waited: 0 };
      effect = false;
      const isExpression = () => {
        try {
          return new Function(`async () => (${script}\n)`);
        } catch {
          return false;
        }
      };
      const form = isExpression()
        ? `(async () => (${script}\n))()`
        : /\b(return|await)\b/.test(script)
          ? `(async () => {${script}\n})()`
          : `{${script}\n}`;
      const started = new Function('form', 'return eval(form)')(form);
      const changedPage = observer.takeRecords().some(changesPage) || state() !== before;
      effect ||= hadEffect || changedPage;
      const value = await started;
      const result = typeof value === 'function' ? await value() : value;
      const plain = function (this: Record<string, unknown>, key: string, item: unknown) {
        const own = this[key];
        return Array.isArray(own) || own instanceof NodeList || own instanceof Set ? [...own] : item;
      };
      return { json: stringify(result, plain), changedPage };
    },
    wasRefused: (field) => refused.has(field),
    hasClosedRoot: () => closedHosts.some((host) => host.checkVisibility()),
  };
}
