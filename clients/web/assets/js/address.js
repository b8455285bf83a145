// The page's addresses, `#/page/id`, as they come back from a chat app or a paste.

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The page and id that `text` links to, without any query, bracket or words after them.
 * @param {string} text
 */
export function parseAddress(text) {
  const plain = decoded(text)
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  const [, name = "", id = ""] = plain.match(/#\/([a-z]+)(?:\/[^?0-9a-z]*([0-9a-z-]+))?/i) ?? [];
  const page = name.toLowerCase();
  return { name: page, id, atTable: page === "table" || page === "watch" };
}
