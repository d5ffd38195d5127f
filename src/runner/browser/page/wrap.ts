// biome-ignore lint/suspicious/noExplicitAny: the wrapped functions have every kind of signature
type Anything = any;

/** Puts `around` in the way of a method. The page still sees the native name, length and source. */
export function wrap<Self = Anything>(
  owner: object | undefined,
  name: string,
  around: (call: (...args: Anything[]) => Anything, args: Anything[], self: Self) => unknown,
): void {
  const holder = owner as Record<string, Anything> | undefined;
  if (typeof holder?.[name] !== 'function') return;
  holder[name] = new Proxy(holder[name], {
    apply: (method, self, args) => around((...given) => Reflect.apply(method, self, given), args, self),
  });
}

/** Calls `listener` before each call of these methods. */
export function notice(owner: object | undefined, names: string[], listener: () => void): void {
  for (const name of names) {
    wrap(owner, name, (call, args) => {
      listener();
      return call(...args);
    });
  }
}
