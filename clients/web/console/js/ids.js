/**
 * Whether the text has the form of a player's, table's or game's id.
 * @param {string} text
 */
export const isId = (text) => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
