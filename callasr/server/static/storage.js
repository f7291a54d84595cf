// A browser may forbid storage or run out of it. The page then remembers only while it is open.

const unstored = new Map();

export function recall(key, area = "localStorage") {
  try {
    return unstored.get(key) ?? JSON.parse(window[area].getItem(`callasr:${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(`callasr:${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
