// Each prompt's address: #course=ID&prompt=KEY. The end of a course is #course=ID&prompt= with no key.

export const END = "";

export function linkTo(course, prompt) {
  return `#${new URLSearchParams(prompt === undefined ? { course } : { course, prompt })}`;
}

export function linked() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { course: fields.get("course"), prompt: fields.get("prompt") };
}
