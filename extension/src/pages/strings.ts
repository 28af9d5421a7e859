import type { Language } from "prompthone-web/src/language.ts";

const en = {
  settings: "Settings",
  coachOn: (site: string) => `Coach on ${site}`,
  notASite: "The coach cannot run on this page.",
  shortcut: (keys: string) => `${keys} opens the card.`,
  sites: "Sites",
  sitesHelp: "The coach reads what you type into the chat box of these sites, and of no others.",
  otherSite: "Another site",
  add: "Add",
  badAddress: "That is not a web address.",
  denied: "The browser did not grant access to that address.",
  language: "Language",
  browserLanguage: "Same as the browser",
  server: "Model rewrites",
  serverHelp:
    "The coach needs no server. If you connect one that runs “hone serve”, each draft is sent to it, and on to its model provider, whenever you pause.",
  address: "Server address",
  token: "Token (optional)",
  connect: "Connect",
  disconnect: "Disconnect",
  connected: (address: string) => `Connected to ${address}`,
  notWorking: (address: string) => `Drafts go to ${address}, which is not working.`,
  noModels: "It has no provider switched on, so rewrites stay offline.",
  notConnected: "Not connected. Drafts stay in this browser.",
};

export type Strings = typeof en;

const tr: Strings = {
  settings: "Ayarlar",
  coachOn: (site) => `${site} sitesinde çalış`,
  notASite: "Koç bu sayfada çalışamaz.",
  shortcut: (keys) => `${keys} kartı açar.`,
  sites: "Siteler",
  sitesHelp: "Koç yalnızca bu sitelerin sohbet kutusuna yazdıklarınızı okur.",
  otherSite: "Başka bir site",
  add: "Ekle",
  badAddress: "Bu bir web adresi değil.",
  denied: "Tarayıcı bu adrese erişim izni vermedi.",
  language: "Dil",
  browserLanguage: "Tarayıcıyla aynı",
  server: "Modelle yeniden yazma",
  serverHelp:
    "Koç sunucu gerektirmez. “hone serve” çalıştıran bir sunucu bağlarsanız, yazmaya her ara verdiğinizde taslağınız sunucuya, oradan da model sağlayıcısına gönderilir.",
  address: "Sunucu adresi",
  token: "Erişim anahtarı (isteğe bağlı)",
  connect: "Bağlan",
  disconnect: "Bağlantıyı kes",
  connected: (address) => `Bağlı: ${address}`,
  notWorking: (address) => `Taslaklar ${address} adresine gidiyor, ancak bağlantı çalışmıyor.`,
  noModels: "Sunucuda açık bir sağlayıcı yok; yeniden yazma çevrimdışı kalır.",
  notConnected: "Bağlı değil. Taslaklar bu tarayıcıda kalır.",
};

export const STRINGS: Record<Language, Strings> = { en, tr };
