// The element that the last step was about, for the driver's next call and for close-ups.

let element: Element | undefined;

export function setSubject(given: Element | undefined): void {
  element = given;
}

export const subject = (): Element | undefined => element;
