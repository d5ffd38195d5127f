/** The path of a URL below `base`, with no slash at either end; nothing for a URL elsewhere. */
function pathBelow(base: string, text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const [url, root] = [new URL(text), new URL(`${base}/`)];
  if (url.host !== root.host || !url.pathname.startsWith(root.pathname)) return undefined;
  return url.pathname.slice(root.pathname.length).replace(/\/+$/, '');
}

/** `7`, `#7`, `team/shop#7`, or a URL whose path matches `pattern` (project, number), as `team/shop#7`. */
export function forgeRef(text: string, site: { url: string; project: string }, pattern: RegExp): string | undefined {
  const path = pathBelow(site.url, text);
  const found = path === undefined ? /^(?:([\w.-]+(?:\/[\w.-]+)+)?#)?(\d+)$/.exec(text) : pattern.exec(path);
  const [, project = site.project, number] = found ?? [];
  const climbs = project.split('/').some((part) => /^\.+$/.test(part));
  return number && !climbs ? `${project.toLowerCase()}#${Number(number)}` : undefined;
}

export function splitRef(ref: string): { project: string; number: string } {
  const [project = '', number = ''] = ref.split('#');
  return { project, number };
}

/** How a forge's task is known again, and its short name. */
export function forgeNames(kind: string, url: string, ref: string): { identity: string; key: string } {
  const { project, number } = splitRef(ref);
  return { identity: `${kind}:${new URL(url).host}/${ref}`, key: `${project.split('/').at(-1)}-${number}` };
}

export const KEY = /^[A-Z]\w*-\d+$/i;

/** `SHOP-7`, a bare number, or a URL that has the key in its path or as the selected issue. */
export function keyRef(text: string, site: { url: string; project: string }): string | undefined {
  const path = pathBelow(site.url, text);
  const key =
    path === undefined
      ? text.replace(/^#?(?=\d+$)/, `${site.project}-`)
      : (new URL(text).searchParams.get('selectedIssue') ?? /(?:^|\/)(?:browse|issues?)\/([^/]+)/.exec(path)?.[1]);
  return key && KEY.test(key) ? key.toUpperCase() : undefined;
}
