// Where things are on the site.

export const SITE = new URL("../..", import.meta.url);

const CHOICE = `cellsim lessons ${SITE.pathname}`;

// So that a lesson leads back to a front page that shows the same lessons.
export const rememberTheChoice = () => sessionStorage.setItem(CHOICE, location.hash.match(/&lessons=[^&]*/)?.[0] ?? "");

/**
 * @param {string} language
 * @param {string} [notice] the name of one that the page must show
 */
export const frontPage = (language, notice) => `${SITE}${notice ? `?${notice}` : ""}#${language}${sessionStorage.getItem(CHOICE) ?? ""}`;

/**
 * @param {string} language
 * @param {string} path
 */
export const notebookPage = (language, path) => `${SITE}${language}/notebooks/index.html?path=${encodeURIComponent(path)}`;

/**
 * The lesson as the site has it now.
 * @param {string} language
 * @param {string} path
 * @returns {Promise<import("./rules/cells.mjs").Notebook>}
 */
export async function published(language, path) {
  const address = `${SITE}${language}/files/${path.split("/").map(encodeURIComponent).join("/")}`;
  return (await fetch(address, { cache: "no-cache" })).json();
}
