// Runs in the viewer. A link to a scenario unfolds it and takes the keyboard there.
function reveal(hash: string): void {
  const scenario = document.getElementById(hash.slice(1))?.closest('details');
  if (!scenario) return;
  const filter = document.querySelector<HTMLInputElement>('#only-problems');
  if (filter) filter.checked = false;
  for (
    let folded: HTMLDetailsElement | null | undefined = scenario;
    folded;
    folded = folded.parentElement?.closest('details')
  ) {
    folded.open = true;
  }
  scenario.querySelector('summary')?.focus({ preventScroll: true });
}

addEventListener('hashchange', () => reveal(location.hash));
// A second click on the same link changes no hash.
addEventListener('click', ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) reveal(target.hash);
});
reveal(location.hash);
