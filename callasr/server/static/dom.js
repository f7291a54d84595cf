// Text from the course or the learner is only ever set as text, never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Point an image or a player at a blob, or hide it. */
export function showBlob(media, blob) {
  URL.revokeObjectURL(media.src);
  if (blob) media.src = URL.createObjectURL(blob);
  else media.removeAttribute("src");
  media.load?.();
  media.hidden = !blob;
}
