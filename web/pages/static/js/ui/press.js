// Keeping a click from being lost.

const GLANCE = 30;

/** Resolves once no button or link is held down. One that is redrawn between its press and its release gets no click. */
export async function pressEnded() {
  while (document.querySelector("a:active, button:active")) await new Promise((resolve) => setTimeout(resolve, GLANCE));
}
