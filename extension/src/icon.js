/** The toolbar icon of one tab. The browser resets it when the tab goes to another page. */

const BADGES = {
  accept: { text: "✓", color: "#155e3f", title: "you accept this site's policy" },
  ask: { text: "?", color: "#684b00", title: "this site's policy needs your answer" },
  reject: { text: "✕", color: "#92281e", title: "this site's policy goes against your rules" },
  warning: { text: "!", color: "#684b00", title: "see what happened to this site's banner" },
};

/**
 * @param {number} tabId
 * @param {keyof typeof BADGES} badge
 */
export async function showBadge(tabId, badge) {
  const { text, color, title } = BADGES[badge];
  await chrome.action.setBadgeBackgroundColor({ tabId, color });
  await chrome.action.setBadgeText({ tabId, text });
  await chrome.action.setTitle({ tabId, title: `Leeway: ${title}` });
}
